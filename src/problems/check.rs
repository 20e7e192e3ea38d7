//! Says what a problem makes of an answer's observations.

use std::collections::BTreeSet;

use crate::model::{Case, Observation, Passage, Raised, Value};

/// A run is a case with an observation of each step. They may stop short after one that raised.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub case: &'a Case,
    pub observations: &'a [Observation],
}

impl<'a> Run<'a> {
    pub fn raised(self) -> Option<&'a Raised> {
        self.observations.iter().find_map(Observation::raised)
    }

    /// Gives what the first call returned, unless any call raised.
    pub fn returned(self) -> Option<&'a Value> {
        self.observations.first()?.returned().filter(|_| self.raised().is_none())
    }
}

#[derive(Clone)]
pub enum Check {
    Pass,
    /// A step raised an exception that it should not have.
    Raised,
    Wrong(Box<Mismatch>),
}

impl Check {
    /// Fails the runs that raised, and asks `fault` about what each of the others returned.
    pub fn each(runs: &[Run], mut fault: impl FnMut(Run, &Value) -> Option<Mismatch>) -> Vec<Self> {
        let check = |&run: &Run| match run.returned() {
            Some(got) => fault(run, got).map_or(Self::Pass, |found| Self::Wrong(found.into())),
            None => Self::Raised,
        };
        runs.iter().map(check).collect()
    }
}

/// A trial is a run that has been judged.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub run: Run<'a>,
    pub check: &'a Check,
}

impl<'a> Trial<'a> {
    pub fn unreached(case: &'a Case) -> Self {
        Self { run: Run { case, observations: &[] }, check: &Check::Raised }
    }

    pub fn passed(&self) -> bool {
        matches!(self.check, Check::Pass)
    }

    pub fn is_in_doubt(&self) -> bool {
        matches!(self.check, Check::Wrong(mismatch) if mismatch.doubt.is_some())
    }
}

/// A mismatch says what is wrong with a result, in the problem's own words.
#[derive(Clone)]
pub struct Mismatch {
    pub reason: Reason,
    /// The mistake is worded alike for all who make it, such as "changes clues".
    pub mistake: Option<&'static str>,
    /// The teacher gets this as a flag if every failure has an excuse.
    pub excuse: Option<&'static str>,
    /// A failure that has a doubt is shown only if all have one, and the doubt is then a flag.
    pub doubt: Option<&'static str>,
    /// This is the value at fault, where that is not what the first call returned.
    pub got: Option<Value>,
    /// This picture shows the mistake better than the case's own does, unless it is empty.
    pub picture: Vec<String>,
    pub marked: Vec<[usize; 2]>,
    /// This says what the step did, where the fault is not in what it returned.
    pub outcome: Option<String>,
    pub texts: Vec<Passage>,
    /// A test that failed still earns this share of its points.
    pub credit: f64,
}

#[derive(Clone)]
pub enum Reason {
    /// These words stand alone, such as "changes the clue at row 2, column 5".
    Whole(String),
    /// The case's subject follows these words, so that it need not be described for every failure.
    BeforeSubject(String),
}

impl Mismatch {
    pub fn of(reason: Reason) -> Self {
        let (mistake, excuse, doubt, got, picture, marked, outcome, texts, credit) =
            Default::default();
        Self { reason, mistake, excuse, doubt, got, picture, marked, outcome, texts, credit }
    }

    pub fn new(mistake: &'static str, reason: impl Into<String>) -> Self {
        Self { mistake: Some(mistake), ..Self::of(Reason::Whole(reason.into())) }
    }

    pub fn before_subject(mistake: &'static str, reason: impl Into<String>) -> Self {
        Self { mistake: Some(mistake), ..Self::of(Reason::BeforeSubject(reason.into())) }
    }

    /// Adds an excuse if it applies and there is none yet.
    pub fn excused_if(self, applies: bool, excuse: &'static str) -> Self {
        Self { excuse: self.excuse.or(applies.then_some(excuse)), ..self }
    }
}

/// An exhibit is a case as it is shown to people.
#[derive(Default)]
pub struct Exhibit {
    /// This names the case, such as "an easy puzzle".
    pub subject: String,
    /// This says what should be returned. It is None only for a board that wins or loses.
    pub wanted: Option<String>,
    /// These are the cells of a square grid to draw, in reading order.
    pub picture: Vec<String>,
    /// The cells to mark are given by row and column.
    pub marked: Vec<[usize; 2]>,
    /// A program's case is this command.
    pub command: Option<String>,
    pub texts: Vec<Passage>,
    /// Nothing of a hidden case may reach a student.
    pub is_hidden: bool,
}

impl Exhibit {
    pub fn new(subject: impl Into<String>, wanted: impl Into<String>) -> Self {
        Self { subject: subject.into(), wanted: Some(wanted.into()), ..Self::default() }
    }
}

/// Findings are what the whole pattern of an answer's passes and failures shows.
#[derive(Default)]
pub struct Findings {
    pub diagnosis: Option<String>,
    pub flags: Vec<String>,
    /// The answer gets these parts right, though it fails others.
    pub parts: Vec<String>,
    /// It also earns this share of the points that belong to no part.
    pub share: f64,
}

impl Findings {
    /// Names the mistake if every failure shows the same, and flags it if every one has an excuse.
    pub fn shared_by_failures(trials: &[Trial]) -> Self {
        let failures = trials.iter().filter_map(|trial| match trial.check {
            Check::Pass => None,
            Check::Raised => Some((None, None)),
            Check::Wrong(mismatch) => Some((mismatch.mistake, mismatch.excuse)),
        });
        let (mistakes, excuses): (BTreeSet<_>, BTreeSet<_>) = failures.unzip();
        let only =
            |all: &BTreeSet<Option<&'static str>>| *all.first().filter(|_| all.len() == 1)?;
        // Each excuse says that it is the only one, which is untrue where they differ.
        let are_mixed = excuses.len() > 1 && !excuses.contains(&None);
        let mixed = are_mixed.then_some("fails only in ways that may be excusable");
        let (mistake, flags) =
            (only(&mistakes), Vec::from_iter(only(&excuses).or(mixed).map(String::from)));
        Self { diagnosis: mistake.map(String::from), flags, ..Self::default() }
    }
}
