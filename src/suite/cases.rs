//! Defines one question with its cases, ready to judge answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Judged, teacher_cases};
use crate::model::{Case, Execution, GraderError, QuestionRecord, Result, Rng, fingerprint};
use crate::problems::Context;
use crate::rubric::{Course, Question};
use crate::runner::{Batch, Job, encode_arguments};

/// A clone shares the cases, so it is a cheap way to try other limits.
#[derive(Clone)]
pub struct Suite {
    pub question: Question,
    pub cases: Arc<[Case]>,
    pub hash: String,
    pub modules: BTreeMap<String, String>,
    /// The other questions with these ids call a function of the same name.
    pub namesakes: Vec<String>,
    /// The other questions call these functions.
    pub other_functions: Vec<String>,
    batch: Arc<Batch>,
    /// This says why the cases could not be made.
    error: Option<GraderError>,
}

impl Suite {
    pub fn new(course: &Course, question: &Question, cases: Vec<Case>) -> Self {
        let others = course.rubric.questions.iter().filter(|other| other.id != question.id);
        let namesakes = others.clone().filter(|other| other.function() == question.function());
        let arguments = encode_arguments(cases.iter().map(Case::args));
        let private = question.private_files.iter().map(|file| file.source.as_bytes());
        Self {
            question: question.clone(),
            hash: fingerprint(&Vec::from_iter([&arguments[..]].into_iter().chain(private))),
            batch: Batch::new(cases.iter().flat_map(|case| &case.steps)).into(),
            cases: cases.into(),
            modules: course.modules.clone(),
            namesakes: namesakes.map(|other| other.id.clone()).collect(),
            other_functions: others.map(|other| other.function().into()).collect(),
            error: None,
        }
    }

    /// Builds the secret suite, and gives warnings about the teacher's cases. If the problem cannot
    /// make its cases, the suite is empty and `ensure_built` says why.
    pub fn secret(
        context: &Context,
        course: &Course,
        question: &Question,
    ) -> Result<(Self, Vec<String>)> {
        let purpose = if course.rubric.practice { "practice" } else { "suite" };
        let mut rng = Rng::new(course.rubric.seed(), purpose);
        let made = question.problem().cases(context, &mut rng);
        let Ok(mut groups) = made else {
            let empty = Self::new(course, question, Vec::new());
            return Ok((Self { error: made.err(), ..empty }, Vec::new()));
        };
        let own = teacher_cases::of_course(context, course, question)?;
        groups.extend(own.cases.into_iter().map(|case| vec![case]));
        Ok((Self::new(course, question, shuffled(groups, &mut rng)), own.warnings))
    }

    /// Builds a suite that may be published. It comes from a random stream of its own, so it reveals
    /// nothing of a secret suite, even one with the same seed.
    pub fn practice(
        context: &Context,
        course: &Course,
        question: &Question,
        seed: u64,
    ) -> Result<Self, GraderError> {
        let mut rng = Rng::new(seed, "practice");
        let groups = question.problem().cases(context, &mut rng)?;
        Ok(Self::new(course, question, shuffled(groups, &mut rng)))
    }

    pub fn ensure_built(&self) -> Result<&Self, GraderError> {
        self.error.clone().map_or(Ok(self), Err)
    }

    pub fn record(&self) -> QuestionRecord {
        let question = &self.question;
        QuestionRecord {
            id: question.id.clone(),
            problem: question.kind.name.into(),
            function: question.function().into(),
            points: question.points,
            bonus: question.bonus.clone(),
            speed: question.definition.speed.clone(),
            length: question.length,
            cases: self.cases.len(),
            suite_hash: self.hash.clone(),
        }
    }

    /// Makes a job of an answer's `source`, under this question's rules.
    pub fn job(&self, source: &str, packages: &[String]) -> Job {
        let question = &self.question;
        let job = Job::new(source, &[question.function()], question.definition.capture);
        let (modules, allowed_imports) = (self.modules.clone(), question.imports.clone());
        Job { modules, allowed_imports, packages: packages.into(), ..job }
    }

    /// Runs and judges the whole suite, in a fresh child.
    pub fn run(&self, context: &Context, job: &Job) -> Result<Judged<'_>, GraderError> {
        let execution = context.runner.run(job, &self.batch, self.question.limits)?;
        self.judged(context, execution)
    }

    /// Gives the CPU seconds of one run of the suite, if that passes every case.
    pub fn time(&self, context: &Context, job: &Job) -> Result<Option<f64>, GraderError> {
        let mut session = context.runner.open(job, self.question.limits)?;
        let execution = session.run(&self.batch, self.question.limits.cpu_seconds)?;
        self.judged(context, execution)?.all_pass().then(|| session.cpu_seconds()).transpose()
    }

    fn judged(&self, context: &Context, execution: Execution) -> Result<Judged<'_>, GraderError> {
        Judged::new(context, self.question.problem(), self.cases.iter().collect(), execution)
    }
}

/// Shuffles the groups, each of which keeps its own order.
fn shuffled(groups: Vec<Vec<Case>>, rng: &mut Rng) -> Vec<Case> {
    rng.shuffled(groups).into_iter().flatten().collect()
}
