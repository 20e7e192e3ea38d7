//! The teacher's page and the students' pages. The templates escape whatever they are given.

mod groups;
mod histogram;
mod pieces;

use std::collections::BTreeMap;

use askama::Template;

use super::feedback::{AnswerFeedback, StudentFeedback, sentence};
use super::grades::or_blank;
use crate::model::{Answer, Results, Status, Student, fingerprint, text};
use pieces::Code;
pub use pieces::Example;

#[derive(Template)]
#[template(path = "index.html")]
pub struct Index<'a> {
    pub results: &'a Results,
    /// The name of each student's feedback page.
    pub pages: &'a [String],
}

#[derive(Template)]
#[template(path = "feedback.html")]
pub struct FeedbackPage<'a> {
    pub feedback: StudentFeedback<'a>,
}

/// Why one answer got its status, as a part of a page.
#[derive(Template)]
#[template(path = "verdict.html")]
pub struct Verdict<'a> {
    pub answer: AnswerFeedback<'a>,
}

/// An answer with its student, and that student's position in the class.
type Placed<'a> = (usize, &'a Student, &'a Answer);

impl<'a> Index<'a> {
    fn answers(&self) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let of_one = |(at, student): (usize, &'a Student)| {
            student.answers.iter().map(move |answer| (at, student, answer))
        };
        self.results.students.iter().enumerate().flat_map(of_one)
    }

    fn count(&self, status: Status) -> usize {
        self.answers().filter(|(_, _, answer)| answer.status == status).count()
    }

    /// Those without a mark first.
    fn looks(&self) -> Vec<Placed<'a>> {
        let mut looks: Vec<Placed> =
            self.answers().filter(|(_, _, a)| !a.flags.is_empty() || a.mark().is_none()).collect();
        looks.sort_by_key(|(_, _, answer)| answer.mark().is_some());
        looks
    }

    fn several(&self) -> bool {
        self.results.questions.len() > 1
    }
}

/// A student's own text, fit to show on one line.
fn line(text: &str) -> String {
    text::one_line(text, 300)
}

fn title(title: &str) -> String {
    if title.is_empty() { "Results".into() } else { line(title) }
}

/// A safe file name for each student, different even where letter case is ignored.
pub fn page_names(results: &Results) -> Vec<String> {
    let mut uses = BTreeMap::new();
    for student in &results.students {
        *uses.entry(student.id.to_lowercase()).or_insert(0) += 1;
    }
    let name = |student: &Student| {
        let id = &student.id;
        let safe = |c: char| if c.is_ascii_alphanumeric() || "-_.@".contains(c) { c } else { '_' };
        let stem: String = id.chars().take(80).map(safe).collect();
        let stem = stem.trim_start_matches(['.', '-']);
        match stem == id && uses[&id.to_lowercase()] == 1 {
            true => format!("{stem}.html"),
            false => format!("{stem}~{}.html", &fingerprint(&[id.as_bytes()])[..10]),
        }
    };
    results.students.iter().map(name).collect()
}
