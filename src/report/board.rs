//! The board in a stored counterexample.

use std::collections::BTreeSet;

use crate::model::Counterexample;
use crate::sudoku::{Grid, Shape};

/// The board, and its cells at fault.
pub fn of(example: &Counterexample) -> Option<(Grid, BTreeSet<usize>)> {
    let rows: Vec<Vec<i32>> = serde::Deserialize::deserialize(example.args.first()?).ok()?;
    let grid = Grid::from_cells(Shape::CLASSIC, rows.concat())?;
    Some((grid, example.cells.iter().map(|[row, column]| row * rows.len() + column).collect()))
}

/// How many of the calls that must come first are spelt out.
const EARLIER_CALLS_SHOWN: usize = 5;

/// The calls as Python source. Arguments are lists of integers, which JSON spells the same way.
pub fn calls(function: &str, example: &Counterexample) -> String {
    let call = |args: &Vec<serde_json::Value>| {
        let args: Vec<String> =
            args.iter().map(|arg| arg.to_string().replace("],[", "], [")).collect();
        format!("{function}({})\n", args.join(", "))
    };
    let earlier = match example.after.len() {
        0..=EARLIER_CALLS_SHOWN => example.after.iter().map(call).collect(),
        count => format!("# first the {count} calls that the JSON lists under \"after\"\n"),
    };
    earlier + &call(&example.args)
}

/// A stored value as Python would show it.
pub fn python(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Bool(truth) => crate::model::Value::Bool(*truth).to_string(),
        other => other.to_string(),
    }
}
