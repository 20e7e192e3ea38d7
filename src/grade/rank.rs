//! Scores a class run as a leaderboard. No entry keeps a medal place by luck.

use std::collections::BTreeSet;

use super::class::ClassRun;
use super::hunt::{Budget, Hunt, batches_for_a_medal, hunt};
use super::submission::{Entries, JudgedEntry};
use super::{Cache, grade_question};
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, LeftOut, Rejected, Standing};
use crate::model::{GraderError, Status, Unit, Verdict};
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

/// `attempts` are in the order of handing in, and are all by members of the `class`. Calls `progress` with what is being done.
pub fn rank(
    run: &ClassRun,
    class: &[Submission],
    attempts: &[Submission],
    progress: &(dyn Fn(&str) + Sync),
) -> Result<(Leaderboard, Vec<GrownFailure>), GraderError> {
    run.setups.iter().cloned().collect::<Result<(), _>>()?;
    let mut judged = run.judge_all(attempts, Entries::EveryFile, &|| progress("judging entries"));
    let (rubric, mut holes, mut grown) = (&run.course.rubric, Vec::new(), Vec::new());
    let golfers =
        ranking::golfers(rubric, class.iter().map(|student| (&student.id, &student.name)));
    let golfer_of = |attempt: &Submission| {
        golfers
            .get(&attempt.id)
            .cloned()
            .unwrap_or_else(|| ranking::golfer(rubric, &attempt.id, &None))
    };
    let mut left_out = Vec::new();
    for (index, suite) in run.suites.iter().enumerate() {
        let mut entries = Vec::new();
        for (attempt, judged) in attempts.iter().zip(&mut judged) {
            let golfer = golfer_of(attempt);
            let mut own = std::mem::take(&mut judged.entries[index]);
            // Where there are several holes, nobody has to play them all.
            own.retain(|entry| run.suites.len() == 1 || is_played(&entry.verdict));
            judged
                .files
                .retain(|file| !own.iter().any(|entry| entry.verdict.file.as_ref() == Some(file)));
            for JudgedEntry { verdict, files } in own {
                let (golfer, hunted, demoted) =
                    (golfer.clone(), verdict.is_proved(), verdict.is_refuted());
                entries.push(GolfEntry { golfer, files, verdict, hunted, demoted });
            }
        }
        progress(&format!("{}: searching the medal places deeply", suite.question.id));
        grown.extend(search_medal_places(run, suite, &mut entries)?);
        left_out.extend(outdone(suite, &entries));
        holes.extend(
            suite.question.length.units().enumerate().map(|unit| hole(suite, unit, &entries)),
        );
    }
    for (attempt, judged) in attempts.iter().zip(judged) {
        let reason = "no hole's function or file name was found in it";
        let unplayed = |file| LeftOut { golfer: golfer_of(attempt), file, reason: reason.into() };
        left_out.extend(judged.files.into_iter().map(unplayed));
    }
    Ok((Leaderboard { left_out, ..ranking::leaderboard(&rubric.title, holes, &golfers) }, grown))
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

/// Gives each golfer's best entry in one unit, as its position and its rank.
fn places(entries: &[GolfEntry], unit: usize) -> Vec<(usize, usize)> {
    let scored = entries.iter().enumerate().filter_map(|(at, entry)| {
        Some((at, (entry.golfer.id.as_str(), entry.verdict.scores()[unit]?)))
    });
    let (positions, standing): (Vec<usize>, Vec<_>) = scored.unzip();
    ranking::places(&standing).into_iter().map(|(at, rank)| (positions[at], rank)).collect()
}

fn next_to_hunt(entries: &[GolfEntry]) -> Option<usize> {
    let mut places = [0, 1].into_iter().flat_map(|unit| places(entries, unit));
    places.find(|&(at, rank)| ranking::has_medal(rank) && !entries[at].hunted).map(|(at, _)| at)
}

/// Lists the correct entries that are nobody's best.
fn outdone(suite: &Suite, entries: &[GolfEntry]) -> Vec<LeftOut> {
    let best = BTreeSet::from_iter(
        [0, 1].into_iter().flat_map(|unit| places(entries, unit)).map(|(at, _)| at),
    );
    let rest = entries
        .iter()
        .enumerate()
        .filter(|(at, entry)| entry.verdict.is_correct() && !best.contains(at));
    let reason =
        format!("another entry of theirs for {} is as short or shorter", suite.question.id);
    let left_out = |(_, entry): (_, &GolfEntry)| LeftOut {
        golfer: entry.golfer.clone(),
        file: entry.verdict.file.clone().unwrap_or_default(),
        reason: reason.clone(),
    };
    rest.map(left_out).collect()
}

/// Ranks the entries in the unit at this position among the question's. The first lists the rejected.
fn hole(suite: &Suite, (position, unit): (usize, Unit), entries: &[GolfEntry]) -> Hole {
    let (mut standings, mut rejected) = (Vec::new(), Vec::new());
    for &GolfEntry { ref golfer, ref verdict, hunted, demoted, .. } in entries {
        // A golfer who handed in nothing that could be read has no file to name.
        let (golfer, file) = (golfer.clone(), verdict.file.clone().unwrap_or_default());
        if let Some(length) = verdict.scores()[position] {
            let (proof, code) = (verdict.proof.clone(), ranking::code(&verdict.code));
            standings.push(Standing { golfer, length, file, hunted, proof, code, source: None });
        } else if position == 0 {
            rejected.push(Rejected {
                golfer,
                length: verdict.length,
                file,
                status: verdict.status(),
                reason: stored::reason(verdict),
                demoted,
                is_refuted: verdict.is_refuted(),
                counterexample: verdict.counterexample.clone(),
            });
        }
    }
    rejected.sort_by_key(|entry| entry.length.unwrap_or(usize::MAX));
    Hole { rejected, ..ranking::hole(&suite.question, unit, &standings) }
}
