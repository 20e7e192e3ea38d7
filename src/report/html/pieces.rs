//! Renders the parts that both kinds of page show.

use askama::Template;

use crate::model::{Counterexample, Excerpt, TestResult};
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

/// Shows a student's code, with the counted part marked.
#[derive(Template)]
#[template(path = "code.html")]
pub struct Code<'a> {
    excerpts: &'a [Excerpt],
}

impl<'a> Code<'a> {
    pub fn new(excerpts: &'a [Excerpt]) -> Self {
        Self { excerpts }
    }

    /// Returns a heading if the excerpt at `index` does not carry on from the one before.
    fn heading(&self, index: usize) -> Option<String> {
        let (this, before) = (&self.excerpts[index], self.excerpts[..index].last());
        if let Some(file) =
            this.file.as_ref().filter(|_| before.is_none_or(|it| it.file != this.file))
        {
            return Some(file.clone());
        }
        if let Some(cell) = this.cell.filter(|_| before.is_none_or(|it| it.cell != this.cell)) {
            return Some(format!("cell {cell}"));
        }
        let before = before?;
        (before.line + before.text.lines().count() < this.line).then(|| "…".into())
    }
}
