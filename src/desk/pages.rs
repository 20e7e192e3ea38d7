//! Renders the tabs for proposed cases, for late work, and for finishing.

use std::collections::BTreeMap;

use askama::Template;
use serde::Deserialize;
use serde_json::json;

use super::commands::Session;
use super::proposals::{Proposal, Proposals};
use super::queue::Position;
use super::state::Desk;
use super::view::Viewer;
use crate::model::{Lateness, Result, Results, Status, text};
use crate::report::changes::Changes;
use crate::report::grades::or_blank;
use crate::report::html::words;
use crate::report::table::summary;
use crate::rubric::LatePolicy;
use crate::score::by_hand::Mark;
use crate::score::extensions::Extension;
use crate::score::late;

const MOST_CHANGES: usize = 300;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    #[default]
    Mark,
    Cases,
    Late,
    Finish,
}

pub fn render(session: &mut Session, viewer: &Viewer, tab: Tab) -> Result<Option<String>> {
    let hides_names = viewer.hides_names;
    Ok(Some(match tab {
        Tab::Mark => return Ok(None),
        Tab::Cases => {
            Cases { desk: &session.desk, proposals: session.proposals.as_ref(), hides_names }
                .to_string()
        }
        Tab::Late => Late { desk: &session.desk, hides_names }.to_string(),
        Tab::Finish => {
            let (results, changes) = session.desk.class.preview()?;
            Finish { desk: &session.desk, results, changes, hides_names }.to_string()
        }
    }))
}

#[derive(Template)]
#[template(path = "cases.html")]
struct Cases<'a> {
    desk: &'a Desk,
    proposals: Option<&'a Proposals>,
    hides_names: bool,
}

impl Cases<'_> {
    fn can_grow(&self) -> bool {
        let rubric = &self.desk.class.course.rubric;
        !rubric.practice && rubric.questions.iter().any(|question| question.can_grow())
    }

    fn rejected_by(&self, proposal: &Proposal) -> Option<&str> {
        self.desk
            .book
            .rejections(proposal.question, &proposal.entry.python)
            .next()
            .map(|row| &*row.entry.marker)
    }

    fn command(&self, name: &str, proposal: &Proposal) -> String {
        json!({ name: { "question": proposal.question, "case": proposal.entry.python } })
            .to_string()
    }

    /// Says of each student who fails the case what it would do to their mark.
    fn effects(&self, proposal: &Proposal) -> Vec<(Position, String, String)> {
        let (desk, question) = (self.desk, proposal.question);
        let has_parts = !desk.class.course.rubric.questions[question].partial.is_empty();
        let effect = |student| {
            let at = Position { question, student, alone: true };
            let (answer, marking) = (desk.answer(at), desk.marking(at));
            let now = or_blank(marking.points(answer));
            let effect = match marking.mark {
                Mark::Automatic if answer.status != Status::Correct => {
                    format!("is {} now, with {now}", answer.status)
                }
                Mark::Automatic if has_parts => format!("{now} → only the parts that still pass"),
                Mark::Automatic => format!("{now} → 0"),
                _ => "keeps the mark given by hand".into(),
            };
            (at, desk.label(student, self.hides_names), effect)
        };
        let students = desk.results().students.iter().enumerate();
        students
            .filter(|(_, it)| proposal.entry.fails.binary_search(&it.id).is_ok())
            .map(|(at, _)| effect(at))
            .collect()
    }
}

#[derive(Template)]
#[template(path = "late.html")]
struct Late<'a> {
    desk: &'a Desk,
    hides_names: bool,
}

impl Late<'_> {
    /// Lists the students of whom there is something to say, with those in doubt first.
    fn students(&self, policy: &LatePolicy) -> Vec<(usize, Lateness, Option<&Extension>)> {
        let of_one = |(at, student)| {
            let extension = self.desk.extensions.get(&at);
            Some((
                at,
                late::of(policy, student, extension).or(extension.map(|_| Lateness::default()))?,
                extension,
            ))
        };
        let mut all =
            Vec::from_iter(self.desk.results().students.iter().enumerate().filter_map(of_one));
        all.sort_by_key(|(_, lateness, _)| lateness.doubt.is_none());
        all
    }

    fn removal(&self, student: usize) -> String {
        json!({ "remove_extension": { "id": self.desk.results().students[student].id } })
            .to_string()
    }
}

#[derive(Template)]
#[template(path = "finish.html")]
struct Finish<'a> {
    desk: &'a Desk,
    results: Results,
    changes: Option<Changes>,
    hides_names: bool,
}

impl Finish<'_> {
    fn open(&self) -> usize {
        self.desk.tasks.iter().map(|task| task.open).sum()
    }

    fn without_total(&self) -> usize {
        self.results.students.iter().filter(|student| student.total.is_none()).count()
    }

    fn labels(&self) -> BTreeMap<&str, String> {
        self.results
            .students
            .iter()
            .zip(0..)
            .map(|(it, at)| (&*it.id, self.desk.label(at, self.hides_names)))
            .collect()
    }
}
