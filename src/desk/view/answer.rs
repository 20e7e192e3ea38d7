//! Renders one answer, with the rest of its group.

use askama::Template;

use super::viewer::Viewer;
use crate::desk::queue::Position;
use crate::desk::state::Desk;
use crate::model::{Answer, Status};
use crate::report::feedback::{reason_as_sentence, sentence};
use crate::report::html::{Edit, Example, Tests, Work, markdown, words};
use crate::report::mask::Mask;
use crate::report::wording;
use crate::score::by_hand::Action;

#[derive(Template)]
#[template(path = "answer.html")]
pub struct Shown<'a> {
    answer: Answer,
    at: Position,
    function: &'a str,
    /// This is the question as students were asked it.
    asked: String,
    label: String,
    /// Each member has their position and their label.
    members: Vec<(usize, String)>,
    is_apart: bool,
}

impl<'a> Shown<'a> {
    pub fn new(desk: &'a Desk, viewer: &Viewer, at: Position) -> Self {
        let (mut answer, marking, course) =
            (desk.answer(at).clone(), desk.marking(at), &desk.class.course);
        answer.flags.splice(..0, marking.flags.iter().map(wording::flag));
        answer.comments = marking.comments();
        answer.comments.retain(|comment| !comment.line.is_empty());
        if viewer.hides_names {
            Mask::of(&desk.results().students[at.student]).answer(&mut answer);
        }
        let member = |student| (student, desk.label(student, viewer.hides_names));
        Self {
            answer,
            at,
            function: &desk.results().questions[at.question].function,
            asked: course
                .question_text(&course.rubric.questions[at.question])
                .unwrap_or_else(|error| error.to_string()),
            label: desk.label(at.student, viewer.hides_names),
            members: desk.members(at).into_iter().map(member).collect(),
            is_apart: marking.rows.iter().any(|row| row.entry.action == Action::TakesOut),
        }
    }

    fn member_number(&self) -> usize {
        self.members.iter().position(|(student, _)| *student == self.at.student).unwrap_or(0) + 1
    }
}
