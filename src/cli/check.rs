//! `ninehole check`

use std::path::PathBuf;

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{exit, output, sandbox};
use crate::grade::{Cache, Pool, Task, grade_question};
use crate::model::{Answer, Course, Error, Question, Result};
use crate::submissions::{self, SubmittedFiles};
use crate::{report, score};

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
        let mut pool = self.python.pool(None)?;
        sandbox::warn_of_gap(&pool.lane.runner, &course)?;
        if !self.watch {
            return self.check(&course, &mut pool);
        }
        let stamp = || self.file.metadata().and_then(|file| Ok((file.modified()?, file.len())));
        stamp().map_err(|cause| Error::unreadable(&self.file, &cause))?;
        let (mut checked, mut seen) = (None, None);
        loop {
            // An editor may remove the file and write it anew, so it must first have stood still.
            let now = stamp().ok();
            if now.is_some() && now != checked && now == seen {
                checked = now;
                if let Err(error) = self.check(&course, &mut pool) {
                    output::warn(&error.to_string());
                }
                output::note(&format!("watching {}; Ctrl-C stops\n", self.file.display()));
            }
            seen = now;
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }

    fn check(&self, course: &Course, pool: &mut Pool) -> Result<u8> {
        let handed = submissions::open_one(&self.file)?;
        let mut questions = attempted(self.question.some(course)?, &handed);
        if self.json {
            questions = vec![options::first_of(&questions)];
        }
        let practice = |question| Ok(Task::practice(course, question, 0, &pool.lane.runner)?);
        let tasks = match self.practice {
            true => questions.into_iter().map(practice).collect::<Result<_>>()?,
            false => options::tasks(course, questions, pool)?,
        };
        let mut code = 0;
        for (index, task) in tasks.iter().enumerate() {
            task.prove_setup(&pool.lane.runner)
                .map_err(|fault| Error::Grader(format!("{fault}.")))?;
            let answer = grade_question(&mut pool.lane, task, &Cache::default(), &handed);
            let shown = if self.json {
                report::json::to_string(&answer)
            } else {
                in_full(&answer, &task.question)
            };
            output::print(&format!("{}{shown}", if index > 0 { "\n" } else { "" }))?;
            code = code.max(exit::code_for_status(answer.status));
        }
        Ok(code)
    }
}

/// The questions whose functions the file mentions, or all of them if it mentions none.
pub fn attempted<'a>(questions: Vec<&'a Question>, handed: &SubmittedFiles) -> Vec<&'a Question> {
    let cells = || handed.documents.iter().flat_map(|document| &document.cells);
    let mentioned =
        |question: &&Question| cells().any(|cell| cell.text.contains(question.function()));
    if questions.iter().any(mentioned) {
        questions.into_iter().filter(mentioned).collect()
    } else {
        questions
    }
}

pub fn in_full(answer: &Answer, question: &Question) -> String {
    let next = answer.length.and_then(|length| score::next_bonus(&question.bonus, length));
    report::answer::render(answer, question, next)
}
