//! Writes `junit.xml` for courses that grade in CI. A student is a suite, and a question a test.

use askama::Template;

use crate::model::{Answer, Results, Status, text};

#[derive(Template)]
#[template(path = "junit.xml")]
pub struct Junit<'a> {
    pub results: &'a Results,
}

/// Names the element for an answer that did not pass. A grader's fault is an error, not a failure.
fn element(answer: &Answer) -> Option<&'static str> {
    match answer.status {
        Status::Correct | Status::Marked => None,
        Status::Unmarked => Some("skipped"),
        Status::Ungraded => Some("error"),
        _ => Some("failure"),
    }
}

fn count(answers: &[Answer], kind: &str) -> usize {
    answers.iter().filter(|answer| element(answer) == Some(kind)).count()
}

/// Spells out control characters, most of which XML has no way to write.
fn line(text: &str) -> String {
    text::one_line(text, usize::MAX)
}
