//! The steps of constraint propagation, on candidate dicts.

mod bounds;
pub mod dict;
mod grids;

use std::path::Path;

use super::{BoardRules, Description, Flaw, KnownAnswer, Own, Problem, catalogue};
use crate::model::{Case, Error, Result, Returns, Rng, Value, text};
use crate::runner::{GraderError, Manner, Runner};
use crate::sudoku::{Effort, Grid, Solver, digits};
pub use bounds::Technique;
use bounds::{Bounds, Move};

pub struct Step {
    pub technique: Technique,
    pub setting: BoardRules,
    pub returns: Returns,
}

fn input(case: &Case) -> Vec<u32> {
    case.args.first().and_then(|values| dict::read(values).ok()).unwrap_or(vec![0; 81])
}

fn picture(sets: &[u32]) -> Vec<String> {
    sets.iter().map(|&set| dict::spell(set)).collect()
}

impl Step {
    fn bounds(&self, sets: &[u32]) -> Bounds {
        bounds::of(self.technique, self.setting.rules(), sets)
    }

    fn case(&self, family: &'static str, sets: &[u32]) -> Case {
        let rules = self.setting.rules();
        let expected = match (self.technique, self.bounds(sets)) {
            (Technique::Reduce, Bounds { contradictory: true, .. }) => Value::Bool(false),
            (Technique::Reduce, bounds) => dict::write(&bounds.most),
            _ => dict::write(&bounds::applied(
                sets,
                &bounds::moves(self.technique, rules, sets, sets),
            )),
        };
        Case { family, args: vec![dict::write(sets)], expected }
    }

    fn missed(&self, step: &Move, sets: &[u32], result: &[u32]) -> Flaw {
        let (rules, cell) = (self.setting.rules(), dict::name(step.cell));
        let (left, from) = (
            dict::spell(result[step.cell] & step.lost),
            text::list(step.from.iter().map(|&c| dict::name(c))),
        );
        let reason = match step.from[..] {
            [] => {
                let (digit, unit) = (
                    dict::spell(sets[step.cell] & !step.lost),
                    rules.name(&rules.units()[step.unit]),
                );
                format!("does not set {cell} to {digit}, which fits nowhere else in {unit}")
            }
            [_] => format!("leaves {left} in {cell}, though its peer {from} is {left}"),
            _ => format!(
                "leaves {left} in {cell}, though its peers {from} are the twins {} in the input",
                dict::spell(sets[step.from[0]])
            ),
        };
        let cells = step.from.iter().copied().chain([step.cell]).collect();
        match self.technique {
            Technique::Reduce => Flaw {
                cells,
                board: picture(result),
                ..Flaw::new("stops too early", format!("stops too early: it {reason}"))
            },
            _ => {
                let broken_up = step.from.iter().any(|&from| result[from] != sets[from]);
                let excuse = "misses only twins that its own earlier removals broke up";
                let excuse = Some(excuse).filter(|_| broken_up && step.from.len() == 2);
                Flaw { cells, ..Flaw::new("misses what the input shows", reason).excused(excuse) }
            }
        }
    }

    /// Whether every solution that a search finds for `sets` survives in `result`.
    fn seems_sound(&self, sets: &[u32], result: &[u32]) -> bool {
        let given = |&set: &u32| if set.count_ones() == 1 { digits::lowest(set) } else { 0 };
        let Some(grid) = Grid::from_cells(self.setting.shape, sets.iter().map(given).collect())
        else {
            return false;
        };
        let solver = Solver::new(self.setting.rules());
        let barred = |cell: usize, digit| {
            let tried = solver.solve(&grid.with(cell, digit), &mut Effort::millions(1));
            tried == crate::sudoku::Solutions::None && grid[cell] == 0
        };
        let lost =
            |cell: usize| digits::each(sets[cell] & !result[cell]).map(move |digit| (cell, digit));
        (0..81).flat_map(lost).take(30).all(|(cell, digit)| barred(cell, digit))
    }
}

impl Problem for Step {
    fn cases(&self, rng: &mut Rng, _: &Runner) -> std::result::Result<Vec<Vec<Case>>, GraderError> {
        let grids = grids::all(self.technique, self.setting, rng);
        Ok(grids.into_iter().map(|(family, sets)| vec![self.case(family, &sets)]).collect())
    }

