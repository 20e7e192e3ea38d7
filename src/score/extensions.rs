//! Reads and changes `extensions.csv`, which makes exceptions to the policy for late work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::roll::Roll;
use crate::files::sheet::{self, Row, Sheet};
use crate::model::{Error, Result, Student, text};
use crate::rubric::LatePolicy;

const HEADER: &str = "id,due\n";
const WANTED: &str = "the columns id and due";
const DUE: &[&str] = &["due", "duedate", "newdue", "newduedate", "deadline"];
const DAYS: &[&str] = &["dayslate"];

#[derive(Clone, PartialEq)]
pub enum Extension {
    Excused,
    Until(String),
    /// The teacher says how late the work was, as the download cannot.
    DaysLate(u32),
}

impl Extension {
    /// Reads the two cells of a row.
    pub fn parse(due: &str, days: &str, policy: &LatePolicy) -> Result<Self, String> {
        let unclear = |_| format!("`{}` is not a whole number of days.", text::one_line(days, 60));
        match (due, days) {
            ("", "") => Ok(Self::Excused),
            (_, "") => policy.deadline(due).map(|_| Self::Until(due.into())),
            ("", _) => days.parse().map(Self::DaysLate).map_err(unclear),
            _ => Err("this gives both a deadline and the days late. Keep one.".into()),
        }
    }
}

pub struct Extensions {
    pub path: PathBuf,
    sheet: Sheet,
    /// Each row has its line, its id and what it grants.
    rows: Vec<(usize, String, Extension)>,
}

impl Extensions {
    /// A file that does not exist grants nothing.
    pub fn read(path: &Path, policy: &LatePolicy) -> Result<Self> {
        let is_header = |row: &Row| row.student_column().is_some() && row.find(DUE).is_some();
        let sheet = match path.exists() {
            true => Sheet::read(path, WANTED, is_header)?,
            false => Sheet::parse(path, HEADER.as_bytes(), WANTED, is_header)?,
        };
        let header = &sheet.header;
        let (id, due, days) = (header.student_column(), header.find(DUE), header.find(DAYS));
        let mut rows = Vec::new();
        for row in sheet.rows.iter().filter(|row| !row.is_comment()) {
            let fail = |cause: &str| Error::at_line(path, row.line, cause);
            let get = |column: Option<usize>| column.map_or("", |column| row.get(column));
            sheet.refuse_if_too_wide(row)?;
            if get(id).is_empty() {
                return Err(fail("an extension needs an id. Add it."));
            }
            let extension = Extension::parse(get(due), get(days), policy);
            rows.push((row.line, sheet::unguarded(get(id)), extension.map_err(|it| fail(&it))?));
        }
        Ok(Self { path: path.to_owned(), sheet, rows })
    }

    /// Gives the extension of the student at each position, and warns of rows that are nobody's.
    pub fn of_class(
        &self,
        students: &[Student],
    ) -> Result<(BTreeMap<usize, Extension>, Vec<String>)> {
        let (roll, mut found, mut warnings) = (Roll::of(students), BTreeMap::new(), Vec::new());
        for (line, id, extension) in &self.rows {
            let Some(at) = roll.find(id) else {
                warnings.push(format!("{}:{line}: {}", self.path.display(), roll.not_found(id)));
                continue;
            };
            if found.insert(at, extension.clone()).is_some_and(|other| other != *extension) {
                let cause = "an earlier row gives this student another extension. Remove one.";
                return Err(Error::at_line(&self.path, *line, cause));
            }
        }
        Ok((found, warnings))
    }

    /// Saves the file with another extension for one student, or with none. Other cells stay.
    pub fn set(&self, students: &[Student], at: usize, new: Option<&Extension>) -> Result<()> {
        let roll = Roll::of(students);
        let own = self.rows.iter().filter(|(_, id, _)| roll.find(id) == Some(at));
        let old = Vec::from_iter(own.map(|(line, ..)| *line));
        let mut editor = self.sheet.editor()?;
        old.iter().for_each(|&line| editor.remove(line));
        if let Some(new) = new {
            let (due, days) = match new {
                Extension::Excused => Default::default(),
                Extension::Until(due) => (due.clone(), String::new()),
                Extension::DaysLate(days) => (String::new(), days.to_string()),
            };
            let header = &self.sheet.header;
            let kept = self.sheet.rows.iter().find(|row| old.contains(&row.line));
            let mut cells = BTreeMap::from_iter(
                (0..).zip(kept.into_iter().flat_map(Row::iter).map(String::from)),
            );
            cells.insert(
                editor.column(header.student_column(), "id"),
                sheet::guarded(&students[at].id),
            );
            cells.insert(editor.column(header.find(DUE), "due"), due);
            cells.insert(editor.column(header.find(DAYS), "days late"), days);
            editor.add(cells);
        }
        editor.save()
    }
}
