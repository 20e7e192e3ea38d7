//! Builds the leaderboard that a class may see. What must stay hidden is not in these types at all.

use askama::Template;
use serde::Serialize;

use super::chart::Chart;
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Ranked, Rejected, Standing, Total};
use crate::model::{Counterexample, text};
use crate::report::html::Example;
use crate::report::{mask::ClassMask, wording};

#[derive(Clone, Copy)]
pub struct Openness {
    pub pseudonyms: bool,
    pub code: bool,
    /// Shows the cases that demoted entries. A live contest hides them, since they still judge.
    pub demotions: bool,
}

#[derive(Serialize, Template)]
#[template(path = "standings.html")]
pub struct Shown {
    title: String,
    holes: Vec<ShownHole>,
    /// There are no totals if there is only one hole.
    totals: Vec<Row>,
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
pub struct Page {
    pub shown: Shown,
}

#[derive(Serialize)]
struct ShownHole {
    id: String,
    unit: &'static str,
    par: Option<usize>,
    entries: Vec<Row>,
    #[serde(skip)]
    demoted: Vec<Demoted>,
    #[serde(skip)]
    chart: Option<Chart>,
}

#[derive(Default, Serialize)]
struct Row {
    rank: usize,
    golfer: String,
    length: usize,
    points: usize,
    medal: Option<&'static str>,
    /// These short words stand beside the name.
    tags: Vec<String>,
    code: Option<String>,
}

struct Demoted {
    golfer: String,
    length: usize,
    by: &'static str,
    function: String,
    example: Option<Counterexample>,
}

impl Openness {
    pub fn label(self, golfer: &Golfer) -> String {
        let name = golfer.name.as_ref().unwrap_or(&golfer.id);
        match golfer.namesake {
            _ if self.pseudonyms => golfer.pseudonym.clone(),
            Some(number) => format!("{} ({number})", text::one_line(name, 60)),
            None => text::one_line(name, 60),
        }
    }

    /// Gives a function that gives an entry's code, if that is on show. Under pseudonyms it is only the
    /// counted text, with the names of the class masked.
    pub fn code_of(self, board: &Leaderboard) -> impl Fn(&Standing) -> Option<String> + use<> {
        let mask = (self.code && self.pseudonyms).then(|| ClassMask::new(&board.names));
        move |Standing { code, source, .. }| {
            self.code.then(|| match &mask {
                Some(mask) => mask.code(code),
                None => text::printable(source.as_ref().unwrap_or(code)).into_owned(),
            })
        }
    }
}

/// Says how an entry stands against par, and whether it is packed or proved.
pub fn tags(
    par: Option<usize>,
    &Standing { length, ref proof, .. }: &Standing,
    packed: bool,
) -> Vec<String> {
    let against_par = par.map(|par| match length.cmp(&par) {
        std::cmp::Ordering::Less => format!("{} under par", par - length),
        std::cmp::Ordering::Equal => "par".into(),
        std::cmp::Ordering::Greater => format!("{} over", length - par),
    });
    let proved = proof.as_ref().and_then(wording::proof_tag);
    against_par.into_iter().chain(packed.then(|| "packed".into())).chain(proved).collect()
}

pub fn demoter(entry: &Rejected) -> &'static str {
    if entry.is_refuted { "its proof" } else { "the deep search" }
}

pub fn title(board: &Leaderboard) -> String {
    text::one_line(if board.title.is_empty() { "Code golf" } else { &board.title }, 200)
}

impl Shown {
    pub fn of(board: &Leaderboard, openness: Openness) -> Self {
        let total = |&Total { rank, ref golfer, points }: &Total| Row {
            rank,
            golfer: openness.label(golfer),
            points,
            ..Row::default()
        };
        let code_of = openness.code_of(board);
        Self {
            title: title(board),
            holes: board
                .questions
                .iter()
                .map(|hole| ShownHole::of(hole, openness, &code_of))
                .collect(),
            totals: board.totals.iter().filter(|_| board.questions.len() > 1).map(total).collect(),
        }
    }
}

impl ShownHole {
    fn of(hole: &Hole, openness: Openness, code_of: impl Fn(&Standing) -> Option<String>) -> Self {
        let row = |&Ranked { rank, ref standing, points, medal, packed, .. }: &Ranked| {
            let mut tags = tags(hole.par, standing, packed);
            tags.extend((rank <= 3 && medal.is_none()).then(|| "being tested".into()));
            let code = code_of(standing);
            let golfer = openness.label(&standing.golfer);
            Row { rank, golfer, length: standing.length, points, medal, tags, code }
        };
        let demoted = hole.rejected.iter().filter(|entry| entry.demoted && openness.demotions);
        let demoted = demoted.map(|entry| Demoted {
            golfer: openness.label(&entry.golfer),
            length: entry.length.unwrap_or(0),
            by: demoter(entry),
            function: hole.function.clone(),
            example: entry.counterexample.clone(),
        });
        Self {
            id: hole.id.clone(),
            unit: hole.unit.singular(),
            par: hole.par,
            entries: hole.entries.iter().map(row).collect(),
            demoted: demoted.collect(),
            chart: Chart::of(&hole.records),
        }
    }
}
