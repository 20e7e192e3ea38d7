//! Runs the threads that judge entries, by the same functions as `grade` and `hunt`.

use std::sync::{Arc, PoisonError};
use std::time::Instant;

use super::Server;
use super::holes::{Hole, Holes};
use super::queue::Kind;
use super::state::Contest;
use crate::grade::hunt::{self, Budget};
use crate::grade::{Cache, Pool, grade_question, scored};
use crate::model::{Flag, Proof, Result, Status, Verdict, text};
use crate::problems::Prover;
use crate::report::wording;
use crate::score::ranking;
use crate::submissions::{self, SubmittedFiles};
use crate::suite::teacher_cases;

struct Work {
    at: usize,
    kind: Kind,
    stage: usize,
    question: String,
    source: String,
    holes: Arc<Holes>,
}

/// Runs as one of `judges` threads, and never returns.
pub fn judge(server: &Server, judges: usize) {
    let pool = Pool::new(server.interpreter.clone(), Some(1));
    loop {
        let mut contest = server.lock();
        let work = loop {
            match next(&mut contest, judges) {
                Some(work) => break work,
                None => contest = server.work.wait(contest).unwrap_or_else(PoisonError::into_inner),
            }
        };
        drop(contest);
        // What could not be stored is still due in the database, and is judged after a restart.
        let task = if work.kind == Kind::Proof { prove } else { carry_out };
        if let Err(error) = task(server, &pool, &work) {
            eprintln!("warning: {}", text::printable(&error.to_string()));
        }
        server.work.notify_all();
    }
}

fn next(contest: &mut Contest, judges: usize) -> Option<Work> {
    let is_due = |&at: &usize| {
        contest.entries[at].due && contest.holes.get(&contest.entries[at].question).is_some()
    };
    let due = (0..contest.entries.len()).filter(is_due).collect();
    let (mut unproved, mut unhunted) = (Vec::new(), Vec::new());
    for hole in &contest.holes.list {
        let (positions, standing): (Vec<usize>, Vec<_>) = (contest.standing(&hole.record.id))
            .map(|(at, entry, length)| (at, (entry.golfer.as_str(), length)))
            .unzip();
        let awaits_proof =
            |at: &usize| hole.proving.prover().is_some() && contest.entries[*at].proof().is_none();
        let medals = ranking::in_medal_places(&standing).map(|place| positions[place]);
        unhunted.extend(medals.filter(|at| !awaits_proof(at)));
        unproved.extend(
            positions.iter().copied().filter(|at| awaits_proof(at) && !contest.entries[*at].due),
        );
    }
    unhunted.retain(|&at| !contest.entries[at].hunted && !contest.entries[at].due);
    let (at, kind, stage) =
        contest.queue.take(&contest.entries, [due, unproved, unhunted], judges)?;
    let (question, source) =
        (contest.entries[at].question.clone(), contest.entries[at].source.clone());
    Some(Work { at, kind, stage, question, source, holes: contest.holes.clone() })
}

impl Work {
    fn files(&self, hole: &Hole) -> SubmittedFiles {
        let name = hole.suite().question.file().unwrap_or("entry.py");
        submissions::open_text(name, self.source.clone().into_bytes())
    }
}

/// Puts an entry that has its verdict to the proof. Only a refutation changes that verdict.
fn prove(server: &Server, pool: &Pool, work: &Work) -> Result<()> {
    let Some(hole) = work.holes.get(&work.question) else { return Ok(()) };
    let (start, suite) = (Instant::now(), &hole.proving);
    let verdict = grade_question(&pool.context, suite, &Cache::default(), &work.files(hole));

    let mut guard = server.lock();
    let contest = &mut *guard;
    let entry = &mut contest.entries[work.at];
    contest.queue.finish(work.at, &entry.golfer, start.elapsed().as_secs_f64(), false);
    let Some(answer) = entry.answer.as_mut().filter(|_| work.holes.rules == contest.holes.rules)
    else {
        return Ok(());
    };
    entry.hunted |= verdict.is_proved() || verdict.is_refuted();
    if verdict.is_refuted() {
        eprintln!("note: a proof demoted entry {}", entry.number);
        *answer = scored(&suite.question, verdict);
        (answer.code, answer.output, entry.due) = Default::default();
    } else {
        let unsteady = |prover: &dyn Prover| {
            Proof::tested(prover.values(), "it did not pass the suite a second time")
        };
        answer.proof = verdict.proof.or(suite.prover().map(unsteady));
    }
    let saved = contest.store.save(None, &[], [&*entry]);
    contest.changed();
    saved
}

