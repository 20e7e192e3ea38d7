//! Defines one question with its cases, ready to judge answers.

use std::sync::{Arc, OnceLock};

use super::growth::{Oracle, Quota, Sower, Space};
use super::{Judged, Retest, cache, teacher_cases};
use crate::files;
use crate::model::{Case, EXAMPLES, GraderError, QuestionRecord, Result, Rng, fingerprint};
use crate::problems::{Context, Prover, public_share};
use crate::rubric::{Course, Question};
use crate::runner::{Batch, Job, Mode, encode_arguments};

/// A suite of fewer cases than this is thin.
const THIN: usize = 30;

/// A clone shares the cases, so it is a cheap way to try other limits.
#[derive(Clone)]
pub struct Suite {
    pub question: Question,
    pub cases: Arc<[Case]>,
    pub hash: String,
    /// The other questions with these ids call a function of the same name.
    pub namesakes: Vec<String>,
    /// The other questions call these functions. One that calls none has an empty name here.
    pub other_functions: Vec<String>,
    /// They ask for these files, or would be answered in them.
    pub other_files: Vec<String>,
    pub other_ids: Vec<String>,
    batch: Arc<Batch>,
    /// These are made when an answer first passes the cases.
    retests: Arc<OnceLock<Vec<Vec<Case>>>>,
    /// This says why the cases could not be made.
    error: Option<GraderError>,
    /// Only a secret suite is grown, shrunk or searched for edits.
    growth: Option<Arc<Growth>>,
    /// An answer that passes a whole secret or practice suite is put to the proof.
    proves: bool,
}

/// These are worked out when they are first needed.
#[derive(Default)]
struct Growth {
    space: OnceLock<Option<Space>>,
    probes: OnceLock<Vec<Case>>,
}

