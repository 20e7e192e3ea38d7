//! `cages(n, total)` lists every set of n different digits that has that sum.

use std::collections::BTreeSet;

use include_dir::include_dir;
use schemars::JsonSchema;

use super::board_rules::{BoardKeys, BoardRules};
use crate::model::{Case, GraderError, Rng, Value, text};
use crate::problems::{CallKeys, Cases, Check, Checked, Context, Definition, Exhibit, Keys, Kind};
use crate::problems::{KnownAnswers, Mismatch, Problem, Run, Search};
use crate::runner::Capture;
use crate::sudoku::{Shape, Variant, digits};

pub static KIND: Kind = Kind {
    name: "cages",
    about: "cages(n, total): list the digits that can fill a killer cage",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[CallKeys::json_schema, BoardKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/cages/starter")],
    read,
};

/// Of a longer list of missing sets, only so many are named.
const NAMED: usize = 3;

fn read(keys: &mut Keys) -> Checked<Definition> {
    let (function, _) = CallKeys::read(keys, "cages")?;
    let rules = BoardKeys::read(keys, &Shape::SIZES, &[Variant::Killer])?;
    // There is room for the largest right result many times over, and yet all of them fit together.
    let capture = Capture::with_iterators(if rules.shape.size() > 9 { 100_000 } else { 16_000 });
    let problem = Cages { function: function.clone(), rules };
    Ok(Definition::function(problem, function, "n, total", capture))
}

struct Cages {
    function: String,
    rules: BoardRules,
}

impl Cages {
    fn sets(&self, cells: usize, total: usize) -> Vec<u32> {
        let sets = digits::combinations(self.rules.shape.size(), cells, total).sets();
        sets.filter(|_| total > 0).collect()
    }

    fn mismatch(&self, case: &Case, got: &Value) -> Option<Mismatch> {
        let (cells, total) = asked(case);
        let right = self.sets(cells, total);
        let wrong = |mistake, words: String| Mismatch::before_subject(mistake, words + " for");
        let is_empty_dict = matches!(got, Value::Dict(pairs) if pairs.is_empty());
        let Some(sets) = got.items().or(is_empty_dict.then_some(&[])) else {
            let words = format!("returns {}, not a collection of sets,", got.brief());
            let excuse = "would pass if None or False counted as no sets";
            let mismatch = wrong("returns no collection of sets", words);
            return Some(mismatch.excused_if(right.is_empty() && !got.truthy(), excuse));
        };
        let mut seen = BTreeSet::new();
        for set in sets {
            let Some(members) = digits_of(set) else {
                let words = format!("lists {}, which is no set of digits,", set.brief());
                return Some(wrong("lists things that are not sets of digits", words));
            };
            let known = members.iter().filter(|d| (1..=self.rules.shape.size()).contains(d));
            let bits = known.fold(0, |bits, &digit| bits | digits::bit(digit as i32));
            if members.len() != cells || !right.contains(&bits) {
                let words: Vec<String> = members.iter().take(20).map(usize::to_string).collect();
                let words = if words.is_empty() { "the empty set".into() } else { words.join(" ") };
                return Some(wrong("lists sets that do not fit", format!("wrongly lists {words}")));
            } else if !seen.insert(bits) {
                let words = format!("repeats {}", digits::spell(bits));
                return Some(wrong("lists a set more than once", words));
            }
        }
        let missed: Vec<u32> = right.iter().copied().filter(|set| !seen.contains(set)).collect();
        let more = missed.len().checked_sub(NAMED + 1).map(|more| format!("{} more", more + 1));
        let named =
            text::list(missed.iter().take(NAMED).map(|&set| digits::spell(set)).chain(more));
        (!missed.is_empty()).then(|| wrong("misses some sets", format!("misses {named}")))
    }
}

/// Reads the digits of one returned set, which may be in any container or in a string.
fn digits_of(set: &Value) -> Option<Vec<usize>> {
    match set {
        Value::Str(text) => text.chars().map(|c| Some(c.to_digit(10)? as usize)).collect(),
        _ => set.items()?.iter().map(Value::as_count).collect(),
    }
}

fn asked(case: &Case) -> (usize, usize) {
    let number = |at: usize| case.args().get(at).and_then(Value::as_count).unwrap_or(0);
    (number(0), number(1))
}

impl Problem for Cages {
    fn cases(&self, _: &Context, _: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        let shape = self.rules.shape;
        let list =
            |&set: &u32| Value::List(digits::each(set).map(|d| Value::Int(d.into())).collect());
        let case = |cells, total| {
            let sets = self.sets(cells, total);
            let family = if sets.is_empty() { "impossible" } else { "possible" };
            let (args, sets) = ([cells, total].map(Value::count), sets.iter().map(list).collect());
            vec![Case::call(family, &self.function, args.into(), Value::List(sets))]
        };
        let totals = |cells| (0..=shape.row_sum() + 1).map(move |total| case(cells, total));
        Ok((1..=shape.size()).flat_map(totals).collect())
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(Check::each(runs, |run, got| self.mismatch(run.case, got)))
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let (cells, total) = asked(case);
        let subject = format!("a cage of {} with the sum {total}", text::count(cells, "cell"));
        Exhibit::new(subject, text::one_line(&case.expected_value().to_string(), 200))
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        let sources = [include_str!("right.py"), include_str!("wrong.py")];
        self.rules.known_answers(&[]).right_and_wrong(sources)
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }
}

impl Search for Cages {
    fn complexity(&self, case: &Case) -> u32 {
        let (cells, total) = asked(case);
        // An ordinary cage says more than a lone cell or an impossible sum.
        let is_odd = cells == 1 || !case.expected_value().truthy();
        u32::from(is_odd) << 16 | (cells as u32) << 8 | total as u32
    }

    /// The suite is every case that there is.
    fn more_cases(&self, _: &Context, _: usize, _: &mut Rng) -> Cases {
        Ok(Vec::new())
    }
}
