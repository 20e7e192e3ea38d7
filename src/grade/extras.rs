//! The further runs that some rubrics ask for: points for each tier, and for speed.

use super::Task;
use crate::model::{Answer, Case, Ending, Execution, Skill, Status};
use crate::runner::{GraderError, Job, Runner};

/// The answer and the baseline are timed in turns, and the least time of each counts.
const TIMINGS: usize = 3;
/// A time this near to a bonus's threshold could fall on the other side of it in another run.
const TOO_CLOSE: f64 = 1.15;

/// The verdict on a run that passed every case.
pub fn correct(
    task: &Task,
    runner: &Runner,
    job: &Job,
    execution: &Execution,
) -> Result<Answer, GraderError> {
    let mut answer = Answer::new(Status::Correct, format!("passes all {} cases", task.cases.len()));
    answer.flags.extend(task.problem.doubt(&task.cases, &execution.outcomes));
    if task.question.speed.is_empty() {
        return Ok(answer);
    }
    let (baseline, mut least) = (task.reference()?, [f64::INFINITY; 2]);
    for _ in 0..TIMINGS {
        for (job, least) in [job, &baseline].into_iter().zip(&mut least) {
            *least = least.min(task.time(runner, job)?.unwrap_or(f64::INFINITY));
        }
    }
    let ratio = least[0] / least[1];
    if !least.iter().all(|seconds| seconds.is_normal()) {
        answer.flags.push("could not be timed, so it has no bonus for speed".into());
        return Ok(answer);
    }
    answer.speed = Some((ratio * 1000.0).round() / 1000.0);
    answer.reason += &format!(", in {ratio:.2} times the baseline's time");
    if task
        .question
        .speed
        .iter()
        .any(|bonus| (1.0 / TOO_CLOSE..TOO_CLOSE).contains(&(ratio / bonus.within)))
    {
        answer.flags.push("is so near a threshold for speed that another run could differ".into());
    }
    Ok(answer)
}

/// The tiers worth points that an answer passes. Each has a fresh child and the whole limit, so a
/// hang in one costs no other.
pub fn tiers(
    task: &Task,
    runner: &Runner,
    job: &Job,
    whole: &Execution,
) -> Result<Vec<Skill>, GraderError> {
    let mut passed = Vec::new();
    if matches!(whole.ending, Ending::Tampered | Ending::LoadFailed(_)) {
        return Ok(passed);
    }
    for &tier in task.question.partial.keys() {
        let cases: Vec<&Case> =
            task.cases.iter().filter(|case| task.problem.tier(case) == Some(tier)).collect();
        if cases.is_empty() {
            continue;
        }
        let execution = task.run_some(runner, job, &cases, task.question.limits)?;
        let right =
            cases.iter().zip(&execution.outcomes).filter(|(case, got)| task.passes(case, got));
        if right.count() == cases.len() && execution.ending == Ending::Finished {
            passed.push(tier);
        } else if matches!(execution.ending, Ending::OutOfCpu { .. } | Ending::Idle)
            && execution.outcomes.is_empty()
            && passed.is_empty()
        {
            // It hangs on the easiest, so the others would only cost the class time.
            break;
        }
    }
    Ok(passed)
}
