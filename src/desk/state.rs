//! Holds the class and its marks, and reads the files again when they change.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::names;
use super::queue::{self, Position, Task};
use crate::grade::GradedClass;
use crate::model::{Answer, Result, Results, fingerprint};
use crate::score::by_hand::{Book, Marking};
use crate::score::extensions::Granted;

/// A page that has been silent for this long no longer counts as being at a task.
const PRESENCE: Duration = Duration::from_secs(10);

pub struct Desk {
    pub class: GradedClass,
    pub book: Book,
    pub tasks: Vec<Task>,
    pub extensions: Granted,
    /// This grows whenever a page may have to change.
    pub revision: u64,
    /// Each marker was last seen at this answer.
    pub presence: BTreeMap<String, (Position, Instant)>,
    numbers: Vec<usize>,
    /// This is the fingerprint of the sheets that the book was made from.
    sheets: String,
}

impl Desk {
    pub fn new(mut class: GradedClass, revision: u64) -> Result<Self> {
        let book = class.adjustments.book(&class.automatic);
        let numbers = names::numbers(&class.automatic.students, class.automatic.seed);
        let (tasks, extensions, presence, sheets) = Default::default();
        let mut desk = Self { class, book, tasks, extensions, revision, presence, numbers, sheets };
        desk.refresh()?;
        Ok(desk)
    }

    /// Catches up with the files, whoever has changed them.
    pub fn refresh(&mut self) -> Result<()> {
        let GradedClass { course, automatic, adjustments, .. } = &mut self.class;
        adjustments.reread(&course.rubric)?;
        if adjustments.fingerprint != self.sheets {
            let granted =
                adjustments.extensions.as_ref().map(|it| it.of_class(&automatic.students));
            self.extensions = granted.transpose()?.unwrap_or_default().0;
            self.book = adjustments.book(automatic);
            self.tasks = queue::tasks(automatic, &self.book);
            self.sheets = adjustments.fingerprint.clone();
            self.revision += 1;
        }
        Ok(())
    }

    pub fn results(&self) -> &Results {
        &self.class.automatic
    }

    pub fn has(&self, at: Position) -> bool {
        self.results().students.get(at.student).is_some_and(|it| at.question < it.answers.len())
    }

    pub fn answer(&self, at: Position) -> &Answer {
        &self.results().students[at.student].answers[at.question]
    }

    pub fn marking(&self, at: Position) -> Marking<'_> {
        self.book.marking(self.results(), &self.book.items(at.question), at.question, at.student)
    }

    /// Lists the students whose answers an action at this position changes.
    pub fn members(&self, at: Position) -> Vec<usize> {
        let task = self.tasks.iter().find(|task| !at.alone && task.holds(at));
        task.map_or(vec![at.student], |task| task.members.clone())
    }

    /// Gives a hash of all that a marker relies on when they act at this position.
    pub fn version(&self, at: Position) -> String {
        let (results, mut parts) = (self.results(), Vec::new());
        for student in self.members(at) {
            let own = &results.students[student];
            parts.push(own.id.clone());
            parts.push(self.book.seen(results, at.question, student));
            parts.extend(
                self.book.rows(at.question, Some(student)).map(|row| format!("{:?}", row.entry)),
            );
        }
        parts.push(results.questions[at.question].id.clone());
        fingerprint(&Vec::from_iter(parts.iter().map(String::as_bytes)))
    }

    /// Gives a hash of the extensions, by which a marker's page can be told to be out of date.
    pub fn version_of_extensions(&self) -> String {
        fingerprint(&[format!("{:?}", self.extensions).as_bytes()])
    }

    /// Lists the students' positions. With names hidden, their order must not give them away.
    pub fn students(&self, hides_names: bool) -> Vec<usize> {
        let mut all = Vec::from_iter(0..self.numbers.len());
        all.sort_by_key(|&student| if hides_names { self.numbers[student] } else { student });
        all
    }

    pub fn label(&self, student: usize, hides_names: bool) -> String {
        match hides_names {
            true => format!("Student {}", self.numbers[student]),
            false => names::label(&self.results().students[student]),
        }
    }

    /// Lists the markers, other than `me`, who have this task open.
    pub fn others_at(&self, task: &Task, me: &str) -> Vec<&str> {
        let is_here =
            |(at, when): &(Position, Instant)| when.elapsed() < PRESENCE && task.holds(*at);
        self.presence
            .iter()
            .filter(|(who, seen)| *who != me && is_here(seen))
            .map(|(who, _)| &**who)
            .collect()
    }
}
