//! Gives points for verdicts.

use crate::model::{Bonus, Cause, Points, Status, Verdict};
use crate::rubric::Question;

/// Gives a verdict's points and its bonus, or None if it is ungraded or unmarked.
pub fn award(question: &Question, verdict: &Verdict) -> Option<(Points, Points)> {
    if !verdict.is_correct() {
        let partial = verdict.parts.iter().filter_map(|part| question.partial.get(part));
        let in_parts = question.partial.values().copied().sum();
        let rest = question.points.share_of_rest(in_parts, verdict.share);
        let is_graded = !matches!(verdict.status(), Status::Ungraded | Status::Unmarked);
        return is_graded.then(|| (rest + partial.copied().sum(), Points::ZERO));
    }
    let speed = if let Cause::Passed { speed, .. } = verdict.cause { speed } else { None };
    let short = question.bonus.iter().filter(|b| verdict.length.is_some_and(|n| n < b.under));
    let fast = question.definition.speed.iter().filter(|b| speed.is_some_and(|n| n <= b.within));
    let bonus = short.map(|bonus| bonus.points).chain(fast.map(|bonus| bonus.points)).sum();
    Some((question.points, bonus))
}

/// Finds the nearest bonus that `length` misses.
pub fn next_bonus(bonuses: &[Bonus], length: usize) -> Option<Bonus> {
    bonuses.iter().copied().filter(|bonus| bonus.under <= length).max_by_key(|bonus| bonus.under)
}
