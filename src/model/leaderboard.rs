//! Defines the contents of `leaderboard.json`.

use serde::Serialize;

use super::{Counterexample, Proof, Status, Unit};

pub const LEADERBOARD_FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Leaderboard {
    pub format: u32,
    pub title: String,
    pub questions: Vec<Hole>,
    pub totals: Vec<Total>,
    /// These files are in no question's `entries` or `rejected`.
    pub left_out: Vec<LeftOut>,
    /// These are the ids and names of the whole class, which pseudonyms must hide.
    #[serde(skip)]
    pub names: Vec<String>,
}

#[derive(Serialize)]
pub struct LeftOut {
    #[serde(flatten)]
    pub golfer: Golfer,
    pub file: String,
    pub reason: String,
}

/// A question that is ranked in both units has a hole for each.
#[derive(Serialize)]
pub struct Hole {
    pub id: String,
    pub function: String,
    pub unit: Unit,
    pub par: Option<usize>,
    /// Each golfer's best is listed, the shortest first.
    pub entries: Vec<Ranked>,
    /// The entries that are not correct are listed here, the shortest first.
    pub rejected: Vec<Rejected>,
    /// A live contest notes when each new record was received, in milliseconds, and its length.
    #[serde(skip)]
    pub records: Vec<(i64, usize)>,
}

#[derive(Clone, Serialize)]
pub struct Golfer {
    pub id: String,
    pub name: Option<String>,
    pub pseudonym: String,
    /// Golfers who share a name are numbered from 1.
    #[serde(skip)]
    pub namesake: Option<usize>,
}

/// A standing is an entry that has passed everything so far.
#[derive(Clone, Serialize)]
pub struct Standing {
    #[serde(flatten)]
    pub golfer: Golfer,
    pub length: usize,
    pub file: String,
    /// This is set once it has also survived the deep search, or needs none as it is proved.
    pub hunted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// This is the text that was counted.
    #[serde(skip)]
    pub code: String,
    /// A live contest also has all that was sent, which it shows unless there are pseudonyms.
    #[serde(skip)]
    pub source: Option<String>,
}

#[derive(Serialize)]
pub struct Ranked {
    pub rank: usize,
    #[serde(flatten)]
    pub standing: Standing,
    pub points: usize,
    pub medal: Option<&'static str>,
    /// A packed entry seems to unpack its real code.
    pub packed: bool,
    /// These are the golfer's longer entries, the longest first.
    #[serde(skip)]
    pub path: Vec<Standing>,
}

#[derive(Serialize)]
pub struct Rejected {
    #[serde(flatten)]
    pub golfer: Golfer,
    pub length: Option<usize>,
    pub file: String,
    pub status: Status,
    pub reason: String,
    /// A demoted entry passed the suite, and fell only to a case from its proof or the deep search.
    pub demoted: bool,
    #[serde(skip)]
    pub is_refuted: bool,
    pub counterexample: Option<Counterexample>,
}

#[derive(Serialize)]
pub struct Total {
    pub rank: usize,
    #[serde(flatten)]
    pub golfer: Golfer,
    pub points: usize,
}
