//! Tells a group's id from a participant's. In a Moodle download they look the same.

use std::collections::BTreeSet;

use crate::files::sheet::{Row, Sheet, key};
use crate::model::Student;
use crate::model::identity::Lms;

/// Corrects the rows that were `found` by id for each student. A group gets its members' rows, and a
/// row with somebody else's name is given up. Returns the ids of the groups, and of the members who
/// seemed absent and now have no row of their own.
pub fn check_names(
    students: &[Student],
    sheet: &Sheet,
    keys: &[usize],
    found: &mut [Vec<usize>],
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
            rows.retain(|&row| could_be_one(name, sheet.rows[row].get(names)));
        }
    }
    for (student, rows) in students.iter().zip(found) {
        let has_override = student.answers.iter().any(|answer| answer.overridden.is_some());
        if student.absent && !has_override && rows.iter().any(|row| members.contains(row)) {
            rows.clear();
            groups.insert(student.id.clone());
        }
    }
    groups
}

/// Tells whether two names share a word, or one is left out as it is in anonymous marking.
fn could_be_one(download: &str, worksheet: &str) -> bool {
    let words = |name: &str| Vec::from_iter(name.split([' ', ',', '_', '-']).map(key));
    let (ours, theirs) = (words(download), words(worksheet));
    let is_hidden = |words: &[String]| words.concat().is_empty() || words[0] == "participant";
    let is_shared = |word: &String| !word.is_empty() && theirs.contains(word);
    is_hidden(&ours) || is_hidden(&theirs) || ours.iter().any(is_shared)
}
