//! Prepares the rubric's questions, ready to judge.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::store::{ContestEntry, Settings};
use crate::grade::prove_setup;
use crate::model::{QuestionRecord, Result, fingerprint};
use crate::problems::Context;
use crate::report::html::markdown;
use crate::rubric::{self, Course};
use crate::suite::Suite;

/// An entry is tried under at most this many limits.
pub const STAGES: usize = 3;

pub struct Hole {
    /// Each stage has the same cases under a longer CPU limit, and the last has the rubric's. Most
    /// entries need only the first, so an endless loop holds them up for no longer than that. No stage
    /// shrinks a counterexample or looks for an edit, as that can take long.
    stages: [Suite; STAGES],
    /// This suite has proofs and grown cases, which come after an entry has its verdict.
    pub deep: Suite,
    pub record: QuestionRecord,
    pub text: String,
    pub html: String,
    /// This is the fingerprint of all that decides a verdict, apart from the cases.
    pub rules: String,
    examples: OnceLock<Suite>,
}

pub struct Holes {
    pub course: Course,
    pub list: Vec<Arc<Hole>>,
    /// The first format of the database has these fingerprints of all the holes' rules and cases.
    pub rules: String,
    pub cases: String,
    pub warnings: Vec<String>,
}

impl Hole {
    pub fn stage(&self, stage: usize) -> &Suite {
        &self.stages[stage.min(STAGES - 1)]
    }

    /// Gives the suite with the rubric's own limits.
    pub fn suite(&self) -> &Suite {
        self.stage(STAGES)
    }

    /// Gives the public cases, which are made when somebody first tries them.
    pub fn examples(&self, context: &Context, course: &Course) -> Result<&Suite> {
        if let Some(made) = self.examples.get() {
            return Ok(made);
        }
        let made = Suite::examples(context, course, &self.suite().question)?;
        Ok(self.examples.get_or_init(|| made))
    }

    /// Tells whether the rules, and whether the cases, differ from those that the entries were judged by.
    pub fn changes_since(&self, settings: &Settings) -> [bool; 2] {
        let before = settings.holes.get(&self.record.id);
        before.map_or([true; 2], |[rules, cases]| {
            [*rules != self.rules, *cases != self.record.suite_hash]
        })
    }

    pub fn awaits_proof(&self, entry: &ContestEntry) -> bool {
        self.deep.prover().is_some() && entry.score(0).is_some() && entry.proof().is_none()
    }
}

impl Holes {
    pub fn new(mut course: Course, context: &Context) -> Result<Self> {
        course.strip_for_golf()?;
        let (mut list, mut warnings) = (Vec::new(), Vec::new());
        for question in &course.rubric.questions {
            let (suite, more) = Suite::secret(context, &course, question)?;
            warnings.extend(more);
            // Starting the worker and the parser is no part of the time that an answer needs.
            context.parser.outline("")?;
            let start = Instant::now();
            prove_setup(context, &suite)?;
            let ample = (4.0 * start.elapsed().as_secs_f64()).clamp(0.3, 1.0);
            let stages = [ample, 5.0 * ample, f64::INFINITY].map(|seconds| {
                let mut stage = suite.without_proofs().without_growth();
                stage.question.limits.cpu_seconds = seconds.min(question.limits.cpu_seconds);
                stage
            });
            let text = course.question_text(question)?;
            let (html, rules) =
                (markdown::render(&text), course.fingerprint_of_question(question)?);
            let (record, examples) = (suite.record(), OnceLock::new());
            list.push(Arc::new(Hole { stages, record, deep: suite, text, html, rules, examples }));
        }
        let cases =
            fingerprint(&Vec::from_iter(list.iter().map(|hole| hole.record.suite_hash.as_bytes())));
        Ok(Self { rules: course.fingerprint_of_rules()?, course, list, cases, warnings })
    }

    /// Reads the holes again, as the files now have them.
    pub fn reread(&self, context: &Context) -> Result<Self> {
        Self::new(self.course.path.as_deref().map_or_else(rubric::built_in, rubric::load)?, context)
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Hole>> {
        self.list.iter().find(|hole| hole.record.id == id)
    }
}
