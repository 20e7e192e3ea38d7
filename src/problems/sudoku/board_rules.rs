//! Defines the size and rules of a question's boards, and boards as arguments.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Case, Error, Result, Value, text};
use crate::problems::{Checked, Keys, KnownAnswers, Mismatch, RubricError};
use crate::sudoku::{self, Board, Cage, Found, Grid, Rules, Shape, Variant};

#[derive(Deserialize, Serialize, JsonSchema)]
pub struct BoardKeys {
    #[serde(default)]
    pub variant: Variant,
    /// This is the number of cells along a side of the board.
    #[serde(default = "nine")]
    #[schemars(extend("enum" = Shape::SIZES))]
    size: usize,
}

fn nine() -> usize {
    9
}

impl BoardKeys {
    /// Reads the keys, for a problem that has these sizes, and these variants besides the classic.
    pub fn read(keys: &mut Keys, sizes: &[usize], variants: &[Variant]) -> Checked<BoardRules> {
        let (Self { variant, size }, name) = (keys.read()?, keys.kind_name);
        let choices = text::list(sizes);
        let cause = format!("the sizes for this {name} question are {choices}. Choose one.");
        let shape = Shape::of_size(size).filter(|_| sizes.contains(&size));
        let shape = shape.ok_or(RubricError::at("size", cause))?;
        let is_offered = variant == Variant::Classic || variants.contains(&variant);
        let cause = format!("this {name} question cannot be {variant}. Remove `variant`.");
        RubricError::unless(is_offered, "variant", cause)?;
        Ok(BoardRules { shape, variant })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardRules {
    pub shape: Shape,
    pub variant: Variant,
}

impl BoardRules {
    pub const CLASSIC: Self = Self { shape: Shape::CLASSIC, variant: Variant::Classic };

    /// Names the parameters of a function that is called with `args`.
    pub fn parameters(self) -> &'static str {
        if self.variant == Variant::Killer { "b, cages" } else { "b" }
    }

    /// Sets up the known answers for these rules, and for further `tags` that hold.
    pub fn known_answers(self, tags: &[&str]) -> KnownAnswers {
        let size = [(9, "nine"), (6, "six")].into_iter().find(|&(n, _)| n == self.shape.size());
        let tags_that_hold = tags.iter().copied().chain(size.map(|(_, tag)| tag)).map(String::from);
        let (height, width) = (self.shape.box_height, self.shape.box_width);
        let diagonal = Value::Bool(self.variant == Variant::Diagonal);
        let unique = Value::Bool(tags.contains(&"unique"));
        let settings =
            format!("HEIGHT, WIDTH, DIAGONAL, UNIQUE = {height}, {width}, {diagonal}, {unique}");
        let modules = [
            ("question_settings", settings.as_str()),
            ("known_boards", include_str!("helpers/known_boards.py")),
            ("known_candidates", include_str!("helpers/known_candidates.py")),
        ];
        KnownAnswers {
            tags_that_hold: tags_that_hold.chain([self.variant.to_string()]).collect(),
            modules: modules.map(|(name, source)| (name.into(), source.into())).into(),
            ..KnownAnswers::default()
        }
    }

    /// Gives the rules, less any cages.
    pub fn rules(self) -> &'static Rules {
        Rules::standard(self.shape, self.variant == Variant::Diagonal)
    }

    pub fn uncaged(self, grid: Grid) -> Board {
        Board { grid, diagonal: self.variant == Variant::Diagonal, cages: Vec::new() }
    }

    /// Gives the rows, and for a killer also a list of `(total, [(row, column), ...])`.
    pub fn args(self, board: &Board) -> Vec<Value> {
        let cell =
            |&cell: &usize| Value::Tuple(self.shape.row_and_column(cell).map(Value::count).into());
        let cage = |Cage { cells, sum }: &Cage| {
            Value::Tuple(vec![Value::count(*sum), Value::List(cells.iter().map(cell).collect())])
        };
        let mut args = vec![board.grid.to_value()];
        if self.variant == Variant::Killer {
            args.push(Value::List(board.cages.iter().map(cage).collect()));
        }
        args
    }

    /// Gives back the board that `args` made a case of.
    pub fn board(self, case: &Case) -> Board {
        let cell = |cell: &Value| match cell.items()? {
            [row, column] => Some(row.as_count()? * self.shape.size() + column.as_count()?),
            _ => None,
        };
        let cage = |cage: &Value| {
            let [sum, cells] = cage.items()? else { return None };
            let cells = cells.items()?.iter().filter_map(cell).collect();
            Some(Cage { sum: sum.as_count()?, cells })
        };
        let grid = case.args().first().and_then(|rows| Grid::from_value(self.shape, rows));
        let cages = case.args().get(1).and_then(Value::items).unwrap_or_default();
        let board = self.uncaged(grid.unwrap_or_else(|| Grid::blank(self.shape)));
        Board { cages: cages.iter().filter_map(cage).collect(), ..board }
    }

    /// Reads the boards in one of the teacher's files.
    pub fn read(self, path: &Path, text: &str) -> Result<Vec<Found>> {
        let read = sudoku::read(text, Some(self.shape));
        let mut boards = read.map_err(|bad| Error::at_line(path, bad.line, bad.cause))?;
        if boards.is_empty() {
            return Err(Error::in_file(path, "holds no board. Write nine rows of nine numbers."));
        }
        for Found { line, board, .. } in &mut boards {
            let (is, asked) = (board.variant(), self.variant);
            if is != Variant::Classic && is != asked || board.diagonal && asked != Variant::Diagonal
            {
                let cause = format!("this board is not {asked}, as the question is");
                return Err(Error::at_line(path, *line, cause + ". Move it out of cases/."));
            } else if board.cages.iter().any(|cage| cage.sum == 0) {
                return Err(Error::at_line(path, *line, "a cage has no sum. Give it one."));
            }
            board.diagonal = self.variant == Variant::Diagonal;
        }
        Ok(boards)
    }
}

/// Gives the cells as text, with the blanks empty.
pub fn picture(grid: &Grid) -> Vec<String> {
    let text = |&cell: &i32| if cell == 0 { String::new() } else { cell.to_string() };
    grid.cells().iter().map(text).collect()
}

/// Shows a mismatch on the grid that the answer gave, with some of its cells marked.
pub fn shown_on(grid: &Grid, cells: impl IntoIterator<Item = usize>, found: Mismatch) -> Mismatch {
    let marked = cells.into_iter().map(|cell| grid.shape().row_and_column(cell)).collect();
    Mismatch { picture: picture(grid), marked, ..found }
}
