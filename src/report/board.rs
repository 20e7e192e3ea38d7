//! Draws the board in a stored counterexample.

use std::collections::BTreeSet;

use crate::model::{Counterexample, Value};
use crate::sudoku::{Shape, draw};

/// At most this many of the calls that must come first are spelt out.
const EARLIER_CALLS_SHOWN: usize = 5;

pub struct Picture {
    pub shape: Shape,
    pub cells: Vec<String>,
    pub marked: BTreeSet<usize>,
}

pub fn of(example: &Counterexample) -> Option<Picture> {
    let argument = || {
        let rows: Vec<Vec<i32>> = serde::Deserialize::deserialize(example.args.first()?).ok()?;
        let is_board = example.wanted.is_none() && rows.iter().all(|row| row.len() == rows.len());
        is_board.then(|| rows.concat().iter().map(i32::to_string).collect())
    };
    let cells = if example.board.is_empty() { argument()? } else { example.board.clone() };
    let shape = Shape::of_cells(cells.len())?;
    let cell = |&[r, c]: &[usize; 2]| r.saturating_mul(shape.size()).saturating_add(c);
    let marked = example.cells.iter().map(cell);
    Some(Picture { shape, cells, marked: marked.collect() })
}

impl Picture {
    pub fn text(&self) -> String {
        let width = self.cells.iter().map(String::len).max().unwrap_or(0).max(1);
        draw::framed(self.shape, |cell| match self.marked.contains(&cell) {
            true => format!("[{:>width$}]", self.cells[cell]),
            false => format!(" {:>width$} ", self.cells[cell]),
        })
    }
}

/// Spells the arguments of each call as Python source, the failing one last.
fn arguments(example: &Counterexample) -> Vec<String> {
    let spell = |args: &Vec<serde_json::Value>| {
        Vec::from_iter(args.iter().map(|arg| arg.to_string().replace("],[", "], ["))).join(", ")
    };
    match example.python.is_empty() {
        true => example.after.iter().chain([&example.args]).map(spell).collect(),
        false => example.python.clone(),
    }
}

/// Spells the calls as Python source.
pub fn calls(function: &str, example: &Counterexample) -> String {
    let mut calls: Vec<String> =
        arguments(example).iter().map(|args| format!("{function}({args})\n")).collect();
    if example.after.len() > EARLIER_CALLS_SHOWN {
        let count = example.after.len();
        let note = format!("# first the {count} calls that the JSON lists under \"after\"\n");
        calls = [note].into_iter().chain(calls.pop()).collect();
    }
    crate::model::text::printable(&calls.concat()).into_owned()
}

/// Says what the call should have returned.
pub fn wanted(example: &Counterexample) -> String {
    example.wanted.clone().unwrap_or(Value::Bool(example.expected == true).to_string())
}
