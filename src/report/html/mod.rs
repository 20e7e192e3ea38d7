//! Renders the teacher's page and the students' pages. Templates escape whatever they are given.

mod groups;
pub mod highlight;
mod histogram;
pub mod markdown;
mod maths;
mod pieces;
mod work;

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::feedback::{AnswerFeedback, StudentFeedback, lateness, reason_as_sentence, sentence};
use super::grades::or_blank;
use super::wording;
use crate::files;
use crate::model::{Results, Status, Student, fingerprint, text};
use groups::Placed;
pub use highlight::words;
pub use pieces::{Edit, Example, Tests};
pub use work::Work;

/// The teacher's page runs this script, and its policy allows no other.
const SCRIPT: &str = include_str!("../templates/index.js");

#[derive(Template)]
#[template(path = "index.html")]
pub struct Index<'a> {
    pub results: &'a Results,
    /// Names each student's feedback page.
    pub pages: &'a [String],
}

#[derive(Template)]
#[template(path = "feedback.html")]
pub struct FeedbackPage<'a> {
    pub feedback: StudentFeedback<'a>,
}

/// Explains why one answer got its status, as a part of a page.
#[derive(Template)]
#[template(path = "verdict.html")]
pub struct Verdict<'a> {
    pub answer: AnswerFeedback<'a>,
}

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

    /// Lists the answers that the teacher should look at, with the ungraded ones first.
    fn looks(&self) -> Vec<Placed<'a>> {
        let mut looks = Vec::from_iter(self.answers());
        looks.retain(|(_, _, answer)| answer.needs_a_look());
        looks.sort_by_key(|(_, _, answer)| answer.mark().is_some());
        looks
    }

    fn several(&self) -> bool {
        self.results.questions.len() > 1
    }
}

fn script_hash() -> String {
    BASE64_STANDARD.encode(Sha256::digest(SCRIPT))
}

/// Makes a student's own text fit to show on one line.
fn line(text: &str) -> String {
    text::one_line(text, 300)
}

fn title(title: &str) -> String {
    if title.is_empty() { "Results".into() } else { line(title) }
}

/// Makes a safe file name for each student. The names differ even where letter case is ignored.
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
        let stem = match files::is_legal_everywhere(&format!("{stem}.html")) {
            true => stem.to_owned(),
            false => format!("_{stem}"),
        };
        match stem == *id && uses[&id.to_lowercase()] == 1 {
            true => format!("{stem}.html"),
            false => format!("{stem}~{}.html", &fingerprint(&[id.as_bytes()])[..10]),
        }
    };
    results.students.iter().map(name).collect()
}
