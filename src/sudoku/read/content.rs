//! Says what the parsers of each format hand to the reader.

use super::cells;
use crate::sudoku::{Grid, Shape};

#[derive(Debug, PartialEq)]
pub struct Malformed {
    pub line: usize,
    pub cause: String,
}

impl Malformed {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// Content is what a line, or a part of one, holds.
pub enum Content {
    /// The line is blank.
    Gap,
    /// A spreadsheet's row of empty cells may be a gap or nine blanks.
    EmptyRow,
    Title(String),
    /// A heading in a `.sdk` file says whether the puzzle is under it.
    Section(bool),
    Row(Row),
    /// A board comes with the line on which it starts.
    Grid(Grid, usize),
    /// These cages belong to the board before.
    Cages(Vec<RawCage>),
    Diagonals,
    /// These cages are a killer of their own, unless they carry on from the line above.
    CageList(Vec<RawCage>),
    /// Nothing more will be said of the board before.
    End,
}

/// A raw cage is as it was written, before the size of its board is known.
pub struct RawCage {
    pub line: usize,
    pub sum: usize,
    /// The rows and columns count from 0.
    pub cells: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<i32>,
    /// Tells whether 16 cells written so could also be a whole 4x4 board.
    pub flat: bool,
    pub letters: bool,
    pub zero: bool,
    /// A label stood before the cells. A is 1.
    pub label: Option<usize>,
}

impl Row {
    /// `text` is what the cells were read from.
    pub fn new(line: usize, cells: Vec<i32>, text: &str, flat: bool) -> Self {
        let wide = cells.len() == 16;
        let (letters, zero) =
            (wide && cells::has_letters(text), wide && cells::has_lone_zero(text));
        Self { line, cells, flat, letters, zero, label: None }
    }

    pub fn as_board(&self) -> Option<(Grid, usize)> {
        Some((Grid::from_cells(Shape::of_cells(self.cells.len())?, self.cells.clone())?, self.line))
    }
}
