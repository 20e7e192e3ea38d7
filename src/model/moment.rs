//! Reads a date and time, whose zone may be unknown.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::{DateTimeParser, Pieces};
use jiff::tz::{Offset, TimeZone};

/// Clocks around the world are at most this many hours ahead of UTC, and behind it.
const FURTHEST_ZONES: [i8; 2] = [14, -12];

/// A moment is what a clock showed.
pub struct Moment {
    clock: DateTime,
    pub zone: Option<TimeZone>,
}

/// Reads a zone such as `Europe/Paris`, `+01:00` or `UTC`. Abbreviations such as `CST` are ambiguous.
pub fn zone(name: &str) -> Option<TimeZone> {
    match name {
        "Z" | "UTC" | "GMT" => Some(TimeZone::UTC),
        _ if name.contains('/') => TimeZone::get(name).ok(),
        _ if name.starts_with(['+', '-']) => DateTimeParser::new().parse_time_zone(name).ok(),
        _ => None,
    }
}

impl Moment {
    /// Reads `2027-03-01T17:00` or `2027-03-01 17:00:30`, and any zone after it.
    pub fn parse(text: &str) -> Option<Self> {
        let named = text.rsplit_once(' ').and_then(|(rest, name)| Some((rest, Some(zone(name)?))));
        let (rest, named) = named.unwrap_or((text, None));
        let pieces = Pieces::parse(rest).ok()?;
        let zone = pieces.to_numeric_offset().map(TimeZone::fixed).or(named);
        Some(Self { clock: pieces.date().to_datetime(pieces.time()?), zone })
    }

    /// Gives the earliest and the latest that this can be. A moment without a zone is in `usual`.
    pub fn bounds(&self, usual: Option<&TimeZone>) -> Option<[Timestamp; 2]> {
        let Some(zone) = self.zone.as_ref().or(usual) else {
            let at = |hours| Offset::constant(hours).to_timestamp(self.clock).ok();
            return Some([at(FURTHEST_ZONES[0])?, at(FURTHEST_ZONES[1])?]);
        };
        // When the clocks go back, an hour comes twice.
        let instant = zone.to_ambiguous_timestamp(self.clock);
        Some([instant.earlier().ok()?, instant.later().ok()?])
    }
}
