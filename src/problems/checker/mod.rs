//! `sudoku(b)`: is this a winning board?

mod catalogue;
mod diagnosis;
mod families;
mod hunt;
mod shrink;

use std::path::Path;

use super::{Assessment, Description, Known, Problem};
use crate::model::{Case, Error, Result, Returns, Rng, Trial, Value, Values};
use crate::sudoku::{self, Grid, Rules, Shape};

pub struct Checker {
    pub values: Values,
    pub returns: Returns,
}

/// Every case is labelled here, by the validator, whatever its maker meant it to be.
fn case(family: &'static str, grid: &Grid) -> Case {
    let expected = Value::Bool(Rules::classic().is_winning(grid));
    Case { family, args: vec![grid.to_value()], expected }
}

fn board(case: &Case) -> Grid {
    let grid = case.args.first().and_then(|board| Grid::from_value(Shape::CLASSIC, board));
    grid.unwrap_or_else(|| Grid::blank(Shape::CLASSIC))
}

impl Checker {
    fn allows(&self, grid: &Grid) -> bool {
        self.values == Values::Integers || grid.only_digits()
    }

    /// The yes or no in a returned value, if the rubric finds one there.
    fn verdict(&self, got: &Value) -> Option<bool> {
        (self.returns == Returns::Truthy || matches!(got, Value::Bool(_))).then(|| got.truthy())
    }
}

impl Problem for Checker {
    fn cases(&self, rng: &mut Rng) -> Vec<Vec<Case>> {
        let label =
            |(family, grids): (_, Vec<Grid>)| grids.iter().map(|g| case(family, g)).collect();
        families::all(self.values, rng).into_iter().map(label).collect()
    }

    fn read_cases(&self, path: &Path, text: &str) -> Result<(Vec<Case>, Vec<String>)> {
        let boards = sudoku::read(text, Some(Shape::CLASSIC))
            .map_err(|bad| Error::at_line(path, bad.line, bad.cause))?;
        if boards.is_empty() {
            return Err(Error::in_file(path, "holds no board. Write nine rows of nine numbers."));
        }
        let (mut cases, mut warnings) = (Vec::new(), Vec::new());
        for found in boards {
            let mut warn =
                |what: String| warnings.push(format!("{}:{}: {what}", path.display(), found.line));
            if !self.allows(&found.board.grid) {
                warn(
                    "left out, as it has values outside 1..9 and the rubric says `values: digits`"
                        .into(),
                );
                continue;
            }
            let case = case("teacher", &found.board.grid);
            let title = found.title.to_lowercase();
            let contrary = if case.expected.truthy() { "losing" } else { "winning" };
            if title.starts_with(contrary) {
                warn(format!("is called {contrary}, but it is {}", self.describe(&case).subject));
            }
            cases.push(case);
        }
        Ok((cases, warnings))
    }

    fn reference(&self) -> &'static str {
        include_str!("reference.py")
    }

    fn passes(&self, case: &Case, got: &Value) -> bool {
        self.verdict(got) == Some(case.expected.truthy())
    }

    fn complexity(&self, case: &Case) -> u32 {
        shrink::complexity(&board(case))
    }

    fn simpler(&self, from: &Case) -> Vec<Case> {
        shrink::simpler(&board(from)).iter().map(|grid| case(from.family, grid)).collect()
    }

    fn describe(&self, case: &Case) -> Description {
        let grid = board(case);
        let faults = Rules::classic().faults(&grid);
        let subject = match case.expected.truthy() {
            true => "a winning board".to_owned(),
            false => format!("a board whose {}", faults.describe(&grid)),
        };
        Description { subject, cells: faults.cells().iter().map(|at| [at / 9, at % 9]).collect() }
    }

    fn explain(&self, case: &Case, got: &Value) -> String {
        let subject = self.describe(case).subject;
        match self.verdict(got) {
            Some(true) => format!("accepts {subject}"),
            Some(false) => format!("rejects {subject}"),
            None => {
                let got = crate::model::text::one_line(&got.to_string(), 40);
                format!("returns {got}, not {}, for {subject}", case.expected)
            }
        }
    }

    fn assess(&self, trials: &[Trial], complete: bool) -> Assessment {
        diagnosis::assess(self, trials, complete)
    }

    fn hunt(&self, batch: usize, rng: &mut Rng) -> Vec<Case> {
        let boards = hunt::batch(batch, self.values, rng).into_iter();
        boards
            .filter(|(_, grid)| self.allows(grid))
            .map(|(family, grid)| case(family, &grid))
            .collect()
    }

    fn catalogue(&self) -> Vec<Known> {
        catalogue::entries(self.values)
    }
}
