//! Prepares the rubric's questions, ready to judge.

use std::time::Instant;

use crate::grade::prove_setup;
use crate::model::{QuestionRecord, Result, fingerprint};
use crate::problems::Context;
use crate::rubric::{self, Course};
use crate::suite::Suite;

/// An entry is tried under at most this many limits.
pub const STAGES: usize = 3;

pub struct Hole {
    /// Each stage has the same cases under a longer CPU limit, and the last has the rubric's. Most
    /// entries need only the first, so an endless loop holds them up for no longer than that.
    stages: [Suite; STAGES],
    /// Only this suite puts an entry to the proof, which it does after the entry has its verdict.
    pub proving: Suite,
    pub record: QuestionRecord,
    pub text: String,
}

pub struct Holes {
    pub course: Course,
    pub list: Vec<Hole>,
    /// These are the fingerprints of the cases, and of all else that decides a verdict.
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
            let ample = (4.0 * start.elapsed().as_secs_f64()).clamp(0.3, 2.0);
            let stages = [ample, 5.0 * ample, f64::INFINITY].map(|seconds| {
                let mut stage = suite.without_proofs();
                stage.question.limits.cpu_seconds = seconds.min(question.limits.cpu_seconds);
                stage
            });
            let text = course.question_text(question)?;
            list.push(Hole { stages, record: suite.record(), proving: suite, text });
        }
        let cases =
            fingerprint(&Vec::from_iter(list.iter().map(|hole| hole.record.suite_hash.as_bytes())));
        Ok(Self { rules: course.fingerprint_of_rules()?, course, list, cases, warnings })
    }

    /// Reads the holes again, as the files now have them.
    pub fn reread(&self, context: &Context) -> Result<Self> {
        Self::new(self.course.path.as_deref().map_or_else(rubric::built_in, rubric::load)?, context)
    }

    pub fn get(&self, id: &str) -> Option<&Hole> {
        self.list.iter().find(|hole| hole.record.id == id)
    }
}
