//! `ninehole cases`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{DONE, output};
use crate::cases::export;
use crate::grade::{Pool, Task, audit};
use crate::model::{Case, Result, text};

/// Write the test boards, for a handout or another grader
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole cases --count 20 --format python --out boards.py")]
pub struct Args {
    #[command(flatten)]
    rubric: RubricOption,
    #[command(flatten)]
    question: QuestionOption,
    /// Use this seed [default: the rubric's, or 0 for practice boards]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write practice boards, which may be published, in place of the secret suite
    #[arg(long)]
    practice: bool,
    /// Write the N practice boards that catch the most mistakes
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    #[arg(long, value_enum, default_value = "json")]
    format: export::Format,
    /// Write to this file [default: stdout]
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let mut course = self.rubric.load()?;
        course.rubric.seed = self.seed.or(course.rubric.seed);
        let question = self.question.one(&course)?;
        let mut pool = self.python.pool(None)?;
        let practice =
            || Task::practice(&course, question, self.seed.unwrap_or(0), &pool.lane.runner);
        let chosen = match self.count {
            Some(count) => strongest(&practice()?, &mut pool, count.get())?,
            None if self.practice => practice()?.cases,
            None => {
                output::note(
                    "this is the secret suite; for boards to hand out, use --practice or --count",
                );
                options::tasks(&course, [question], &pool)?[0].whole()?.cases.clone()
            }
        };
        output::write(
            self.out.as_deref(),
            export::render(&chosen, self.format, question)?.as_bytes(),
        )?;
        Ok(DONE)
    }
}

fn strongest(task: &Task, pool: &mut Pool, count: usize) -> Result<Vec<Case>> {
    let chosen = audit::strongest(task, &audit::run(pool, task)?, count);
    if chosen.len() < count {
        output::note(&format!("there are only {}", text::count(chosen.len(), "practice case")));
    }
    Ok(chosen)
}
