//! Question types. Each makes its cases from a seed and judges what an answer returns.

mod catalogue;
mod custom;
pub mod sudoku;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::model::{
    Case, Course, Execution, Outcome, ProblemKind, Question, Result, Rng, Skill, Trial, Value,
};
use crate::runner::{GraderError, Manner, Runner};
pub use catalogue::KnownAnswer;
use sudoku::board_rules::BoardRules;
use sudoku::{cages, checker, generator, solver, steps};

/// What the whole pattern of an answer's passes and failures shows.
#[derive(Default)]
pub struct Assessment {
    pub diagnosis: Option<String>,
    pub flags: Vec<String>,
    pub skills: Vec<Skill>,
}

/// A case in the problem's own terms.
#[derive(Default)]
pub struct Description {
    /// "a board whose rows 1 and 4 repeat a digit".
    pub subject: String,
    /// What should be returned, where that is not simply the case's `expected`.
    pub wanted: Option<String>,
    /// The cells of the board to draw, unless that is the first argument.
    pub board: Vec<String>,
    /// The cells to mark.
    pub cells: Vec<usize>,
}

/// What is wrong with one returned value.
#[derive(Default)]
pub struct Flaw {
    /// "changes the clue at row 2, column 5".
    pub reason: String,
    /// "changes clues": the same words for all who make this mistake.
    pub kind: &'static str,
    /// A flag for the teacher, if every failure has this excuse.
    pub excuse: Option<&'static str>,
    /// The part of the result that is at fault, if not all of it.
    pub got: Option<Value>,
    /// The cells of a board that shows the flaw better than the case does.
    pub board: Vec<String>,
    /// The cells to mark.
    pub cells: Vec<usize>,
}

impl Flaw {
    fn new(kind: &'static str, reason: impl Into<String>) -> Self {
        Self { kind, reason: reason.into(), ..Self::default() }
    }

    fn excused(self, excuse: Option<&'static str>) -> Self {
        Self { excuse, ..self }
    }
}

/// Cases from the teacher's file, and warnings about them.
pub type Own = (Vec<Case>, Vec<String>);

/// The `Runner` is for a problem that is itself written in Python.
pub trait Problem: Send + Sync {
    /// The generated cases. A group is called in its own order; the groups are shuffled.
    fn cases(
        &self,
        rng: &mut Rng,
        runner: &Runner,
    ) -> std::result::Result<Vec<Vec<Case>>, GraderError>;

    /// None if `got` is right.
    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw>;

    fn describe(&self, case: &Case) -> Description;

    /// Answers that are known to be right or wrong. The first right one proves the set-up.
    fn catalogue(&self) -> Vec<KnownAnswer>;

    /// How the function is called, and how its result is taken.
    fn manner(&self) -> Manner;

    /// Lower for a case that makes a clearer counterexample.
    fn complexity(&self, case: &Case) -> u32;

    fn read_cases(&self, path: &Path, _text: &str, _runner: &Runner) -> Result<Own> {
        let warning =
            format!("{}: left out, as this problem takes no cases of yours", path.display());
        Ok((Vec::new(), vec![warning]))
    }

    /// Whether `read_cases` takes back a case's arguments, written as a Python tuple.
    fn takes_cases(&self) -> bool {
        true
    }

    /// Adds to each returned value whatever `flaw` needs from Python.
    fn review(
        &self,
        _: &[&Case],
        _: &mut Execution,
        _: &Runner,
    ) -> std::result::Result<(), GraderError> {
        Ok(())
    }

    fn passes(&self, case: &Case, got: &Value) -> bool {
        self.flaw(case, got).is_none()
    }

    /// Cases like this one with a lower complexity.
    fn simpler(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }

    /// The part of the suite that a case is in, if parts earn points by themselves.
    fn tier(&self, _case: &Case) -> Option<Skill> {
        None
    }

    /// A flag for an answer that passed every case.
    fn doubt(&self, _: &[Case], _: &[Outcome]) -> Option<String> {
        None
    }

    /// Looks over the trials of an answer that failed some. `complete` if none is left out.
    fn assess(&self, trials: &[Trial], complete: bool) -> Assessment {
        let flaw = |trial: &Trial| match trial.outcome {
            Outcome::Returned(got) => self.flaw(trial.case, got),
            Outcome::Raised(_) => None,
        };
        let flaws: Option<Vec<Flaw>> = trials.iter().filter(|t| !t.passed).map(flaw).collect();
        let Some([first, rest @ ..]) = flaws.as_deref().filter(|_| complete) else {
            return Assessment::default();
        };
        let alike = rest.iter().all(|flaw| flaw.kind == first.kind) && !first.kind.is_empty();
        let excuse = first.excuse.filter(|_| rest.iter().all(|flaw| flaw.excuse.is_some()));
        let flags = Vec::from_iter(excuse.map(String::from));
        Assessment { diagnosis: alike.then(|| first.kind.into()), flags, skills: Vec::new() }
    }

    /// One batch of a deep search, or none if there is no more to try. The same number and stream
    /// give the same batch.
    fn hunt(
        &self,
        _batch: usize,
        rng: &mut Rng,
        runner: &Runner,
    ) -> std::result::Result<Vec<Case>, GraderError> {
        let cases = self.cases(rng, runner)?.into_iter().flatten();
        Ok(cases.map(|case| Case { family: "fresh suites", ..case }).collect())
    }
}

pub fn of(course: &Course, question: &Question) -> Box<dyn Problem> {
    let (setting, returns) = (BoardRules::of(question), question.returns);
    let step = |technique| Box::new(steps::Step { technique, setting, returns });
    match question.problem {
        ProblemKind::Checker => {
            Box::new(checker::Checker { setting, values: question.values, returns })
        }
        ProblemKind::Solver => Box::new(solver::Solving::new(question)),
        ProblemKind::Generator => Box::new(generator::Generator::new(question)),
        ProblemKind::Cages => Box::new(cages::Cages(setting)),
        ProblemKind::Eliminate => step(steps::Technique::Eliminate),
        ProblemKind::OnlyChoice => step(steps::Technique::OnlyChoice),
        ProblemKind::NakedTwins => step(steps::Technique::NakedTwins),
        ProblemKind::Reduce => step(steps::Technique::Reduce),
        ProblemKind::Custom => Box::new(custom::Custom::new(course, question)),
    }
}
