//! Holds options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::output;
use crate::grade::Pool;
use crate::model::{Error, Result, text};
use crate::problems::Context;
use crate::rubric::{self, Course, Question};
use crate::runner::Interpreter;
use crate::suite::Suite;

#[derive(clap::Args)]
pub struct RubricOption {
    /// The rubric [default: rubric.yaml]
    #[arg(long, value_name = "F")]
    rubric: Option<PathBuf>,
}

impl RubricOption {
    pub fn load(&self) -> Result<Course> {
        match self.rubric.as_deref().or(rubric::usual()) {
            Some(path) => rubric::load(path),
            None => {
                output::note("no rubric.yaml here, so the built-in exam rubric is used");
                rubric::built_in()
            }
        }
    }
}

#[derive(clap::Args)]
pub struct QuestionOption {
    /// Which question, where the rubric has several
    #[arg(long, value_name = "ID")]
    question: Option<String>,
}

impl QuestionOption {
    /// Gives the question that was named, or else all.
    pub fn some<'a>(&self, course: &'a Course) -> Result<Vec<&'a Question>> {
        let all = &course.rubric.questions;
        let Some(id) = &self.question else { return Ok(all.iter().collect()) };
        let found = all.iter().find(|question| question.id == *id).map(|question| vec![question]);
        let ids = || text::list(all.iter().map(|question| &question.id));
        found.ok_or_else(|| {
            Error::Input(format!("the rubric has no question `{id}`, only {}", ids()))
        })
    }

    /// Gives the question that was named, or else the first.
    pub fn one<'a>(&self, course: &'a Course) -> Result<&'a Question> {
        Ok(first_of(&self.some(course)?))
    }
}

/// Picks the question for a command that can show only one, and says so.
pub fn first_of<'a>(questions: &[&'a Question]) -> &'a Question {
    if questions.len() > 1 {
        let id = &questions[0].id;
        output::note(&format!("showing {id}; choose another question with --question"));
    }
    questions[0]
}

#[derive(clap::Args)]
pub struct PythonOption {
    /// The interpreter or virtualenv in which answers run
    #[arg(long, value_name = "EXE")]
    python: Option<PathBuf>,
}

impl PythonOption {
    pub fn pool(&self, jobs: Option<NonZeroUsize>) -> Result<Pool> {
        Ok(Pool::new(Interpreter::find(self.python.as_deref())?, jobs.map(usize::from)))
    }
}

/// Builds the secret suite of each question.
pub fn suites<'a>(
    context: &Context,
    course: &Course,
    questions: impl IntoIterator<Item = &'a Question>,
) -> Result<Vec<Suite>> {
    let mut warned = std::collections::BTreeSet::new();
    let suite = |question| {
        let (suite, warnings) = Suite::secret(context, course, question)?;
        warnings.into_iter().filter(|w| warned.insert(w.clone())).for_each(|w| output::warn(&w));
        Ok(suite)
    };
    questions.into_iter().map(suite).collect()
}

/// Draws 53 random bits, which every reader of JSON holds exactly.
pub fn fresh_seed() -> Result<u64> {
    let failed = |cause| Error::Grader(format!("no random seed could be had: {cause}"));
    getrandom::u64().map(|random| random >> 11).map_err(failed)
}
