//! Defines the run of a whole class, which `grade` and `rank` share.
//!
//! It has four phases. The caller locates every submission, `new` builds the suites and proves them,
//! `judge_all` reaches every verdict, and `results` or `rank` scores those.

use std::path::PathBuf;

use super::student::{HandedIn, grade_question};
use super::{Cache, Pool, prove_setup};
use crate::model::{Document, GraderError, Verdict, fingerprint};
use crate::rubric::Course;
use crate::submissions::{Submission, SubmittedFiles};
use crate::suite::Suite;

pub struct ClassRun {
    pub course: Course,
    pub pool: Pool,
    pub suites: Vec<Suite>,
    /// Each suite has the outcome of trying a known-good answer on it.
    pub setups: Vec<Result<(), GraderError>>,
    cache: Cache,
}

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
}

pub struct JudgedEntry {
    pub verdict: Verdict,
    /// A correct golf entry keeps its file, so that it can be judged again.
    pub files: SubmittedFiles,
}

impl ClassRun {
    /// Verdicts are kept between runs in `cache_folder`.
    pub fn new(
        course: Course,
        pool: Pool,
        suites: Vec<Suite>,
        cache_folder: PathBuf,
    ) -> Result<Self, GraderError> {
        let context = &pool.context;
        let cache = Cache::in_folder(cache_folder, &pool.interpreter, &context.runner.host()?);
        let setups = suites.iter().map(|s| context.retrying(|| prove_setup(context, s))).collect();
        Ok(Self { course, pool, suites, setups, cache })
    }

    /// Judges every submission on every question, and calls `progress` as each student is finished.
    pub(super) fn judge_all(
        &self,
        submissions: &[Submission],
        entries: Entries,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<JudgedSubmission> {
        let Self { suites, setups, cache, .. } = self;
        self.pool.map(submissions, |context, submission| {
            let files = submission.open();
            let judge = |(suite, setup): (&Suite, &Result<(), GraderError>)| {
                let work = HandedIn { context, suite, files: &files };
                let judged = setup.clone().and_then(|()| judge(work, cache, entries));
                let failed = |verdict| vec![JudgedEntry { verdict, files: Default::default() }];
                judged.map_err(Verdict::from).unwrap_or_else(failed)
            };
            let entries = suites.iter().zip(setups).map(judge).collect();
            let cells = files.documents.iter().flat_map(|document| &document.cells);
            let fingerprint = fingerprint(&Vec::from_iter(cells.map(|cell| cell.text.as_bytes())));
            progress();
            JudgedSubmission { fingerprint: fingerprint[..12].into(), entries }
        })
    }
}

fn judge(work: HandedIn, cache: &Cache, which: Entries) -> Result<Vec<JudgedEntry>, GraderError> {
    let HandedIn { context, suite, files } = work;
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
    let alone = |file: &Document| SubmittedFiles { documents: vec![file.clone()], ..none() };
    let unread = SubmittedFiles { rejected: files.rejected.clone(), ..none() };
    let unread = (!files.rejected.is_empty()).then_some(unread);
    Ok(documents.into_iter().map(alone).chain(unread).map(|files| entry(&files)).collect())
}
