//! Scores a class run as a leaderboard. No entry keeps a medal place by luck.

use super::class::{ClassRun, Entries, JudgedEntry};
use super::hunt::{Budget, batches_for_a_medal, hunt};
use super::{Cache, grade_question};
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Rejected, Standing};
use crate::model::{Absence, Cause, GraderError, Status, Verdict};
use crate::report::stored;
use crate::score::ranking;
use crate::submissions::{Submission, SubmittedFiles};
use crate::suite::Suite;

struct GolfEntry {
    golfer: Golfer,
    files: SubmittedFiles,
    verdict: Verdict,
    hunted: bool,
    demoted: bool,
}

impl GolfEntry {
    fn length_if_correct(&self) -> Option<usize> {
        self.verdict.length.filter(|_| self.verdict.is_correct())
    }

    fn demote(&mut self, failed: Verdict) {
        self.demoted = failed.status() != Status::Ungraded;
        self.verdict.demote(failed);
    }
}

/// `attempts` are in the order of handing in. Calls `progress` with what is being done.
pub fn rank(
    run: &ClassRun,
    attempts: &[Submission],
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Leaderboard, GraderError> {
    run.setups.iter().cloned().collect::<Result<(), _>>()?;
    let mut judged = run.judge_all(attempts, Entries::EveryFile, &|| progress("judging entries"));
    let (rubric, mut holes) = (&run.course.rubric, Vec::new());
    for (index, suite) in run.suites.iter().enumerate() {
        let mut entries = Vec::new();
        for (attempt, judged) in attempts.iter().zip(&mut judged) {
            let golfer = ranking::golfer(rubric, &attempt.id, attempt.name.as_deref());
            for JudgedEntry { verdict, files } in std::mem::take(&mut judged.entries[index]) {
                let is_misspelt =
                    matches!(verdict.cause, Cause::NoFunction(_, Some(Absence::MisspeltAs(_))));
                // Where there are several holes, nobody has to play them all.
                if verdict.status() != Status::Missing || is_misspelt || run.suites.len() == 1 {
                    entries.push(GolfEntry {
                        golfer: golfer.clone(),
                        files,
                        verdict,
                        hunted: false,
                        demoted: false,
                    });
                }
            }
        }
        progress(&format!("{}: searching the medal places deeply", suite.question.id));
        search_medal_places(run, suite, &mut entries)?;
        holes.push(hole(suite, entries));
    }
    Ok(ranking::leaderboard(&rubric.title, holes))
}

/// Searches each entry that is in a medal place. A case that one of them fails then judges them all.
fn search_medal_places(
    run: &ClassRun,
    suite: &Suite,
    entries: &mut [GolfEntry],
) -> Result<(), GraderError> {
    let mut survivors: Vec<usize> = Vec::new();
    while let Some(at) = next_to_hunt(entries) {
        entries[at].hunted = true;
        let text =
            |at: usize| entries[at].files.documents.first().map(|file| (&file.cells, &file.coding));
        if survivors.iter().any(|&survivor| text(survivor) == text(at)) {
            continue;
        }
        let budget = Budget::Batches(0..batches_for_a_medal(&suite.question));
        let found =
            hunt(&run.pool, suite, &entries[at].files, run.course.rubric.seed(), budget)?.verdict;
        if found.is_correct() {
            survivors.push(at);
            continue;
        }
        let sharper = Suite::new(&run.course, &suite.question, found.failing_cases.clone());
        entries[at].demote(found);
        let verdicts = run.pool.map(entries, |context, entry| {
            let is_at_stake = entry.verdict.is_correct() && !sharper.cases.is_empty();
            is_at_stake.then(|| grade_question(context, &sharper, &Cache::default(), &entry.files))
        });
        for (entry, verdict) in entries.iter_mut().zip(verdicts) {
            if let Some(failed) = verdict.filter(|verdict| !verdict.is_correct()) {
                entry.demote(failed);
            }
        }
    }
    Ok(())
}

fn next_to_hunt(entries: &[GolfEntry]) -> Option<usize> {
    let standing = entries.iter().enumerate().filter_map(|(at, entry)| {
        Some((at, (entry.golfer.id.as_str(), entry.length_if_correct()?)))
    });
    let (positions, standing): (Vec<usize>, Vec<_>) = standing.unzip();
    ranking::in_medal_places(&standing).map(|at| positions[at]).find(|&at| !entries[at].hunted)
}

fn hole(suite: &Suite, entries: Vec<GolfEntry>) -> Hole {
    let (mut standings, mut rejected) = (Vec::new(), Vec::new());
    for GolfEntry { golfer, verdict, hunted, demoted, .. } in entries {
        let (status, reason, code) =
            (verdict.status(), stored::reason(&verdict), ranking::code(&verdict.code));
        // A golfer who handed in nothing that could be read has no file to name.
        let (Verdict { length, counterexample, .. }, file) =
            (verdict.clone(), verdict.file.unwrap_or_default());
        match length.filter(|_| status == Status::Correct) {
            Some(length) => standings.push(Standing { golfer, length, file, hunted, code }),
            None => rejected.push(Rejected {
                golfer,
                length,
                file,
                status,
                reason,
                demoted,
                counterexample,
            }),
        }
    }
    rejected.sort_by_key(|entry| entry.length.unwrap_or(usize::MAX));
    Hole { rejected, ..ranking::hole(&suite.question, &standings) }
}
