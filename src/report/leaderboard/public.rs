//! The leaderboard as a class may see it. What is not to be shown is not in this type at all.

use askama::Template;
use serde::Serialize;

use super::chart::Chart;
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Ranked};
use crate::model::{Counterexample, text};
use crate::report::html::Example;

#[derive(Clone, Copy)]
pub struct Openness {
    pub pseudonyms: bool,
    pub code: bool,
    /// Whether the cases that demoted entries are shown. In a live contest they still judge.
    pub demotions: bool,
}

#[derive(Serialize, Template)]
#[template(path = "standings.html")]
pub struct Shown {
    title: String,
    holes: Vec<ShownHole>,
    /// Empty if there is one hole.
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
    /// Short words beside the name.
    tags: Vec<String>,
    code: Option<String>,
}

struct Demoted {
    golfer: String,
    length: usize,
    function: String,
    example: Option<Counterexample>,
}

impl Openness {
    pub fn label(self, golfer: &Golfer) -> String {
        text::one_line(
            if self.pseudonyms {
                &golfer.pseudonym
            } else {
                golfer.name.as_ref().unwrap_or(&golfer.id)
            },
            60,
        )
    }
}

pub fn against_par(par: Option<usize>, length: usize) -> Option<String> {
    par.map(|par| match length.cmp(&par) {
        std::cmp::Ordering::Less => format!("{} under par", par - length),
        std::cmp::Ordering::Equal => "par".into(),
        std::cmp::Ordering::Greater => format!("{} over", length - par),
    })
}

impl Shown {
    pub fn of(board: &Leaderboard, openness: Openness) -> Self {
        let total = |total: &crate::model::leaderboard::Total| Row {
            rank: total.rank,
            golfer: openness.label(&total.golfer),
            points: total.points,
            ..Row::default()
        };
        Self {
            title: if board.title.is_empty() {
                "Code golf".into()
            } else {
                text::one_line(&board.title, 200)
            },
            holes: board.questions.iter().map(|hole| ShownHole::of(hole, openness)).collect(),
            totals: board.totals.iter().filter(|_| board.questions.len() > 1).map(total).collect(),
        }
    }
}

impl ShownHole {
    fn of(hole: &Hole, openness: Openness) -> Self {
        let row = |&Ranked { rank, ref standing, points, medal, packed }: &Ranked| {
            let unproved = (rank <= 3 && medal.is_none()).then(|| "being tested".into());
            let tags =
                [against_par(hole.par, standing.length), packed.then(|| "packed".into()), unproved];
            Row {
                rank,
                golfer: openness.label(&standing.golfer),
                length: standing.length,
                points,
                medal,
                tags: tags.into_iter().flatten().collect(),
                code: openness.code.then(|| text::printable(&standing.code).into_owned()),
            }
        };
        let demoted =
            hole.rejected.iter().filter(|entry| entry.demoted && openness.demotions).map(|entry| {
                Demoted {
                    golfer: openness.label(&entry.golfer),
                    length: entry.length.unwrap_or(0),
                    function: hole.function.clone(),
                    example: entry.counterexample.clone(),
                }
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
