//! The size and rules of a question's boards, and boards as arguments.

use std::path::Path;

use crate::model::{Case, Error, Question, Result, Value};
use crate::sudoku::Variant;
use crate::sudoku::{self, Board, Cage, Found, Grid, Rules, Shape};

#[derive(Clone, Copy, PartialEq)]
pub struct BoardRules {
    pub shape: Shape,
    pub variant: Variant,
}

impl BoardRules {
    pub const CLASSIC: Self = Self { shape: Shape::CLASSIC, variant: Variant::Classic };

    pub fn of(question: &Question) -> Self {
        let shape = Shape::of_size(question.size).unwrap_or(Shape::CLASSIC);
        Self { shape, variant: question.variant }
    }

    /// The rules, less any cages.
    pub fn rules(self) -> &'static Rules {
        Rules::standard(self.shape, self.variant == Variant::Diagonal)
    }

    pub fn uncaged(self, grid: Grid) -> Board {
        Board { grid, diagonal: self.variant == Variant::Diagonal, cages: Vec::new() }
    }

    /// The rows; and for a killer, a list of `(total, [(row, column), ...])`.
    pub fn args(self, board: &Board) -> Vec<Value> {
        let size = self.shape.size();
        let cell =
            |&cell: &usize| Value::Tuple([cell / size, cell % size].map(Value::count).into());
        let cage = |Cage { cells, sum }: &Cage| {
            Value::Tuple(vec![Value::count(*sum), Value::List(cells.iter().map(cell).collect())])
        };
        let cages = || Value::List(board.cages.iter().map(cage).collect());
        [board.grid.to_value()]
            .into_iter()
            .chain((self.variant == Variant::Killer).then(cages))
            .collect()
    }

    /// The board that `args` made the case of.
    pub fn board(self, case: &Case) -> Board {
        let cell = |cell: &Value| match cell.items()? {
            [row, column] => Some(row.as_count()? * self.shape.size() + column.as_count()?),
            _ => None,
        };
        let cage = |cage: &Value| match cage.items()? {
            [sum, cells] => Some(Cage {
                sum: sum.as_count()?,
                cells: cells.items()?.iter().filter_map(cell).collect(),
            }),
            _ => None,
        };
        let grid = case.args.first().and_then(|rows| Grid::from_value(self.shape, rows));
        let cages = case.args.get(1).and_then(Value::items).unwrap_or_default();
        let board = self.uncaged(grid.unwrap_or_else(|| Grid::blank(self.shape)));
        Board { cages: cages.iter().filter_map(cage).collect(), ..board }
    }

    /// The boards in one of the teacher's files.
    pub fn read(self, path: &Path, text: &str) -> Result<Vec<Found>> {
        let read = sudoku::read(text, Some(self.shape));
        let mut boards = read.map_err(|bad| Error::at_line(path, bad.line, bad.cause))?;
        if boards.is_empty() {
            return Err(Error::in_file(path, "holds no board. Write nine rows of nine numbers."));
        }
        for Found { line, board, .. } in &mut boards {
            let (is, asked) = (board.variant(), self.variant);
            if is != Variant::Classic && is != asked
                || board.diagonal && self.variant != Variant::Diagonal
            {
                let cause = format!(
                    "this board is not {asked}, as the question is. Move it out of cases/."
                );
                return Err(Error::at_line(path, *line, cause));
            } else if board.cages.iter().any(|cage| cage.sum == 0) {
                return Err(Error::at_line(path, *line, "a cage has no sum. Give it one."));
            }
            board.diagonal = self.variant == Variant::Diagonal;
        }
        Ok(boards)
    }
}

/// The cells as text, with the blanks empty.
pub fn picture(grid: &Grid) -> Vec<String> {
    grid.cells()
        .iter()
        .map(|&cell| if cell == 0 { String::new() } else { cell.to_string() })
        .collect()
}
