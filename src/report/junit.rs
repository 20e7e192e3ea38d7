//! `junit.xml`, for courses that grade in CI: a suite for each student, a test for each question.

use askama::Template;

use crate::model::{Answer, Results, Status, text};

#[derive(Template)]
#[template(path = "junit.xml")]
pub struct Junit<'a> {
    pub results: &'a Results,
}

/// The element that marks an answer as not passed. A fault of the grader is an error, not a failure.
fn element(answer: &Answer) -> Option<&'static str> {
    match answer.status {
        Status::Correct => None,
        Status::Ungraded => Some("error"),
        _ => Some("failure"),
    }
}

fn count(answers: &[Answer], kind: &str) -> usize {
    answers.iter().filter(|answer| element(answer) == Some(kind)).count()
}

/// XML has no way to write most control characters.
fn line(text: &str) -> String {
    text::one_line(text, usize::MAX)
}
