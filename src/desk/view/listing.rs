//! Renders the queue, and how far the marking has got.

use askama::Template;

use super::viewer::Viewer;
use crate::desk::queue::{Position, Task};
use crate::desk::state::Desk;
use crate::model::{Status, text};
use crate::report::feedback::{reason_as_sentence, sentence};
use crate::report::html::words;

/// The queue shows this many tasks of the section that the marker is in, and a few of each other.
const SHOWN: usize = 30;
const SHOWN_ELSEWHERE: usize = 3;
const MOST_FOUND: usize = 8;

#[derive(Template)]
#[template(path = "progress.html")]
pub struct Progress<'a> {
    /// Each question has its id, the answers that are dealt with, and all that need a person.
    questions: Vec<(&'a str, usize, usize)>,
    done: usize,
    all: usize,
    only: Option<usize>,
}

impl<'a> Progress<'a> {
    pub fn new(desk: &'a Desk, viewer: &Viewer) -> Self {
        let mut questions =
            Vec::from_iter(desk.results().questions.iter().map(|it| (&*it.id, 0, 0)));
        for task in &desk.tasks {
            let (_, done, all) = &mut questions[task.question];
            (*done, *all) = (*done + task.members.len() - task.open, *all + task.members.len());
        }
        let (done, all) =
            (questions.iter().map(|it| it.1).sum(), questions.iter().map(|it| it.2).sum());
        Self { questions, done, all, only: viewer.only }
    }
}

#[derive(Template)]
#[template(path = "queue.html")]
pub struct Queue {
    parts: Vec<Part>,
    is_search: bool,
}

/// A part is a section of the queue, or one student's answers.
struct Part {
    heading: String,
    count: String,
    rows: Vec<Row>,
    /// The tasks that are not shown, before these and after them, are reached through these positions.
    earlier: Option<Position>,
    later: Option<Position>,
}

struct Row {
    at: Position,
    title: String,
    about: String,
    mark: String,
    is_done: bool,
    is_current: bool,
}

fn json(at: &Position) -> String {
    serde_json::to_string(at).unwrap_or_default()
}

impl Queue {
    pub fn new(desk: &Desk, viewer: &Viewer, at: Option<Position>) -> Self {
        let wanted = viewer.search.trim().to_lowercase();
        if !wanted.is_empty() {
            let students = 0..desk.results().students.len();
            let mut found = Vec::from_iter(
                students.map(|student| (student, desk.label(student, viewer.hides_names))),
            );
            found.retain(|(_, label)| {
                wanted.split(' ').all(|word| label.to_lowercase().contains(word))
            });
            found.sort_by_key(|(_, label)| label.len());
            let parts = found
                .into_iter()
                .take(MOST_FOUND)
                .map(|(student, label)| answers_of(desk, student, label, at));
            return Self { parts: parts.collect(), is_search: true };
        }
        let tasks = viewer.tasks(desk);
        let sections = tasks.chunk_by(|a, b| a.section == b.section);
        Self {
            parts: sections.map(|tasks| section(desk, viewer, tasks, at)).collect(),
            is_search: false,
        }
    }
}

fn section(desk: &Desk, viewer: &Viewer, tasks: &[&Task], at: Option<Position>) -> Part {
    let current = tasks.iter().position(|task| at.is_some_and(|at| task.holds(at)));
    let middle = current.or(tasks.iter().position(|task| task.open > 0)).unwrap_or(0);
    let (start, shown) =
        if current.is_some() { (middle / SHOWN * SHOWN, SHOWN) } else { (middle, SHOWN_ELSEWHERE) };
    let row = |(index, task): (usize, &&Task)| {
        let (at, count) = (task.start(), task.members.len());
        let who = if count > 1 {
            text::count(count, "student")
        } else {
            desk.label(at.student, viewer.hides_names)
        };
        let (answer, others) = (desk.answer(at), desk.others_at(task, &viewer.marker));
        let about = match answer.flags.first() {
            _ if !others.is_empty() => format!("Open at the desk of {}.", text::list(others)),
            _ if answer.status == Status::Unmarked => String::new(),
            Some(flag) => flag.clone(),
            None => {
                answer.diagnosis.as_deref().map_or_else(|| reason_as_sentence(answer), sentence)
            }
        };
        let mask = viewer
            .hides_names
            .then(|| crate::report::mask::Mask::of(&desk.results().students[at.student]));
        let about = mask.map_or(about.clone(), |mask| mask.text(&about));
        let title = format!("{}: {who}", answer.question);
        Row {
            at,
            title,
            about,
            mark: mark(desk, at),
            is_done: task.open == 0,
            is_current: current == Some(index),
        }
    };
    Part {
        heading: tasks[0].section.to_string(),
        count: format!(
            "{} of {} left",
            tasks.iter().filter(|task| task.open > 0).count(),
            tasks.len()
        ),
        rows: tasks.iter().enumerate().skip(start).take(shown).map(row).collect(),
        earlier: start.checked_sub(1).map(|index| tasks[index].start()),
        later: tasks.get(start + shown).map(|task| task.start()),
    }
}

fn answers_of(desk: &Desk, student: usize, heading: String, current: Option<Position>) -> Part {
    let row = |question| {
        let at = Position { question, student, alone: true };
        let (answer, is_done) = (desk.answer(at), desk.marking(at).is_reviewed);
        let title = format!("{}: {}", answer.question, answer.status);
        Row {
            at,
            title,
            about: String::new(),
            mark: mark(desk, at),
            is_done,
            is_current: current == Some(at),
        }
    };
    let rows = (0..desk.results().questions.len()).map(row).collect();
    Part { heading, count: String::new(), rows, earlier: None, later: None }
}

fn mark(desk: &Desk, at: Position) -> String {
    let points = desk.marking(at).points(desk.answer(at));
    format!(
        "{}/{}",
        points.map_or("–".into(), |it| it.to_string()),
        desk.results().questions[at.question].most()
    )
}
