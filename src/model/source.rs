//! Defines a student's text, with one character for every line ending and no BOM.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A document is one file that may hold an answer.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Document {
    /// This is its path within the student's submission.
    #[serde(skip)]
    pub name: String,
    /// A script is one cell without a number.
    pub cells: Vec<Cell>,
    /// This is the codec that a script's coding line names, which only Python can decode. The
    /// one cell then holds each byte as the character of the same number.
    pub coding: Option<String>,
    /// A notebook says that it last ran in this version of Python.
    pub python: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Cell {
    /// This is its position among all the notebook's cells, from 1.
    pub number: Option<usize>,
    pub text: String,
    /// This is false for markdown and raw cells.
    pub code: bool,
    /// A notebook gives a cell these names: its nbgrader id, and its tags.
    #[serde(skip)]
    pub labels: Vec<String>,
    /// This is its nbgrader id, if it is a test.
    #[serde(skip)]
    pub graded_as: Option<String>,
}

impl Document {
    pub fn is_notebook(&self) -> bool {
        self.cells.iter().any(|cell| cell.number.is_some())
    }

    /// A document that is neither a script nor a notebook is a text, which may still hold code.
    pub fn is_script(&self) -> bool {
        let name = self.name.to_lowercase();
        !self.is_notebook() && [".py", ".pyw", ".ipynb"].iter().any(|ending| name.ends_with(ending))
    }

    pub fn code(&self) -> String {
        Vec::from_iter(self.cells.iter().filter(|cell| cell.code).map(|cell| &*cell.text))
            .join("\n")
    }

    pub fn with_cells(&self, cells: Vec<Cell>) -> Self {
        Self {
            name: self.name.clone(),
            cells,
            coding: self.coding.clone(),
            python: self.python.clone(),
        }
    }
}

impl Cell {
    pub fn of_code(number: Option<usize>, text: String) -> Self {
        Self { number, text, code: true, ..Self::default() }
    }
}

/// A place is in the student's own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Place {
    pub cell: Option<usize>,
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.cell {
            Some(cell) => write!(f, "cell {cell}, line {}", self.line),
            None => write!(f, "line {}", self.line),
        }
    }
}

/// A line of code is kept without its line ending.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Line {
    pub place: Place,
    pub text: String,
}
