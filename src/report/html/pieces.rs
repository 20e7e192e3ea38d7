//! Renders the parts that several pages show.

use askama::Template;

use super::highlight::{self, words};
use crate::model::{Counterexample, Fix, TestResult, text};
use crate::report::board;

/// Draws a failing board, with the calls that show it.
#[derive(Template)]
#[template(path = "example.html")]
pub struct Example<'a> {
    example: &'a Counterexample,
    /// Holds each cell's value, and whether it is at fault. A case that is no board has no rows.
    rows: Vec<Vec<(String, bool)>>,
    /// This is true when cells list candidates, which need smaller type.
    crowded: bool,
    calls: String,
}

impl<'a> Example<'a> {
    pub fn new(example: &'a Counterexample, function: &str) -> Self {
        let rows = board::of(example).map(|board::Picture { shape, cells, marked }| {
            let cells: Vec<_> =
                cells.into_iter().zip(0..).map(|(text, at)| (text, marked.contains(&at))).collect();
            cells.chunks(shape.size()).map(<[_]>::to_vec).collect::<Vec<_>>()
        });
        let crowded = example.board.iter().any(|cell| cell.len() > 3);
        let calls = board::calls(function, example);
        Self { example, rows: rows.unwrap_or_default(), crowded, calls }
    }
}

/// Lists an answer's tests, with how each failed.
#[derive(Template)]
#[template(path = "tests.html")]
pub struct Tests<'a> {
    tests: &'a [TestResult],
}

impl<'a> Tests<'a> {
    pub fn new(tests: &'a [TestResult]) -> Self {
        Self { tests }
    }
}

/// Shows the one edit after which an answer passes.
#[derive(Template)]
#[template(path = "fix.html")]
pub struct Edit<'a> {
    fix: &'a Fix,
}

impl<'a> Edit<'a> {
    pub fn new(fix: &'a Fix) -> Self {
        Self { fix }
    }
}
