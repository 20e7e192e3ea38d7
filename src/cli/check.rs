//! `ninehole check`

use std::path::PathBuf;

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{exit_code, output, sandbox};
use crate::grade::{Cache, grade_question};
use crate::model::{Answer, Error, Question, Result};
use crate::submissions::{self, Handed};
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
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let handed = submissions::open_one(&self.file)?;
        let mut questions = attempted(self.question.some(&course)?, &handed);
        if self.json {
            questions = vec![options::first_of(&questions)];
        }
        let mut pool = self.python.pool(None)?;
        sandbox::warn_of_gap(&pool.lane.runner, &course)?;
        let mut code = 0;
        for (index, task) in options::tasks(&course, questions, &pool)?.iter().enumerate() {
            task.prove_setup(&pool.lane.runner)
                .map_err(|fault| Error::Grader(format!("{fault}.")))?;
            let answer = grade_question(&mut pool.lane, task, &Cache::default(), &handed);
            let shown = if self.json {
                report::json::to_string(&answer)
            } else {
                in_full(&answer, &task.question)
            };
            output::print(&format!("{}{shown}", if index > 0 { "\n" } else { "" }))?;
            code = code.max(exit_code(answer.status));
        }
        Ok(code)
    }
}

/// The questions whose functions the file mentions, or all of them if it mentions none.
pub fn attempted<'a>(questions: Vec<&'a Question>, handed: &Handed) -> Vec<&'a Question> {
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
