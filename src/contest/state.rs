//! Holds the state of the contest, and ranks its entries.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::holes::Holes;
use super::queue::Queue;
use super::store::{ContestEntry, Member, Settings, Store};
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Standing};
use crate::model::{Result, Status, fingerprint};
use crate::report::leaderboard::public::{Openness, Shown};
use crate::rubric::Question;
use crate::score::ranking;

pub struct Contest {
    pub store: Store,
    pub settings: Settings,
    pub members: BTreeMap<String, Member>,
    /// The entries are in the order in which they were received.
    pub entries: Vec<ContestEntry>,
    pub holes: Arc<Holes>,
    pub queue: Queue,
    /// The standings are cached until something changes them.
    standings: Option<Arc<Standings>>,
}

pub struct Standings {
    pub board: Leaderboard,
    /// Everybody is sent this same text, with `tag` as its ETag.
    pub json: String,
    pub tag: String,
}

impl Contest {
    pub fn open(store: Store, holes: Holes) -> Result<Self> {
        let holes = Arc::new(holes);
        let members =
            store.members()?.into_iter().map(|member| (member.id.clone(), member)).collect();
        let (settings, entries) = (store.settings()?, store.entries()?);
        let (queue, standings) = Default::default();
        let mut contest = Self { store, settings, members, entries, holes, queue, standings };
        contest.adopt(contest.holes.clone(), |status| status == Status::Ungraded)?;
        Ok(contest)
    }

    /// Judges by these holes from now on. New rules make every entry due again, and new cases the
    /// correct ones, so a wrong entry never comes back by luck. `also` picks more verdicts to redo.
    pub fn adopt(&mut self, holes: Arc<Holes>, also: fn(Status) -> bool) -> Result<()> {
        let (new_rules, new_cases) =
            (holes.rules != self.settings.rules, holes.cases != self.settings.cases);
        for entry in &mut self.entries {
            let status = entry.answer.as_ref().map(|answer| answer.status);
            entry.due |= new_rules
                || new_cases && status == Some(Status::Correct)
                || status.is_some_and(also);
            entry.hunted &= !new_rules;
            entry.answer.iter_mut().filter(|_| new_rules).for_each(|answer| answer.proof = None);
        }
        (self.settings.rules, self.settings.cases) = (holes.rules.clone(), holes.cases.clone());
        if new_rules {
            self.queue.start_over();
        }
        self.holes = holes;
        self.changed();
        self.store.save(Some(&self.settings), &[], self.entries.iter().filter(|entry| entry.due))
    }

    pub fn changed(&mut self) {
        self.standings = None;
    }

    /// Tells whether an entry received at this time counts.
    pub fn accepts_at(&self, time: i64) -> bool {
        self.settings.is_open_at(time) && !self.settings.revealed
    }

    pub fn openness(&self) -> Openness {
        let Settings { pseudonyms, revealed, .. } = self.settings;
        Openness { pseudonyms, code: revealed, demotions: false }
    }

    pub fn golfer(&self, id: &str) -> Golfer {
        let name = self.members.get(id).and_then(|member| member.name.as_deref());
        ranking::golfer(&self.holes.course.rubric, id, name)
    }

    pub fn entries_of(&self, golfer: &str) -> impl DoubleEndedIterator<Item = &ContestEntry> {
        self.entries.iter().filter(move |entry| entry.golfer == golfer)
    }

    /// Yields the correct entries for one hole, each with its position and length.
    pub fn standing(&self, hole: &str) -> impl Iterator<Item = (usize, &ContestEntry, usize)> {
        let entries = self.entries.iter().enumerate().filter(move |(_, it)| it.question == hole);
        entries.filter_map(|(at, entry)| Some((at, entry, entry.score()?)))
    }

    pub fn standings(&mut self) -> Arc<Standings> {
        let standings = self.standings.clone().unwrap_or_else(|| Arc::new(self.rank()));
        self.standings.insert(standings).clone()
    }

    fn rank(&self) -> Standings {
        let rubric = &self.holes.course.rubric;
        let holes = rubric.questions.iter().map(|question| self.rank_hole(question));
        let board = ranking::leaderboard(&rubric.title, holes.collect());
        let shown = Shown::of(&board, self.openness());
        let json = serde_json::json!({ "html": shown.to_string(), "standings": shown }).to_string();
        Standings { tag: format!("\"{}\"", fingerprint(&[json.as_bytes()])), board, json }
    }

    fn rank_hole(&self, question: &Question) -> Hole {
        let (mut standings, mut records) = (Vec::new(), Vec::new());
        for (_, entry, length) in self.standing(&question.id) {
            let (golfer, code) = (self.golfer(&entry.golfer), entry.source.clone());
            let file = entry.number.to_string();
            let proof = entry.proof().cloned();
            standings.push(Standing { golfer, length, file, hunted: entry.hunted, proof, code });
            if records.last().is_none_or(|&(_, record)| length < record) {
                records.push((entry.received, length));
            }
        }
        Hole { records, ..ranking::hole(question, &standings) }
    }
}