impl Suite {
    pub fn new(course: &Course, question: &Question, cases: Vec<Case>) -> Self {
        let others = course.rubric.questions.iter().filter(|other| other.id != question.id);
        let namesakes = others.clone().filter(|other| {
            other.function() == question.function() && other.file() == question.file()
        });
        let arguments = encode_arguments(cases.iter().map(Case::args));
        let private = question.private_files.iter().map(|file| file.source.as_bytes());
        // A program's expected output may be in no file but those of its cases.
        let is_program = question.definition.job.capture.mode == Mode::Programs;
        let outputs =
            cases.iter().filter(|_| is_program).map(|case| case.expected_value().to_string());
        let outputs = Vec::from_iter(outputs);
        let files =
            private.chain(question.public_contents()).chain(outputs.iter().map(String::as_bytes));
        let file_of =
            |other: &Question| other.file().map_or(format!("{}.py", other.id), String::from);
        Self {
            question: question.clone(),
            hash: fingerprint(&Vec::from_iter([&arguments[..]].into_iter().chain(files))),
            batch: Batch::new(cases.iter().flat_map(|case| &case.steps)).into(),
            cases: cases.into(),
            retests: Arc::default(),
            other_files: others
                .clone()
                .map(file_of)
                .filter(|it| Some(&**it) != question.file())
                .collect(),
            namesakes: namesakes.map(|other| other.id.clone()).collect(),
            other_ids: others.clone().map(|it| it.id.clone()).collect(),
            other_functions: others.map(|other| other.function().into()).collect(),
            error: None,
            growth: None,
            proves: false,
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
        let question = &with_packages(context, question)?;
        let made = cache::get_or_make(context, question, course.rubric.seed(), purpose);
        let Ok((mut groups, mut rng)) = made else {
            let empty = Self::new(course, question, Vec::new());
            return Ok((Self { error: made.err(), ..empty }, Vec::new()));
        };
        let own = teacher_cases::of_course(context, course, question)?;
        groups.extend(own.cases.into_iter().map(|case| vec![case]));
        let (cases, error) =
            match groups.is_empty().then(|| question.problem().cases_if_none(context)) {
                None => (shuffled(groups, &mut rng), None),
                Some(Ok(cases)) => (cases, None),
                Some(Err(error)) => (Vec::new(), Some(error)),
            };
        let growth = (!course.rubric.practice).then(Arc::default);
        Ok((
            Self { error, growth, proves: true, ..Self::new(course, question, cases) },
            own.warnings,
        ))
    }

    /// Builds a suite that may be published. It comes from a random stream of its own, so it reveals
    /// nothing of a secret suite, even one with the same seed.
    pub fn practice(
        context: &Context,
        course: &Course,
        question: &Question,
        seed: u64,
    ) -> Result<Self> {
        let question = &with_packages(context, question)?;
        let problem = question.problem();
        let (mut groups, mut rng) = cache::get_or_make(context, question, seed, "practice")?;
        let (mut files, _) = teacher_cases::files_of(course, question)?;
        if groups.is_empty() && files.is_empty() {
            groups.push(problem.cases_if_none(context)?);
        }
        files.retain(|file| problem.case_files().is_some_and(|own| own.is_public(file)));
        let examples = teacher_cases::read(context, question, &files)?.cases;
        groups.extend(examples.into_iter().map(|case| vec![case]));
        let mut cases = shuffled(groups, &mut rng);
        if question.definition.job.capture.mode == Mode::Tests {
            cases.retain(|case| !problem.describe(case).is_hidden);
        }
        Ok(Self { proves: true, ..Self::new(course, question, cases) })
    }

    /// Builds a suite of the few cases that students may try an answer on.
    pub fn examples(context: &Context, course: &Course, question: &Question) -> Result<Self> {
        let practice = Self::practice(context, course, question, 0)?;
        let examples =
            Vec::from_iter(practice.cases.iter().filter(|it| it.family == EXAMPLES).cloned());
        // A teacher's generator may give the secret cases whatever its seed.
        let is_secret = question.problem().growth().is_some();
        let cases = match &practice.cases[..] {
            _ if !examples.is_empty() => examples,
            cases if is_secret => public_share(cases).into(),
            cases => cases.into(),
        };
        Ok(Self::new(course, &practice.question, cases))
    }

    pub fn ensure_built(&self) -> Result<&Self, GraderError> {
        self.error.clone().map_or(Ok(self), Err)
    }

    /// Gives what is known of the question's inputs, if further cases can be grown from the suite.
    pub fn space(&self, context: &Context) -> Result<Option<&Space>, GraderError> {
        let Some(growth) = &self.growth else { return Ok(None) };
        if growth.space.get().is_none() {
            let _ = growth.space.set(Space::new(context, &self.question, &self.cases)?);
        }
        Ok(growth.space.get().and_then(Option::as_ref))
    }

    /// Gives a few grown cases within the question, which are always the same ones.
    pub fn probes(&self, context: &Context) -> Result<&[Case], GraderError> {
        let Some((growth, space)) = self.growth.as_ref().zip(self.space(context)?) else {
            return Ok(&[]);
        };
        if growth.probes.get().is_none() {
            let quota = Quota { strict: 25, slight: 25, for_each_departure: 0 };
            let inputs = Sower::new(space, &[], Rng::new(0, "probes")).round(&[], quota);
            let grown = Oracle::new(space, context).ask(inputs)?.into_iter();
            let _ = growth.probes.set(
                grown.filter(|it| it.departure().is_none()).map(|it| it.case).take(80).collect(),
            );
        }
        Ok(growth.probes.get().map_or(&[], Vec::as_slice))
    }

    /// Tells whether the suite has only a few cases, to which `grow` could add and has not.
    pub fn is_thin(&self, course: &Course) -> bool {
        self.growth.is_some()
            && self.question.can_grow()
            && (1..THIN).contains(&self.cases.len())
            && !teacher_cases::has_grown(course, &self.question)
    }

    /// Gives a suite that reaches the same statuses sooner, with no shrinking and no search for edits.
    pub fn without_growth(&self) -> Self {
        Self { growth: None, ..self.clone() }
    }

    pub fn prover(&self) -> Option<&dyn Prover> {
        self.question.problem().prover().filter(|_| self.proves)
    }

    pub fn without_proofs(&self) -> Self {
        Self { proves: false, ..self.clone() }
    }

    /// Gives a suite with one more case at its end, for one answer. It keeps this suite's hash.
    pub fn with_case(&self, case: Case) -> Self {
        self.with_cases(self.cases.iter().cloned().chain([case]).collect())
    }

    /// Gives a suite with these cases in place of its own. It keeps this suite's hash.
    pub fn with_cases(&self, cases: Arc<[Case]>) -> Self {
        let batch = Batch::new(cases.iter().flat_map(|case| &case.steps)).into();
        Self { cases, batch, retests: Arc::default(), ..self.clone() }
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
            most_failed: Vec::new(),
        }
    }

