//! Tells a group's id from a participant's. In a Moodle download they look the same.

use std::collections::BTreeSet;

use crate::files::sheet::{Row, Sheet, key};
use crate::model::identity::Lms;
use crate::model::{Student, text};
use crate::report::table::label;

/// Corrects the rows that were `found` by id for each student. A group gets its members' rows, and a
/// row with somebody else's name is given up. Returns the ids of those who need no one row: the
/// groups, their members who seemed absent, and those whom a warning names.
pub fn check_names(
    students: &[Student],
    sheet: &Sheet,
    keys: &[usize],
    found: &mut [Vec<usize>],
    warnings: &mut Vec<String>,
) -> BTreeSet<String> {
    // The name is the second column in every language, unless marking is anonymous.
    let is_blind = ["status", "group", "grade"].contains(&&*key(sheet.header.get(1)));
    let names = sheet.header.find(&["fullname"]).or((!is_blind).then_some(1));
    let (mut groups, mut members) = (BTreeSet::new(), BTreeSet::new());
    for (student, rows) in students.iter().zip(&mut *found) {
        let Some(name) = student.name.as_ref().filter(|_| student.lms == Some(Lms::Moodle)) else {
            continue;
        };
        let is_in_group = |row: &Row| {
            let mut columns = row.columns(|cell| !cell.is_empty() && key(cell) == key(name));
            columns.retain(|&column| Some(column) != names && !keys.contains(&column));
            !columns.is_empty() && names.is_none_or(|names| key(row.get(names)) != key(name))
        };
        let group =
            Vec::from_iter((0..sheet.rows.len()).filter(|&at| is_in_group(&sheet.rows[at])));
        if !group.is_empty() {
            groups.insert(student.id.clone());
            members.extend(group.iter().copied());
            *rows = group;
        } else if let Some(names) = names.filter(|_| student.aliases.is_empty()) {
            let mut theirs = rows.iter().map(|&row| sheet.rows[row].get(names));
            if let Some(other) = theirs.find(|other| !could_be_one(name, other)) {
                let (who, other) = (label(student), text::one_line(other, 60));
                let why = format!("the worksheet gives that id to {other}. Is it a group's?");
                warnings.push(format!("{who} was not exported, as {why}"));
                groups.insert(student.id.clone());
                rows.clear();
            }
        }
    }
    for (student, rows) in students.iter().zip(found) {
        if student.absent
            && !student.has_own_override()
            && rows.iter().any(|row| members.contains(row))
        {
            rows.clear();
            groups.insert(student.id.clone());
        }
    }
    groups
}

/// Tells whether two names are alike, or one is left out as it is in anonymous marking.
fn could_be_one(download: &str, worksheet: &str) -> bool {
    let words = |name: &str| Vec::from_iter(name.split([' ', ',', '_', '-']).map(key));
    let letters = |name: &str| BTreeSet::from_iter(key(name).chars());
    let (ours, theirs) = (words(download), words(worksheet));
    let is_hidden = |words: &[String]| words.concat().is_empty() || words[0] == "participant";
    let is_shared = |word: &String| word.chars().count() > 1 && theirs.contains(word);
    // A download's name may have lost its accents, or its order.
    let is_near = strsim::normalized_levenshtein(&key(download), &key(worksheet)) > 0.6;
    let is_alike = is_near || letters(download) == letters(worksheet) || ours.iter().any(is_shared);
    is_hidden(&ours) || is_hidden(&theirs) || is_alike
}
