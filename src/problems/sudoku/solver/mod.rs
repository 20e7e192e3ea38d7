//! `solve(b)`: a solution that keeps the clues, or None or False where there is none.

mod puzzles;

use std::path::Path;

use super::board_rules::picture;
use super::steps::dict;
use super::{BoardRules, Description, Flaw, KnownAnswer, Own, Problem, catalogue};
use crate::model::{BoardAs, Case, Question, Result, Returns, Rng, Skill, SpecialPuzzle, Value};
use crate::runner::{GraderError, Manner, Runner};
use crate::sudoku::{Board, Effort, Grid, Solutions, Solver, digits, draw};

pub struct Solving {
    setting: BoardRules,
    board_as: BoardAs,
    omit: Vec<SpecialPuzzle>,
    returns: Returns,
}

impl Solving {
    pub fn new(question: &Question) -> Self {
        let Question { board: board_as, returns, .. } = *question;
        Self { setting: BoardRules::of(question), board_as, omit: question.omit.clone(), returns }
    }

    /// Every case is labelled here, by the engine. None if that gives up.
    fn case(&self, family: &'static str, board: &Board) -> Option<Case> {
        let solution =
            match Solver::new(&board.rules()).solve(&board.grid, &mut Effort::millions(50)) {
                Solutions::One(solution) | Solutions::Several(solution, _) => Some(solution),
                Solutions::None => None,
                Solutions::Undecided => return None,
            };
        let (args, expected) = match self.board_as {
            BoardAs::Lists => (self.setting.args(board), solution.map(|grid| grid.to_value())),
            BoardAs::String => {
                let text = board.grid.cells().iter().map(|&cell| draw::symbol(cell)).collect();
                let solved = |grid: Grid| {
                    dict::write(&Vec::from_iter(grid.cells().iter().map(|&d| digits::bit(d))))
                };
                (vec![Value::Str(text)], solution.map(solved))
            }
        };
        Some(Case { family, args, expected: expected.unwrap_or(Value::Bool(false)) })
    }

    fn puzzle(&self, case: &Case) -> Board {
        let mut board = self.setting.board(case);
        if let [Value::Str(text)] = &case.args[..] {
            for (cell, symbol) in text.chars().enumerate().take(board.grid.cells().len()) {
                board.grid[cell] = symbol.to_digit(10).unwrap_or(0) as i32;
            }
        }
        board
    }

    fn grid(&self, value: &Value) -> Option<Grid> {
        match self.board_as {
            BoardAs::Lists => Grid::from_value(self.setting.shape, value),
            BoardAs::String => {
                let digit =
                    |&set: &u32| if set.count_ones() == 1 { digits::lowest(set) } else { 0 };
                Grid::from_cells(
                    self.setting.shape,
                    dict::read(value).ok()?.iter().map(digit).collect(),
                )
            }
        }
    }

    fn flaw_of_grid(puzzle: &Board, grid: &Grid) -> Option<Flaw> {
        let (shape, rules) = (grid.shape(), puzzle.rules());
        let shown = |kind, reason, cells| {
            Some(Flaw { board: picture(grid), cells, ..Flaw::new(kind, reason) })
        };
        let changed = |&cell: &usize| puzzle.grid[cell] != 0 && puzzle.grid[cell] != grid[cell];
        let changed: Vec<usize> = (0..shape.cells()).filter(changed).collect();
        let faults = rules.violations(grid).allowing_blanks(grid);
        if let Some(&cell) = changed.first() {
            let (place, from, to) = (shape.place(cell), puzzle.grid[cell], grid[cell]);
            shown(
                "changes clues",
                format!("changes the clue at {place} from {from} to {to}"),
                changed,
            )
        } else if !faults.is_empty() {
            let reason = format!("gives a board whose {}", faults.describe(grid));
            shown("gives boards that break the rules", reason, faults.cells().into_iter().collect())
        } else {
            let first = grid.cells().iter().position(|&cell| cell == 0)?;
            let reason = format!(
                "leaves {} of the cells open, the first at {}",
                grid.holes(),
                shape.place(first)
            );
            shown("leaves cells open", reason, Vec::new())
        }
    }
}

impl Problem for Solving {
    fn cases(&self, rng: &mut Rng, _: &Runner) -> std::result::Result<Vec<Vec<Case>>, GraderError> {
        let boards = puzzles::all(self.setting, &self.omit, rng).into_iter();
        Ok(boards.filter_map(|(family, board)| Some(vec![self.case(family, &board)?])).collect())
    }

