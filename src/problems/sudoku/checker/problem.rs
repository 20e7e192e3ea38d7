//! Makes a checker's cases, and judges its verdicts.

use std::path::Path;

use super::values::Values;
use super::{catalogue, diagnosis, export, families, hunt, shrink, variants};
use crate::model::{Case, GraderError, Result, Rng, Value};
use crate::problems::sudoku::board_rules::BoardRules;
use crate::problems::{CaseFiles, CaseFormat, Cases, Check, Context, Exhibit, Findings, Mismatch};
use crate::problems::{KnownAnswers, Problem, Reason, Returns, Run, Search, TeacherCases};
use crate::problems::{Prover, Trial, fresh_suite};
use crate::sudoku::{Board, Grid};

pub struct Checker {
    pub function: String,
    pub rules: BoardRules,
    pub values: Values,
    pub allows_blanks: bool,
    pub returns: Returns,
    pub proves: bool,
}

impl Checker {
    /// Every case is labelled here, by the validator, whatever its maker meant it to be.
    pub fn case(&self, family: &str, board: &Board) -> Case {
        let (rules, grid) = (board.rules(), &board.grid);
        let has_no_clash = || rules.violations(grid).allowing_blanks(grid).is_empty();
        let expected =
            Value::Bool(if self.allows_blanks { has_no_clash() } else { rules.is_winning(grid) });
        Case::call(family, &self.function, self.rules.args(board), expected)
    }

    fn plain_cases(&self, family: &str, grids: impl IntoIterator<Item = Grid>) -> Vec<Case> {
        grids.into_iter().map(|grid| self.case(family, &Board::plain(grid))).collect()
    }

    fn is_classic(&self) -> bool {
        self.rules == BoardRules::CLASSIC && !self.allows_blanks
    }

    fn allows(&self, grid: &Grid) -> bool {
        self.values.allows(grid.cells(), grid.shape().size())
    }

    /// Drops the boards that hold more than blanks and digits, and adds one with a blank in each cell.
    fn only_with_blanks(&self, mut groups: Vec<Vec<Case>>) -> Vec<Vec<Case>> {
        groups.retain(|group| group.iter().all(|case| self.allows(&self.rules.board(case).grid)));
        let winning = groups.iter().flatten().filter(|case| case.expected_value().truthy());
        let blanked = winning.cycle().zip(0..self.rules.shape.cells()).map(|(case, cell)| {
            let board = self.rules.board(case);
            vec![self.case("out-of-range", &board.with_grid(board.grid.with(cell, 0)))]
        });
        let blanked = Vec::from_iter(blanked);
        [groups, blanked].concat()
    }
}

impl Problem for Checker {
    fn cases(&self, _: &Context, rng: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        let groups: Vec<Vec<Case>> = if self.rules == BoardRules::CLASSIC {
            let groups = families::all(self.values, rng).into_iter();
            groups.map(|(family, grids)| self.plain_cases(family, grids)).collect()
        } else {
            let cases = |(family, boards): variants::Group| {
                boards.iter().map(|board| self.case(family, board)).collect()
            };
            variants::all(self.rules, self.values, rng).into_iter().map(cases).collect()
        };
        let mut groups = match self.values {
            Values::DigitsOrBlank => self.only_with_blanks(groups),
            _ => groups,
        };
        if self.allows_blanks {
            let full =
                Vec::from_iter(groups.iter().flatten().map(|case| self.rules.board(case).grid));
            for (family, grids) in families::blanks::boards(self.rules.rules(), &full, rng) {
                groups.extend(
                    grids
                        .into_iter()
                        .map(|grid| vec![self.case(family, &self.rules.uncaged(grid))]),
                );
            }
        }
        Ok(groups)
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(Check::each(runs, |run, got| {
            let expected = run.case.expected_value();
            let words = match self.returns.truth(got) {
                Some(said) if said == expected.truthy() => return None,
                Some(true) => "accepts".into(),
                Some(false) => "rejects".into(),
                None => format!("returns {}, not {expected}, for", got.brief()),
            };
            Some(Mismatch::of(Reason::BeforeSubject(words)))
        }))
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let board = self.rules.board(case);
        let rules = board.rules();
        let mut violations = rules.violations(&board.grid);
        if self.allows_blanks {
            violations = violations.allowing_blanks(&board.grid);
        }
        let subject = match case.expected_value().truthy() {
            true if self.allows_blanks => "a board with no clash".to_owned(),
            true => "a winning board".to_owned(),
            false => format!("a board whose {}", violations.describe(&board.grid)),
        };
        let marked = violations.cells().into_iter().map(|at| self.rules.shape.row_and_column(at));
        Exhibit { subject, marked: marked.collect(), ..Exhibit::default() }
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        catalogue::all(self.rules, self.values, self.allows_blanks)
    }

