//! Reads `<user id>-<assignment id> - <Name> - May 18, 2025 930 AM/<file>`.
//! A flat download has ` - <file>` instead.

use super::parts::{is_number, part, take_each};
use crate::submissions::{Submission, file::SubmittedFile};

const MONTHS: &str =
    "january february march april may june july august september october november december";

pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    take_each(entries, |entry| {
        let fields: Vec<&str> = entry.path[0].split(" - ").collect();
        let (id, _) = fields[0].split_once('-').filter(|(a, b)| is_number(a) && is_number(b))?;
        // A name may hold the separator too, so the date marks its end. A date in a language that
        // is not understood leaves the attempts undated, and then all are weighed and flagged.
        let dated = (2..fields.len()).find_map(|at| Some((at, Some(date(fields[at])?))));
        let foreign =
            fields.get(2).filter(|date| date.matches(|c: char| c.is_ascii_digit()).count() > 6);
        let (at, submitted) = dated.or(foreign.map(|_| (2, None)))?;
        let file = fields[at + usize::from(submitted.is_some())..].join(" - ");
        let name = Some(fields[1..at].join(" - "));
        let return_as =
            vec![format!("{}/feedback.html", fields[..=at].join(" - ").replace('\\', " "))];
        Some(Submission {
            name,
            submitted,
            return_as,
            ..part(id.to_owned(), entry.clone(), 1, &file)
        })
    })
}

/// Reads `May 18, 2025 930 AM` or `18 May 2025 2130`.
fn date(text: &str) -> Option<String> {
    let text = text.to_lowercase().replace([':', '_', '.'], "");
    let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || c == ',').collect();
    let is_named = |month: &str| words.iter().any(|word| word.len() > 2 && month.starts_with(word));
    let month = MONTHS.split(' ').position(is_named)?;
    let numbers: Vec<u32> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let [day, year, time] = numbers[..] else { return None };
    let hour = match (words.contains(&"am"), words.contains(&"pm")) {
        (false, false) => time / 100,
        (_, afternoon) => time / 100 % 12 + 12 * u32::from(afternoon),
    };
    Some(format!("{year:04}-{:02}-{day:02} {hour:02}:{:02}", month + 1, time % 100))
}
