//! The parts that both kinds of page show.

use askama::Template;

use crate::model::{Counterexample, Excerpt};
use crate::report::board;

/// A failing board, drawn, with the calls that show it.
#[derive(Template)]
#[template(path = "example.html")]
pub struct Example<'a> {
    example: &'a Counterexample,
    /// Each cell's value, and whether it is at fault.
    rows: Vec<Vec<(String, bool)>>,
    /// Candidates need smaller type.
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
        Self {
            example,
            rows: rows.unwrap_or_default(),
            crowded,
            calls: board::calls(function, example),
        }
    }
}

/// A student's code, with the counted part marked.
#[derive(Template)]
#[template(path = "code.html")]
pub struct Code<'a> {
    excerpts: &'a [Excerpt],
}

impl<'a> Code<'a> {
    pub fn new(excerpts: &'a [Excerpt]) -> Self {
        Self { excerpts }
    }

    /// A heading, if the excerpt at `index` does not carry on from the one before.
    fn heading(&self, index: usize) -> Option<String> {
        let (this, before) =
            (&self.excerpts[index], index.checked_sub(1).map(|at| &self.excerpts[at]));
        match (this.cell, before) {
            (Some(cell), _) if before.is_none_or(|before| before.cell != this.cell) => {
                Some(format!("cell {cell}"))
            }
            (_, Some(before)) if before.line + before.text.lines().count() < this.line => {
                Some("…".into())
            }
            _ => None,
        }
    }
}
