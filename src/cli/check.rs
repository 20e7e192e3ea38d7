//! Runs `ninehole check`.

use std::path::PathBuf;

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{exit, output, sandbox};
use crate::grade::{self, Cache};
use crate::model::{Answer, Error, Result};
use crate::problems::Context;
use crate::rubric::{Course, Question};
use crate::suite::Suite;
use crate::{report, score, submissions};

/// Check one answer: its verdict, its length, and the distance to the next bonus
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole check my_answer.py")]
pub struct Args {
    /// A .py or .ipynb file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    rubric: RubricOption,
    #[command(flatten)]
    question: QuestionOption,
    /// Print the answer as it would stand in results.json
    #[arg(long)]
    json: bool,
    /// Use the practice cases, not the secret suite
    #[arg(long)]
    practice: bool,
    /// Check again whenever the file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let pool = self.python.pool(None)?;
        sandbox::warn_of_gap(&pool.context.runner, &course)?;
        if !self.watch {
            return self.check(&course, &pool.context);
        }
        let stamp = || self.file.metadata().and_then(|file| Ok((file.modified()?, file.len())));
        stamp().map_err(|cause| Error::unreadable(&self.file, &cause))?;
        let (mut checked, mut seen) = (None, None);
        loop {
            // An editor may remove the file and write it anew, so it must first have stood still.
            let now = stamp().ok();
            if now.is_some() && now != checked && now == seen {
                checked = now;
                if let Err(error) = self.check(&course, &pool.context) {
                    output::warn(&error.to_string());
                }
                output::note(&format!("watching {}; Ctrl-C stops\n", self.file.display()));
            }
            seen = now;
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }

    fn check(&self, course: &Course, context: &Context) -> Result<u8> {
        let files = submissions::open_one(&self.file)?;
        let mut questions = grade::attempted(context, self.question.some(course)?, &files)?;
        if self.json {
            questions = vec![options::first_of(&questions)];
        }
        let practice = |question| Suite::practice(context, course, question, 0);
        let suites = match self.practice {
            true => questions.into_iter().map(practice).collect::<Result<_, _>>()?,
            false => options::suites(context, course, questions)?,
        };
        let mut code = 0;
        for (index, suite) in suites.iter().enumerate() {
            grade::prove_setup(context, suite)?;
            let verdict = grade::grade_question(context, suite, &Cache::default(), &files);
            let answer = grade::scored(&suite.question, verdict);
            let shown = if self.json {
                report::json::to_string(&answer)
            } else {
                in_full(&answer, &suite.question)
            };
            output::print(&format!("{}{shown}", if index > 0 { "\n" } else { "" }))?;
            code = code.max(exit::code_for_status(answer.status));
        }
        Ok(code)
    }
}

pub fn in_full(answer: &Answer, question: &Question) -> String {
    let next = answer.length.and_then(|length| score::next_bonus(&question.bonus, length));
    report::answer::render(answer, question, next)
}
