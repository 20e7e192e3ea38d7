//! Runs `ninehole hunt`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{check, exit, output, sandbox};
use crate::grade::hunt::{Budget, Hunt, hunt};
use crate::model::{Result, Status};
use crate::problems::GROWN;
use crate::suite::teacher_cases;
use crate::{grade, report, submissions};

/// Search deeply for a board that one answer gets wrong
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole hunt submissions/suspect.py --seconds 60 --save")]
pub struct Args {
    /// A .py or .ipynb file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    rubric: RubricOption,
    #[command(flatten)]
    question: QuestionOption,
    /// How long to search
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Search from this seed [default: the rubric's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the board to cases/, where it then judges everybody
    #[arg(long)]
    save: bool,
    /// Print the answer as in results.json, with what was tried
    #[arg(long)]
    json: bool,
    /// How many searches run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0 to 1000000")
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let (files, pool) = (submissions::open_one(&self.file)?, self.python.pool(self.jobs)?);
        let (context, seed) = (&pool.context, self.seed.unwrap_or(course.rubric.seed()));
        let attempted = grade::attempted(context, self.question.some(&course)?, &files)?;
        let question = options::first_of(&attempted);
        let suite = options::suites(context, &course, [question])?.remove(0);
        sandbox::warn_of_gap(&context.runner, &course)?;
        grade::prove_setup(context, &suite)?;
        let Hunt { verdict, tried, is_by_grown_case, .. } =
            hunt(&pool, &suite, &files, seed, Budget::Time(self.seconds))?;
        let answer = grade::scored(question, verdict.clone());

        if self.json {
            #[derive(serde::Serialize)]
            struct Shown<'a, A, T> {
                #[serde(flatten)]
                answer: &'a A,
                tried: &'a T,
            }
            output::print(&report::json::to_string(&Shown { answer: &answer, tried: &tried }))?;
        } else if answer.status == Status::Correct {
            let mut out = format!("No mistake found in {} cases:\n", tried.values().sum::<usize>());
            tried.iter().for_each(|(kind, count)| out += &format!("{count:>10}  {kind}\n"));
            let proof = answer.proof.as_ref().map(report::wording::proof);
            output::print(&format!(
                "{out}{}\n",
                proof.as_deref().unwrap_or("That is evidence, not proof.")
            ))?;
        } else {
            output::print(&check::in_full(&answer, question))?;
        }
        if is_by_grown_case {
            output::note(report::wording::GROWN_CASE);
        } else if answer.status == Status::Correct && tried.get(GROWN) == Some(&0) {
            output::note(
                "no case was grown, as the examples do not show which others are within the question. `ninehole grow` tries more, and asks you",
            );
        }
        if self.save && verdict.counterexample.is_some() {
            output::note(&match teacher_cases::save(&course, question, &verdict.failing_cases)? {
                Some(file) => {
                    format!("saved as {}; grade again to judge everybody by it", file.display())
                }
                None => "nothing was saved, as this problem takes no cases of yours".into(),
            });
        }
        Ok(exit::code_for_status(answer.status))
    }
}
