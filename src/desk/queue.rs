//! Lists what needs a person. Answers share a task only if one action is right for them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Answer, Results, Status};
use crate::score::by_hand::{Action, Book, Marking};

/// A position is one student's answer, by the places of both in the results.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub struct Position {
    pub question: usize,
    pub student: usize,
    /// The answer was looked up by itself, so actions leave its group alone.
    #[serde(default)]
    pub alone: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Section {
    #[strum(to_string = "Marks to settle")]
    Unsettled,
    Flagged,
    #[strum(to_string = "To mark by hand")]
    Written,
    #[strum(to_string = "Wrong answers")]
    Wrong,
}

pub struct Task {
    pub section: Section,
    pub question: usize,
    /// There is at least one member.
    pub members: Vec<usize>,
    /// This many of them still need a person.
    pub open: usize,
}

impl Task {
    pub fn start(&self) -> Position {
        Position { question: self.question, student: self.members[0], alone: false }
    }

    pub fn holds(&self, at: Position) -> bool {
        self.question == at.question && self.members.contains(&at.student)
    }
}

/// Lists the tasks by section. Within one, the largest come first, and then each question's together.
pub fn tasks(results: &Results, book: &Book) -> Vec<Task> {
    let mut tasks = Vec::new();
    for question in 0..results.questions.len() {
        let (items, mut groups) = (book.items(question), BTreeMap::new());
        for (student, own) in results.students.iter().enumerate() {
            let (answer, marking) =
                (&own.answers[question], book.marking(results, &items, question, student));
            let Some(section) = section(answer, &marking) else { continue };
            let is_apart = marking.rows.iter().any(|row| row.entry.action == Action::TakesOut);
            let behaviour = answer.group.as_ref().or(answer.shape.as_ref()).filter(|_| !is_apart);
            let said = marking
                .rows
                .iter()
                .map(|row| row.entry)
                .filter(|it| it.is_mark() || it.is_comment() && it.line.is_empty());
            let mut said = Vec::from_iter(said.map(|it| (it.points, &it.items, &it.reason)));
            said.sort();
            let key = (
                section,
                behaviour.ok_or(student),
                answer.mark(),
                &answer.diagnosis,
                &answer.flags,
                said,
            );
            let task = groups.entry(key).or_insert(Task {
                section,
                question,
                members: Vec::new(),
                open: 0,
            });
            task.members.push(student);
            task.open += usize::from(!marking.is_reviewed);
        }
        tasks.extend(groups.into_values());
    }
    tasks.sort_by_key(|task| {
        (task.section, Reverse(task.members.len()), task.question, task.members[0])
    });
    tasks
}

fn section(answer: &Answer, marking: &Marking) -> Option<Section> {
    match answer.status {
        _ if !marking.flags.is_empty() => Some(Section::Unsettled),
        _ if answer.needs_a_look() => Some(Section::Flagged),
        Status::Unmarked => Some(Section::Written),
        Status::Correct | Status::Missing => None,
        _ => Some(Section::Wrong),
    }
}
