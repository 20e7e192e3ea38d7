//! `<assignment>_<username>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, with a receipt for each attempt.

use std::collections::BTreeMap;

use super::{Entry, Submission, is_number, part, take_by_step};
use crate::model::text;

/// What stands before `_attempt_`, the time, and the rest.
fn split(name: &str) -> Option<(&str, String, &str)> {
    let (who, rest) = name.split_once("_attempt_")?;
    let (stamp, file) = rest.split_at_checked(19)?;
    let fields: Vec<&str> = stamp.split('-').filter(|field| is_number(field)).collect();
    (fields.len() == 6)
        .then(|| (who, format!("{} {}", fields[..3].join("-"), fields[3..].join(":")), file))
}

/// The name and username in a receipt's `Name: First Last (username)`.
fn receipt(entry: &Entry) -> Option<(String, String)> {
    let text = text::decode(&entry.read(1).ok()?);
    let (name, username) = text.lines().next()?.split_once(':')?.1.trim().rsplit_once('(')?;
    Some((name.trim().to_owned(), username.strip_suffix(')')?.to_owned()))
}

pub fn take(entries: &mut Vec<Entry>) -> Vec<Submission> {
    // Both the assignment and the username may hold underscores, so the receipts decide.
    let mut people = BTreeMap::new();
    let mut assignment = String::new();
    for entry in entries.iter() {
        if let Some((who, _, ".txt")) = split(entry.name())
            && let Some((name, username)) = receipt(entry)
            && let Some(title) = who.strip_suffix(&username)
        {
            assignment = title.to_owned();
            people.insert(who.to_owned(), (name, username));
        }
    }
    take_by_step(entries, |entry, step| {
        let (who, submitted, file) = split(&entry.path[step])?;
        let (name, id) = match people.get(who) {
            Some((name, username)) => (Some(name.clone()), username.as_str()),
            None if !assignment.is_empty() && who.starts_with(&assignment) => {
                (None, &who[assignment.len()..])
            }
            None => (None, who.rsplit('_').next()?),
        };
        let mut found = part(id.to_owned(), entry.clone(), step + 1, file.trim_start_matches('_'));
        if file == ".txt" {
            found.files.clear();
        }
        Some(Submission { name, submitted: Some(submitted), ..found })
    })
}
