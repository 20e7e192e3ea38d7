//! Reads `<name>[_LATE]_<user id>_<attachment id>_<file>`, and Canvas's other names.
//!
//! An anonymous download has `[LATE_]anon_<anonymous id>` in front, and a quiz's has
//! `<name><user id>_question_<question id>`. Typed text has no attachment: `<name>_<id>_text.html`.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::{is_number, part, take_each};
use crate::submissions::{Submission, file::SubmittedFile};

struct Parsed {
    name: String,
    late: bool,
    id: String,
    attachment: Option<u64>,
    file: String,
}

/// The ids are the first two numbers, after any `numbers_in_name`. So the student's own name for the
/// file, which comes last, has no say.
fn parse(entry: &SubmittedFile, numbers_in_name: usize) -> Option<Parsed> {
    let fields = Vec::from_iter(entry.name().split('_'));
    let mut numbers = (1..fields.len()).filter(|&at| is_number(fields[at]));
    let at = match fields[..] {
        _ if entry.is_folder_or_in_one() => return None,
        ["anon", "LATE", _, ..] | ["LATE", "anon", _, ..] => 2,
        ["anon", _, ..] => 1,
        _ => numbers.nth(numbers_in_name)?,
    };
    let name = Vec::from_iter(fields[..at].iter().copied().filter(|&field| field != "LATE"));
    let (late, mut name, mut id) = (name.len() < at, name.join("_"), fields[at].to_owned());
    if let Some(who) = name.strip_suffix("_question") {
        let letters = who.trim_end_matches(|c: char| c.is_ascii_digit());
        if letters.len() < who.len() {
            (name, id) = (letters.to_owned(), who[letters.len()..].to_owned());
        }
    }
    let (attachment, file) = match &fields[at + 1..] {
        file @ ["text.html" | "link.html"] => (None, file),
        [number, file @ ..] if !file.is_empty() => (Some(number.parse().ok()?), file),
        _ => return None,
    };
    (!id.starts_with('0')).then(|| Parsed { name, late, id, attachment, file: file.join("_") })
}

/// Other names can look like Canvas's, such as `ada_2025_12_exam.py` or `hw_3_20241234_ada.py`.
/// `fits_all` says that no file has another kind of name.
fn are_plausible(all: &[Parsed], fits_all: bool) -> bool {
    let (mut names, mut attachments) = (BTreeMap::new(), BTreeSet::new());
    let has_one_name = all.iter().all(|it| *names.entry(&it.id).or_insert(&it.name) == &it.name);
    let are_distinct = all.iter().filter_map(|it| it.attachment).all(|it| attachments.insert(it));
    let is_year = |id: &str| id.len() == 4 && id.starts_with("20");
    let is_serial = |it: &Parsed| {
        it.id.len() > 2 && !is_year(&it.id) && (fits_all || it.attachment.is_none_or(|n| n > 99))
    };
    let has_people = BTreeSet::from_iter(names.values()).len() > 1;
    !all.is_empty() && has_one_name && are_distinct && (has_people || all.iter().all(is_serial))
}

/// Finds how many numbers are part of each name, if the names are plausible at all. Groups can be
/// called `team_1`, `team_2` and so on, but then all of them are.
fn numbers_in_name(entries: &[SubmittedFile]) -> Option<usize> {
    let read = |numbers| Vec::from_iter(entries.iter().filter_map(|entry| parse(entry, numbers)));
    let usual = read(0);
    let fits =
        |all: &[Parsed]| all.len() == usual.len() && are_plausible(all, all.len() == entries.len());
    if fits(&usual) { Some(0) } else { (usual.len() > 1 && fits(&read(1))).then_some(1) }
}

pub fn is_plausible(entries: &[SubmittedFile]) -> bool {
    numbers_in_name(entries).is_some()
}

pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    let numbers = numbers_in_name(entries).unwrap_or(0);
    take_each(entries, |entry| {
        let Parsed { name, late, id, attachment, file } = parse(entry, numbers)?;
        let upload = attachment.unwrap_or(0);
        let found = part(id, SubmittedFile { upload, ..entry.clone() }, 1, &file);
        Some(Submission { name: (name != "anon").then_some(name), late, ..found })
    })
}
