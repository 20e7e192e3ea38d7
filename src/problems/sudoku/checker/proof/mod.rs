//! Proves a classic checker right. The Python beside this file translates the answer into a formula,
//! in a guarded child, and `sudoku::proof` decides whether that holds on exactly the winning boards.

#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::json;

use super::problem::Checker;
use super::values::Values;
use crate::model::{Case, GraderError, Limits, Outcome, Step, Value};
use crate::platform;
use crate::problems::{Conclusion, Context, Prover};
use crate::runner::{Batch, Capture, Driver, Job};
use crate::sudoku::proof::{Decision, STEPS, Translation, decide};
use crate::sudoku::{Board, Grid};

macro_rules! modules {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!($name, ".py"))),)* ("_ninehole_driver", include_str!("proof_driver.py"))]
    };
}

/// Each module comes after those that it imports.
const DRIVER: Driver = modules!(
    "proof_terms" "proof_paths" "proof_scalars" "proof_arithmetic" "proof_values" "proof_iteration"
    "proof_dicts" "proof_lists" "proof_sets" "proof_operators" "proof_builtins" "proof_library" "proof_scopes"
    "proof_objects" "proof_expressions" "proof_statements"
);
/// numpy may not be installed, so its model is imported only for an answer that imports it.
const NUMPY: (&str, &str) = ("proof_numpy", include_str!("proof_numpy.py"));

/// This many steps take up to about two seconds, so a translation ends long before its limits.
const TRANSLATION_STEPS: u64 = 900_000;
const LIMITS: Limits = Limits { cpu_seconds: 20.0, memory_mb: 1024 };
const LARGEST_FORMULA: usize = 7 << 20;
/// The formula is checked against this many of the suite's winning boards, and of its losing ones.
const SAMPLES: [(bool, usize); 2] = [(true, 30), (false, 120)];

/// A round is about the boards whose cells are within the `values`. Its steps are divided by the `divisor`.
#[derive(Clone, Copy)]
struct Round {
    values: [i32; 2],
    divisor: u64,
}

/// A second round may follow the first.
const ON_DIGITS: Round = Round { values: [1, 9], divisor: 2 };

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Formula(Translation),
    /// These words say what the answer does that is not followed.
    Unknown(String),
}

impl Prover for Checker {
    fn values(&self) -> [i32; 2] {
        match self.values {
            Values::Integers => [-1, 11],
            Values::Digits => [1, 9],
            Values::DigitsOrBlank => [0, 9],
        }
    }

    fn covers_every_input(&self) -> bool {
        self.values != Values::Integers
    }

    fn prove(
        &self,
        context: &Context,
        job: &Job,
        passed: &[Case],
    ) -> Result<Conclusion, GraderError> {
        let job = self.translating(job);
        let decide = |round| self.decide(context, &job, passed, round);
        let decision = match decide(Round { values: self.values(), divisor: 1 })? {
            Ok(Decision::OnlyDigitsLeft) => decide(ON_DIGITS)?,
            // Digits alone are often simpler, and a board of them still refutes.
            stopped @ (Err(_) | Ok(Decision::Undecided)) if self.values != Values::Digits => {
                match decide(ON_DIGITS)? {
                    doubted @ Ok(Decision::Doubted(_)) => doubted,
                    _ => stopped,
                }
            }
            decision => decision,
        };
        Ok(match decision {
            Ok(Decision::Proved) => Conclusion::Proved,
            Ok(Decision::Doubted(cells)) => {
                let grid = Grid::from_cells(self.rules.shape, cells);
                let grid = grid.ok_or(GraderError::new("the prover gave no board"))?;
                Conclusion::Doubted(self.case("proof", &Board::plain(grid)))
            }
            Ok(Decision::Mistranslated) => {
                Conclusion::Stopped("it does something that is not followed exactly".into())
            }
            Ok(Decision::Undecided | Decision::OnlyDigitsLeft) => {
                Conclusion::Stopped("its tests take more steps to settle than a proof may".into())
            }
            Err(reason) => Conclusion::Stopped(reason),
        })
    }
}

impl Checker {
    /// Makes the job that reads an answer's code. It has no source of its own, so none of that runs.
    fn translating(&self, answer: &Job) -> Job {
        let modules = serde_json::Map::from_iter(
            answer
                .helpers
                .iter()
                .chain(&answer.modules)
                .map(|(name, source)| (name.clone(), json!(source))),
        );
        let settings = json!({
            "sources": [&answer.prelude, &answer.source, &answer.adapter],
            "function": self.function,
            "modules": modules,
            "files": Vec::from_iter(answer.files.iter().map(|file| &file.name)),
            "allowed_imports": answer.allowed_imports,
            "is_main": answer.is_main,
            "returns": self.returns,
        });
        Job {
            driver: DRIVER,
            settings: settings.to_string(),
            modules: [(NUMPY.0.into(), NUMPY.1.into())].into(),
            packages: answer.packages.iter().filter(|&name| name == "numpy").cloned().collect(),
            ..Job::new("", &["translate"], Capture::exact(LARGEST_FORMULA))
        }
    }

    /// Decides on the boards whose cells are within the values. The error says what stopped that.
    fn decide(
        &self,
        context: &Context,
        job: &Job,
        passed: &[Case],
        round: Round,
    ) -> Result<Result<Decision, String>, GraderError> {
        let translation = match translate(context, job, round)? {
            Reply::Formula(translation) => translation,
            Reply::Unknown(words) => return Ok(Err(format!("it {words}"))),
        };
        let samples = self.samples(passed, round.values);
        let decision = platform::on_large_stack(|| {
            decide(translation, round.values, &samples, STEPS / round.divisor)
        });
        decision.map(Ok).ok_or(GraderError::new("the prover failed"))
    }

    /// Gives the cells of some boards within the values, each with the verdict that the answer gave.
    fn samples(&self, passed: &[Case], [least, most]: [i32; 2]) -> Vec<(Vec<i32>, bool)> {
        let of_kind = |(wins, count): (bool, usize)| {
            let cases = passed.iter().filter(move |case| case.expected_value().truthy() == wins);
            let boards = cases.map(|case| self.rules.board(case).grid.cells().to_vec());
            let within =
                boards.filter(move |cells| cells.iter().all(|cell| (least..=most).contains(cell)));
            within.take(count).map(move |cells| (cells, wins))
        };
        SAMPLES.into_iter().flat_map(of_kind).collect()
    }
}

fn translate(context: &Context, job: &Job, round: Round) -> Result<Reply, GraderError> {
    let ([least, most], steps) = (round.values.map(i64::from), TRANSLATION_STEPS / round.divisor);
    let step = Step::call("translate", [least, most, steps as i64].map(Value::Int).into());
    let mut execution =
        context.runner.open(job, LIMITS)?.run(&Batch::new([&step]), LIMITS.cpu_seconds)?;
    match execution.observations.pop().map(|seen| seen.outcome) {
        Some(Outcome::Returned(Value::Str(reply))) => serde_json::from_str(&reply)
            .map_err(|_| GraderError::new("the prover's formula is ill-formed")),
        Some(Outcome::Returned(_)) => Ok(Reply::Unknown("makes too large a formula".into())),
        _ => Err(GraderError::new("the prover failed, or ran out of time or memory")),
    }
}
