use super::{Constants, Feature, Pattern, Relation, Variation, Weight, size};
use crate::model::{Rng, Value};

/// Reads JSON as a value. The outermost list is a tuple, and so is any that starts with null.
fn input(json: &str) -> Value {
    fn convert(json: &serde_json::Value) -> Value {
        use serde_json::Value as Json;
        match json {
            Json::Array(items) if items.first() == Some(&Json::Null) => {
                Value::Tuple(items[1..].iter().map(convert).collect())
            }
            Json::Array(items) => Value::List(items.iter().map(convert).collect()),
            Json::Object(pairs) => Value::Dict(
                pairs.iter().map(|(key, it)| (Value::Str(key.clone()), convert(it))).collect(),
            ),
            Json::String(text) => Value::Str(text.clone()),
            Json::Number(it) => it.as_i64().map_or(Value::Float(it.as_f64().unwrap()), Value::Int),
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Null => Value::None,
        }
    }
    convert(&serde_json::from_str(&format!("[null, {json}]")).unwrap())
}

fn learn(examples: &[&str]) -> (Pattern, Vec<Value>) {
    let examples = Vec::from_iter(examples.iter().map(|json| input(json)));
    (Pattern::learn(&examples, &[vec!["add".into(), "sub".into(), "mul".into()]]), examples)
}

