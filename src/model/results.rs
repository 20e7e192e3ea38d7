//! `results.json`, the one stored truth. Every other report is a function of it.

use serde::{Deserialize, Serialize};

use super::identity::Lms;
use super::{Bonus, Feedback, LengthRule, Points, ProblemKind, Skill, Speed};

pub const RESULTS_FORMAT: u32 = 1;

#[derive(Debug, Deserialize, Serialize)]
pub struct Results {
    pub format: u32,
    pub ninehole: String,
    pub python: String,
    pub title: String,
    pub seed: u64,
    pub rubric_hash: String,
    pub guards: Guards,
    pub feedback: Feedback,
    pub questions: Vec<QuestionRecord>,
    /// Remarks on the run as a whole, such as files that belong to nobody.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub students: Vec<Student>,
}

impl Results {
    /// The mean total of those who handed something in and have a mark.
    pub fn mean(&self) -> Option<f64> {
        let totals: Vec<Points> =
            self.students.iter().filter(|s| !s.absent).filter_map(|s| s.total).collect();
        (!totals.is_empty())
            .then(|| totals.iter().copied().sum::<Points>().as_f64() / totals.len() as f64)
    }

    /// The most that one student can earn, with every bonus.
    pub fn most(&self) -> Points {
        self.questions.iter().map(QuestionRecord::most).sum()
    }
}

/// The guards that were in force.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Guards {
    pub level: Isolation,
    /// Whether system calls were filtered.
    pub seccomp: bool,
}

/// What keeps an answer away from the teacher's files.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    Landlock,
    /// An unprivileged user, and so the files' modes.
    User,
    None,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct QuestionRecord {
    pub id: String,
    pub problem: ProblemKind,
    pub function: String,
    pub points: Points,
    pub bonus: Vec<Bonus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub speed: Vec<Speed>,
    pub length: LengthRule,
    pub cases: usize,
    pub suite_hash: String,
}

impl QuestionRecord {
    pub fn most(&self) -> Points {
        let speed = self.speed.iter().map(|bonus| bonus.points);
        self.points + self.bonus.iter().map(|bonus| bonus.points).chain(speed).sum()
    }
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Student {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The system whose id that is, if it came from a download.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms: Option<Lms>,
    /// Other ids that the download or the roster gives the same student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// On the roster, with nothing handed in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted: Option<String>,
    /// A fingerprint of the code handed in, by which an override notices a change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submission: Option<String>,
    /// None while any answer is ungraded.
    pub total: Option<Points>,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Answer {
    pub question: String,
    pub status: Status,
    pub points: Option<Points>,
    pub bonus: Option<Points>,
    pub length: Option<usize>,
    pub reason: String,
    pub counterexample: Option<Counterexample>,
    /// Each asks the teacher for a look.
    pub flags: Vec<String>,
    /// The kind of mistake, worded alike for all who made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<String>,
    /// The parts that an answer which is not correct gets right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skills: Vec<Skill>,
    /// A correct solver's CPU time over the baseline's, where the rubric scores that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// What was skipped or chosen. These need no action.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, rename = "override", skip_serializing_if = "Option::is_none")]
    pub overridden: Option<Override>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Equal for answers that differ only in names, spacing and comments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub code: Vec<Excerpt>,
    /// The start of what an answer that is not correct printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
}

impl Answer {
    /// A verdict that has not been scored yet.
    pub fn new(status: Status, reason: impl Into<String>) -> Self {
        Self {
            question: String::new(),
            status,
            points: None,
            bonus: None,
            length: None,
            reason: reason.into(),
            counterexample: None,
            flags: Vec::new(),
            diagnosis: None,
            skills: Vec::new(),
            speed: None,
            notes: Vec::new(),
            overridden: None,
            file: None,
            shape: None,
            code: Vec::new(),
            output: String::new(),
        }
    }

    /// The diagnosis, unless the reason says as much.
    pub fn further_diagnosis(&self) -> Option<&str> {
        self.diagnosis.as_deref().filter(|diagnosis| !self.reason.contains(diagnosis))
    }

    /// Points and bonus together.
    pub fn mark(&self) -> Option<Points> {
        Some(self.points? + self.bonus?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Correct,
    Wrong,
    Error,
    Timeout,
    Memory,
    Missing,
    /// The grader's fault, which never becomes a zero.
    Ungraded,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Error => "error",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Missing => "missing",
            Self::Ungraded => "ungraded",
        })
    }
}

/// A call that the answer gets wrong.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Counterexample {
    pub args: Vec<serde_json::Value>,
    pub expected: serde_json::Value,
    /// Null if the call did not return.
    pub got: serde_json::Value,
    /// What the call did, in words: "returned True", "raised IndexError".
    pub outcome: String,
    /// The case in words: "a board whose rows 1 and 4 repeat a digit".
    pub subject: String,
    /// The cells at fault, as row and column from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<[usize; 2]>,
    /// The arguments of the calls that must come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<Vec<serde_json::Value>>,
    /// What should be returned, in words or as Python, unless it is True or False.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wanted: Option<String>,
    /// The cells of the board to draw, in reading order, unless that is the first argument.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub board: Vec<String>,
    /// The arguments of each call as Python, where JSON spells them otherwise. The failing one is last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub python: Vec<String>,
}

/// A run of lines from the student's file.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Excerpt {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
    pub line: usize,
    pub text: String,
    pub counted: bool,
}

/// A mark that the teacher set, which `points` then holds.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Override {
    pub reason: String,
    /// The points and bonus together that the grader gave.
    pub was: Option<Points>,
}
