//! Question types. Each makes its cases from a seed and judges what an answer returns.

mod checker;

use std::path::Path;

use crate::model::{Case, ProblemKind, Question, Result, Rng, Skill, Trial, Value};

/// What the whole pattern of an answer's passes and failures shows.
#[derive(Default)]
pub struct Assessment {
    pub diagnosis: Option<String>,
    pub flags: Vec<String>,
    pub skills: Vec<Skill>,
}

/// A case in the problem's own terms.
pub struct Description {
    /// "a board whose rows 1 and 4 repeat a digit".
    pub subject: String,
    /// The cells to mark, as row and column.
    pub cells: Vec<[usize; 2]>,
}

/// A checker of the audit's catalogue.
pub struct Known {
    pub name: &'static str,
    pub summary: &'static str,
    /// The module that defines it.
    pub source: &'static str,
    pub right: bool,
    /// Whether what it returns depends on earlier calls.
    pub stateful: bool,
}

pub trait Problem: Send + Sync {
    /// The generated cases. A group is called in its own order; the groups are shuffled.
    fn cases(&self, rng: &mut Rng) -> Vec<Vec<Case>>;

    /// The cases in one of the teacher's files, and any warnings about them.
    fn read_cases(&self, path: &Path, text: &str) -> Result<(Vec<Case>, Vec<String>)>;

    /// Python that defines a right answer, called `answer`.
    fn reference(&self) -> &'static str;

    fn passes(&self, case: &Case, got: &Value) -> bool;

    /// Lower for a case that makes a clearer counterexample.
    fn complexity(&self, case: &Case) -> u32;

    /// Cases like this one with a lower complexity.
    fn simpler(&self, case: &Case) -> Vec<Case>;

    fn describe(&self, case: &Case) -> Description;

    /// What is wrong with returning `got`, such as "accepts a board whose ...".
    fn explain(&self, case: &Case, got: &Value) -> String;

    /// Looks over the trials of an answer that failed some. `complete` if none is left out.
    fn assess(&self, trials: &[Trial], complete: bool) -> Assessment;

    /// One batch of a deep search. The same number and stream give the same batch.
    fn hunt(&self, batch: usize, rng: &mut Rng) -> Vec<Case>;

    /// Answers that are known to be right or wrong for this question.
    fn catalogue(&self) -> Vec<Known>;
}

pub fn of(question: &Question) -> Box<dyn Problem> {
    match question.problem {
        ProblemKind::Checker => {
            Box::new(checker::Checker { values: question.values, returns: question.returns })
        }
    }
}
