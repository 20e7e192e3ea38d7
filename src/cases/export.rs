//! Cases in forms that other graders can use.

use crate::model::{Case, Error, ProblemKind, Question, Result, Returns, Value, spell};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// An object with a list of cases
    Json,
    /// A module with WINNING and LOSING lists, or CASES
    Python,
    /// A test file that imports a checker
    Pytest,
}

pub fn render(cases: &[Case], format: Format, question: &Question) -> Result<String> {
    match (format, question.problem == ProblemKind::Checker) {
        (Format::Json, _) => Ok(json(cases)),
        (Format::Python, true) => Ok(python(cases)),
        (Format::Python, false) => {
            let line = |case: &Case| {
                format!("    ({}, {}),\n", Value::Tuple(case.args.clone()), case.expected)
            };
            let title = r#""""Arguments, each with one right result, made by ninehole.""""#;
            Ok(format!("{title}\n\nCASES = [\n{}]\n", String::from_iter(cases.iter().map(line))))
        }
        (Format::Pytest, true) => Ok(pytest(cases, question)),
        (Format::Pytest, false) => Err(Error::Input(
            "only a checker's cases can be written for pytest, as other results are not judged by \
             equality. Use --format python, or `ninehole export gradescope`."
                .into(),
        )),
    }
}

/// The one argument, or a tuple of them all.
pub fn arguments(case: &Case) -> String {
    if case.args.len() == 1 { spell(&case.args) } else { format!("({})", spell(&case.args)) }
}

/// A reference that knows only a few of a custom question's cases, and so gives nothing away.
pub fn stand_in(cases: &[Case], question: &Question) -> String {
    let line =
        |case: &Case| format!("    ({}, {}),\n", Value::Tuple(case.args.clone()), case.expected);
    let few: String = cases.iter().take(cases.len().div_ceil(5).min(20)).map(line).collect();
    let source = include_str!("stand_in.py").replace("the_function", question.function());
    source.replace(" = []", &format!(" = [\n{few}]"))
}

fn json(cases: &[Case]) -> String {
    let line = |case: &Case| {
        let (args, expected) = (Value::List(case.args.clone()).to_json(), case.expected.to_json());
        format!(r#"{{"family": "{}", "args": {args}, "expected": {expected}}}"#, case.family)
    };
    let lines: Vec<String> = cases.iter().map(line).collect();
    format!("{{\"format\": 1, \"cases\": [\n{}\n]}}\n", lines.join(",\n"))
}

fn python(cases: &[Case]) -> String {
    let list = |winning: bool| -> String {
        let chosen = cases.iter().filter(|case| case.expected.truthy() == winning);
        chosen.map(|case| format!("    {},  # {}\n", arguments(case), case.family)).collect()
    };
    let title = r#""""Sudoku boards made by ninehole.""""#;
    format!("{title}\n\nWINNING = [\n{}]\n\nLOSING = [\n{}]\n", list(true), list(false))
}

fn pytest(cases: &[Case], question: &Question) -> String {
    let rows = |winning: bool| {
        let chosen = cases.iter().enumerate().filter(move |(_, c)| c.expected.truthy() == winning);
        chosen
            .map(|(order, case)| format!("    {order}: {},  # {}\n", arguments(case), case.family))
    };
    include_str!("pytest_template.py")
        .replace("sudoku_function", question.function())
        .replace(
            "TRUTHY = False",
            &format!("TRUTHY = {}", Value::Bool(question.returns == Returns::Truthy)),
        )
        .replace(
            "WINNING: Boards = {}",
            &format!("WINNING: Boards = {{\n{}}}", String::from_iter(rows(true))),
        )
        .replace(
            "LOSING: Boards = {}",
            &format!("LOSING: Boards = {{\n{}}}", String::from_iter(rows(false))),
        )
}
