//! The rubric's questions, ready to judge.

use std::time::Instant;

use crate::grade::{Pool, Task};
use crate::model::{Course, Question, QuestionRecord, Result, fingerprint};
use crate::rubric;

/// How many limits an entry is tried under, at most.
pub const STAGES: usize = 3;

pub struct Hole {
    /// The same suite under ever longer CPU limits, of which the last is the rubric's. Most entries
    /// need only the first, so an endless loop holds them up for no longer than that.
    stages: Vec<Task>,
    pub record: QuestionRecord,
    pub text: String,
}

pub struct Holes {
    pub course: Course,
    pub list: Vec<Hole>,
    /// Fingerprints of what decides a verdict, apart from the cases; and of the cases.
    pub rules: String,
    pub cases: String,
    pub warnings: Vec<String>,
}

impl Hole {
    pub fn stage(&self, stage: usize) -> &Task {
        &self.stages[stage.min(STAGES - 1)]
    }

    /// With the rubric's own limits.
    pub fn task(&self) -> &Task {
        self.stage(STAGES)
    }
}

impl Holes {
    pub fn new(course: Course, pool: &Pool) -> Result<Self> {
        let (mut list, mut warnings) = (Vec::new(), Vec::new());
        for question in &course.rubric.questions {
            let (task, more) = Task::secret(&course, &question.for_golf(), &pool.lane.runner)?;
            warnings.extend(more);
            pool.lane.runner.host()?;
            let start = Instant::now();
            task.prove_setup(&pool.lane.runner)?;
            let ample = (4.0 * start.elapsed().as_secs_f64()).clamp(0.3, 2.0);
            let stage = |seconds: f64| {
                let mut question = task.question.clone();
                question.limits.cpu_seconds = seconds.min(question.limits.cpu_seconds);
                task.with(question, task.cases.clone())
            };
            let stages = [ample, 5.0 * ample, f64::INFINITY].map(stage).into();
            list.push(Hole {
                stages,
                record: task.record(),
                text: rubric::question_text(&course, question)?,
            });
        }
        let questions =
            Vec::from_iter(course.rubric.questions.iter().map(Question::without_points));
        let rules = (course.rubric.seed, questions, &course.modules, &course.references);
        let rules = fingerprint(&[&serde_json::to_vec(&rules).unwrap_or_default()]);
        let cases =
            fingerprint(&Vec::from_iter(list.iter().map(|hole| hole.record.suite_hash.as_bytes())));
        Ok(Self { course, list, rules, cases, warnings })
    }

    /// As the files now have them.
    pub fn reread(&self, pool: &Pool) -> Result<Self> {
        Self::new(self.course.path.as_deref().map_or_else(rubric::built_in, rubric::load)?, pool)
    }

    pub fn get(&self, id: &str) -> Option<&Hole> {
        self.list.iter().find(|hole| hole.record.id == id)
    }
}
