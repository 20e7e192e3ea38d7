//! Prepares a problem's known answers, as jobs that can be run.

use super::Suite;
use crate::model::GraderError;
use crate::problems::{Context, KnownAnswers};
use crate::runner::Job;

pub struct KnownAnswer {
    pub name: String,
    pub summary: String,
    pub is_right: bool,
    pub is_stateful: bool,
    pub job: Job,
}

type Answers = Result<Vec<KnownAnswer>, GraderError>;

pub fn all(context: &Context, suite: &Suite) -> Answers {
    let mut all = Vec::new();
    for module in suite.ensure_built()?.question.problem().known_answers() {
        all.extend(in_module(context, suite, &module)?);
    }
    Ok(all)
}

/// Gives the first known right answer, which proves the set-up and is the baseline for speed.
pub fn baseline(context: &Context, suite: &Suite) -> Result<Job, GraderError> {
    let modules = suite.ensure_built()?.question.problem().known_answers();
    let missing = || GraderError::new("the problem has no known-good answer");
    let answers = in_module(context, suite, modules.first().ok_or_else(missing)?)?;
    Ok(answers.into_iter().find(|answer| answer.is_right).ok_or_else(missing)?.job)
}

/// Finds a trivial answer that passes the suite, which shows that its cases are too weak.
pub fn trivial_pass(context: &Context, suite: &Suite) -> Result<Option<KnownAnswer>, GraderError> {
    for module in suite.question.problem().known_answers().iter().filter(|it| it.are_trivial) {
        for answer in in_module(context, suite, module)? {
            if suite.run(context, &answer.job)?.all_pass() {
                return Ok(Some(answer));
            }
        }
    }
    Ok(None)
}

fn in_module(context: &Context, suite: &Suite, module: &KnownAnswers) -> Answers {
    let mut packages = Vec::new();
    for source in module.modules.values() {
        packages.extend(context.parser.outline(source)?.packages);
    }
    let function = suite.question.function();
    let answer = |(name, docstring): (String, String)| {
        let mut pieces = docstring.split(" [").map(|piece| piece.trim_end_matches(']').to_owned());
        let (summary, mut tags) = (pieces.next()?, pieces);
        if name.starts_with('_') || !tags.all(|tag| module.tags_that_hold.contains(&tag)) {
            return None;
        }
        let mut source = format!("from known_answers import {name} as _answer\n");
        if module.modules.contains_key("adapter") {
            source += "from adapter import adapt\n_answer = adapt(_answer)\n";
        }
        let mut job = suite.job(&format!("{source}{function} = _answer\n"), &packages);
        job.modules.extend(module.modules.clone());
        job.modules.insert("known_answers".into(), module.source.into());
        job.allowed_imports = None;
        let (is_right, is_stateful) = (module.are_right, module.are_stateful);
        Some(KnownAnswer { name, summary, is_right, is_stateful, job })
    };
    Ok(context.parser.outline(module.source)?.functions.into_iter().filter_map(answer).collect())
}