const TOP: &[&str] = &["[5, 1, 9, 5], 2", "[4, 8, 3], 3", "[7, 2, 6, 9, 4], 1"];
const SORTED: &[&str] = &["[1, 4, 9], 4", "[2, 3, 5, 8], 9", "[6, 7], 1"];
const PEOPLE: &[&str] = &[
    r#"[[null, "F", 19], [null, "M", 35], [null, "F", 30]]"#,
    r#"[[null, "M", 23], [null, "M", 17]]"#,
];
const GRIDS: &[&str] = &["[[1, 2], [4, 3]]", "[[3, 1, 1], [1, 2, 3], [1, 2, 3]]"];
const DNA: &[&str] = &[r#""GATTACA""#, r#""CCG""#, r#""TTAG""#];
const TIMES: &[&str] = &[r#""09:41""#, r#""23:15""#, r#""10:58""#, r#""17:06""#];
const CLOCKS: &[&str] = &[r#""09:30""#, r#""13:05""#, r#""23:59""#, r#""01:15""#, r#""18:00""#];
const DATES: &[&str] = &[r#""2021-03-15""#, r#""1999-12-31""#, r#""2005-07-04""#];
const SIZED: &[&str] =
    &["2, 3, [[1, 2, 3], [4, 5, 6]]", "2, 2, [[1, 9], [3, 1]]", "3, 1, [[7], [2], [5]]"];
const WORDS: &[&str] = &[r#""the quick fox""#, r#""jumps""#, r#""over a lazy dog""#];
const COMMANDS: &[&str] = &[r#""add", 2.5"#, r#""sub", 7.25"#];
const MONTHS: &[&str] = &[
    r#""May", ["May", "June", "May"]"#,
    r#""June", ["June", "July"]"#,
    r#""March", ["July", "May"]"#,
];
const BRACKETS: &[&str] = &[r#""(())""#, r#""()()()""#];
const GRAPHS: &[&str] = &["3, [[0, 1], [2, 1]]", "5, [[4, 0], [1, 3], [0, 2]]"];
const PRICES: &[&str] = &[r#"{"tea": 3, "jam": 8}"#, r#"{"rye": 5, "fig": 2, "ham": 9}"#];

#[test]
fn each_input_departs_in_just_the_way_that_a_teacher_would_say() {
    use Feature::*;
    for (examples, json, wanted) in [
        (TOP, "[3, 3], 2", None),
        (TOP, "[3], 1", None),
        (TOP, "[3, 4], 3", Some(Related(1, Relation::AboveLength, 0))),
        (TOP, "[3, 4], -1", Some(Negative)),
        (TOP, "[3, 4], 0", Some(Zero)),
        (TOP, "[3, 40], 1", Some(Larger(Some(9)))),
        (TOP, "[3, 4.0], 1", Some(Type("float".into()))),
        (SORTED, "[3], 3", None),
        (SORTED, "[], 3", Some(Empty)),
        (SORTED, "[3, 3], 3", Some(Repeat(None))),
        (SORTED, "[4, 3], 3", Some(Fall(None))),
        (PEOPLE, r#"[[null, "F", 4], [null, "F", 50]]"#, None),
        (PEOPLE, r#"[[null, "F", 20], [null, "M", 20]]"#, Some(Repeat(Some(1)))),
        (PEOPLE, r#"[[null, "X", 20]]"#, Some(Word)),
        (GRIDS, "[[2]]", None),
        (GRIDS, "[[1, 2, 3], [3, 2, 1]]", Some(Oblong)),
        (DNA, r#""ACGT""#, None),
        (DNA, r#""ACGU""#, Some(Alphabet)),
        (DNA, r#""acgt""#, Some(Character('a'))),
        (TIMES, r#""12:59""#, None),
        (TIMES, r#""24:30""#, Some(Larger(Some(23)))),
        (TIMES, r#""12:60""#, Some(Larger(Some(59)))),
        (TIMES, r#""1:2:3""#, Some(Layout)),
        (CLOCKS, r#""12:47""#, None),
        (CLOCKS, r#""1:000""#, Some(Layout)),
        (DATES, r#""2000-10-02""#, None),
        (DATES, r#""01000-10-1""#, Some(Layout)),
        (SIZED, "1, 2, [[1, 2]]", None),
        (SIZED, "1, 1, [[1, 2]]", Some(Related(2, Relation::Misfits, 1))),
        (PEOPLE, r#"[[null, "F", 100]]"#, Some(Larger(Some(59)))),
        (&["95", "42"], "100", Some(Hundred)),
        (WORDS, r#""Z""#, Some(Character('A'))),
        (WORDS, r#""a b""#, None),
        (WORDS, r#""a  b""#, Some(Neighbours(' ', ' '))),
        (WORDS, r#""a; b""#, Some(Character('.'))),
        (COMMANDS, r#""mul", 3.5"#, None),
        (COMMANDS, r#""div", 3.5"#, Some(Word)),
        (MONTHS, r#""July", ["May"]"#, None),
        (MONTHS, r#""Ma", ["May"]"#, Some(Word)),
        (BRACKETS, r#""(()())""#, None),
        (BRACKETS, r#""())(""#, Some(Unbalanced)),
        (GRAPHS, "4, [[0, 3], [2, 1]]", None),
        (GRAPHS, "3, [[0, 3], [2, 1]]", Some(Related(1, Relation::NoIndex, 0))),
        (PRICES, r#"{"pea": 4}"#, None),
        (PRICES, r#"{"pea": 4, "oat": 4}"#, Some(Repeat(Some(1)))),
    ] {
        let departures = learn(examples).0.departures(&input(json)).into_iter();
        let real = departures.filter(|it| it.weight > Weight::Slight).map(|it| it.feature);
        assert_eq!(Vec::from_iter(real), Vec::from_iter(wanted), "{json} beside {examples:?}");
    }
}

#[test]
fn a_new_character_does_not_hide_a_stray_space() {
    for json in [r#"" Z""#, r#""0 ""#, r#""a  ,""#] {
        let departures = learn(WORDS).0.departures(&input(json));
        assert_eq!(departures.iter().filter(|it| it.weight == Weight::Real).count(), 2, "{json}");
    }
}

#[test]
fn variation_finds_many_inputs_within_and_simplifying_always_ends() {
    let constants = Constants {
        numbers: vec![0.0, 1e14, -3.5],
        strings: vec!["é".into()],
        ..Constants::default()
    };
    for examples in [
        TOP, SORTED, PEOPLE, GRIDS, DNA, TIMES, DATES, SIZED, WORDS, COMMANDS, BRACKETS, GRAPHS,
        PRICES,
    ] {
        let ((pattern, seeds), mut rng) = (learn(examples), Rng::new(1, "test"));
        assert!(seeds.iter().all(|seed| pattern.departures(seed).is_empty()));
        let mut variation = Variation::new(&pattern, &constants, &mut rng);
        let all = Vec::from_iter(seeds.iter().cycle().take(1000).map(|seed| variation.of(seed)));
        let within =
            all.iter().filter(|it| pattern.allows(it, Weight::Slight)).map(Value::to_string);
        assert!(std::collections::BTreeSet::from_iter(within).len() >= 15, "{examples:?}");
        for input in &all[..50] {
            assert!(pattern.simpler(input).iter().all(|simpler| size(simpler) < size(input)));
        }
    }
}

#[test]
fn examples_of_no_one_shape_upset_nothing() {
    let odd = [
        "0",
        "[]",
        "[[], [[]]], {}",
        r#""", null, true"#,
        "-9223372036854775808, [9223372036854775807, 1e308]",
        r#"[1, "a", [2]]"#,
    ];
    let (constants, mut rng) =
        (Constants { numbers: vec![-1e14, 9e14], ..Constants::default() }, Rng::new(2, "test"));
    for first in 0..odd.len() {
        for last in first..odd.len() {
            let (pattern, seeds) = learn(&odd[first..=last]);
            for seed in seeds.iter().cycle().take(100) {
                let input = Variation::new(&pattern, &constants, &mut rng).of(seed);
                assert!(pattern.departures(seed).is_empty() && input.items().is_some());
                assert!(
                    pattern
                        .simpler(&input)
                        .iter()
                        .all(|simpler| pattern.departures(simpler).len() < 100)
                );
            }
        }
    }
}
