//! Groups the students who have something in common on one question.

use std::collections::BTreeMap;

use crate::model::{Answer, Counterexample, Results, Status, Student};

/// Holds a student's position in the class, the student, and one of their answers.
pub type Placed<'a> = (usize, &'a Student, &'a Answer);

pub struct Group<'a> {
    pub key: &'a str,
    pub members: Vec<Placed<'a>>,
}

impl Group<'_> {
    /// Picks the board with the fewest cells at fault.
    pub fn example(&self) -> Option<&Counterexample> {
        let examples = self.members.iter().flat_map(|(_, _, answer)| &answer.counterexample);
        examples.min_by_key(|example| example.cells.len())
    }
}

/// Groups the answers that have the same key, and puts the largest group first.
fn group_by<'a>(
    results: &'a Results,
    question: usize,
    key: impl Fn(&'a Answer) -> Option<&'a str>,
) -> Vec<Group<'a>> {
    let mut by_key = BTreeMap::new();
    for (at, student) in results.students.iter().enumerate() {
        let Some(answer) = student.answers.get(question) else { continue };
        if let Some(key) = key(answer) {
            let group = by_key.entry(key).or_insert(Group { key, members: Vec::new() });
            group.members.push((at, student, answer));
        }
    }
    let mut groups = Vec::from_iter(by_key.into_values());
    groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    groups
}

pub fn mistakes(results: &Results, question: usize) -> Vec<Group<'_>> {
    group_by(results, question, |answer| {
        let general = match answer.status {
            Status::Correct | Status::Missing | Status::Ungraded => return None,
            Status::Unmarked | Status::Marked => return None,
            Status::Wrong => "is wrong in some other way",
            Status::Error => "cannot be run, or crashes",
            Status::Timeout => "runs out of time",
            Status::Memory => "runs out of memory",
        };
        Some(answer.diagnosis.as_deref().unwrap_or(general))
    })
}

pub fn alike(results: &Results, question: usize) -> Vec<Group<'_>> {
    let mut groups = group_by(results, question, |answer| answer.shape.as_deref());
    groups.retain(|group| group.members.len() > 1);
    groups
}
