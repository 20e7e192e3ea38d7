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
    /// Lists the students of whom there is something to say, under each doubt or under none.
    fn students(&self, policy: &LatePolicy) -> BTreeMap<Option<String>, Vec<(usize, Lateness)>> {
        let (desk, mut all) = (self.desk, BTreeMap::<_, Vec<_>>::new());
        for at in desk.students(self.hides_names) {
            let lateness = late::of(policy, &desk.results().students[at], desk.extensions.to(at))
                .unwrap_or_default();
            if self.has_own(Some(at)) || lateness.percent > 0.0 || lateness.doubt.is_some() {
                all.entry(lateness.doubt.clone()).or_default().push((at, lateness));
            }
        }
        all
    }

    fn has_own(&self, student: Option<usize>) -> bool {
        self.desk.extensions.0.contains_key(&student)
    }

    /// Spells in JSON the id of a student, or of everybody else.
    fn id(&self, student: Option<usize>) -> serde_json::Value {
        json!(student.map(|at| &self.desk.results().students[at].id))
    }

    fn removal(&self, student: Option<usize>) -> String {
        json!({ "extend": { "id": self.id(student), "version": self.desk.version_of_extensions() } }).to_string()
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
