//! Makes a solver's cases, and judges its solutions.

use std::path::Path;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::puzzles::{self, SpecialPuzzle, TIERS};
use super::retests;
use crate::model::{Case, GraderError, Result, Rng, Value};
use crate::problems::sudoku::board_rules::{BoardRules, picture, shown_on};
use crate::problems::sudoku::steps::dict;
use crate::problems::{CaseFiles, Check, Context, Exhibit, KnownAnswers, Mismatch, Problem};
use crate::problems::{Returns, Run, Search, TeacherCases};
use crate::sudoku::{Board, Effort, Grid, Solutions, Solver, digits, draw};

/// This says how a solver gets its board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BoardAs {
    #[default]
    Lists,
    /// It gets 81 characters, and gives a candidate dict back.
    String,
}

#[derive(Debug)]
pub struct Solving {
    pub function: String,
    pub rules: BoardRules,
    pub board_as: BoardAs,
    pub omit: Vec<SpecialPuzzle>,
    pub returns: Returns,
}

impl Solving {
    /// Has the engine label a case. Gives None if the engine gives up.
    fn case(&self, family: &str, board: &Board) -> Option<Case> {
        let solutions = Solver::new(&board.rules()).solve(&board.grid, &mut Effort::millions(50));
        let expected = match (solutions, self.board_as) {
            (Solutions::Undecided, _) => return None,
            (Solutions::None, _) => Value::Bool(false),
            (Solutions::One(grid) | Solutions::Several(grid, _), BoardAs::Lists) => grid.to_value(),
            (Solutions::One(grid) | Solutions::Several(grid, _), BoardAs::String) => {
                dict::write(&Vec::from_iter(grid.cells().iter().map(|&digit| digits::bit(digit))))
            }
        };
        let symbols = board.grid.cells().iter().map(|&cell| draw::symbol(cell));
        let args = match self.board_as {
            BoardAs::Lists => self.rules.args(board),
            BoardAs::String => vec![Value::Str(symbols.collect())],
        };
        let part = TIERS.iter().find(|tier| tier.name == family).map(|tier| tier.name.into());
        Some(Case { part, ..Case::call(family, &self.function, args, expected) })
    }

    fn puzzle(&self, case: &Case) -> Board {
        let mut board = self.rules.board(case);
        if let [Value::Str(text)] = case.args() {
            for (cell, symbol) in text.chars().enumerate().take(board.grid.cells().len()) {
                board.grid[cell] = symbol.to_digit(10).unwrap_or(0) as i32;
            }
        }
        board
    }

    fn grid(&self, value: &Value) -> Option<Grid> {
        if self.board_as == BoardAs::Lists {
            return Grid::from_value(self.rules.shape, value);
        }
        let cells = dict::read(value).ok()?.into_iter().map(dict::solved_digit);
        Grid::from_cells(self.rules.shape, cells.collect())
    }

    fn mismatch(&self, run: Run, returned: &Value) -> Option<Mismatch> {
        let gives_up = *returned == Value::None || self.returns.truth(returned) == Some(false);
        if !run.case.expected_value().truthy() {
            let reason = format!("returns {}, not None or False, for", returned.brief());
            let excuse = "would pass if any false value meant no solution (`returns: truthy`)";
            let mismatch = Mismatch::before_subject("does not report an unsolvable puzzle", reason);
            return (!gives_up).then(|| mismatch.excused_if(!returned.truthy(), excuse));
        }
        // An answer may fill its argument in place, unless it then returns False.
        let argument = run.observations.first().and_then(|seen| seen.arguments_after.first());
        let in_place =
            argument.filter(|_| *returned != Value::Bool(false)).and_then(|a| self.grid(a));
        let (puzzle, given) = (self.puzzle(run.case), self.grid(returned));
        let is_solved = |grid: &Grid| mismatch_of_grid(&puzzle, grid).is_none();
        let gives_nothing_new = given.as_ref().is_none_or(|grid| *grid == puzzle.grid);
        if gives_nothing_new && in_place.as_ref().is_some_and(is_solved) {
            return None;
        }
        if let Some(grid) = given.or(in_place.filter(|grid| *grid != puzzle.grid)) {
            mismatch_of_grid(&puzzle, &grid)
        } else if gives_up {
            let reason =
                format!("returns {}, and leaves the board unsolved, for", returned.brief());
            Some(Mismatch::before_subject("gives no solution to some puzzles", reason))
        } else {
            let reason = format!("returns {}, and no solution, for", returned.brief());
            Some(Mismatch::before_subject("returns no board", reason))
        }
    }
}

