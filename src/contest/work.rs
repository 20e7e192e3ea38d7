//! Judges entries, by the same functions as `grade` and `hunt`.

use std::sync::Arc;

use super::Server;
use super::holes::{Hole, Holes};
use super::queue::Task;
use super::state::Contest;
use super::store::ContestEntry;
use crate::grade::hunt::{self, Budget};
use crate::grade::{Cache, Pool, grade_question, scored};
use crate::model::{Cause, Flag, Proof, Result, Status, Verdict, text};
use crate::problems::Prover;
use crate::report::wording;
use crate::submissions::{self, SubmittedFiles};
use crate::suite::teacher_cases;

/// Work is a task that a judge has taken, with the holes that were in force then.
pub struct Work {
    pub golfer: String,
    pub task: Task,
    pub stage: usize,
    pub source: String,
    pub hole: Arc<Hole>,
    pub holes: Arc<Holes>,
}

impl Work {
    pub fn files(&self) -> SubmittedFiles {
        let name = self.hole.suite().question.file().unwrap_or("entry.py");
        submissions::open_text(name, self.source.clone().into_bytes())
    }

    /// Ends the task, and tells whether its outcome counts, as nothing does under old rules.
    fn finish(&self, contest: &mut Contest, unsettled: bool) -> bool {
        let is_current =
            contest.holes.get(&self.hole.record.id).is_some_and(|it| it.rules == self.hole.rules);
        contest.queue.finish(&self.golfer, self.task, unsettled && is_current);
        is_current
    }

    /// Gives an entry its verdict. Only a correct one keeps its code, which the reveal shows.
    fn settle(&self, entry: &mut ContestEntry, verdict: Verdict) {
        let is_correct = verdict.is_correct();
        entry.notice = match &verdict.cause {
            _ if is_correct => None,
            _ if entry.score(0).is_some() && verdict.status() != Status::Ungraded => {
                Some(wording::DEMOTED.into())
            }
            cause => wording::for_a_golfer(cause),
        };
        let mut answer = scored(&self.hole.suite().question, verdict);
        if answer.status == Status::Ungraded {
            eprintln!(
                "warning: entry {} was not judged: {}",
                entry.number,
                text::printable(&answer.reason)
            );
        }
        answer.code.retain(|excerpt| is_correct && excerpt.counted);
        answer.output.clear();
        // A proof does not rest on the cases, so it outlasts new ones.
        answer.proof = entry.proof().filter(|_| is_correct).cloned();
        (entry.answer, entry.due) = (Some(answer), false);
    }
}

/// Runs the suite under the limit of one stage.
pub fn give_verdict(server: &Server, pool: &Pool, work: &Work, at: usize) -> Result<()> {
    let (suite, timeouts) = (work.hole.stage(work.stage), pool.context.runner.timeouts.get());
    let verdict = grade_question(&pool.context, suite, &Cache::default(), &work.files());
    // Under a short limit, a failure or a provisional pass stands only if no run has met that limit.
    let is_cut_short = (!verdict.is_correct() || verdict.is_provisional)
        && suite.question.limits.cpu_seconds < work.hole.suite().question.limits.cpu_seconds
        && pool.context.runner.timeouts.get() > timeouts;

    let mut contest = server.lock();
    // A pass under old cases proves nothing.
    let has_old_cases = contest
        .holes
        .get(&work.hole.record.id)
        .is_some_and(|it| it.record.suite_hash != work.hole.record.suite_hash);
    if !work.finish(&mut contest, is_cut_short) || verdict.is_correct() && has_old_cases {
        return Ok(());
    } else if is_cut_short {
        contest.entries[at].progress = Some(match verdict.cause {
            Cause::Endless { .. } => "It is stuck on one case, so it may hold an endless loop.",
            Cause::Idle => "It is stuck on one case, where it sleeps or waits.",
            _ => "It is slower than most.",
        });
        return Ok(());
    }
    work.settle(&mut contest.entries[at], verdict);
    contest.save_entry(at)
}

/// Puts an entry that has its verdict to the proof. Only a refutation changes that verdict.
pub fn prove(server: &Server, pool: &Pool, work: &Work, at: usize) -> Result<()> {
    let suite = &work.hole.deep;
    let verdict = grade_question(&pool.context, suite, &Cache::default(), &work.files());

    let mut contest = server.lock();
    if !work.finish(&mut contest, false) {
        return Ok(());
    }
    let entry = &mut contest.entries[at];
    entry.hunted |= verdict.is_proved() || verdict.is_refuted();
    if verdict.is_refuted() {
        eprintln!("note: a proof demoted entry {}", entry.number);
        work.settle(entry, verdict);
    } else if let Some(answer) = &mut entry.answer {
        let unsteady = |prover: &dyn Prover| {
            Proof::tested(prover.values(), "it did not pass the suite a second time")
        };
        answer.proof = verdict.proof.or(suite.prover().map(unsteady));
    }
    contest.save_entry(at)
}

/// Runs one batch of an entry's deep search.
pub fn search(server: &Server, pool: &Pool, work: &Work, at: usize) -> Result<()> {
    let (suite, course) = (&work.hole.deep.without_proofs(), &work.holes.course);
    let batch = Budget::Batches(work.stage..work.stage + 1);
    let (verdict, is_by_grown_case, is_in_doubt) =
        match hunt::hunt(pool, suite, &work.files(), course.rubric.seed(), batch) {
            Ok(found) => (found.verdict, found.is_by_grown_case, found.is_in_doubt),
            Err(error) => (error.into(), false, false),
        };
    let survives = verdict.is_correct() || is_in_doubt;
    let goes_on = survives && work.stage + 1 < hunt::batches_for_a_medal(&suite.question);
    // A grown case is the teacher's to save, as it would cost marks in `grade` too.
    let has_new_case = !is_by_grown_case && verdict.counterexample.is_some();
    let failing_cases = if has_new_case { verdict.failing_cases.clone() } else { Vec::new() };

    let mut contest = server.lock();
    if !work.finish(&mut contest, goes_on) || goes_on && !is_in_doubt {
        return Ok(());
    }
    if is_by_grown_case && !survives {
        contest.settings.doubted.insert(work.hole.record.id.clone());
    }
    let entry = &mut contest.entries[at];
    entry.hunted |= survives && !goes_on;
    if let Some(standing) = entry.answer.as_mut().filter(|_| is_in_doubt) {
        let flag = wording::flag(&Flag::FailsGrownCase(crate::report::stored::reason(&verdict)));
        if !standing.flags.contains(&flag) {
            eprintln!("warning: entry {} {}", entry.number, text::printable(&flag));
            standing.flags.push(flag);
        }
    } else if !survives {
        if is_by_grown_case {
            eprintln!("warning: entry {} lost its place; {}", entry.number, wording::GROWN_CASE);
        }
        work.settle(entry, verdict);
    }
    let saved = contest.save_entry(at);
    drop(contest);

    // The case joins the course, where it judges every entry, and `grade` and `rank` too.
    let _one_at_a_time = has_new_case.then(|| server.rereading.lock());
    if let Some(file) = teacher_cases::save(course, &suite.question, &failing_cases)? {
        eprintln!("note: a deep search demoted an entry; saved {}", file.display());
        // This keeps the rubric that is in force, whatever its file holds by now.
        let course = server.lock().holes.course.clone();
        let holes = Holes::new(course, &pool.context)?;
        server.lock().adopt(Arc::new(holes), |_| false)?;
    }
    saved
}
