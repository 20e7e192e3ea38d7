//! `generate(holes)`: a solvable puzzle with that many zeros, not the same each time.

use super::board_rules::picture;
use super::{BoardRules, Description, Flaw, KnownAnswer, Problem, catalogue};
use crate::model::{Case, Outcome, Question, Rng, Value, text};
use crate::runner::{GraderError, Manner, Runner};
use crate::sudoku::{Effort, Grid, Solutions, Solver};

/// The calls in one case.
const CALLS: usize = 4;

pub struct Generator {
    setting: BoardRules,
    unique: bool,
    holes: Vec<usize>,
}

impl Generator {
    pub fn new(question: &Question) -> Self {
        // A unique puzzle needs enough holes that luck does not give one, and few enough that a
        // beginner's solver can count its solutions in time. Diagonals make luck likelier.
        let usual: &[usize] = match (question.size, question.unique) {
            (4, false) => &[0, 1, 2, 5, 8, 10, 12],
            (4, true) => &[0, 1, 4, 6, 8, 9, 10, 10, 10, 10],
            (6, false) => &[0, 1, 2, 7, 12, 18, 22, 26],
            (6, true) => &[0, 1, 7, 12, 18, 20, 22, 23, 23, 23],
            (_, false) => &[0, 1, 2, 10, 17, 25, 33, 40, 47, 54, 60],
            (_, true) => &[0, 1, 10, 25, 33, 40, 43, 45, 46, 48],
        };
        let holes = question.holes.clone().unwrap_or(usual.into());
        Self { setting: BoardRules::of(question), unique: question.unique, holes }
    }

    fn flaw_of_one(&self, holes: usize, got: &Value) -> Option<Flaw> {
        let (shape, rules) = (self.setting.shape, self.setting.rules());
        let Some(grid) = Grid::from_value(shape, got) else {
            let reason = format!(
                "returns {}, not {size} lists of {size} ints",
                got.brief(),
                size = shape.size()
            );
            return Some(Flaw::new("returns no board", reason));
        };
        let shown = |kind, reason: String, cells| {
            Some(Flaw { board: picture(&grid), cells, ..Flaw::new(kind, reason) })
        };
        let faults = rules.violations(&grid).allowing_blanks(&grid);
        if !faults.is_empty() {
            let reason = format!("makes a puzzle whose {}", faults.describe(&grid));
            return shown(
                "makes puzzles that break the rules",
                reason,
                faults.cells().into_iter().collect(),
            );
        } else if grid.holes() != holes {
            let reason =
                format!("makes {} when asked for {holes}", text::count(grid.holes(), "hole"));
            return shown("makes the wrong number of holes", reason, Vec::new());
        }
        match Solver::new(rules).solve(&grid, &mut Effort::millions(20)) {
            Solutions::None => shown(
                "makes unsolvable puzzles",
                "makes a puzzle that has no solution".into(),
                Vec::new(),
            ),
            Solutions::Several(first, second) if self.unique => {
                let cells: Vec<usize> =
                    (0..shape.cells()).filter(|&cell| first[cell] != second[cell]).collect();
                let [first, second] = [first, second].map(|grid| {
                    let differing = cells
                        .iter()
                        .take(6)
                        .map(|&cell| format!("{}={}", shape.name(cell), grid[cell]));
                    Vec::from_iter(differing.chain((cells.len() > 6).then(|| "…".into()))).join(" ")
                });
                let reason = format!(
                    "makes a puzzle that, besides {first}, also has this second solution: {second}"
                );
                shown("makes puzzles with several solutions", reason, cells)
            }
            _ => None,
        }
    }
}

fn holes(case: &Case) -> usize {
    case.args.first().and_then(Value::as_count).unwrap_or(0)
}

fn all_alike(got: &Value) -> bool {
    got.items().is_some_and(|puzzles| puzzles.iter().all(|puzzle| *puzzle == puzzles[0]))
}

impl Problem for Generator {
    fn cases(&self, _: &mut Rng, _: &Runner) -> Result<Vec<Vec<Case>>, GraderError> {
        let case = |&holes: &usize| {
            vec![Case { family: "holes", args: vec![Value::count(holes)], expected: Value::None }]
        };
        Ok(self.holes.iter().map(case).collect())
    }

    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw> {
        let (holes, cells) = (holes(case), self.setting.shape.cells());
        let Some(puzzles) = got.items().filter(|puzzles| puzzles.len() == CALLS) else {
            return Some(Flaw::new("returns no board", format!("returns {}", got.brief())));
        };
        let of_one =
            |got: &Value| Some(Flaw { got: Some(got.clone()), ..self.flaw_of_one(holes, got)? });
        puzzles.iter().find_map(of_one).or_else(|| {
            // With few holes or few clues, equal puzzles could be chance.
            let reason = format!("gives the same puzzle {CALLS} times running for {holes} holes");
            let flaw = Flaw {
                got: Some(puzzles[0].clone()),
                ..Flaw::new("gives the same puzzle each time", reason)
            };
            ((4..=cells - 4).contains(&holes) && all_alike(got)).then_some(flaw)
        })
    }

    fn doubt(&self, cases: &[Case], outcomes: &[Outcome]) -> Option<String> {
        let same = |outcome: &Outcome| matches!(outcome, Outcome::Returned(got) if all_alike(got));
        let fixed =
            cases.iter().zip(outcomes).any(|(case, outcome)| holes(case) == 0 && same(outcome));
        fixed.then(|| "varies only its holes: with none, it gives the same grid each time".into())
    }

    fn describe(&self, case: &Case) -> Description {
        let solutions = if self.unique { "one solution" } else { "a solution" };
        Description {
            subject: format!("a request for {}", text::count(holes(case), "hole")),
            wanted: Some(format!("a new puzzle with {solutions}")),
            ..Description::default()
        }
    }

    fn catalogue(&self) -> Vec<KnownAnswer> {
        let tags: &[&str] = if self.unique { &["unique"] } else { &[] };
        catalogue::both([include_str!("right.py"), include_str!("wrong.py")], self.setting, tags)
    }

    fn manner(&self) -> Manner {
        Manner { repeats: Some(CALLS), ..Manner::unrolling(4000) }
    }

    fn complexity(&self, case: &Case) -> u32 {
        holes(case) as u32
    }

    /// The answer's own randomness starts alike in every run, so it is the requests that vary.
    fn hunt(&self, _: usize, rng: &mut Rng, _: &Runner) -> Result<Vec<Case>, GraderError> {
        let case = |_| Case {
            family: "fresh requests",
            args: vec![Value::count(*rng.pick(&self.holes))],
            expected: Value::None,
        };
        Ok((0..2 * self.holes.len()).map(case).collect())
    }

    fn takes_cases(&self) -> bool {
        false
    }
}
