//! Shows everybody's code, with each golfer's path from long to short.

use askama::Template;

use super::public::{self, Openness};
use crate::model::leaderboard::{Hole, Leaderboard, Ranked, Standing};
use crate::report::html::highlight;

#[derive(Template)]
#[template(path = "revealed.html")]
pub struct Reveal {
    title: String,
    /// There are none while the code is hidden.
    holes: Vec<RevealedHole>,
}

#[derive(Template)]
#[template(path = "reveal.html")]
pub struct Page {
    pub reveal: Reveal,
}

struct RevealedHole {
    id: String,
    unit: &'static str,
    par: Option<usize>,
    golfers: Vec<Revealed>,
}

struct Revealed {
    rank: usize,
    medal: Option<&'static str>,
    golfer: String,
    tags: Vec<String>,
    best: Step,
    path: Vec<Step>,
}

struct Step {
    length: usize,
    code: String,
}

impl Reveal {
    fn is_twice(&self, hole: &RevealedHole) -> bool {
        self.holes.iter().any(|other| other.id == hole.id && other.unit != hole.unit)
    }

    pub fn of(board: &Leaderboard, openness: Openness) -> Self {
        let code_of = openness.code_of(board);
        let step =
            |it: &Standing| Step { length: it.length, code: code_of(it).unwrap_or_default() };
        let hole = |hole: &Hole| {
            let golfer = |entry: &Ranked| Revealed {
                rank: entry.rank,
                medal: entry.medal,
                golfer: openness.label(&entry.standing.golfer),
                tags: public::tags(hole.par, &entry.standing, entry.packed),
                best: step(&entry.standing),
                path: entry.path.iter().map(step).collect(),
            };
            let golfers = hole.entries.iter().map(golfer).collect();
            RevealedHole { id: hole.id.clone(), unit: hole.unit.singular(), par: hole.par, golfers }
        };
        let played =
            board.questions.iter().filter(|hole| openness.code && !hole.entries.is_empty());
        Self { title: public::title(board), holes: played.map(hole).collect() }
    }
}
