//! Holds how one marker looks at the desk, and moves them through the queue.

use serde::Deserialize;

use crate::desk::queue::{Position, Task};
use crate::desk::state::Desk;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Viewer {
    pub marker: String,
    pub hides_names: bool,
    /// The queue shows only the question at this position.
    pub only: Option<usize>,
    pub search: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Next,
    Previous,
    /// Goes to the next task that needs a person, and passes over those that another marker is at.
    NextOpen,
    NextMember,
    PreviousMember,
}

impl Viewer {
    pub fn tasks<'a>(&self, desk: &'a Desk) -> Vec<&'a Task> {
        desk.tasks
            .iter()
            .filter(|task| self.only.is_none_or(|only| only == task.question))
            .collect()
    }

    pub fn has_more_to_do(&self, desk: &Desk, at: Option<Position>) -> bool {
        self.tasks(desk)
            .iter()
            .any(|task| task.open > 0 && !at.is_some_and(|at| !at.alone && task.holds(at)))
    }

    /// Gives where a step leads. With nowhere to start from, that is the first task that needs a person.
    pub fn go(&self, desk: &Desk, from: Option<Position>, step: Option<Step>) -> Option<Position> {
        let (from, tasks) = (from.filter(|&at| desk.has(at)), self.tasks(desk));
        let Some(step) = step.or(from.is_none().then_some(Step::NextOpen)) else { return from };
        let here = from.and_then(|at| tasks.iter().position(|task| task.holds(at)));
        let after = here.map_or(0, |here| here + 1);
        let member = |forwards: bool| {
            let (at, members) = (from?, desk.members(from?));
            let index = members.iter().position(|&student| student == at.student)?;
            Some(Position {
                student: members
                    [(index + if forwards { 1 } else { members.len() - 1 }) % members.len()],
                ..at
            })
        };
        let task = match step {
            Step::NextMember => return member(true),
            Step::PreviousMember => return member(false),
            Step::Next => tasks.get(after),
            Step::Previous => tasks.get(after.saturating_sub(2)),
            Step::NextOpen => {
                let mut open =
                    tasks[after..].iter().chain(&tasks[..after]).filter(|task| task.open > 0);
                open.clone()
                    .find(|task| desk.others_at(task, &self.marker).is_empty())
                    .or(open.next())
            }
        };
        task.map(|task| task.start()).or(from).or(tasks.first().map(|task| task.start()))
    }
}
