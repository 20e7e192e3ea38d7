//! Says what the grader gets from a question about a program.

use super::judging::{self, Program};
use super::tokens::Layout;
use crate::model::{Case, EXAMPLES, GraderError, Rng};
use crate::problems::{CaseFiles, Cases, Check, Context, Exhibit, Findings, Handout, Problem};
use crate::problems::{Form, Growth, Run, Search, Trial, WholeAnswer, manual, public_share};
use crate::runner::Job;

impl Problem for Program {
    fn cases(&self, context: &Context, rng: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        Ok(self.generated(context, rng)?.into_iter().map(|case| vec![case]).collect())
    }

    fn cases_if_none(&self, context: &Context) -> Cases {
        if self.reference.is_none() {
            let cause = format!("{} has no expected output", self.id);
            let next_step = format!("Add a `reference`, or a file such as cases/{}/1.out", self.id);
            return Err(GraderError::new(cause).with_next_step(next_step));
        }
        self.completed(context, vec![judging::case(EXAMPLES, "", &[], None)])
    }

    fn judge(&self, _: &Context, runs: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(runs.iter().map(|&run| self.check(run)).collect())
    }

    fn describe(&self, case: &Case) -> Exhibit {
        self.exhibit(case)
    }

    fn whole_answers(&self) -> Vec<WholeAnswer> {
        WholeAnswer::reference_and_empty(self.reference.as_deref())
    }

    fn diagnose(&self, trials: &[Trial]) -> Findings {
        self.findings(trials)
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(self)
    }

    fn growth(&self) -> Option<&dyn Growth> {
        Some(self)
    }

    fn case_files(&self) -> Option<&dyn CaseFiles> {
        Some(self)
    }

    /// Students get a few cases as files, and neither the reference nor what makes the inputs.
    fn handout(&self, _: &Context, practice: &[Case]) -> Result<Handout, GraderError> {
        let (examples, others): (Vec<_>, Vec<_>) =
            practice.iter().partition(|it| it.family == EXAMPLES);
        let mut handout = Handout::default();
        for (&case, number) in examples.iter().chain(public_share(&others)).zip(1..) {
            let files = self.write(std::slice::from_ref(case)).into_iter().flatten();
            handout
                .cases
                .extend(files.map(|(ending, text)| (format!("example-{number}.{ending}"), text)));
        }
        let is_more = |case: &Case| {
            case.expected
                .iter()
                .any(|it| !it.files.is_empty() || it.exit_code.is_some_and(|code| code != 0))
        };
        let caveat =
            "Practice checks what is printed; marking also checks files and the exit code.";
        handout.caveat = practice.iter().any(is_more).then_some(caveat);
        Ok(match handout.cases.is_empty() {
            true => {
                manual::without_practice("none of its cases has a name that starts with `example`")
            }
            false => handout,
        })
    }
}

impl Search for Program {
    fn complexity(&self, case: &Case) -> u32 {
        let length = judging::stdin(case).len() + judging::argv(case).concat().len();
        length.try_into().unwrap_or(u32::MAX)
    }
}

impl Growth for Program {
    fn reference(&self) -> Option<Job> {
        Some(Job { source: self.reference.clone()?, ..self.job.clone() })
    }

    fn form(&self, examples: &[Case]) -> Box<dyn Form> {
        Box::new(Layout::learn(examples))
    }

    fn as_saved(&self, context: &Context, case: &Case) -> Result<Option<Case>, GraderError> {
        // A file of arguments cannot end with an empty one.
        if judging::argv(case).last() == Some(&"") {
            return Ok(None);
        }
        match self.completed(context, vec![Case { expected: Vec::new(), ..case.clone() }]) {
            Err(error) if error.is_transient => Err(error),
            completed => Ok(completed.ok().and_then(|mut cases| cases.pop())),
        }
    }
}
