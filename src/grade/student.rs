//! Chooses which of a student's files answers a question.

use super::candidates::{Evidence, HandedIn};
use super::{Cache, helpers::Helpers, missing, plans::PlanRunner, prose, sections};
use crate::model::{Cause, Document, Flag, Status, Verdict, text};
use crate::problems::{Context, Target};
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;

/// At most this many of one student's files are graded for one question.
const MOST_CANDIDATES: usize = 6;
/// The rest are left out too once this many have run out of time.
const MOST_TIMEOUTS: usize = 2;
const MOST_FLAGS: usize = 12;

/// Gives one student's verdict on one question.
pub fn grade_question(
    context: &Context,
    suite: &Suite,
    cache: &Cache,
    files: &SubmittedFiles,
) -> Verdict {
    if let Target::Prose { file, cell } = &suite.question.definition.target {
        return prose::find(file.as_deref(), cell, files);
    }
    let handed_in = HandedIn { context, suite, files };
    let (candidates, evidence) = match context.retrying(|| handed_in.candidates()) {
        Ok(candidates) => candidates,
        Err(error) => return error.into(),
    };
    let mut graded: Vec<Verdict> = Vec::new();
    for &file in candidates.iter().take(MOST_CANDIDATES) {
        if graded.iter().filter(|it| it.status() == Status::Timeout).count() < MOST_TIMEOUTS {
            graded.push(grade_file(handed_in, cache, file));
        }
    }
    let left_out = candidates.len() - graded.len();
    if let Some(asked) =
        suite.question.file().filter(|_| evidence != Evidence::Plain && !files.documents.is_empty())
    {
        graded = vec![in_place_of(asked, handed_in, evidence, graded)];
    }
    // The sort is stable, so the order of preference holds among equals.
    graded.sort_by_key(|v| (v.status() == Status::Missing).then_some(v.flags.is_empty()));
    let mut graded = graded.into_iter();
    let mut chosen = graded.next().unwrap_or_else(|| missing::without_file(files));
    for other in graded.filter(|other| other.status() != Status::Missing) {
        let (status, Verdict { length, shape, file, .. }) = (other.status(), other);
        let is_same = status == chosen.status() && length == chosen.length && shape == chosen.shape;
        let Some((graded, other)) = chosen.file.clone().zip(file) else { continue };
        match is_same {
            true => chosen.notes.push(format!("{other} holds the same answer")),
            false => chosen.flags.push(Flag::OtherAnswer { graded, other, status, length }),
        }
    }
    let is_missing = chosen.status() == Status::Missing;
    chosen.flags.splice(..0, (left_out > 0).then_some(Flag::FilesNotGraded(left_out)));
    chosen
        .flags
        .extend((is_missing && !files.others.is_empty()).then_some(Flag::MayBeInOtherFormat));
    if is_missing && chosen.flags.is_empty() {
        // Whatever else the student changes, there is still no answer.
        chosen.fingerprint = Some("none".into());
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

/// Grades the part of a file that the question is about.
fn grade_file(handed_in: HandedIn, cache: &Cache, file: &Document) -> Verdict {
    let HandedIn { context, suite, files } = handed_in;
    let helpers = &Helpers::new(&suite.question, file, &files.documents);
    let (runner, seen) =
        (PlanRunner { context, suite, helpers }, sections::view(&suite.question, file));
    let mut verdict = cache.get_or_grade(runner, &seen);
    let mut later = file.cells.iter().skip(seen.cells.len());
    if matches!(verdict.cause, Cause::FailsTests { status: Status::Wrong | Status::Error, .. })
        && later.any(|cell| cell.code && cell.graded_as.is_none())
    {
        let passes = cache.get_or_grade(runner, file).is_correct();
        verdict.flags.extend(passes.then_some(Flag::PassesWithLaterCells));
    }
    Verdict { file: Some(text::one_line(&file.name, 200)), ..verdict }
}

/// Judges a student who has no file of the name that is `asked` for, by the files `tried` instead.
fn in_place_of(
    asked: &str,
    handed_in: HandedIn,
    evidence: Evidence,
    tried: Vec<Verdict>,
) -> Verdict {
    let HandedIn { suite, files, .. } = handed_in;
    let Some(mut verdict) = tried.into_iter().min_by_key(|verdict| !verdict.is_correct()) else {
        return Verdict::new(Cause::NoFileNamed(asked.into()), []);
    };
    let graded = verdict.file.clone().unwrap_or_default();
    let is_plain =
        verdict.is_correct() || files.documents.len() == 1 && suite.other_functions.is_empty();
    let counts = matches!(verdict.status(), Status::Correct | Status::Ungraded);
    if evidence == Evidence::Guess && !counts {
        verdict = Verdict::new(Cause::NoFileNamed(asked.into()), []);
    }
    let is_in_doubt = !is_plain || evidence == Evidence::Guess && files.documents.len() > 1;
    verdict
        .flags
        .extend(is_in_doubt.then(|| Flag::FileHasOtherName { asked: asked.into(), graded }));
    verdict
}
