//! `generate(holes)` makes a solvable puzzle with that many zeros, and not the same one each time.

use include_dir::include_dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board_rules::{BoardKeys, BoardRules, shown_on};
use crate::model::{Case, GraderError, Observation, Rng, Step, Value, text};
use crate::problems::{CallKeys, Cases, Check, Context, Definition, Exhibit, Findings, Keys, Kind};
use crate::problems::{KnownAnswers, Mismatch, Problem, RubricError, Run, Search, Trial};
use crate::runner::Capture;
use crate::sudoku::{Effort, Grid, Solutions, Solver, Variant};

pub static KIND: Kind = Kind {
    name: "generator",
    about: "generate(holes): make a puzzle",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[CallKeys::json_schema, BoardKeys::json_schema, GeneratorKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/generator/starter")],
    read,
};

/// Each case makes the same call this many times.
const CALLS: usize = 4;

#[derive(Deserialize, Serialize, JsonSchema)]
struct GeneratorKeys {
    /// With this, each of a generator's puzzles must have one solution.
    #[serde(default)]
    unique: bool,
    /// A generator is asked for these numbers of holes.
    holes: Option<Vec<usize>>,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let (function, _) = CallKeys::read(keys, "generate")?;
    let rules = BoardKeys::read(keys, &[4, 6, 9], &[Variant::Diagonal])?;
    let GeneratorKeys { unique, holes } = keys.read()?;
    // A unique puzzle needs enough holes that luck does not give one, and few enough that a
    // beginner's solver can count its solutions in time. Diagonals make luck likelier.
    let holes = holes.unwrap_or(match (rules.shape.size(), unique) {
        (4, false) => vec![0, 1, 2, 5, 8, 10, 12],
        (4, true) => vec![0, 1, 4, 6, 8, 9, 10, 10, 10, 10],
        (6, false) => vec![0, 1, 2, 7, 12, 18, 22, 26],
        (6, true) => vec![0, 1, 7, 12, 18, 20, 22, 23, 23, 23],
        (_, false) => vec![0, 1, 2, 10, 17, 25, 33, 40, 47, 54, 60],
        (_, true) => vec![0, 1, 10, 25, 33, 40, 43, 45, 46, 48],
    });
    let most = rules.shape.cells() * if unique { 2 } else { 3 } / 3;
    let cause = format!("list one or more numbers of holes, each at most {most}.");
    RubricError::unless(holes.iter().max().is_some_and(|&asked| asked <= most), "holes", cause)?;
    let problem = Generator { function: function.clone(), rules, unique, holes };
    Ok(Definition::function(problem, function, "holes", Capture::with_iterators(4000)))
}

struct Generator {
    function: String,
    rules: BoardRules,
    unique: bool,
    holes: Vec<usize>,
}

impl Generator {
    fn case(&self, family: &str, holes: usize) -> Case {
        let steps = vec![Step::call(&self.function, vec![Value::count(holes)]); CALLS];
        Case { family: family.into(), part: None, steps, expected: Vec::new() }
    }

    fn mismatch(&self, holes: usize, got: &Value) -> Option<Mismatch> {
        let (shape, rules, size) = (self.rules.shape, self.rules.rules(), self.rules.shape.size());
        let Some(grid) = Grid::from_value(shape, got) else {
            let reason = format!("returns {}, not {size} lists of {size} ints", got.brief());
            return Some(Mismatch::new("returns no board", reason));
        };
        let violations = rules.violations(&grid).allowing_blanks(&grid);
        if !violations.is_empty() {
            let reason = format!("makes a puzzle whose {}", violations.describe(&grid));
            let mismatch = Mismatch::new("makes puzzles that break the rules", reason);
            return Some(shown_on(&grid, violations.cells(), mismatch));
        } else if grid.holes() != holes {
            let reason =
                format!("makes {} when asked for {holes}", text::count(grid.holes(), "hole"));
            let mismatch = Mismatch::new("makes the wrong number of holes", reason);
            return Some(shown_on(&grid, [], mismatch));
        }
        match Solver::new(rules).solve(&grid, &mut Effort::millions(20)) {
            Solutions::None => {
                let reason = "makes a puzzle that has no solution";
                Some(shown_on(&grid, [], Mismatch::new("makes unsolvable puzzles", reason)))
            }
            Solutions::Several(first, second) if self.unique => {
                let cells = Vec::from_iter((0..shape.cells()).filter(|&c| first[c] != second[c]));
                let [first, second] = [first, second].map(|grid| {
                    let name = |&cell: &usize| format!("{}={}", shape.name(cell), grid[cell]);
                    let more = (cells.len() > 6).then(|| "…".into());
                    Vec::from_iter(cells.iter().take(6).map(name).chain(more)).join(" ")
                });
                let fault = format!("besides {first}, also has this second solution: {second}");
                let reason = format!("makes a puzzle that, {fault}");
                let mismatch = Mismatch::new("makes puzzles with several solutions", reason);
                Some(shown_on(&grid, cells, mismatch))
            }
            _ => None,
        }
    }
}

fn holes(case: &Case) -> usize {
    case.args().first().and_then(Value::as_count).unwrap_or(0)
}

fn all_alike(run: Run) -> bool {
    run.observations.is_sorted_by(|a, b| a == b)
}

impl Problem for Generator {
    fn cases(&self, _: &Context, _: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        Ok(self.holes.iter().map(|&holes| vec![self.case("holes", holes)]).collect())
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(Check::each(runs, |run, _| {
            let holes = holes(run.case);
            for got in run.observations.iter().filter_map(Observation::returned) {
                let Some(mismatch) = self.mismatch(holes, got) else { continue };
                return Some(Mismatch { got: Some(got.clone()), ..mismatch });
            }
            // With few holes or few clues, equal puzzles could be chance.
            let repeats = (4..=self.rules.shape.cells() - 4).contains(&holes) && all_alike(run);
            let reason = format!("gives the same puzzle {CALLS} times running for {holes} holes");
            repeats.then(|| Mismatch::new("gives the same puzzle each time", reason))
        }))
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let solutions = if self.unique { "one solution" } else { "a solution" };
        let subject = format!("a request for {}", text::count(holes(case), "hole"));
        Exhibit::new(subject, format!("a new puzzle with {solutions}"))
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        let known = self.rules.known_answers(self.unique.then_some("unique").as_slice());
        known.right_and_wrong([include_str!("right.py"), include_str!("wrong.py")])
    }

    fn diagnose(&self, trials: &[Trial]) -> Findings {
        let mut findings = Findings::shared_by_failures(trials);
        let has_one_grid = trials.iter().any(|t| holes(t.run.case) == 0 && all_alike(t.run));
        if has_one_grid && trials.iter().all(Trial::passed) {
            let flag = "varies only its holes: with none, it gives the same grid each time";
            findings.flags.push(flag.into());
        }
        findings
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }
}

impl Search for Generator {
    fn complexity(&self, case: &Case) -> u32 {
        holes(case) as u32
    }

    /// The answer's own randomness starts alike in every run, so it is the requests that vary.
    fn more_cases(&self, _: &Context, _: usize, rng: &mut Rng) -> Cases {
        let case = |_| self.case("fresh requests", *rng.pick(&self.holes));
        Ok((0..2 * self.holes.len()).map(case).collect())
    }
}
