//! Defines one row of a file of marks.

use std::fmt;

use crate::model::Points;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub whom: Whom,
    /// This is the question's position in the rubric.
    pub question: usize,
    pub points: Option<Points>,
    /// Only an item's points can be negative.
    pub is_deduction: bool,
    pub reason: String,
    pub marker: String,
    /// These name the items that the answer has, or the one that the row defines.
    pub items: Vec<String>,
    /// A comment may point at a line, such as "line 3" or "cell 2, line 3".
    pub line: String,
    /// The desk notes what the marker saw, and when. A row that somebody typed has neither.
    pub seen: String,
    pub time: String,
    pub action: Action,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whom {
    /// The row is about the question itself.
    #[default]
    Nobody,
    Everybody,
    Student(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// The row gives a mark or a comment. With neither, it says that the answer was looked at.
    #[default]
    Marks,
    DefinesItem,
    /// The answer is marked apart from its group.
    TakesOut,
    /// The row's reason is a case that `grow` proposed.
    RejectsCase,
    /// The row with the same cells and this signature is no longer in force.
    Withdraws(String),
}

impl Action {
    pub fn parse(cell: &str) -> Option<Self> {
        let plain = [Self::Marks, Self::DefinesItem, Self::TakesOut, Self::RejectsCase];
        let withdrawn = cell.strip_prefix("withdraws ").map(|whose| Self::Withdraws(whose.into()));
        withdrawn.or(plain.into_iter().find(|action| action.to_string() == cell))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Marks => Ok(()),
            Self::DefinesItem => f.write_str("defines item"),
            Self::TakesOut => f.write_str("takes out of group"),
            Self::RejectsCase => f.write_str("rejects case"),
            Self::Withdraws(signature) => write!(f, "withdraws {signature}"),
        }
    }
}

impl Entry {
    pub fn is_typed(&self) -> bool {
        self.time.is_empty()
    }

    /// Tells whether the row has a say in the answer's mark.
    pub fn is_mark(&self) -> bool {
        self.action == Action::Marks && (self.points.is_some() || !self.items.is_empty())
    }

    /// Tells whether an item has a say in a mark. A deduction of 0 gives full marks.
    pub fn has_points(&self) -> bool {
        self.points > Some(Points::ZERO) || self.is_deduction
    }

    /// Tells whether the row was written for other code than that of an answer which is `seen` so now.
    pub fn is_for_other_code(&self, seen: &str) -> bool {
        !self.seen.is_empty() && self.seen.rsplit(' ').next() != seen.rsplit(' ').next()
    }

    pub fn is_comment(&self) -> bool {
        self.action == Action::Marks && !self.is_mark() && !self.reason.is_empty()
    }

    /// Gives the row that withdraws this one, with no marker or time of its own yet.
    pub fn withdrawal(&self) -> Self {
        let signature = match self.is_typed() {
            true => format!("{} as typed", self.marker),
            false => format!("{} at {}", self.marker, self.time),
        };
        Self { action: Action::Withdraws(signature.trim().into()), ..self.unsigned() }
    }

    pub fn unsigned(&self) -> Self {
        let (marker, seen, time) = Default::default();
        Self { marker, seen, time, ..self.clone() }
    }

    /// Spells the points as an item's, such as "-1" or "+0.5".
    pub fn signed_points(&self) -> String {
        let sign = if self.is_deduction { "-" } else { "+" };
        self.points.map_or(String::new(), |points| format!("{sign}{points}"))
    }
}

/// Reads points as people type them, and tells whether they have a minus sign.
pub fn parse_points(cell: &str) -> Result<(Points, bool), String> {
    let unclear = || format!("`{cell}` is not a clear number of points. Write it as 2 or 1.5.");
    // Three digits after a comma or a point may be thousands.
    if cell.split_once([',', '.']).is_some_and(|(_, fraction)| fraction.len() == 3) {
        return Err(unclear());
    }
    let digits = cell.trim_start_matches('\'').replace(',', ".").replace('−', "-");
    let number: f64 = digits.parse().map_err(|_| unclear())?;
    Ok((Points::from_number(number.abs()).map_err(|cause| cause + ".")?, number.is_sign_negative()))
}
