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
    all.extend(whole(context, suite)?);
    Ok(all)
}

fn whole(context: &Context, suite: &Suite) -> Answers {
    let mut all = Vec::new();
    for answer in suite.question.problem().whole_answers() {
        let packages = context.packages_of(&suite.question.definition.job, &answer.source)?;
        let job =
            Job { allowed_imports: None, is_main: false, ..suite.job(&answer.source, &packages) };
        let (name, summary, is_right) =
            (answer.name.into(), answer.summary.into(), answer.is_right);
        all.push(KnownAnswer { name, summary, is_right, is_stateful: false, job });
    }
    Ok(all)
}

/// Gives the first known right answer, which proves the set-up and is the baseline for speed.
/// A question about a whole file need not have one.
pub fn baseline(context: &Context, suite: &Suite) -> Result<Option<Job>, GraderError> {
    let modules = suite.ensure_built()?.question.problem().known_answers();
    let answers = modules
        .first()
        .map_or_else(|| whole(context, suite), |it| in_module(context, suite, it))?;
    Ok(answers.into_iter().find(|answer| answer.is_right).map(|answer| answer.job))
}

/// Finds a trivial answer that passes the suite, which shows that its cases are too weak.
pub fn trivial_pass(context: &Context, suite: &Suite) -> Result<Option<KnownAnswer>, GraderError> {
    let mut answers = Vec::from_iter(whole(context, suite)?.into_iter().filter(|it| !it.is_right));
    for module in suite.question.problem().known_answers().iter().filter(|it| it.are_trivial) {
        answers.extend(in_module(context, suite, module)?);
    }
    for answer in answers {
        if suite.run_once(context, &answer.job)?.all_pass() {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

fn in_module(context: &Context, suite: &Suite, module: &KnownAnswers) -> Answers {
    let mut packages = Vec::new();
    let private = suite.question.private_files.iter().map(|file| &file.source);
    for source in module.modules.values().chain(private) {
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
        (job.allowed_imports, job.adapter) = (None, None);
        let (is_right, is_stateful) = (module.are_right, module.are_stateful);
        Some(KnownAnswer { name, summary, is_right, is_stateful, job })
    };
    Ok(context.parser.outline(module.source)?.functions.into_iter().filter_map(answer).collect())
}
