//! The state of the contest.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::holes::Holes;
use super::queue::Queue;
use super::store::{ContestEntry, Member, Settings, Store};
use crate::model::leaderboard::{Golfer, Leaderboard, Standing};
use crate::model::{Result, Status};
use crate::report::leaderboard::public::{Openness, Shown};
use crate::score::ranking;

pub struct Contest {
    pub store: Store,
    pub settings: Settings,
    pub members: BTreeMap<String, Member>,
    /// In order of receipt.
    pub entries: Vec<ContestEntry>,
    pub holes: Arc<Holes>,
    pub queue: Queue,
    /// Until something changes it.
    standings: Option<Arc<Standings>>,
}

pub struct Standings {
    pub board: Leaderboard,
    /// What everybody is sent.
    pub json: String,
    pub tag: String,
}

impl Contest {
    pub fn open(store: Store, holes: Holes) -> Result<Self> {
        let holes = Arc::new(holes);
        let members =
            store.members()?.into_iter().map(|member| (member.id.clone(), member)).collect();
        let (settings, entries) = (store.settings()?, store.entries()?);
        let mut contest = Self {
            store,
            settings,
            members,
            entries,
            holes: holes.clone(),
            queue: Queue::default(),
            standings: None,
        };
        contest.adopt(holes, |status| status == Status::Ungraded)?;
        Ok(contest)
    }

    /// Judges by these holes from now on. New rules make every entry due again, and new cases the
    /// correct ones; so a wrong entry never comes back by luck. `also` names further verdicts to redo.
    pub fn adopt(&mut self, holes: Arc<Holes>, also: fn(Status) -> bool) -> Result<()> {
        let (new_rules, new_cases) =
            (holes.rules != self.settings.rules, holes.cases != self.settings.cases);
        for entry in &mut self.entries {
            let status = entry.answer.as_ref().map(|answer| answer.status);
            entry.due |= new_rules
                || new_cases && status == Some(Status::Correct)
                || status.is_some_and(also);
            entry.hunted &= !new_rules;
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

    /// Whether an entry received at this time counts.
    pub fn accepts_at(&self, time: i64) -> bool {
        let Settings { open, deadline, revealed, .. } = self.settings;
        open && !revealed && deadline.is_none_or(|deadline| time < deadline)
    }

    pub fn openness(&self) -> Openness {
        Openness {
            pseudonyms: self.settings.pseudonyms,
            code: self.settings.revealed,
            demotions: false,
        }
    }

    pub fn golfer(&self, id: &str) -> Golfer {
        let name = self.members.get(id).and_then(|member| member.name.as_deref());
        ranking::golfer(&self.holes.course.rubric, id, name)
    }

    /// The correct entries for one hole, each with its position and length.
    pub fn standing<'a>(
        &'a self,
        question: &'a str,
    ) -> impl Iterator<Item = (usize, &'a ContestEntry, usize)> {
        let entries =
            self.entries.iter().enumerate().filter(move |(_, entry)| entry.question == question);
        entries.filter_map(|(at, entry)| Some((at, entry, entry.score()?)))
    }

    pub fn standings(&mut self) -> Arc<Standings> {
        let standings = self.standings.clone().unwrap_or_else(|| Arc::new(self.rank()));
        self.standings.insert(standings).clone()
    }

    fn rank(&self) -> Standings {
        let rubric = &self.holes.course.rubric;
        let hole = |question: &crate::model::Question| {
            let (mut standings, mut records) = (Vec::new(), Vec::<(i64, usize)>::new());
            for (_, entry, length) in self.standing(&question.id) {
                let (golfer, code) = (self.golfer(&entry.golfer), entry.source.clone());
                standings.push(Standing {
                    golfer,
                    length,
                    file: entry.number.to_string(),
                    hunted: entry.hunted,
                    code,
                });
                records.extend(
                    records
                        .last()
                        .is_none_or(|record| length < record.1)
                        .then_some((entry.received, length)),
                );
            }
            crate::model::leaderboard::Hole { records, ..ranking::hole(question, &standings) }
        };
        let board =
            ranking::leaderboard(&rubric.title, rubric.questions.iter().map(hole).collect());
        let shown = Shown::of(&board, self.openness());
        let json = serde_json::json!({ "html": shown.to_string(), "standings": shown }).to_string();
        Standings { tag: format!("\"{}\"", super::hash(&json)), board, json }
    }
}