fn carry_out(server: &Server, pool: &Pool, work: &Work) -> Result<()> {
    let Some(hole) = work.holes.get(&work.question) else { return Ok(()) };
    let (start, course) = (Instant::now(), &work.holes.course);
    let (files, is_hunt) = (work.files(hole), work.kind.is_hunt());
    let suite = if is_hunt { hole.suite() } else { hole.stage(work.stage) };
    let (mut is_by_grown_case, mut is_in_doubt) = (false, false);
    let verdict = if is_hunt {
        let batch = Budget::Batches(work.stage..work.stage + 1);
        let found = hunt::hunt(pool, suite, &files, course.rubric.seed(), batch);
        if let Ok(found) = &found {
            (is_by_grown_case, is_in_doubt) = (found.is_by_grown_case, found.is_in_doubt);
        }
        found.map_or_else(Verdict::from, |found| found.verdict)
    } else {
        grade_question(&pool.context, suite, &Cache::default(), &files)
    };
    // A grown case is the teacher's to save, as it would cost marks in `grade` too.
    let has_new_case = is_hunt && !is_by_grown_case && verdict.counterexample.is_some();
    let failing_cases = if has_new_case { verdict.failing_cases.clone() } else { Vec::new() };
    let mut answer = scored(&suite.question, verdict);
    let (seconds, limit) = (start.elapsed().as_secs_f64(), suite.question.limits.cpu_seconds);
    let is_correct = answer.status == Status::Correct || is_in_doubt;
    // Under a short limit, a failure stands only if no run can have met that limit.
    let cut_short = limit < hole.suite().question.limits.cpu_seconds
        && (seconds >= limit || answer.status == Status::Timeout);
    let unsettled = if is_correct {
        is_hunt && work.stage + 1 < hunt::batches_for_a_medal(&suite.question)
    } else {
        cut_short
    };
    if answer.status == Status::Ungraded {
        eprintln!("warning: an entry for {} was not judged: {}", work.question, answer.reason);
    }

    let mut guard = server.lock();
    let contest = &mut *guard;
    let entry = &mut contest.entries[work.at];
    // A pass under old cases proves nothing, and nor does any verdict under old rules.
    let new_rules = work.holes.rules != contest.holes.rules;
    let outdated = new_rules || is_correct && !is_hunt && work.holes.cases != contest.holes.cases;
    contest.queue.finish(work.at, &entry.golfer, seconds, unsettled && !new_rules);
    if outdated || unsettled && !is_in_doubt {
        return Ok(());
    }
    if let Some(standing) = entry.answer.as_mut().filter(|_| is_in_doubt) {
        let flag = wording::flag(&Flag::FailsGrownCase(answer.reason.clone()));
        if !standing.flags.contains(&flag) {
            eprintln!("warning: entry {} {}", entry.number, text::printable(&flag));
            standing.flags.push(flag);
        }
    } else if is_by_grown_case {
        eprintln!("warning: entry {} lost its place; {}", entry.number, wording::GROWN_CASE);
    }
    let survives_search = is_hunt && is_correct;
    entry.hunted |= survives_search && !unsettled;
    entry.due &= survives_search;
    if !survives_search {
        (answer.code, answer.output) = Default::default();
        // A proof does not rest on the cases, so it outlasts new ones.
        answer.proof = entry.proof().filter(|_| is_correct).cloned();
        entry.answer = Some(answer);
    }
    let saved = contest.store.save(None, &[], [&*entry]);
    contest.changed();
    drop(guard);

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
