//! Makes the cases for a step of constraint propagation, and reads the teacher's own.

use std::collections::BTreeMap;
use std::path::Path;

use super::bounds::{self, Bounds, Technique};
use super::{dict, grids, judge};
use crate::model::{Case, Error, GraderError, Result, Rng, Value};
use crate::problems::sudoku::board_rules::BoardRules;
use crate::problems::{CaseFiles, Check, Context, Exhibit, KnownAnswers, Problem, Returns};
use crate::problems::{Run, Search, TeacherCases};

pub struct Propagation {
    pub function: String,
    pub technique: Technique,
    pub rules: BoardRules,
    pub returns: Returns,
}

/// Every case is made by `Propagation::case`, so its argument is always a candidate dict.
fn input(case: &Case) -> Vec<u32> {
    case.args().first().and_then(|values| dict::read(values).ok()).unwrap_or(vec![0; 81])
}

impl Propagation {
    fn case(&self, family: &str, sets: &[u32]) -> Case {
        let (technique, rules) = (self.technique, self.rules.rules());
        let expected = match (technique, bounds::of(technique, rules, sets)) {
            (Technique::Reduce, Bounds { contradictory: true, .. }) => Value::Bool(false),
            (Technique::Reduce, bounds) => dict::write(&bounds.most),
            _ => dict::write(&bounds::one_pass(technique, rules, sets)),
        };
        Case::call(family, &self.function, vec![dict::write(sets)], expected)
    }
}

impl Problem for Propagation {
    fn cases(&self, _: &Context, rng: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        let grids = grids::all(self.technique, self.rules, rng);
        Ok(grids.into_iter().map(|(family, sets)| vec![self.case(family, &sets)]).collect())
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(Check::each(runs, |run, got| {
            judge::mismatch(self.technique, self.rules.rules(), self.returns, &input(run.case), got)
        }))
    }

    fn describe(&self, case: &Case) -> Exhibit {
        let wanted = match self.technique {
            Technique::Reduce if !case.expected_value().truthy() => "False",
            Technique::Reduce => "the dict once nothing more changes",
            _ => "the dict with this step applied",
        };
        let picture = dict::picture(&input(case));
        Exhibit { picture, ..Exhibit::new("a grid of candidates", wanted) }
    }

    fn known_answers(&self) -> Vec<KnownAnswers> {
        let [right, wrong] = match self.technique {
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
        let mut known = self.rules.known_answers(&[]);
        known.modules.insert("wrong_steps".into(), wrong.into());
        let rest = KnownAnswers { source: wrong, ..known.clone() };
        [known.right_and_wrong([right, include_str!("skipping.py")]), vec![rest]].concat()
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        Some(self)
    }
}

impl Search for Propagation {
    fn complexity(&self, case: &Case) -> u32 {
        let bounds = bounds::of(self.technique, self.rules.rules(), &input(case));
        u32::from(bounds.least.contains(&0)) << 16 | bounds.moves.len() as u32
    }
}

impl CaseFiles for Propagation {
    /// Reads puzzles in any format, or candidate dicts with one on each line.
    fn read(&self, _: &Context, path: &Path, text: &str) -> Result<TeacherCases> {
        let mut grids = Vec::new();
        if text.contains("\"A1\"") || text.contains("'A1'") {
            for (line, number) in text.lines().zip(1..) {
                let Some(start) = line.find('{') else { continue };
                let sets =
                    read_dict(&line[start..]).map_err(|e| Error::at_line(path, number, e))?;
                grids.push((number, Some(sets)));
            }
        } else {
            for found in self.rules.read(path, text)? {
                let is_puzzle = found.board.grid.cells().iter().all(|cell| (0..=9).contains(cell));
                grids.push((found.line, is_puzzle.then(|| grids::fresh(&found.board.grid))));
            }
        }
        let is_fair = |sets: &Vec<u32>| {
            !sets.contains(&0) && grids::is_fair(self.technique, self.rules.rules(), sets)
        };
        let mut own = TeacherCases::default();
        for (line, sets) in grids {
            match sets.filter(is_fair) {
                Some(sets) => own.cases.push(self.case("teacher", &sets)),
                None => own.warn(path, line, "left out, as right answers could differ on it"),
            }
        }
        Ok(own)
    }

    fn dialect(&self) -> String {
        format!("{:?}", self.rules)
    }
}

fn read_dict(literal: &str) -> Result<Vec<u32>, String> {
    let json = literal.trim_end_matches([',', ')', ' ']).replace('\'', "\"");
    let pairs: BTreeMap<String, String> = serde_json::from_str(&json)
        .map_err(|_| "cannot read this dict. Write each on one line.".to_owned())?;
    let values = pairs.into_iter().map(|(name, held)| (Value::Str(name), Value::Str(held)));
    dict::read(&Value::Dict(values.collect())).map_err(|found| format!("found {found}. Mend it."))
}
