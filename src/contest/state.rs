//! Holds the state of the contest, and ranks its entries.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::http::StatusCode;

use super::holes::{Hole as HoleInPlay, Holes};
use super::queue::Queue;
use super::store::{ContestEntry, Member, Settings, Store};
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Standing};
use crate::model::{Result, Status, Unit, fingerprint};
use crate::report::leaderboard::public::{Openness, Shown};
use crate::rubric::Question;
use crate::score::ranking;
use crate::web::{Reply, refuse, token};

pub struct Contest {
    pub store: Store,
    pub settings: Settings,
    pub members: BTreeMap<String, Member>,
    golfers: BTreeMap<String, Golfer>,
    pub tries: BTreeMap<String, Try>,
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

/// A try is a golfer's latest run of code that is not entered. It is not stored.
pub struct Try {
    pub question: String,
    pub source: String,
    /// Without an input of the golfer's own, it runs on the examples.
    pub input: Option<String>,
    /// The golfer's tries of the last minute came at these times.
    pub times: Vec<i64>,
    /// This shows the outcome, once there is one.
    pub html: Option<String>,
}

const MAX_BYTES: usize = 20_000;

impl Contest {
    pub fn open(store: Store, holes: Holes) -> Result<Self> {
        let holes = Arc::new(holes);
        let members =
            store.members()?.into_iter().map(|member| (member.id.clone(), member)).collect();
        let (mut settings, mut entries) = (store.settings()?, store.entries()?);
        if settings.spectator.is_empty() {
            settings.spectator = token::new()?.0;
        }
        // Version 1 knew only whether all the holes were unchanged, and kept no counted text.
        if settings.holes.is_empty() && settings.rules == holes.rules {
            let cases = |hole: &HoleInPlay| {
                if settings.cases == holes.cases {
                    hole.record.suite_hash.clone()
                } else {
                    String::new()
                }
            };
            settings.holes = holes
                .list
                .iter()
                .map(|it| (it.record.id.clone(), [it.rules.clone(), cases(it)]))
                .collect();
            entries.iter_mut().for_each(|entry| entry.due |= entry.score(0).is_some());
        }
        settings.was_revealed |= settings.revealed;
        let (golfers, tries, queue, standings) = Default::default();
        let mut contest =
            Self { store, settings, members, golfers, entries, tries, holes, queue, standings };
        contest.adopt(contest.holes.clone(), |status| status == Status::Ungraded)?;
        Ok(contest)
    }

    /// Judges by these holes from now on. A hole's new rules make all its entries due again, and its new
    /// cases the correct ones, so a wrong entry never comes back by luck. `also` picks more verdicts to redo.
    pub fn adopt(&mut self, holes: Arc<Holes>, also: fn(Status) -> bool) -> Result<()> {
        for (at, entry) in self.entries.iter_mut().enumerate() {
            let Some(hole) = holes.get(&entry.question) else { continue };
            let [new_rules, new_cases] = hole.changes_since(&self.settings);
            let status = entry.answer.as_ref().map(|answer| answer.status);
            entry.due |= new_rules
                || new_cases && status == Some(Status::Correct)
                || status.is_some_and(also);
            if new_rules {
                entry.hunted = false;
                entry.answer.iter_mut().for_each(|answer| answer.proof = None);
                self.queue.start_over(at);
            }
        }
        let fingerprints = holes
            .list
            .iter()
            .map(|it| (it.record.id.clone(), [it.rules.clone(), it.record.suite_hash.clone()]));
        self.settings.holes.extend(fingerprints);
        self.holes = holes;
        self.name_golfers();
        self.store.save(Some(&self.settings), &[], self.entries.iter().filter(|entry| entry.due))
    }

    pub fn save_entry(&mut self, at: usize) -> Result<()> {
        self.changed();
        self.store.save(Some(&self.settings), &[], [&self.entries[at]])
    }

    pub fn save_members(&mut self, members: Vec<Member>) -> Result<()> {
        self.store.save(None, &members, [])?;
        self.members.extend(members.into_iter().map(|member| (member.id.clone(), member)));
        self.name_golfers();
        Ok(())
    }