    fn diagnose(&self, trials: &[Trial]) -> Findings {
        diagnosis::findings(self.rules, self.allows_blanks, self.returns, trials)
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }

    fn prover(&self) -> Option<&dyn Prover> {
        (self.proves && self.is_classic()).then_some(self)
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        Some(self)
    }
}

impl Search for Checker {
    fn complexity(&self, case: &Case) -> u32 {
        let grid = self.rules.board(case).grid;
        match self.allows_blanks {
            true => (grid.cells().len() - grid.holes()) as u32,
            false => shrink::complexity(self.rules.rules(), &grid),
        }
    }

    fn simpler(&self, case: &Case) -> Vec<Case> {
        let grids = self.is_classic().then(|| shrink::simpler(&self.rules.board(case).grid));
        self.plain_cases(&case.family, grids.unwrap_or_default())
    }

    fn more_cases(&self, context: &Context, batch: usize, rng: &mut Rng) -> Cases {
        if !self.is_classic() {
            return fresh_suite(self, context, rng);
        }
        let (family, grids) = hunt::batch(batch, self.values, rng);
        Ok(self.plain_cases(family, grids.into_iter().filter(|grid| self.allows(grid))))
    }

    /// On the classic board, this is enough for every multiset of digits and for each strategy.
    fn batches_for_a_medal(&self) -> usize {
        if self.is_classic() { 16 } else { 4 }
    }
}

impl CaseFiles for Checker {
    fn read(&self, _: &Context, path: &Path, text: &str) -> Result<TeacherCases> {
        let mut own = TeacherCases::default();
        for found in self.rules.read(path, text)? {
            if !self.allows(&found.board.grid) {
                own.warn(path, found.line, "left out, as it has values that `values` rules out");
                continue;
            }
            let case = self.case("teacher", &found.board);
            let contrary = if case.expected_value().truthy() { "losing" } else { "winning" };
            if found.title.to_lowercase().starts_with(contrary) {
                let subject = self.describe(&case).subject;
                own.warn(path, found.line, &format!("is called {contrary}, but it is {subject}"));
            }
            own.cases.push(case);
        }
        Ok(own)
    }

    fn dialect(&self) -> String {
        format!("{:?}", self.rules)
    }

    fn export(&self, cases: &[Case], format: CaseFormat, file_stem: &str) -> Option<String> {
        let (rules, function) = (self.rules, &self.function);
        let boards = || {
            Vec::from_iter(cases.iter().map(|case| {
                let wins = case.expected_value().truthy();
                export::NumberedBoard::new(rules, &case.family, rules.board(case), wins)
            }))
        };
        let task = || export::task(rules, self.allows_blanks);
        Some(match format {
            CaseFormat::Json => return None,
            CaseFormat::Python => export::module(cases),
            CaseFormat::Pytest => export::pytest(cases, function, self.returns),
            CaseFormat::Text => export::text(&boards()),
            CaseFormat::Csv => export::csv(&boards(), rules),
            CaseFormat::Junit => export::junit(&boards(), rules, &task(), function, file_stem),
            CaseFormat::C => export::c_header(&boards(), rules, &task(), function),
        })
    }
}
