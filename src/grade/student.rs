//! Chooses which of a student's files answers a question.

use super::{Cache, document};
use crate::model::{Cause, Document, Flag, GraderError, Status, Verdict, text};
use crate::problems::Context;
use crate::rubric::Question;
use crate::source::Presence;
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;

/// At most this many of one student's files are graded for one question.
const MOST_CANDIDATES: usize = 6;
const MOST_FLAGS: usize = 12;

/// Gives one student's verdict on one question.
pub fn grade_question(
    context: &Context,
    suite: &Suite,
    cache: &Cache,
    files: &SubmittedFiles,
) -> Verdict {
    let grade = |candidate: &Document| {
        let others = files.documents.iter().filter(|other| other.name != candidate.name);
        let modules = others.filter_map(|other| other.name.rsplit('/').next()?.strip_suffix(".py"));
        let siblings = Vec::from_iter(modules.map(String::from));
        let verdict = cache.get_or_grade(suite, candidate, &siblings, || {
            let graded = context.retrying(|| document::grade(context, suite, candidate, &siblings));
            graded.map_or_else(Verdict::from, |(verdict, _)| verdict)
        });
        Verdict { file: Some(text::one_line(&candidate.name, 200)), ..verdict }
    };
    let mut graded: Vec<Verdict> = match context.retrying(|| candidates(context, suite, files)) {
        Ok(candidates) => candidates.into_iter().map(grade).collect(),
        Err(error) => return error.into(),
    };
    // The sort is stable, so the order of preference holds among equals.
    graded.sort_by_key(|verdict| {
        (verdict.status() == Status::Missing).then_some(verdict.flags.is_empty())
    });
    let mut graded = graded.into_iter();
    let mut chosen = graded.next().unwrap_or_else(|| nothing(files));
    for other in graded.filter(|other| other.status() != Status::Missing) {
        let (status, length) = (other.status(), other.length);
        let is_same =
            (&other.shape, length, status) == (&chosen.shape, chosen.length, chosen.status());
        let Some((graded, other)) = chosen.file.clone().zip(other.file) else { continue };
        match is_same {
            true => chosen.notes.push(format!("{other} holds the same answer")),
            false => chosen.flags.push(Flag::OtherAnswer { graded, other, status, length }),
        }
    }
    for unread in &files.rejected {
        let (reason, ours) = (unread.reason.clone(), unread.ours);
        if chosen.status() == Status::Missing {
            chosen =
                Verdict::new(Cause::UnreadableFile { reason, ours }, [Flag::MayBeInUnreadableFile]);
        } else {
            chosen.flags.push(Flag::OtherFileUnreadable(reason));
        }
    }
    chosen.flags.truncate(MOST_FLAGS);
    chosen
}

/// Lists the files that could each be a golf entry.
pub fn entries<'a>(
    context: &Context,
    suite: &Suite,
    files: &'a SubmittedFiles,
) -> Result<Vec<&'a Document>, GraderError> {
    let found = with_presence(context, suite, files)?.into_iter();
    Ok(found
        .filter_map(|(presence, document)| (presence > Presence::Absent).then_some(document))
        .collect())
}

/// Keeps the questions whose functions the files mention, or all of them if they mention none.
pub fn attempted<'a>(
    context: &Context,
    questions: Vec<&'a Question>,
    files: &SubmittedFiles,
) -> Result<Vec<&'a Question>, GraderError> {
    let mut mentioned: Vec<&Question> = Vec::new();
    for &question in questions.iter().filter(|_| questions.len() > 1) {
        let presence = |document| context.parser.presence(document, question.function());
        let presences = files.documents.iter().map(presence).collect::<Result<Vec<_>, _>>()?;
        mentioned
            .extend((presences.into_iter().max() >= Some(Presence::Mentioned)).then_some(question));
    }
    Ok(if mentioned.is_empty() { questions } else { mentioned })
}

/// Lists the files that most surely hold the function. Those named after the question come first.
fn candidates<'a>(
    context: &Context,
    suite: &Suite,
    files: &'a SubmittedFiles,
) -> Result<Vec<&'a Document>, GraderError> {
    // One file leaves nothing to choose, and so need not be parsed twice.
    if files.documents.len() == 1 {
        return Ok(files_for(suite, files).collect());
    }
    let mut found = with_presence(context, suite, files)?;
    let surest = found.iter().map(|&(presence, _)| presence).max();
    found.retain(|&(presence, _)| Some(presence) == surest);
    found.sort_by_key(|(_, document)| !is_named(document, &suite.question.id));
    Ok(found.into_iter().take(MOST_CANDIDATES).map(|(_, document)| document).collect())
}

fn with_presence<'a>(
    context: &Context,
    suite: &Suite,
    files: &'a SubmittedFiles,
) -> Result<Vec<(Presence, &'a Document)>, GraderError> {
    let presence =
        |document| Ok((context.parser.presence(document, suite.question.function())?, document));
    files_for(suite, files).map(presence).collect()
}

/// Leaves out the files that are named after another question about the same function.
fn files_for<'a>(suite: &Suite, files: &'a SubmittedFiles) -> impl Iterator<Item = &'a Document> {
    files
        .documents
        .iter()
        .filter(|document| !suite.namesakes.iter().any(|id| is_named(document, id)))
}

/// Tells whether a file is named after a question, as a contest's `q1.py` and `q1.7.py` are.
fn is_named(document: &Document, id: &str) -> bool {
    let rest = document.name.strip_prefix(id).and_then(|rest| rest.strip_suffix(".py"));
    let is_numbered = |rest: &str| rest.strip_prefix('.').is_some_and(|n| n.parse::<u64>().is_ok());
    rest.is_some_and(|rest| rest.is_empty() || is_numbered(rest))
}

fn nothing(files: &SubmittedFiles) -> Verdict {
    let names = Vec::from_iter(files.others.iter().take(3).map(|name| text::one_line(name, 80)));
    match names.is_empty() {
        true => Verdict::new(Cause::NoFile, []),
        false => Verdict::new(Cause::NoCodeFile(names), [Flag::MayBeInOtherFormat]),
    }
}
