//! Scores a class run as a leaderboard. No entry keeps a medal place by luck.

use super::class::ClassRun;
use super::hunt::{Budget, Hunt, batches_for_a_medal, hunt};
use super::submission::{Entries, JudgedEntry};
use super::{Cache, grade_question};
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Rejected, Standing};
use crate::model::{GraderError, Status, Verdict};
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
    fn demote(&mut self, failed: Verdict) {
        self.demoted = failed.status() != Status::Ungraded;
        self.verdict.demote(failed);
    }
}

/// A deep search failed this many of a hole's entries by a case that it grew.
pub struct GrownFailure {
    pub question: String,
    pub reason: String,
    pub entries: usize,
    /// Most entries fail it, so it may be outside the question, and none was demoted.
    pub is_disputed: bool,
}

/// `attempts` are in the order of handing in. Calls `progress` with what is being done.
pub fn rank(
    run: &ClassRun,
    attempts: &[Submission],
    progress: &(dyn Fn(&str) + Sync),
) -> Result<(Leaderboard, Vec<GrownFailure>), GraderError> {
    run.setups.iter().cloned().collect::<Result<(), _>>()?;
    let mut judged = run.judge_all(attempts, Entries::EveryFile, &|| progress("judging entries"));
    let (rubric, mut holes, mut grown) = (&run.course.rubric, Vec::new(), Vec::new());
    for (index, suite) in run.suites.iter().enumerate() {
        let mut entries = Vec::new();
        for (attempt, judged) in attempts.iter().zip(&mut judged) {
            let golfer = ranking::golfer(rubric, &attempt.id, attempt.name.as_deref());
            let mut own = std::mem::take(&mut judged.entries[index]);
            // Where there are several holes, nobody has to play them all.
            own.retain(|entry| run.suites.len() == 1 || is_played(&entry.verdict));
            for JudgedEntry { verdict, files } in own {
                let (golfer, hunted, demoted) =
                    (golfer.clone(), verdict.is_proved(), verdict.is_refuted());
                entries.push(GolfEntry { golfer, files, verdict, hunted, demoted });
            }
        }
        progress(&format!("{}: searching the medal places deeply", suite.question.id));
        grown.extend(search_medal_places(run, suite, &mut entries)?);
        holes.push(hole(suite, entries));
    }
    Ok((ranking::leaderboard(&rubric.title, holes), grown))
}

/// Tells whether a golfer tried a hole, or may have.
fn is_played(verdict: &Verdict) -> bool {
    verdict.status() != Status::Missing || !verdict.flags.is_empty()
}

/// Searches each entry that is in a medal place, unless it is proved. A case that one of them fails
/// then judges them all.
fn search_medal_places(
    run: &ClassRun,
    suite: &Suite,
    entries: &mut [GolfEntry],
) -> Result<Vec<GrownFailure>, GraderError> {
    let (seed, mut survivors) = (run.course.rubric.seed(), Vec::new());
    let (mut suite, mut grown) = (suite.without_proofs(), Vec::new());
    while let Some(at) = next_to_hunt(entries) {
        entries[at].hunted = true;
        let text = |at: usize| {
            Vec::from_iter(entries[at].files.documents.iter().map(|f| (&f.cells, &f.coding)))
        };
        if survivors.iter().any(|&survivor| text(survivor) == text(at)) {
            continue;
        }
        let budget = Budget::Batches(0..batches_for_a_medal(&suite.question));
        let Hunt { verdict: found, is_by_grown_case, is_in_doubt, .. } =
            hunt(&run.pool, &suite, &entries[at].files, seed, budget)?;
        if found.is_correct() {
            survivors.push(at);
            continue;
        }
        let sharper = Suite::new(&run.course, &suite.question, found.failing_cases.clone());
        let mut verdicts = run.pool.map(entries, |context, entry| {
            let is_other = !std::ptr::eq(entry, &entries[at]);
            let is_at_stake = is_other && entry.verdict.is_correct() && !sharper.cases.is_empty();
            let verdict = is_at_stake
                .then(|| grade_question(context, &sharper, &Cache::default(), &entry.files));
            verdict.filter(|verdict| !verdict.is_correct())
        });
        let (question, reason) = (suite.question.id.clone(), stored::reason(&found));
        verdicts[at] = Some(found);
        if is_by_grown_case {
            let failing = verdicts.iter().flatten().count();
            let standing = entries.iter().filter(|entry| entry.verdict.is_correct()).count();
            let is_disputed =
                is_in_doubt && (failing == standing || failing > 2 && 2 * failing > standing);
            grown.push(GrownFailure { question, reason, entries: failing, is_disputed });
            if is_disputed {
                (suite, entries[at].hunted) = (suite.without_growth(), false);
                continue;
            }
        }
        for (entry, failed) in entries.iter_mut().zip(verdicts) {
            failed.into_iter().for_each(|failed| entry.demote(failed));
        }
    }
    Ok(grown)
}

fn next_to_hunt(entries: &[GolfEntry]) -> Option<usize> {
    let (mut positions, mut standing) = (Vec::new(), Vec::new());
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.verdict.is_correct()) {
        let Some(length) = entry.verdict.length else { continue };
        positions.push(at);
        standing.push((entry.golfer.id.as_str(), length));
    }
    ranking::in_medal_places(&standing).map(|at| positions[at]).find(|&at| !entries[at].hunted)
}

fn hole(suite: &Suite, entries: Vec<GolfEntry>) -> Hole {
    let (mut standings, mut rejected) = (Vec::new(), Vec::new());
    for GolfEntry { golfer, verdict, hunted, demoted, .. } in entries {
        let (status, reason, is_refuted) =
            (verdict.status(), stored::reason(&verdict), verdict.is_refuted());
        let Verdict { length, counterexample, file, code, proof, .. } = verdict;
        // A golfer who handed in nothing that could be read has no file to name.
        let file = file.unwrap_or_default();
        if let Some(length) = length.filter(|_| status == Status::Correct) {
            standings.push(Standing {
                golfer,
                length,
                file,
                hunted,
                proof,
                code: ranking::code(&code),
            });
        } else {
            let entry = Rejected {
                golfer,
                length,
                file,
                status,
                reason,
                demoted,
                is_refuted,
                counterexample,
            };
            rejected.push(entry);
        }
    }
    rejected.sort_by_key(|entry| entry.length.unwrap_or(usize::MAX));
    Hole { rejected, ..ranking::hole(&suite.question, &standings) }
}