    fn read_cases(&self, path: &Path, text: &str, _: &Runner) -> Result<Own> {
        let (mut cases, mut warnings) = (Vec::new(), Vec::new());
        for found in self.setting.read(path, text)? {
            let grid = &found.board.grid;
            let fair = grid.cells().iter().all(|&cell| cell == 0 || grid.is_digit(cell));
            match fair.then(|| self.case("teacher", &found.board)).flatten() {
                Some(case) => cases.push(case),
                None => warnings.push(format!(
                    "{}:{}: left out, as it has a value that is no digit or is too hard to settle",
                    path.display(),
                    found.line
                )),
            }
        }
        Ok((cases, warnings))
    }

    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw> {
        let Some([returned, argument]) = got.items() else {
            return Some(Flaw::new("returns no board", format!("returns {}", got.brief())));
        };
        let (puzzle, subject) = (self.puzzle(case), self.describe(case).subject);
        let gives_up = matches!(returned, Value::None | Value::Bool(false))
            || self.returns == Returns::Truthy && !returned.truthy();
        let in_place = self.grid(argument);
        let flaw = if !case.expected.truthy() {
            let reason = format!("returns {}, not None or False, for {subject}", returned.brief());
            let excuse = "would pass if any false value meant no solution (`returns: truthy`)";
            let flaw = Flaw::new("does not report an unsolvable puzzle", reason);
            (!gives_up).then(|| flaw.excused(Some(excuse).filter(|_| !returned.truthy())))
        } else if in_place.as_ref().is_some_and(|grid| Self::flaw_of_grid(&puzzle, grid).is_none())
            && !matches!(returned, Value::Bool(false))
            && self.grid(returned).is_none_or(|grid| grid == puzzle.grid)
        {
            None
        } else {
            let worked_on =
                in_place.filter(|grid| *grid != puzzle.grid && *returned != Value::Bool(false));
            match self.grid(returned).or(worked_on) {
                Some(grid) => Self::flaw_of_grid(&puzzle, &grid),
                None if gives_up => Some(Flaw::new(
                    "finds no solution to some puzzles",
                    format!("finds no solution to {subject}"),
                )),
                None => Some(Flaw::new(
                    "returns no board",
                    format!("returns {}, and no solution, for {subject}", returned.brief()),
                )),
            }
        };
        let is_odd = ["full", "ambiguous", "unsolvable"].contains(&case.family);
        let odd = is_odd.then_some(
            "fails only on full, ambiguous or unsolvable boards, which `omit` can leave out",
        );
        flaw.map(|flaw| Flaw { got: Some(returned.clone()), excuse: flaw.excuse.or(odd), ..flaw })
    }

    fn describe(&self, case: &Case) -> Description {
        let subject = match case.family {
            _ if !case.expected.truthy() => "a puzzle that has no solution",
            "easy" => "an easy puzzle",
            "medium" => "a medium puzzle",
            "hard" => "a hard puzzle",
            "very-hard" => "a very hard puzzle",
            "full" => "a board that is already solved",
            "ambiguous" => "a puzzle that has several solutions",
            _ => "a puzzle",
        };
        let wanted = if case.expected.truthy() { "a solution" } else { "None or False" };
        let board = picture(&self.puzzle(case).grid);
        Description {
            subject: subject.into(),
            wanted: Some(wanted.into()),
            board,
            cells: Vec::new(),
        }
    }

    fn catalogue(&self) -> Vec<KnownAnswer> {
        let kept = SpecialPuzzle::ALL.into_iter().filter(|oddity| !self.omit.contains(oddity));
        let tags: Vec<&str> = kept.map(SpecialPuzzle::name).collect();
        let mut known = catalogue::both(
            [include_str!("right.py"), include_str!("wrong.py")],
            self.setting,
            &tags,
        );
        for entry in known.iter_mut().filter(|_| self.board_as == BoardAs::String) {
            let name = &entry.name;
            entry.source = format!(
                "{}\n{}\n{name} = on_strings({name})\n",
                entry.source,
                include_str!("strings.py")
            )
            .into();
        }
        known
    }

    fn manner(&self) -> Manner {
        Manner { with_argument: true, ..Manner::unrolling(6000) }
    }

    fn complexity(&self, case: &Case) -> u32 {
        let tier = self.tier(case).map_or(100, |tier| tier as u32);
        tier << 16 | self.puzzle(case).grid.holes() as u32
    }

    fn tier(&self, case: &Case) -> Option<Skill> {
        Skill::TIERS.into_iter().find(|tier| tier.name() == case.family)
    }
}
