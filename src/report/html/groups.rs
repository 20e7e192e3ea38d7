//! Groups the students who have something in common on one question.

use std::collections::BTreeMap;

use crate::model::{Answer, Counterexample, Fix, Results, Status, Student};

/// Holds a student's position in the class, the student, and one of their answers.
pub type Placed<'a> = (usize, &'a Student, &'a Answer);

pub struct Group<'a> {
    pub title: &'a str,
    pub members: Vec<Placed<'a>>,
}

impl Group<'_> {
    /// Picks the board with the fewest cells at fault.
    pub fn example(&self) -> Option<&Counterexample> {
        let examples = self.members.iter().flat_map(|(_, _, answer)| &answer.counterexample);
        examples.min_by_key(|example| example.cells.len())
    }

    pub fn behaves_alike(&self) -> bool {
        let mut groups = self.members.iter().map(|(_, _, answer)| &answer.group);
        let first = groups.next().filter(|first| first.is_some() && self.members.len() > 1);
        first.is_some_and(|first| groups.all(|group| group == first))
    }

    /// Picks a member whom one edit would mend, where that says something of them all.
    pub fn fix(&self) -> Option<(usize, &Student, &Fix)> {
        let mut members = self.members.iter().filter(|_| self.behaves_alike());
        members.find_map(|&(at, student, answer)| Some((at, student, answer.fix.as_ref()?)))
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
            let group = by_key.entry(key).or_insert(Group { title: key, members: Vec::new() });
            group.members.push((at, student, answer));
        }
    }
    let mut groups = Vec::from_iter(by_key.into_values());
    groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    groups
}

/// Groups answers by their diagnosis. Those without one are grouped by how they behave.
pub fn mistakes(results: &Results, question: usize) -> Vec<Group<'_>> {
    let mut alike =
        group_by(results, question, |it| it.group.as_deref().filter(|_| it.diagnosis.is_none()));
    alike.retain(|group| group.members.len() > 1);
    let keys = Vec::from_iter(alike.iter().map(|group| Some(group.title)));
    for group in &mut alike {
        let (_, _, first) = group.members[0];
        group.title = &first.reason;
    }
    let mut all = group_by(results, question, |answer| {
        let general = match answer.status {
            Status::Correct | Status::Missing | Status::Ungraded => return None,
            Status::Unmarked | Status::Marked => return None,
            Status::Wrong => "is wrong in some other way",
            Status::Error => "cannot be run, or crashes",
            Status::Timeout => "runs out of time",
            Status::Memory => "runs out of memory",
        };
        answer
            .diagnosis
            .as_deref()
            .or((!keys.contains(&answer.group.as_deref())).then_some(general))
    });
    all.extend(alike);
    all.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    all
}

pub fn alike(results: &Results, question: usize) -> Vec<Group<'_>> {
    let mut groups = group_by(results, question, |answer| answer.shape.as_deref());
    groups.retain(|group| group.members.len() > 1);
    groups
}