    /// Puzzles in any format, or candidate dicts, one on each line.
    fn read_cases(&self, path: &Path, text: &str, _: &Runner) -> Result<Own> {
        let mut grids = Vec::new();
        if text.contains("\"A1\"") || text.contains("'A1'") {
            for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.contains('{')) {
                let json = line[line.find('{').unwrap_or(0)..]
                    .trim_end_matches([',', ')', ' '])
                    .replace('\'', "\"");
                let pairs =
                    serde_json::from_str::<std::collections::BTreeMap<String, String>>(&json);
                let pairs = pairs.map_err(|_| {
                    Error::at_line(path, number, "cannot read this dict. Write each on one line.")
                })?;
                let values = Value::Dict(
                    pairs.into_iter().map(|(k, v)| (Value::Str(k), Value::Str(v))).collect(),
                );
                grids.push((
                    number,
                    dict::read(&values).map_err(|found| {
                        Error::at_line(path, number, format!("found {found}. Mend it."))
                    })?,
                ));
            }
        } else {
            for found in self.setting.read(path, text)? {
                let puzzle = found.board.grid.map(|cell| cell.clamp(0, 9));
                grids.push((
                    found.line,
                    if puzzle == found.board.grid { grids::fresh(&puzzle) } else { vec![0; 81] },
                ));
            }
        }
        let fair = |(_, sets): &(usize, Vec<u32>)| {
            !sets.contains(&0) && grids::is_fair(self.technique, self.setting.rules(), sets)
        };
        let (kept, unfair): (Vec<_>, Vec<_>) = grids.into_iter().partition(fair);
        let warn = |(line, _): &(usize, _)| {
            format!("{}:{line}: left out, as right answers could differ on it", path.display())
        };
        Ok((
            kept.iter().map(|(_, sets)| self.case("teacher", sets)).collect(),
            unfair.iter().map(warn).collect(),
        ))
    }

    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw> {
        let sets = input(case);
        let Bounds { moves, most, least, contradictory } = self.bounds(&sets);
        let gives_up =
            *got == Value::Bool(false) || self.returns == Returns::Truthy && !got.truthy();
        if self.technique == Technique::Reduce && (contradictory || gives_up) {
            let excuse = "would pass if any false value meant a contradiction (`returns: truthy`)";
            return match (contradictory, gives_up) {
                (true, true) => None,
                (false, _) => Some(Flaw::new(
                    "gives up on sound grids",
                    "returns False for a grid in which no cell becomes empty",
                )),
                (true, false) => Some(
                    Flaw::new(
                        "does not report a contradiction",
                        format!(
                            "returns {}, not False, for a grid in which a cell becomes empty",
                            got.brief()
                        ),
                    )
                    .excused(Some(excuse).filter(|_| !got.truthy())),
                ),
            };
        }
        let odd = least.contains(&0).then_some("fails only on grids that hold a contradiction");
        let result = match dict::read(got) {
            Ok(result) => result,
            Err(found) => {
                let excuse = (*got == Value::None)
                    .then_some("returns nothing, and may have changed the dict rightly");
                return Some(
                    Flaw::new("returns no candidate dict", format!("returns {found}"))
                        .excused(excuse.or(odd)),
                );
            }
        };
        let at = |cell: usize, flaw: Flaw| Flaw { cells: vec![cell], ..flaw };
        let flaw = if let Some(cell) = (0..81).find(|&cell| result[cell] & !sets[cell] != 0) {
            let reason =
                format!("adds {} to {}", dict::spell(result[cell] & !sets[cell]), dict::name(cell));
            at(cell, Flaw::new("adds candidates", reason))
        } else if let Some(cell) = (0..81).find(|&cell| least[cell] & !result[cell] != 0) {
            let lost = dict::spell(least[cell] & !result[cell]);
            let reason = format!(
                "removes {lost} from {}, which this step gives no reason to",
                dict::name(cell)
            );
            let excuse =
                "removes more than this step does, but seemingly nothing that a solution needs";
            at(
                cell,
                Flaw::new("removes too much", reason)
                    .excused(self.seems_sound(&least, &result).then_some(excuse)),
            )
        } else if (0..81).any(|cell| result[cell] & !most[cell] != 0) {
            let is_reduce = self.technique == Technique::Reduce;
            let moves = if is_reduce {
                bounds::moves(self.technique, self.setting.rules(), &result, &result)
            } else {
                moves
            };
            let step = moves.iter().find(|step| result[step.cell] & step.lost != 0)?;
            self.missed(step, if is_reduce { &result } else { &sets }, &result)
        } else if contradictory && !result.contains(&0) {
            Flaw::new(
                "never empties a cell",
                "empties no cell, though the grid's solved cells clash",
            )
        } else {
            return None;
        };
        Some(Flaw { excuse: flaw.excuse.or(odd), ..flaw })
    }

    fn describe(&self, case: &Case) -> Description {
        let wanted = match self.technique {
            Technique::Reduce if !case.expected.truthy() => "False",
            Technique::Reduce => "the dict once nothing more changes",
            _ => "the dict with this step applied",
        };
        let (subject, wanted) = ("a grid of candidates".into(), Some(wanted.into()));
        Description { subject, wanted, board: picture(&input(case)), cells: Vec::new() }
    }

    fn catalogue(&self) -> Vec<KnownAnswer> {
        let modules = match self.technique {
            Technique::Eliminate => {
                [include_str!("eliminate/right.py"), include_str!("eliminate/wrong.py")]
            }
            Technique::OnlyChoice => {
                [include_str!("only_choice/right.py"), include_str!("only_choice/wrong.py")]
            }
            Technique::NakedTwins => {
                [include_str!("naked_twins/right.py"), include_str!("naked_twins/wrong.py")]
            }
            Technique::Reduce => [include_str!("reduce/right.py"), include_str!("reduce/wrong.py")],
        };
        catalogue::both(modules, self.setting, &[])
    }

    fn manner(&self) -> Manner {
        Manner::loose(4000)
    }

    fn complexity(&self, case: &Case) -> u32 {
        let sets = input(case);
        let Bounds { moves, least, .. } = self.bounds(&sets);
        u32::from(least.contains(&0)) << 16 | moves.len() as u32
    }
}
