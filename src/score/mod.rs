//! Lengths and points.

pub mod length;
pub mod overrides;
pub mod ranking;

use crate::model::{Answer, Bonus, Points, Question, Status};

/// Fills in the question and the marks of a verdict.
pub fn award(question: &Question, answer: &mut Answer) {
    answer.question.clone_from(&question.id);
    (answer.points, answer.bonus) = match answer.status {
        Status::Ungraded => (None, None),
        Status::Correct => {
            let earned = |bonus: &&Bonus| answer.length.is_some_and(|length| length < bonus.under);
            let fast = question
                .speed
                .iter()
                .filter(|bonus| answer.speed.is_some_and(|s| s <= bonus.within));
            let short = question.bonus.iter().filter(earned).map(|bonus| bonus.points);
            let bonus = short.chain(fast.map(|bonus| bonus.points)).sum();
            (Some(question.points), Some(bonus))
        }
        _ => {
            let partial = answer.skills.iter().filter_map(|skill| question.partial.get(skill));
            (Some(partial.copied().sum()), Some(Points::ZERO))
        }
    };
}

/// None if any answer is ungraded.
pub fn total(answers: &[Answer]) -> Option<Points> {
    answers.iter().map(Answer::mark).sum()
}

/// The nearest bonus that `length` misses.
pub fn next_bonus(bonuses: &[Bonus], length: usize) -> Option<Bonus> {
    bonuses.iter().copied().filter(|bonus| bonus.under <= length).max_by_key(|bonus| bonus.under)
}