fn mismatch_of_grid(puzzle: &Board, grid: &Grid) -> Option<Mismatch> {
    let (shape, rules) = (grid.shape(), puzzle.rules());
    let changed = |&cell: &usize| puzzle.grid[cell] != 0 && puzzle.grid[cell] != grid[cell];
    let changed: Vec<usize> = (0..shape.cells()).filter(changed).collect();
    let violations = rules.violations(grid).allowing_blanks(grid);
    Some(if let Some(&cell) = changed.first() {
        let (place, from, to) = (shape.place(cell), puzzle.grid[cell], grid[cell]);
        let reason = format!("changes the clue at {place} from {from} to {to}");
        shown_on(grid, changed, Mismatch::new("changes clues", reason))
    } else if !violations.is_empty() {
        let reason = format!("gives a board whose {}", violations.describe(grid));
        let mismatch = Mismatch::new("gives boards that break the rules", reason);
        shown_on(grid, violations.cells(), mismatch)
    } else {
        let first = shape.place(grid.cells().iter().position(|&cell| cell == 0)?);
        let reason = format!("leaves {} of the cells open, the first at {first}", grid.holes());
        shown_on(grid, [], Mismatch::new("leaves cells open", reason))
    })
}

impl Problem for Solving {
    fn cases(&self, _: &Context, rng: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        let boards = puzzles::all(self.rules, &self.omit, rng).into_iter();
        Ok(boards.filter_map(|(family, board)| Some(vec![self.case(family, &board)?])).collect())
    }

    fn cache_key(&self) -> Option<String> {
        Some(format!("{self:?}"))
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(Check::each(runs, |run, returned| self.mismatch(run, returned)))
    }

    /// A decoy takes no search, so it would only count a solver's set-up again.
    fn is_timed(&self, case: &Case) -> bool {
        !puzzles::is_decoy(&case.family)
    }

    fn omitted_as(&self, case: &Case) -> Option<&'static str> {
        puzzles::omitted_as(&case.family).map(<&str>::from)
    }

    /// A batch has no more boards than the suite has proper puzzles, since some solvers use up a little
    /// memory or an open file with every one.
    fn retests(&self, suite: &[Case]) -> Vec<Vec<Case>> {
        let chancy = suite.iter().filter(|case| puzzles::is_chancy(self.rules, &case.family));
        let boards = Vec::from_iter(chancy.map(|case| (&*case.family, self.puzzle(case))));
        let cases = retests::of(&boards).filter_map(|(family, board)| self.case(family, &board));
        let proper = suite.iter().filter(|case| self.omitted_as(case).is_none()).count();
        Vec::from_iter(cases).chunks(proper.max(1)).map(Vec::from).collect()
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let tier = TIERS.iter().find(|tier| tier.name == case.family);
        let is_solvable = case.expected_value().truthy();
        let subject = match case.family.parse() {
            _ if !is_solvable => "a puzzle that has no solution",
            Ok(SpecialPuzzle::Full) => "a board that is already solved",
            Ok(SpecialPuzzle::Ambiguous) => "a puzzle that has several solutions",
            _ => tier.map_or("a puzzle", |tier| tier.subject),
        };
        let wanted = if is_solvable { "a solution" } else { "None or False" };
        Exhibit { picture: picture(&self.puzzle(case).grid), ..Exhibit::new(subject, wanted) }
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        let kept = SpecialPuzzle::iter().filter(|special| !self.omit.contains(special));
        let mut tags = Vec::from_iter(kept.map(<&str>::from));
        // On a 4x4 board, some rules follow from the others, and only an ambiguous one may need a guess.
        if self.rules.shape.size() > 4 {
            tags.extend(["large", "backtracking"]);
        } else if !self.omit.contains(&SpecialPuzzle::Ambiguous) {
            tags.push("backtracking");
        }
        let mut known = self.rules.known_answers(&tags);
        if self.board_as == BoardAs::String {
            known.modules.insert("adapter".into(), include_str!("strings.py").into());
        }
        known.right_and_wrong([include_str!("right.py"), include_str!("wrong.py")])
    }

    /// No blank is left on these boards, so only a solver that looks at its clues turns them down.
    fn side_cases(&self) -> Option<(Vec<Case>, &'static str)> {
        let shape = self.rules.shape;
        let broken = [0, 1]
            .map(|shift| Grid::from_fn(shape, |r, c| ((r * shift + c) % shape.size()) as i32 + 1));
        let cases =
            broken.into_iter().filter_map(|grid| self.case("clues", &self.rules.uncaged(grid)));
        let flag =
            "does not check its clues: it takes a full board that breaks the rules for solved";
        (!self.omit.contains(&SpecialPuzzle::Unsolvable)).then(|| (cases.collect(), flag))
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        Some(self)
    }
}

impl Search for Solving {
    fn complexity(&self, case: &Case) -> u32 {
        let tier = TIERS.iter().position(|tier| tier.name == case.family).unwrap_or(TIERS.len());
        (tier << 16 | self.puzzle(case).grid.holes()) as u32
    }
}

impl CaseFiles for Solving {
    fn read(&self, _: &Context, path: &Path, text: &str) -> Result<TeacherCases> {
        let mut own = TeacherCases::default();
        for found in self.rules.read(path, text)? {
            let grid = &found.board.grid;
            let is_fair = grid.cells().iter().all(|&cell| cell == 0 || grid.is_digit(cell));
            let warning = "left out, as it has a value that is no digit or is too hard to settle";
            match is_fair.then(|| self.case("teacher", &found.board)).flatten() {
                Some(case) => own.cases.push(case),
                None => own.warn(path, found.line, warning),
            }
        }
        Ok(own)
    }

    fn dialect(&self) -> String {
        format!("{:?}", self.rules)
    }
}
