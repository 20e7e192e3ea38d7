//! Reads `<assignment>_<username>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, and each attempt's receipt.

use std::collections::BTreeMap;

use super::parts::{is_number, part, take_each};
use crate::files;
use crate::submissions::{Submission, file::SubmittedFile};

const TYPED_TEXT: &str = "text typed into the form.receipt";

/// Splits a name into what stands before `_attempt_`, the time, and the rest.
fn split(name: &str) -> Option<(&str, String, &str)> {
    let (who, rest) = name.split_once("_attempt_")?;
    let (stamp, file) = rest.split_at_checked(19)?;
    let fields: Vec<&str> = stamp.split('-').filter(|field| is_number(field)).collect();
    (fields.len() == 6)
        .then(|| (who, format!("{} {}", fields[..3].join("-"), fields[3..].join(":")), file))
}

/// Reads the name and username in a receipt's `Name: First Last (username)`.
fn receipt(entry: &SubmittedFile) -> Option<(String, String)> {
    let text = content(entry);
    let (name, username) = text.lines().next()?.split_once(':')?.1.trim().rsplit_once('(')?;
    Some((name.trim().to_owned(), username.strip_suffix(')')?.to_owned()))
}

pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    // Both the assignment and the username may hold underscores. Receipts say where one ends;
    // without any, it is what all names share.
    let mut people = BTreeMap::new();
    let mut everybody = entries.iter().filter_map(|entry| Some(split(&entry.path[0])?.0));
    let mut assignment = everybody.next().unwrap_or_default();
    for who in everybody.chain([assignment]) {
        while !(assignment.is_empty() || assignment.ends_with('_') && who.starts_with(assignment)) {
            assignment = &assignment[..assignment.floor_char_boundary(assignment.len() - 1)];
        }
    }
    let mut assignment = assignment.to_owned();
    for entry in entries.iter() {
        if let Some((who, _, ".txt")) = split(&entry.path[0])
            && let Some((name, username)) = receipt(entry)
            && let Some(title) = who.strip_suffix(&username)
        {
            assignment = title.to_owned();
            people.insert(who.to_owned(), (name, username));
        }
    }
    take_each(entries, |entry| {
        let (who, submitted, file) = split(&entry.path[0])?;
        let (name, id) = match people.get(who) {
            Some((name, username)) => (Some(name.clone()), username.as_str()),
            None => (None, who.strip_prefix(&assignment).unwrap_or(who)),
        };
        // A receipt matters only if code was typed into it, which the teacher is then told.
        let is_receipt = file == ".txt";
        let file = if is_receipt { TYPED_TEXT } else { file.trim_start_matches('_') };
        let mut found = part(id.to_owned(), entry.clone(), 1, file);
        if is_receipt && !["def ", "lambda"].iter().any(|code| content(entry).contains(code)) {
            found.files.clear();
        }
        Some(Submission { name, submitted: Some(submitted), ..found })
    })
}

/// Reads a receipt. One that cannot be read counts as empty, since the answer is beside it.
fn content(entry: &SubmittedFile) -> String {
    files::decode(&entry.read(1).unwrap_or_default())
}
