//! Writes a checker's boards as Python.

use askama::Template;

use crate::model::{Case, Value};
use crate::problems::Returns;

/// Lists the winning boards and the losing ones. `key` gives what goes before a board, by its turn.
fn lists(cases: &[Case], key: fn(usize) -> String) -> [String; 2] {
    [true, false].map(|wins| {
        let chosen = cases.iter().enumerate().filter(|(_, c)| c.expected_value().truthy() == wins);
        let line = |(turn, case): (usize, &Case)| {
            format!("    {}{},  # {}\n", key(turn), case.args_as_literal(), case.family)
        };
        chosen.map(line).collect()
    })
}

pub fn module(cases: &[Case]) -> String {
    let [winning, losing] = lists(cases, |_| String::new());
    let title = r#""""Sudoku boards made by ninehole.""""#;
    format!("{title}\n\nWINNING = [\n{winning}]\n\nLOSING = [\n{losing}]\n")
}

pub fn pytest(cases: &[Case], function: &str, returns: Returns) -> String {
    #[derive(Template)]
    #[template(path = "sudoku/checker/export/pytest.py.jinja", escape = "none")]
    struct Tests<'a> {
        function: &'a str,
        truthy: Value,
        winning: String,
        losing: String,
    }
    let [winning, losing] = lists(cases, |turn| format!("{turn}: "));
    let truthy = Value::Bool(returns == Returns::Truthy);
    format!("{}\n", Tests { function, truthy, winning, losing })
}
