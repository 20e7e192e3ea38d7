//! Defines the contents of `results.json`, from which every other report is made.

use serde::{Deserialize, Serialize};

use super::identity::Lms;
use super::{Bonus, Feedback, LengthRule, Place, Points, Speed, text};

pub const RESULTS_FORMAT: u32 = 1;

#[derive(Clone, Debug, Deserialize, Serialize)]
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
    /// These remarks are on the run as a whole, such as files that belong to nobody.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub students: Vec<Student>,
}

impl Results {
    /// Gives the mean total of those who handed something in and have a mark.
    pub fn mean(&self) -> Option<f64> {
        let totals: Vec<Points> =
            self.students.iter().filter(|s| !s.absent).filter_map(|s| s.total).collect();
        (!totals.is_empty())
            .then(|| totals.iter().copied().sum::<Points>().as_f64() / totals.len() as f64)
    }

    /// Says whom the mean leaves out, if anybody.
    pub fn left_out_of_mean(&self) -> Option<String> {
        let absent = self.students.iter().filter(|student| student.absent).count();
        let waiting = self.students.iter().filter(|it| !it.absent && it.total.is_none()).count();
        let kinds = [(absent, "absent"), (waiting, "with no total yet")]
            .into_iter()
            .filter(|(count, _)| *count > 0);
        Some(text::list(kinds.map(|(count, who)| format!("{count} {who}"))))
            .filter(|list| !list.is_empty())
    }

    /// Gives the most that one student can earn, with every bonus.
    pub fn most(&self) -> Points {
        self.questions.iter().map(QuestionRecord::most).sum()
    }
}

/// These guards were in force.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Guards {
    pub level: Isolation,
    /// This is set if system calls were filtered.
    pub seccomp: bool,
}

/// Isolation is what keeps an answer away from the teacher's files.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    Landlock,
    /// This is the sandbox of macOS.
    Seatbelt,
    /// Answers run as an unprivileged user, so the files' permissions protect them.
    User,
    None,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct QuestionRecord {
    pub id: String,
    pub problem: String,
    pub function: String,
    pub points: Points,
    pub bonus: Vec<Bonus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub speed: Vec<Speed>,
    pub length: LengthRule,
    pub cases: usize,
    pub suite_hash: String,
    /// The cases or tests that most students fail come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub most_failed: Vec<Failures>,
}

/// This many students fail one case or test.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Failures {
    pub case: String,
    pub students: usize,
}

impl QuestionRecord {
    pub fn most(&self) -> Points {
        let speed = self.speed.iter().map(|bonus| bonus.points);
        self.points + self.bonus.iter().map(|bonus| bonus.points).chain(speed).sum()
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Student {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The id belongs to this system, if it came from a download.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms: Option<Lms>,
    /// The download or the roster gives the same student these other ids.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// No name bears out that those ids are this student's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// An absent student is on the roster, and handed in nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted: Option<String>,
    /// This is a fingerprint of all the code that was handed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submission: Option<String>,
    /// The LMS takes the student's feedback under one of these names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub return_as: Vec<String>,
    /// Each attempt's time is kept as the download gives it, with any zone. The latest comes last.
    #[serde(skip)]
    pub times: Vec<String>,
    /// This is set for everybody if the rubric has a policy for late work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lateness: Option<Lateness>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub penalty: Option<Points>,
    /// The total is after the penalty. There is none while any answer has no mark.
    pub total: Option<Points>,
    pub answers: Vec<Answer>,
}

impl Student {
    /// Tells whether somebody gave this very student a mark.
    pub fn has_own_override(&self) -> bool {
        self.answers.iter().flat_map(|answer| &answer.overridden).any(|set| !set.everybody)
    }

    /// Works out the penalty and the total from the answers' marks.
    pub fn add_up(&mut self) {
        let earned: Option<Points> = self.answers.iter().map(Answer::mark).sum();
        self.penalty = earned.zip(self.lateness.as_ref()).map(|(sum, it)| sum.percent(it.percent));
        self.total = earned.map(|earned| earned.less(self.penalty.unwrap_or_default()));
    }
}

/// Lateness is what the policy for late work makes of one student's work.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Lateness {
    /// The work loses this share of its total.
    pub percent: f64,
    /// These sentences are for the student.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// This asks the teacher for a look.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Answer {
    pub question: String,
    pub status: Status,
    pub points: Option<Points>,
    pub bonus: Option<Points>,
    pub length: Option<usize>,
    /// Under `both_units`, this is the length in the other unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_length: Option<usize>,
    pub reason: String,
    pub counterexample: Option<Counterexample>,
    /// Each flag asks the teacher for a look.
    pub flags: Vec<String>,
    /// This names the kind of mistake, alike for all who made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub diagnosis_in_reason: bool,
    /// An answer that is not correct still gets these parts right.
    #[serde(default, rename = "skills", skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestResult>,
    /// This is a correct answer's CPU time over the baseline's, where the rubric scores that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// Notes say what was skipped or chosen, and need no action.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default, rename = "override", skip_serializing_if = "Option::is_none")]
    pub overridden: Option<Override>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    /// A marker has dealt with the answer and its flags at the desk.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reviewed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The shape is equal for answers that differ only in names, spacing and comments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    /// By this fingerprint of the answer's own code, an override notices a change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub code: Vec<Excerpt>,
    /// This is the start of what an answer that is not correct printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// The group is equal for answers that pass the same cases, and fail the others alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// A correct answer has this if its question's answers are put to the proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<super::Proof>,
}

/// A fix is one edit after which an answer passes. It puts `to` in the place of a whole line.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Fix {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
    pub line: usize,
    pub from: String,
    pub to: String,
}

