//! Judges one student's submission on the questions of a class run.

use super::candidates::HandedIn;
use super::student::grade_question;
use super::{Cache, naming};
use crate::model::{Document, Flag, GraderError, Status, Verdict, fingerprint, text};
use crate::problems::Context;
use crate::submissions::{Submission, SubmittedFiles};
use crate::suite::Suite;

/// This says which of a student's files get verdicts.
#[derive(Clone, Copy, PartialEq)]
pub enum Entries {
    /// One file answers each question, as in an exam.
    OnePerQuestion,
    /// Every file that holds an answer is an entry, as in golf.
    EveryFile,
}

pub struct JudgedSubmission {
    /// By this fingerprint of the student's code, an override notices a change.
    pub fingerprint: String,
    /// Each question has at least one entry.
    pub entries: Vec<Vec<JudgedEntry>>,
    /// In golf, these files could each be meant as an entry.
    pub files: Vec<String>,
}

pub struct JudgedEntry {
    pub verdict: Verdict,
    /// A correct golf entry keeps its file, so that it can be judged again.
    pub files: SubmittedFiles,
}

/// A judge holds the parts of a class run that all of its threads share.
pub struct Judge<'a> {
    pub suites: &'a [Suite],
    pub setups: &'a [Result<(), GraderError>],
    pub cache: &'a Cache,
    pub which: Entries,
}

impl Judge<'_> {
    /// Judges the questions at these positions, and lists those on which a run only just timed out.
    pub fn submission(
        &self,
        context: &Context,
        submission: &Submission,
        questions: &[usize],
    ) -> (JudgedSubmission, Vec<usize>) {
        let (files, mut entries, mut near) = (submission.open(), Vec::new(), Vec::new());
        context.runner.has_overtime.set(true);
        for &at in questions {
            let (work, before) = (
                HandedIn { context, suite: &self.suites[at], files: &files },
                context.runner.near_misses(),
            );
            let judged = self.setups[at].clone().and_then(|()| judge(work, self.cache, self.which));
            let failed = |verdict| vec![JudgedEntry { verdict, files: Default::default() }];
            let mut judged = judged.map_err(Verdict::from).unwrap_or_else(failed);
            if let [JudgedEntry { verdict, .. }] = &mut judged[..] {
                self.look_back(work, &submission.earlier, verdict);
            }
            near.extend((context.runner.near_misses() > before).then_some(at));
            entries.push(judged);
        }
        context.runner.has_overtime.set(false);
        let has_prose = self.suites.iter().any(|suite| suite.question.is_marked_by_hand());
        let documents = files.documents.iter().chain(files.markdown.iter().filter(|_| has_prose));
        let cells = documents.flat_map(|document| &document.cells);
        let attached =
            has_prose.then(|| submission.fingerprint_of_attachments()).filter(|it| !it.is_empty());
        let written =
            entries.iter_mut().flatten().filter(|it| it.verdict.status() == Status::Unmarked);
        for (own, attached) in
            written.filter_map(|it| it.verdict.fingerprint.as_mut().zip(attached.as_ref()))
        {
            *own = fingerprint(&[own.as_bytes(), attached.as_bytes()])[..12].into();
        }
        let texts = cells.map(|cell| &cell.text).chain(&attached);
        let fingerprint = fingerprint(&Vec::from_iter(texts.map(String::as_bytes)));
        let mut names = Vec::new();
        if let (Entries::EveryFile, Some(suite)) = (self.which, self.suites.first()) {
            let work = HandedIn { context, suite, files: &files };
            let code = files.documents.iter().filter(|it| !work.is_helper(it)).map(|it| &it.name);
            names.extend(code.chain(&files.others).map(|name| text::one_line(name, 200)));
        }
        (JudgedSubmission { fingerprint: fingerprint[..12].into(), entries, files: names }, near)
    }

    /// Grades the last attempt that has an answer, if the latest has none. Otherwise it only tells
    /// the teacher if that one is right and the latest is not.
    fn look_back(&self, work: HandedIn, earlier: &[Submission], latest: &mut Verdict) {
        if matches!(latest.status(), Status::Correct | Status::Ungraded | Status::Unmarked) {
            return;
        }
        let graded = earlier.iter().rev().map(|attempt| {
            let verdict = grade_question(work.context, work.suite, self.cache, &attempt.open());
            (attempt.submitted.clone().unwrap_or_default(), verdict)
        });
        let Some((when, verdict)) =
            graded.into_iter().find(|(_, it)| it.status() != Status::Missing)
        else {
            return;
        };
        if latest.status() == Status::Missing {
            *latest = Verdict { failing_cases: Vec::new(), ..verdict };
            latest.flags.push(Flag::FromEarlierAttempt(when));
        } else if verdict.is_correct() {
            latest.flags.push(Flag::EarlierAttemptPasses(when));
        }
    }
}

fn judge(work: HandedIn, cache: &Cache, which: Entries) -> Result<Vec<JudgedEntry>, GraderError> {
    let HandedIn { context, suite, files } = work;
    // In golf, a file that is named after a hole is an entry for that hole alone.
    let is_for_other = |file: &Document| {
        which == Entries::EveryFile
            && suite.other_ids.iter().any(|id| naming::is_named_after(&file.name, id))
            && suite.question.file().is_none_or(|own| !naming::is_exactly(&file.name, own))
            && !work.is_helper(file)
    };
    if files.documents.iter().any(is_for_other) {
        let documents =
            Vec::from_iter(files.documents.iter().filter(|it| !is_for_other(it)).cloned());
        if documents.is_empty() && files.rejected.is_empty() {
            return Ok(Vec::new());
        }
        let files =
            &SubmittedFiles { documents, rejected: files.rejected.clone(), ..Default::default() };
        return judge(HandedIn { files, ..work }, cache, which);
    }
    let entry = |files: &SubmittedFiles| {
        let mut verdict = grade_question(context, suite, cache, files);
        // A large class could not keep everybody's failing cases in memory.
        verdict.failing_cases = Vec::new();
        let is_kept = which == Entries::EveryFile && verdict.is_correct();
        JudgedEntry { verdict, files: if is_kept { files.clone() } else { Default::default() } }
    };
    let documents = match which {
        Entries::OnePerQuestion => Vec::new(),
        Entries::EveryFile => context.retrying(|| work.entries())?,
    };
    // A golfer with no entry, or with a file that cannot be read, gets a verdict that says why.
    if documents.is_empty() {
        return Ok(vec![entry(files)]);
    }
    let none = SubmittedFiles::default;
    let is_entry = |file: &Document| documents.iter().any(|entry| entry.name == file.name);
    let helpers =
        Vec::from_iter(files.documents.iter().filter(|it| !is_entry(it) && work.is_helper(it)));
    let with_helpers = |file| [file].into_iter().chain(helpers.iter().copied()).cloned().collect();
    let alone = |file| SubmittedFiles { documents: with_helpers(file), ..none() };
    let unread = SubmittedFiles { rejected: files.rejected.clone(), ..none() };
    let unread = (!files.rejected.is_empty()).then_some(unread);
    Ok(documents.iter().copied().map(alone).chain(unread).map(|files| entry(&files)).collect())
}
