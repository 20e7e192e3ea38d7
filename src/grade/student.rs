//! Chooses which of a student's files answers a question.

use super::{Cache, missing, plans::PlanRunner};
use crate::model::{Cause, Document, Flag, GraderError, Status, Verdict, text};
use crate::problems::Context;
use crate::rubric::{Course, Question};
use crate::source::Presence;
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
    let grade = |file: &Document| {
        let others = files.documents.iter().filter(|other| other.name != file.name);
        let modules = others.filter_map(|other| other.name.rsplit('/').next()?.strip_suffix(".py"));
        let siblings = &Vec::from_iter(modules.map(String::from));
        let verdict = cache.get_or_grade(PlanRunner { context, suite, siblings }, file);
        Verdict { file: Some(text::one_line(&file.name, 200)), ..verdict }
    };
    let handed_in = HandedIn { context, suite, files };
    let candidates = match context.retrying(|| handed_in.candidates()) {
        Ok(candidates) => candidates,
        Err(error) => return error.into(),
    };
    let mut graded: Vec<Verdict> = Vec::new();
    for &file in candidates.iter().take(MOST_CANDIDATES) {
        if graded.iter().filter(|it| it.status() == Status::Timeout).count() < MOST_TIMEOUTS {
            graded.push(grade(file));
        }
    }
    let left_out = candidates.len() - graded.len();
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

/// Keeps the questions whose functions the files mention, or all of them if they mention none.
pub fn attempted<'a>(
    context: &Context,
    questions: Vec<&'a Question>,
    files: &SubmittedFiles,
) -> Result<Vec<&'a Question>, GraderError> {
    let mut mentioned: Vec<&Question> = Vec::new();
    for &question in questions.iter().filter(|_| questions.len() > 1) {
        let is_mentioned = presence(context, question, files)? >= Presence::Mentioned;
        mentioned.extend(is_mentioned.then_some(question));
    }
    Ok(if mentioned.is_empty() { questions } else { mentioned })
}

/// Lists the positions of the questions whose functions the files define.
pub fn defined(
    context: &Context,
    course: &Course,
    files: &SubmittedFiles,
) -> Result<Vec<usize>, GraderError> {
    let mut found = Vec::new();
    for (at, question) in course.rubric.questions.iter().enumerate() {
        found.extend((presence(context, question, files)? == Presence::Defined).then_some(at));
    }
    Ok(found)
}

fn presence(
    context: &Context,
    question: &Question,
    files: &SubmittedFiles,
) -> Result<Presence, GraderError> {
    let mut each =
        files.documents.iter().map(|it| context.parser.presence(it, question.function()));
    each.try_fold(Presence::Absent, |surest, presence| Ok(surest.max(presence?)))
}

/// This is what one student handed in, as it bears on one question.
#[derive(Clone, Copy)]
pub struct HandedIn<'a> {
    pub context: &'a Context,
    pub suite: &'a Suite,
    pub files: &'a SubmittedFiles,
}

impl<'a> HandedIn<'a> {
    /// Lists the files that could each be a golf entry.
    pub fn entries(self) -> Result<Vec<&'a Document>, GraderError> {
        let mut found = self.with_presence()?;
        found.retain(|&(presence, _)| presence > Presence::Absent);
        Ok(found.into_iter().map(|(_, document)| document).collect())
    }

    /// Lists the files that most surely hold the function. Any named after the question go first.
    fn candidates(self) -> Result<Vec<&'a Document>, GraderError> {
        // One file leaves nothing to choose, and so need not be parsed twice.
        if self.files.documents.len() == 1 {
            return Ok(self.documents().collect());
        }
        let mut found = self.with_presence()?;
        let surest = found.iter().map(|&(presence, _)| presence).max();
        found.retain(|&(presence, _)| Some(presence) == surest);
        found.sort_by_key(|(_, document)| !is_named(document, &self.suite.question.id));
        Ok(found.into_iter().map(|(_, document)| document).collect())
    }

    fn with_presence(self) -> Result<Vec<(Presence, &'a Document)>, GraderError> {
        let presence = |file| self.context.parser.presence(file, self.suite.question.function());
        self.documents().map(|file| Ok((presence(file)?, file))).collect()
    }

    /// Leaves out the files that are named after another question about the same function.
    fn documents(self) -> impl Iterator<Item = &'a Document> {
        let others = &self.suite.namesakes;
        self.files.documents.iter().filter(|file| !others.iter().any(|id| is_named(file, id)))
    }
}

/// Tells whether a file is named after a question, as a contest's `q1.py` and `q1.7.py` are.
fn is_named(document: &Document, id: &str) -> bool {
    let rest = document.name.strip_prefix(id).and_then(|rest| rest.strip_suffix(".py"));
    let is_numbered = |rest: &str| rest.strip_prefix('.').is_some_and(|n| n.parse::<u64>().is_ok());
    rest.is_some_and(|rest| rest.is_empty() || is_numbered(rest))
}
