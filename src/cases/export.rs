//! Cases in forms that other graders can use.

use crate::model::{Case, Question, Returns, Value};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// An object with a list of cases
    Json,
    /// A module with WINNING and LOSING lists
    Python,
    /// A test file that imports the answer
    Pytest,
}

pub fn render(cases: &[Case], format: Format, question: &Question) -> String {
    match format {
        Format::Json => json(cases),
        Format::Python => python(cases),
        Format::Pytest => pytest(cases, question),
    }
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
        chosen.map(|case| format!("    {},  # {}\n", case.args[0], case.family)).collect()
    };
    let title = r#""""Sudoku boards made by ninehole.""""#;
    format!("{title}\n\nWINNING = [\n{}]\n\nLOSING = [\n{}]\n", list(true), list(false))
}

fn pytest(cases: &[Case], question: &Question) -> String {
    let rows = |winning: bool| {
        let chosen = cases.iter().enumerate().filter(move |(_, c)| c.expected.truthy() == winning);
        chosen.map(|(order, case)| format!("    {order}: {},  # {}\n", case.args[0], case.family))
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
