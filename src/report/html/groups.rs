//! Students who have something in common on one question.

use std::collections::BTreeMap;

use super::Placed;
use crate::model::{Answer, Counterexample, Results, Status};

pub struct Group<'a> {
    pub key: &'a str,
    pub members: Vec<Placed<'a>>,
}

impl Group<'_> {
    /// The board with the fewest cells at fault.
    pub fn example(&self) -> Option<&Counterexample> {
        let examples =
            self.members.iter().filter_map(|(_, _, answer)| answer.counterexample.as_ref());
        examples.min_by_key(|example| example.cells.len())
    }
}

/// The largest first.
fn by<'a>(
    results: &'a Results,
    question: usize,
    key: impl Fn(&'a Answer) -> Option<&'a str>,
) -> Vec<Group<'a>> {
    let mut groups: BTreeMap<&str, Vec<Placed>> = BTreeMap::new();
    for (at, student) in results.students.iter().enumerate() {
        if let Some((key, answer)) =
            student.answers.get(question).and_then(|answer| Some((key(answer)?, answer)))
        {
            groups.entry(key).or_default().push((at, student, answer));
        }
    }
    let mut groups: Vec<Group> =
        groups.into_iter().map(|(key, members)| Group { key, members }).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    groups
}

pub fn mistakes(results: &Results, question: usize) -> Vec<Group<'_>> {
    by(results, question, |answer| {
        let general = match answer.status {
            Status::Correct | Status::Missing | Status::Ungraded => return None,
            Status::Wrong => "is wrong in some other way",
            Status::Error => "cannot be run, or crashes",
            Status::Timeout => "runs out of time",
            Status::Memory => "runs out of memory",
        };
        Some(answer.diagnosis.as_deref().unwrap_or(general))
    })
}

pub fn alike(results: &Results, question: usize) -> Vec<Group<'_>> {
    let mut groups = by(results, question, |answer| answer.shape.as_deref());
    groups.retain(|group| group.members.len() > 1);
    groups
}
