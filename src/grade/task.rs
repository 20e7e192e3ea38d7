//! One question, ready to judge answers.

use std::collections::BTreeMap;

use super::verdict;
use crate::model::{
    Case, Course, Ending, Execution, Outcome, Question, Status, Trial, fingerprint,
};
use crate::problems::Problem;
use crate::python::{Calls, Fault, Job, Runner};

pub struct Task {
    pub question: Question,
    pub problem: Box<dyn Problem>,
    pub cases: Vec<Case>,
    pub suite_hash: String,
    pub modules: BTreeMap<String, String>,
    calls: Calls,
}

pub fn calls<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Calls {
    Calls::new(cases.into_iter().map(|case| &case.args[..]))
}

impl Task {
    pub fn new(
        course: &Course,
        question: &Question,
        problem: Box<dyn Problem>,
        cases: Vec<Case>,
    ) -> Self {
        let calls = calls(&cases);
        let suite_hash = fingerprint(&[calls.bytes()]);
        Self {
            question: question.clone(),
            problem,
            cases,
            suite_hash,
            modules: course.modules.clone(),
            calls,
        }
    }

    /// A student's `source` under this question's rules.
    pub fn job(&self, source: &str) -> Job {
        let (modules, imports) = (self.modules.clone(), self.question.imports.clone());
        Job { modules, imports, ..Job::new(source, self.question.function()) }
    }

    /// The whole suite, in a fresh child.
    pub fn run(&self, runner: &Runner, job: &Job) -> Result<Execution, Fault> {
        runner.run(job, &self.calls, self.question.limits)
    }

    pub fn passes(&self, case: &Case, outcome: &Outcome) -> bool {
        matches!(outcome, Outcome::Returned(got) if self.problem.passes(case, got))
    }

    pub fn trials<'a>(&self, cases: &'a [Case], execution: &'a Execution) -> Vec<Trial<'a>> {
        let trial = |(case, outcome)| Trial { case, outcome, passed: self.passes(case, outcome) };
        cases.iter().zip(&execution.outcomes).map(trial).collect()
    }

    /// Whether a run of the whole suite was right throughout.
    pub fn all_pass(&self, execution: &Execution) -> bool {
        execution.ending == Ending::Finished
            && execution.outcomes.len() == self.cases.len()
            && self
                .cases
                .iter()
                .zip(&execution.outcomes)
                .all(|(case, outcome)| self.passes(case, outcome))
    }

    /// Runs a known-good answer, which also imports the course's modules.
    pub fn prove_setup(&self, runner: &Runner) -> Result<(), Fault> {
        let imports: String =
            self.modules.keys().map(|name| format!("import {name} as _\n")).collect();
        let source = imports + self.problem.reference();
        let job = Job { modules: self.modules.clone(), ..Job::new(&source, "answer") };
        let execution = self.run(runner, &job)?;
        if self.all_pass(&execution) {
            return Ok(());
        }
        let subject =
            verdict::Subject { task: self, runner, job: &job, places: &[], siblings: &[] };
        let failed = verdict::judge(&subject, &self.cases, &execution)?;
        let advice = match failed.status {
            Status::Timeout | Status::Memory => "Raise `limits` in the rubric",
            _ if !self.modules.is_empty() => "Check the rubric's `modules`",
            _ => "Run `ninehole doctor`",
        };
        Err(Fault(format!(
            "a known-good answer to {} fails here: it {}. {advice}",
            self.question.id, failed.reason
        )))
    }
}
