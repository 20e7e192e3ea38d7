//! Defines the rubric's policy for late work.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::moment::{self, Moment};
use crate::model::text;
use crate::problems::{Checked, RubricError};

/// Late work loses a share of its total.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a policy, such as { percent: 10 }")]
pub struct LatePolicy {
    #[schemars(range(min = 0, max = 100))]
    pub percent: f64,
    /// Work is late after this time, such as 2027-03-01T17:00+01:00.
    pub due: Option<String>,
    /// With this, the share is taken for each day begun.
    pub per: Option<Period>,
    /// Times that name no zone are in this one, such as Europe/Paris.
    pub zone: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    Day,
}

impl LatePolicy {
    pub(super) fn check(&self) -> Checked<()> {
        let cause = "`percent` must be a number from 0 to 100.";
        RubricError::unless((0.0..=100.0).contains(&self.percent), "late.percent", cause)?;
        let cause = "`zone` is not a known time zone. Write it as Europe/Paris, or as \"+01:00\".";
        RubricError::unless(self.zone.is_some() == self.zone().is_some(), "late.zone", cause)?;
        let cause = "`per` counts days from a deadline. Add `due`.";
        RubricError::unless(self.per.is_none() || self.due.is_some(), "late.per", cause)?;
        let due = self.due.as_deref().map(|due| self.deadline(due)).transpose();
        due.map(drop).map_err(|cause| RubricError::at("late.due", cause))
    }

    pub fn zone(&self) -> Option<TimeZone> {
        moment::zone(self.zone.as_deref()?)
    }

    /// Reads a deadline that the teacher has typed, or says what is unclear about it.
    pub fn deadline(&self, typed: &str) -> Result<Timestamp, String> {
        let (shown, example) = (text::one_line(typed, 60), "2027-03-01T17:00+01:00");
        match Moment::parse(typed).and_then(|moment| moment.bounds(self.zone().as_ref())) {
            Some([earliest, latest]) if earliest == latest => Ok(earliest),
            Some(_) => Err(format!(
                "`{shown}` does not say which time zone it is in. Write it as {example}, or give `late` a `zone`."
            )),
            None => Err(format!("`{shown}` is not a clear date and time. Write it as {example}.")),
        }
    }

    /// Gives the percentage that work loses if it is this many days late.
    pub fn percent_after(&self, days: u32) -> f64 {
        let times = if self.per.is_some() { days } else { days.min(1) };
        (self.percent * f64::from(times) * 100.0).round().min(10_000.0) / 100.0
    }
}