    /// Makes a job of an answer's `source`, under this question's rules.
    pub fn job(&self, source: &str, packages: &[String]) -> Job {
        let job = self.question.definition.job.clone();
        Job { source: source.into(), packages: [packages, &job.packages].concat(), ..job }
    }

    /// Runs and judges the whole suite, in a fresh child.
    pub fn run_once(&self, context: &Context, job: &Job) -> Result<Judged<'_>, GraderError> {
        let execution = context.runner.run(job, &self.batch, self.question.limits)?;
        Judged::new(context, self.question.problem(), self.cases.iter().collect(), execution)
    }

    /// Runs the suite, and then retests an answer that passes it. Gives the run that decides the mark.
    pub fn run(&self, context: &Context, job: &Job) -> Result<Judged<'_>, GraderError> {
        let (problem, mut judged) = (self.question.problem(), self.run_once(context, job)?);
        if !judged.all_pass() {
            return Ok(judged);
        }
        for cases in self.retests.get_or_init(|| problem.retests(&self.cases)) {
            let batch = Batch::new(cases.iter().flat_map(|case| &case.steps));
            let execution = context.runner.run(job, &batch, self.question.limits)?;
            let mut retested = Judged::new(context, problem, cases.iter().collect(), execution)?;
            if retested.is_slow() && !retested.has_failure() {
                judged.retest = Some(Retest::Unfinished);
                break;
            } else if !retested.all_pass() {
                retested.retest = Some(Retest::Failed);
                return Ok(retested);
            }
        }
        Ok(judged)
    }

    /// Gives the CPU seconds of one run of the timed cases, if that passes them all.
    pub fn time(&self, context: &Context, job: &Job) -> Result<Option<f64>, GraderError> {
        let (problem, limits) = (self.question.problem(), self.question.limits);
        let timed = Vec::from_iter(self.cases.iter().filter(|case| problem.is_timed(case)));
        let batch = Batch::new(timed.iter().flat_map(|case| &case.steps));
        let mut session = context.runner.open(job, limits)?;
        let judged =
            Judged::new(context, problem, timed, session.run(&batch, limits.cpu_seconds)?)?;
        judged.all_pass().then(|| session.cpu_seconds()).transpose()
    }
}

/// Notes the packages that the teacher's code imports around every answer.
fn with_packages(context: &Context, question: &Question) -> Result<Question> {
    let (mut question, asked) = (question.clone(), question.asked());
    let job = &mut question.definition.job;
    let helpers = job.files.iter().filter(|file| file.name.ends_with(".py"));
    let helpers = Vec::from_iter(helpers.map(|file| files::decode(&file.bytes)));
    for source in asked.users.iter().chain(&asked.prelude).chain(&helpers) {
        job.packages.extend(context.parser.outline(source)?.packages);
    }
    Ok(question)
}

/// Shuffles the groups, each of which keeps its own order.
fn shuffled(groups: Vec<Vec<Case>>, rng: &mut Rng) -> Vec<Case> {
    rng.shuffled(groups).into_iter().flatten().collect()
}
