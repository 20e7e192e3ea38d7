//! `sudoku(b)`: is this a winning board?

mod catalogue;
mod diagnosis;
mod families;
mod hunt;
mod shrink;
pub mod values;
mod variants;

use std::path::Path;

use super::{Assessment, BoardRules, Description, Flaw, KnownAnswer, Own, Problem};
use crate::model::{Case, Result, Returns, Rng, Trial, Value};
use crate::problems::sudoku::checker::values::Values;
use crate::runner::{GraderError, Manner, Runner};
use crate::sudoku::{Board, Grid};

pub struct Checker {
    pub setting: BoardRules,
    pub values: Values,
    pub returns: Returns,
}

impl Checker {
    /// Every case is labelled here, by the validator, whatever its maker meant it to be.
    fn case(&self, family: &'static str, board: &Board) -> Case {
        let expected = Value::Bool(board.rules().is_winning(&board.grid));
        Case { family, args: self.setting.args(board), expected }
    }

    fn is_classic(&self) -> bool {
        self.setting == BoardRules::CLASSIC
    }

    fn allows(&self, grid: &Grid) -> bool {
        self.values == Values::Integers || grid.only_digits()
    }

    /// The yes or no in a returned value, if the rubric finds one there.
    fn verdict(&self, got: &Value) -> Option<bool> {
        (self.returns == Returns::Truthy || matches!(got, Value::Bool(_))).then(|| got.truthy())
    }

    fn groups(&self, rng: &mut Rng) -> Vec<Vec<Case>> {
        let plain = |(family, grids): families::Group| {
            (family, grids.into_iter().map(Board::plain).collect())
        };
        let groups: Vec<variants::Group> = match self.is_classic() {
            true => families::all(self.values, rng).into_iter().map(plain).collect(),
            false => variants::all(self.setting, self.values, rng),
        };
        groups
            .iter()
            .map(|(family, boards)| boards.iter().map(|board| self.case(family, board)).collect())
            .collect()
    }
}

impl Problem for Checker {
    fn cases(&self, rng: &mut Rng, _: &Runner) -> std::result::Result<Vec<Vec<Case>>, GraderError> {
        Ok(self.groups(rng))
    }

    fn read_cases(&self, path: &Path, text: &str, _: &Runner) -> Result<Own> {
        let (mut cases, mut warnings) = (Vec::new(), Vec::new());
        for found in self.setting.read(path, text)? {
            let mut warn =
                |what: String| warnings.push(format!("{}:{}: {what}", path.display(), found.line));
            if !self.allows(&found.board.grid) {
                let size = self.setting.shape.size();
                warn(format!(
                    "left out, as it has values outside 1..{size} and the rubric says `values: digits`"
                ));
                continue;
            }
            let case = self.case("teacher", &found.board);
            let contrary = if case.expected.truthy() { "losing" } else { "winning" };
            if found.title.to_lowercase().starts_with(contrary) {
                warn(format!("is called {contrary}, but it is {}", self.describe(&case).subject));
            }
            cases.push(case);
        }
        Ok((cases, warnings))
    }

    fn passes(&self, case: &Case, got: &Value) -> bool {
        self.verdict(got) == Some(case.expected.truthy())
    }

    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw> {
        let subject = (!self.passes(case, got)).then(|| self.describe(case).subject)?;
        let reason = match self.verdict(got) {
            Some(true) => format!("accepts {subject}"),
            Some(false) => format!("rejects {subject}"),
            None => format!("returns {}, not {}, for {subject}", got.brief(), case.expected),
        };
        Some(Flaw::new("", reason))
    }

    fn describe(&self, case: &Case) -> Description {
        let board = self.setting.board(case);
        let rules = board.rules();
        let faults = rules.violations(&board.grid);
        let subject = match case.expected.truthy() {
            true => "a winning board".to_owned(),
            false => format!("a board whose {}", faults.describe(&board.grid)),
        };
        Description {
            subject,
            cells: faults.cells().into_iter().collect(),
            ..Description::default()
        }
    }

    fn catalogue(&self) -> Vec<KnownAnswer> {
        catalogue::entries(self.setting, self.values)
    }

    fn manner(&self) -> Manner {
        Manner::exact(200)
    }

    fn complexity(&self, case: &Case) -> u32 {
        shrink::complexity(self.setting.rules(), &self.setting.board(case).grid)
    }

    fn simpler(&self, from: &Case) -> Vec<Case> {
        let grids = if self.is_classic() {
            shrink::simpler(&self.setting.board(from).grid)
        } else {
            Vec::new()
        };
        grids.into_iter().map(|grid| self.case(from.family, &Board::plain(grid))).collect()
    }

    fn assess(&self, trials: &[Trial], complete: bool) -> Assessment {
        diagnosis::assess(self, trials, complete)
    }

    fn hunt(
        &self,
        batch: usize,
        rng: &mut Rng,
        _: &Runner,
    ) -> std::result::Result<Vec<Case>, GraderError> {
        if !self.is_classic() {
            let cases = self.groups(rng).into_iter().flatten();
            return Ok(cases.map(|case| Case { family: "fresh suites", ..case }).collect());
        }
        let boards =
            hunt::batch(batch, self.values, rng).into_iter().filter(|(_, grid)| self.allows(grid));
        Ok(boards.map(|(family, grid)| self.case(family, &Board::plain(grid))).collect())
    }
}
