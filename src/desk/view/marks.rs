//! Renders an answer's mark, its comments, and the question's items.

use askama::Template;

use crate::desk::queue::Position;
use crate::desk::state::Desk;
use crate::model::{Points, QuestionRecord, text};
use crate::report::html::words;
use crate::score::by_hand::{Entry, Mark, Marking, Whom};

#[derive(Template)]
#[template(path = "marks.html")]
pub struct Marks<'a> {
    asked: &'a QuestionRecord,
    automatic: Option<Points>,
    points: Option<Points>,
    marking: Marking<'a>,
    items: Vec<ShownItem<'a>>,
}

struct ShownItem<'a> {
    name: &'a str,
    /// There is more than one definition only if they clash.
    definitions: Vec<&'a Entry>,
    version: String,
    is_applied: bool,
    holders: usize,
}

impl<'a> Marks<'a> {
    pub fn new(desk: &'a Desk, at: Position) -> Self {
        let (marking, answer) = (desk.marking(at), desk.answer(at));
        let own = desk.book.rows(at.question, Some(at.student)).find(|row| row.entry.is_mark());
        let items = desk.book.items(at.question).into_iter().map(|item| ShownItem {
            name: item.name,
            version: item.version(),
            definitions: item
                .agreed()
                .map_or(item.definitions.iter().map(|row| row.entry).collect(), |it| vec![it]),
            is_applied: own.is_some_and(|row| row.entry.items.iter().any(|name| name == item.name)),
            holders: desk.book.holders(at.question, item.name),
        });
        let asked = &desk.results().questions[at.question];
        Self {
            asked,
            automatic: answer.mark(),
            points: marking.points(answer),
            items: items.collect(),
            marking,
        }
    }

    fn is_unclear(&self) -> bool {
        matches!(self.marking.mark, Mark::Unclear)
    }

    /// Shows how a row reaches its mark, as in "Full marks, -1".
    fn sum(&self, entry: &Entry) -> String {
        let own = self.items.iter().filter(|item| entry.items.iter().any(|name| name == item.name));
        let scored =
            Vec::from_iter(own.map(|item| item.definitions[0]).filter(|it| it.has_points()));
        let start = match (entry.points, scored.first()) {
            (Some(points), _) => points.to_string(),
            (None, Some(first)) if first.is_deduction => "full marks".into(),
            (None, _) => "the mark so far".into(),
        };
        Vec::from_iter([start].into_iter().chain(scored.iter().map(|it| it.signed_points())))
            .join(" ")
    }
}