impl Fix {
    pub fn place(&self) -> Place {
        Place { cell: self.cell, line: self.line }
    }
}

impl Answer {
    /// Gives the diagnosis, unless the reason says as much.
    pub fn further_diagnosis(&self) -> Option<&str> {
        self.diagnosis.as_deref().filter(|_| !self.diagnosis_in_reason)
    }

    /// Tells whether the student's files held an answer to speak of, even one that does not compile.
    pub fn was_found(&self) -> bool {
        let is_by_hand = matches!(self.status, Status::Unmarked | Status::Marked);
        self.length.is_some() || self.diagnosis.is_some() || is_by_hand
    }

    /// Tells whether only a person's mark is lacking. A flag on such an answer says that marks clash.
    pub fn awaits_hand_mark(&self) -> bool {
        self.status == Status::Unmarked && self.flags.is_empty()
    }

    /// Tells whether the teacher has yet to look at a flag, or at why there is no mark.
    pub fn needs_a_look(&self) -> bool {
        !self.flags.is_empty() && !self.reviewed
            || self.status == Status::Ungraded && self.mark().is_none()
    }

    /// Gives the points and the bonus together.
    pub fn mark(&self) -> Option<Points> {
        Some(self.points? + self.bonus?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Deserialize, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Correct,
    Wrong,
    Error,
    Timeout,
    Memory,
    Missing,
    /// The grader failed, which never becomes a zero.
    Ungraded,
    /// A question that is marked by hand has one of these, before the teacher's mark and after it.
    Unmarked,
    Marked,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct TestResult {
    pub name: String,
    pub passed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// The answer had seen a hidden test by then, so `reason` could quote that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_hidden: bool,
    /// This says how it failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

/// A counterexample is a call that the answer gets wrong.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Counterexample {
    pub args: Vec<serde_json::Value>,
    pub expected: serde_json::Value,
    /// This is null if the call did not return.
    pub got: serde_json::Value,
    /// This says what the call did, such as "returned True" or "raised IndexError".
    pub outcome: String,
    /// This names the case, such as "a board whose rows 1 and 4 repeat a digit".
    pub subject: String,
    /// The cells at fault are given by row and column, from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<[usize; 2]>,
    /// Calls with these arguments must come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<Vec<serde_json::Value>>,
    /// This says what should be returned. It is absent only where the first argument is a board to
    /// draw, and `expected` says whether that wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wanted: Option<String>,
    /// These are the cells of any other board to draw, in reading order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub board: Vec<String>,
    /// Each call's arguments are given as Python too, where JSON spells them otherwise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub python: Vec<String>,
    /// A program's case is this command, and no call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<Passage>,
}

/// A passage is some input or output, under a label such as "Input".
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Passage {
    pub label: String,
    pub text: String,
}

/// An excerpt is a run of lines from the student's file.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Excerpt {
    /// This is set if the lines are from another file than the answer's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
    pub line: usize,
    pub text: String,
    pub counted: bool,
    /// The lines are Markdown or other text, and not code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prose: bool,
}

impl Excerpt {
    /// Names one of its lines as a comment points at it.
    pub fn place_of(&self, line: usize) -> String {
        let place = Place { cell: self.cell, line };
        self.file.as_ref().map_or(place.to_string(), |file| format!("{file}, {place}"))
    }

    /// Gives the text of the line that has this name, if it is one of the excerpt's.
    pub fn line_at(&self, place: &str) -> Option<&str> {
        let number: usize = place.rsplit_once(' ')?.1.parse().ok()?;
        self.text
            .lines()
            .nth(number.checked_sub(self.line)?)
            .filter(|_| self.place_of(number) == place)
    }
}

/// An override is a mark that the teacher set. The answer's `points` then hold it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Override {
    pub reason: String,
    /// The grader gave this much, in points and bonus together.
    pub was: Option<Points>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marker: String,
    /// The whole class was given this mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub everybody: bool,
}

/// A comment is a marker's remark to the student, and changes no mark.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Comment {
    pub text: String,
    /// It may point at a line, such as "line 3" or "cell 2, line 3".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marker: String,
}
