//! One row of a sheet, and what its cells mean as headings.

use std::ops::Range;

/// Each of these headings names an id.
const IDS: &str = "id sid uid userid studentid netid orgdefinedid identifier username login email emailaddress idnumber alias matrikelnummer";
/// So does one of these words before a word for a number, as in "Student No.".
const OWNERS: &str = "student candidate matric matriculation registration reg roll id";
const NUMBERS: [&str; 5] = ["number", "no", "nr", "num", "id"];
/// A heading with one of these words names the id of something other than a person.
const IMPERSONAL: &str =
    "course section group class team assignment question partner teacher instructor tutor marker";

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// Holds each cell's text, and where it stands in the source, quotes included.
    pub(super) cells: Vec<(String, Range<usize>)>,
}

impl Row {
    /// Returns a cell's text without surrounding spaces, or nothing beyond the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |(text, _)| text.trim())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.get(column))
    }

    /// Lists the columns whose text passes the test.
    pub fn columns(&self, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&column| test(self.get(column))).collect()
    }

    /// Finds the column whose heading, as a `key`, is one of `names`. Earlier names are preferred.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.iter().position(|heading| key(heading) == *name))
    }

    /// Lists the columns whose headings name a student's id.
    pub fn id_columns(&self) -> Vec<usize> {
        self.columns(|heading| is_usual_id(heading) || ends_in_id(heading))
    }

    /// Finds the column that says whom each row of a sheet of marks or extensions is about.
    pub fn student_column(&self) -> Option<usize> {
        let usual = self.find(&["id", "studentid", "studentno", "studentnumber", "student"]);
        usual.or(self.id_columns().first().copied())
    }

    pub fn is_comment(&self) -> bool {
        self.get(0).starts_with("# ")
    }

    /// Scores how much this is like a header, which a title such as "Roster by ID" is not.
    pub(super) fn header_score(&self) -> usize {
        let is_named = |heading: &str| key(heading).ends_with("name");
        let usual = self.columns(|heading| is_usual_id(heading) || is_named(heading));
        2 * usual.len() + self.columns(ends_in_id).len()
    }
}

/// Reduces a heading to its letters and digits, in lower case.
pub fn key(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_usual_id(heading: &str) -> bool {
    let key = key(&heading.replace('#', "no"));
    let mut owners = NUMBERS.iter().filter_map(|number| key.strip_suffix(number));
    IDS.split(' ').any(|id| id == key) || owners.any(|it| OWNERS.split(' ').any(|own| own == it))
}

fn ends_in_id(heading: &str) -> bool {
    let Some((before, last)) = heading.split_at_checked(heading.len().saturating_sub(2)) else {
        return false;
    };
    let is_own_word = !before.ends_with(char::is_alphabetic)
        || last.starts_with('I') && before.contains(char::is_lowercase);
    let is_personal = !IMPERSONAL.split(' ').any(|thing| key(heading).contains(thing));
    last.eq_ignore_ascii_case("id") && is_own_word && is_personal
}
