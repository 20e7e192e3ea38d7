//! Tests the contract that every problem keeps, as far as it can be seen without Python.

use super::{Check, Context, KINDS, Kind, Run};
use crate::model::{Case, Observation, Outcome, Rng, Value};
use crate::rubric;
use crate::runner::Interpreter;

fn junk() -> Vec<Value> {
    let nine = |item: Value| Value::List(vec![item; 9]);
    let other = Value::Other { kind: "object".into(), truthy: true };
    let cell = |held: Value| Value::Dict(vec![(Value::Str("A1".into()), held)]);
    let simple =
        [Value::None, Value::Int(-1), Value::Float(f64::NAN), Value::Str("é".into()), other];
    let boards = [0, 5, i64::MAX, i32::MIN.into()].map(|number| nine(nine(Value::Int(number))));
    let all =
        simple.into_iter().flat_map(|value| [cell(value.clone()), nine(value.clone()), value]);
    let others = [super::sudoku::steps::dict::write(&[0; 81]), Value::List(Vec::new())];
    all.chain(boards).chain(others).collect()
}

#[test]
fn a_seed_fixes_the_cases_their_results_pass_and_junk_fails() {
    let context = Context::new(&Interpreter::find(None).unwrap());
    // A problem that needs a reference runs Python, so the command's own tests cover it.
    let has_reference = |kind: &Kind| kind.starter.iter().any(|it| it.contains("reference.py"));
    let plain = KINDS
        .iter()
        .filter(|kind| !has_reference(kind) && kind.name != "manual")
        .map(|kind| kind.name);
    for keys in plain.chain([
        "checker, variant: diagonal",
        "checker, variant: killer, size: 6",
        "checker, size: 4, values: digits",
        "checker, size: 6, blanks: allowed",
        "solver, board: string, variant: diagonal",
        "solver, variant: killer, size: 6",
        "only-choice, variant: diagonal",
        "naked-twins, variant: diagonal",
        "reduce, variant: diagonal",
    ]) {
        let source = format!("{{seed: 1, questions: [{{id: q, points: 1, problem: {keys}}}]}}");
        let course = rubric::parse("rubric.yaml".as_ref(), &source).unwrap();
        let problem = course.rubric.questions[0].problem();
        let cases = || problem.cases(&context, &mut Rng::new(1, "test")).unwrap().concat();
        let suite = cases();
        assert!(suite.len() >= 10 && suite == cases(), "{keys}");

        let passes = |case: &Case, observations: &[Observation]| {
            let checks = problem.judge(&context, &[Run { case, observations }]).unwrap();
            matches!(checks[..], [Check::Pass])
        };
        for case in suite.iter().filter(|case| !case.expected.is_empty()) {
            assert!(passes(case, &case.expected), "{keys}: {}", case.family);
        }
        for value in junk() {
            let outcome = Outcome::Returned(value.clone());
            let forged = Observation { arguments_after: vec![value.clone()], ..outcome.into() };
            let fails = |case: &&Case| !passes(case, &vec![forged.clone(); case.steps.len()]);
            let failed = Vec::from_iter(suite.iter().step_by(suite.len() / 10).filter(fails));
            let subject = problem.describe(failed.first().expect(keys)).subject;
            assert!(!subject.is_empty(), "{keys}: {value}");
        }
    }
}
