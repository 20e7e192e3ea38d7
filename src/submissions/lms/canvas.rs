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

impl Parsed {
    fn lengths(&self) -> [usize; 2] {
        [self.id.len(), self.attachment.map_or(0, |number| number.to_string().len())]
    }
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
    // Under one id, files of one name are a class's, as in `cs_101_20241234_exam.py`.
    let files = BTreeSet::from_iter(all.iter().map(|it| &it.file));
    (names.len() > 1 || files.len() == all.len())
        && !all.is_empty()
        && has_one_name
        && are_distinct
        && (has_people || all.iter().all(is_serial))
}

/// Tells whether a name ends in a number, as a group's `team_1` does. The numbers after it then have
/// the lengths that most ids in the download have.
fn name_ends_in_number(entry: &SubmittedFile, usual: &BTreeMap<[usize; 2], usize>) -> bool {
    let Some((first, second)) = parse(entry, 0).zip(parse(entry, 1)) else { return false };
    let count = |parsed: &Parsed| usual.get(&parsed.lengths());
    match first.id.len() {
        1 => count(&second) >= count(&first),
        2 => count(&second) > count(&first),
        _ => false,
    }
}

/// Makes the function that reads each of these entries.
fn reader(entries: &[SubmittedFile]) -> impl Fn(&SubmittedFile) -> Option<Parsed> + use<> {
    let all = |numbers| Vec::from_iter(entries.iter().filter_map(|entry| parse(entry, numbers)));
    let (first, second, mut usual) = (all(0), all(1), BTreeMap::new());
    first.iter().chain(&second).for_each(|it| *usual.entry(it.lengths()).or_default() += 1);
    let is_numbered = first.len() > 1
        && first.len() == second.len()
        && !are_plausible(&first, true)
        && are_plausible(&second, true);
    move |entry| parse(entry, usize::from(is_numbered || name_ends_in_number(entry, &usual)))
}

pub fn is_plausible(entries: &[SubmittedFile]) -> bool {
    let all = Vec::from_iter(entries.iter().filter_map(reader(entries)));
    are_plausible(&all, all.len() == entries.len())
}

pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    let read = reader(entries);
    take_each(entries, |entry| {
        let parsed = read(entry)?;
        let return_as = Vec::from_iter(name_for_feedback(&parsed, entry));
        let Parsed { name, late, id, attachment, file } = parsed;
        let upload = attachment.unwrap_or(0);
        let found = part(id, SubmittedFile { upload, ..entry.clone() }, 1, &file);
        let name = (name != "anon").then_some(name);
        Some(Submission { name, late, return_as, ..found })
    })
}

/// Names the file that Canvas would attach to this one as feedback. It takes the first two numbers in
/// the name for the ids, and takes nothing for typed text or a quiz.
fn name_for_feedback(parsed: &Parsed, entry: &SubmittedFile) -> Option<String> {
    let Parsed { name, id, attachment, file, .. } = parsed;
    let before = entry.name().strip_suffix(file)?;
    let attachment = attachment.filter(|_| !before.contains("_question_"))?;
    let letters = String::from_iter(name.chars().filter(|c| c.is_alphabetic()).take(60));
    let is_usable = name == "anon" || !["", "anon", "LATE"].contains(&&*letters);
    let (name, ending) = (if is_usable { &letters } else { "student" }, entry.ending());
    let is_plain = ending.chars().chain(id.chars()).all(|c| c.is_ascii_alphanumeric());
    is_plain
        .then(|| format!("{name}_{id}_{attachment}_feedback.{ending}").trim_end_matches('.').into())
}
