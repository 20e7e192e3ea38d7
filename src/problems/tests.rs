//! The contract that every problem keeps, as far as it can be seen without Python.

use super::*;
use crate::model::Rubric;
use crate::runner::Interpreter;

const QUESTIONS: [&str; 14] = [
    "problem: checker",
    "problem: checker, variant: diagonal",
    "problem: checker, variant: killer, size: 6",
    "problem: checker, size: 4, values: digits",
    "problem: solver",
    "problem: solver, board: string, variant: diagonal",
    "problem: solver, variant: killer, size: 6",
    "problem: generator, unique: true",
    "problem: cages",
    "problem: eliminate",
    "problem: only-choice, variant: diagonal",
    "problem: naked-twins, variant: diagonal",
    "problem: reduce",
    "problem: reduce, variant: diagonal",
];

fn junk() -> Vec<Value> {
    let nine = |item: Value| Value::List(vec![item; 9]);
    let other = Value::Other { kind: "object".into(), truthy: true };
    let cell = |held: Value| Value::Dict(vec![(Value::Str("A1".into()), held)]);
    let simple =
        [Value::None, Value::Int(-1), Value::Float(f64::NAN), Value::Str("é".into()), other];
    let boards = [0, 5, i64::MAX, i32::MIN.into()].map(|number| nine(nine(Value::Int(number))));
    let all =
        simple.iter().cloned().flat_map(|value| [cell(value.clone()), nine(value.clone()), value]);
    all.chain(boards).chain([steps::dict::write(&[0; 81]), Value::List(Vec::new())]).collect()
}

#[test]
fn a_seed_fixes_the_cases_their_results_pass_and_junk_fails() {
    let runner = Runner::new(&Interpreter::find(None).unwrap());
    for settings in QUESTIONS {
        let rubric: Rubric = serde_yaml::from_str(&format!(
            "{{seed: 1, questions: [{{id: q, points: 1, {settings}}}]}}"
        ))
        .unwrap();
        let (modules, references) = Default::default();
        let course = Course { rubric, path: None, folder: ".".into(), modules, references };
        let problem = of(&course, &course.rubric.questions[0]);
        let cases = |seed| problem.cases(&mut Rng::new(seed, "test"), &runner).unwrap().concat();
        let (suite, manner) = (cases(1), problem.manner());
        assert!(suite.len() >= 10 && suite == cases(1), "{settings}");

        let result = |case: &Case, value: &Value| match manner.repeats {
            Some(count) => Value::List(vec![value.clone(); count]),
            None if manner.with_argument => Value::Tuple(vec![value.clone(), case.args[0].clone()]),
            None => value.clone(),
        };
        for case in suite.iter().filter(|_| manner.repeats.is_none()) {
            let flaw = problem.flaw(case, &result(case, &case.expected)).map(|flaw| flaw.reason);
            assert_eq!(flaw, None, "{settings}: {}", case.family);
        }
        for value in junk() {
            // A child can also forge a result of any shape.
            let fails = |case: &&Case| {
                !problem.passes(case, &value) && !problem.passes(case, &result(case, &value))
            };
            let failed = suite.iter().step_by(suite.len() / 10).filter(fails).collect::<Vec<_>>();
            let flaw = failed.first().and_then(|case| problem.flaw(case, &result(case, &value)));
            assert!(flaw.is_some_and(|flaw| !flaw.reason.is_empty()), "{settings}: {value}");
        }
        let right = problem.catalogue().iter().filter(|known| known.right).count();
        assert!(right >= 3 && problem.catalogue().len() >= right + 6, "{settings}");
    }
}