    fn name_golfers(&mut self) {
        let class = self.members.values().map(|member| (&member.id, &member.name));
        self.golfers = ranking::golfers(&self.holes.course.rubric, class);
        self.changed();
    }

    /// The questions stay secret until the contest opens.
    pub fn has_begun(&self) -> bool {
        self.settings.open || self.settings.revealed || !self.entries.is_empty()
    }

    /// Gives the hole that a golfer has sent some code for, unless that must be refused.
    pub fn admit(&self, question: &str, source: &str) -> Reply<Arc<HoleInPlay>> {
        if source.len() > MAX_BYTES {
            let message = format!("An entry may have at most {MAX_BYTES} bytes. Shorten it.");
            return refuse(StatusCode::PAYLOAD_TOO_LARGE, message);
        } else if !self.has_begun() {
            return refuse(StatusCode::FORBIDDEN, "The contest has not opened yet.");
        }
        let hole = self.holes.get(question).cloned();
        hole.map_or_else(
            || refuse(StatusCode::NOT_FOUND, "There is no such hole. Reload the page."),
            Ok,
        )
    }

    pub fn is_removed(&self, entry: &ContestEntry) -> bool {
        entry.removed || self.members.get(&entry.golfer).is_some_and(|member| member.removed)
    }

    pub fn is_waiting(&self, entry: &ContestEntry) -> bool {
        entry.due && self.holes.get(&entry.question).is_some() && !self.is_removed(entry)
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
        let known = self.golfers.get(id).cloned();
        known.unwrap_or_else(|| ranking::golfer(&self.holes.course.rubric, id, &None))
    }

    pub fn entries_of(&self, golfer: &str) -> impl DoubleEndedIterator<Item = &ContestEntry> {
        self.entries.iter().filter(move |entry| entry.golfer == golfer)
    }

    /// Yields the correct entries for one hole, each with its position, and its length in the hole's first
    /// or second unit.
    pub fn standing(
        &self,
        hole: &str,
        unit: usize,
    ) -> impl Iterator<Item = (usize, &ContestEntry, usize)> {
        let entries = self
            .entries
            .iter()
            .enumerate()
            .filter(move |(_, it)| it.question == hole && !self.is_removed(it));
        entries.filter_map(move |(at, entry)| Some((at, entry, entry.score(unit)?)))
    }

    pub fn standings(&mut self) -> Arc<Standings> {
        let standings = self.standings.clone().unwrap_or_else(|| Arc::new(self.rank()));
        self.standings.insert(standings).clone()
    }

    fn rank(&self) -> Standings {
        let rubric = &self.holes.course.rubric;
        let holes = rubric.questions.iter().flat_map(|question| {
            question.length.units().enumerate().map(|unit| self.rank_hole(question, unit))
        });
        let board = ranking::leaderboard(&rubric.title, holes.collect(), &self.golfers);
        let shown = Shown::of(&board, self.openness());
        let json = serde_json::json!({ "html": shown.to_string(), "standings": shown }).to_string();
        Standings { tag: format!("\"{}\"", fingerprint(&[json.as_bytes()])), board, json }
    }

    fn rank_hole(&self, question: &Question, (position, unit): (usize, Unit)) -> Hole {
        let (mut standings, mut records) = (Vec::new(), Vec::new());
        for (_, entry, length) in self.standing(&question.id, position) {
            let (golfer, source) = (self.golfer(&entry.golfer), Some(entry.source.clone()));
            let code =
                entry.answer.as_ref().map(|answer| ranking::code(&answer.code)).unwrap_or_default();
            let file = entry.number.to_string();
            let proof = entry.proof().cloned();
            standings.push(Standing {
                golfer,
                length,
                file,
                hunted: entry.hunted,
                proof,
                code,
                source,
            });
            if records.last().is_none_or(|&(_, record)| length < record) {
                records.push((entry.received, length));
            }
        }
        Hole { records, ..ranking::hole(question, unit, &standings) }
    }
}
