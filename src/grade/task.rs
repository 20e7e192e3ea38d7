//! One question, ready to judge answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::verdict;
use crate::cases::{self, Source};
use crate::model::{
    Case, Course, Ending, Execution, Limits, Outcome, Question, QuestionRecord, Status, Trial,
    fingerprint,
};
use crate::problems::{self, KnownAnswer, Problem};
use crate::runner::{Calls, GraderError, Job, Runner};

pub struct Task {
    pub question: Question,
    pub problem: Arc<dyn Problem>,
    pub cases: Vec<Case>,
    pub suite_hash: String,
    pub modules: BTreeMap<String, String>,
    /// The ids of the other questions that call a function of the same name.
    pub namesakes: Vec<String>,
    calls: Calls,
    /// Why the cases could not be made.
    broken: Option<GraderError>,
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
        let others = course
            .rubric
            .questions
            .iter()
            .filter(|other| other.id != question.id && other.function() == question.function());
        let reference = course.references.get(&question.id).map(String::as_bytes);
        let suite_hash = fingerprint(&Vec::from_iter([calls.bytes()].into_iter().chain(reference)));
        Self {
            question: question.clone(),
            problem: problem.into(),
            cases,
            suite_hash,
            modules: course.modules.clone(),
            namesakes: others.map(|other| other.id.clone()).collect(),
            calls,
            broken: None,
        }
    }

    /// The question with its secret suite, and warnings about the teacher's cases. If the
    /// reference is broken, so is the task, which `prove_setup` then says.
    pub fn secret(
        course: &Course,
        question: &Question,
        runner: &Runner,
    ) -> crate::model::Result<(Self, Vec<String>)> {
        let problem = problems::of(course, question);
        Ok(match cases::secret(course, question, Source { problem: &*problem, runner })? {
            Ok(suite) => (Self::new(course, question, problem, suite.cases), suite.warnings),
            Err(fault) => (
                Self { broken: Some(fault), ..Self::new(course, question, problem, Vec::new()) },
                Vec::new(),
            ),
        })
    }

    /// The question with practice cases. The rubric's seed has no part in them.
    pub fn practice(
        course: &Course,
        question: &Question,
        seed: u64,
        runner: &Runner,
    ) -> Result<Self, GraderError> {
        let problem = problems::of(course, question);
        let cases = cases::practice(Source { problem: &*problem, runner }, seed)?;
        Ok(Self::new(course, question, problem, cases))
    }

    /// The same problem, with other limits or cases.
    pub fn with(&self, question: Question, cases: Vec<Case>) -> Self {
        let (calls, modules) = (calls(&cases), self.modules.clone());
        let suite_hash = fingerprint(&[calls.bytes(), self.suite_hash.as_bytes()]);
        Self {
            question,
            problem: self.problem.clone(),
            cases,
            suite_hash,
            modules,
            calls,
            namesakes: self.namesakes.clone(),
            broken: self.broken.clone(),
        }
    }

    pub fn record(&self) -> QuestionRecord {
        let question = &self.question;
        QuestionRecord {
            id: question.id.clone(),
            problem: question.problem,
            function: question.function().to_owned(),
            points: question.points,
            bonus: question.bonus.clone(),
            speed: question.speed.clone(),
            length: question.length,
            cases: self.cases.len(),
            suite_hash: self.suite_hash.clone(),
        }
    }

    /// Fails if the cases could not be made.
    pub fn whole(&self) -> Result<&Self, GraderError> {
        self.broken.clone().map_or(Ok(self), Err)
    }

    /// A student's `source` under this question's rules.
    pub fn job(&self, source: &str) -> Job {
        let (modules, imports) = (self.modules.clone(), self.question.imports.clone());
        Job {
            modules,
            imports,
            manner: self.problem.manner(),
            ..Job::new(source, self.question.function())
        }
    }

    /// An answer of the catalogue, which may import anything.
    pub fn known(&self, known: &KnownAnswer) -> Job {
        let mut job = Job {
            function: known.name.clone(),
            imports: None,
            main: false,
            ..self.job(&known.source)
        };
        job.modules.extend((*known.modules).clone());
        job
    }

    /// The known-good answer.
    pub fn reference(&self) -> Result<Job, GraderError> {
        let known = self.problem.catalogue().into_iter().find(|known| known.right);
        Ok(self.known(&known.ok_or(GraderError::new("the problem has no known-good answer"))?))
    }

    /// The whole suite, in a fresh child.
    pub fn run(&self, runner: &Runner, job: &Job) -> Result<Execution, GraderError> {
        let mut execution = runner.run(job, &self.calls, self.question.limits)?;
        self.problem.review(&Vec::from_iter(&self.cases), &mut execution, runner)?;
        Ok(execution)
    }

    /// Other cases, in a fresh child.
    pub fn run_some(
        &self,
        runner: &Runner,
        job: &Job,
        cases: &[&Case],
        limits: Limits,
    ) -> Result<Execution, GraderError> {
        let mut execution = runner.run(job, &calls(cases.iter().copied()), limits)?;
        self.problem.review(cases, &mut execution, runner)?;
        Ok(execution)
    }

    /// The CPU seconds of one run of the suite, if it gets to the end.
    pub fn time(&self, runner: &Runner, job: &Job) -> Result<Option<f64>, GraderError> {
        let mut session = runner.open(job, self.question.limits)?;
        let execution = session.run(&self.calls, self.question.limits.cpu_seconds)?;
        self.all_pass(&execution).then(|| session.cpu_seconds()).transpose()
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
    pub fn prove_setup(&self, runner: &Runner) -> Result<(), GraderError> {
        let mut job = self.whole()?.reference()?;
        job.source.extend(self.modules.keys().map(|name| format!("\n__import__('{name}')\n")));
        let execution = self.run(runner, &job)?;
        if self.all_pass(&execution) {
            return Ok(());
        }
        let subject =
            verdict::Subject { task: self, runner, job: &job, places: &[], siblings: &[] };
        let failed = verdict::judge(&subject, &self.cases, &execution)?;
        let advice = match failed.status {
            Status::Timeout | Status::Memory => "Raise `limits` in the rubric",
            _ if self.question.reference.is_some() => {
                "Make sure that the reference gives the same result each time, and that its judge accepts it"
            }
            _ if !self.modules.is_empty() => "Check the rubric's `modules`",
            _ => "Run `ninehole doctor`",
        };
        Err(GraderError::new(format!(
            "a known-good answer to {} fails here: it {}",
            self.question.id, failed.reason
        ))
        .with_next_step(advice))
    }
}
