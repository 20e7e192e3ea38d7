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

#[derive(Clone, Debug, PartialEq)]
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
        let usual = policy.due.as_deref().and_then(|due| policy.deadline(due).ok());
        match (due, days) {
            ("", "") => Ok(Self::Excused),
            (_, "") if Some(policy.deadline(due)?) < usual => Err(format!(
                "`{due}` is before the rubric's deadline, so it extends nothing. Check the date."
            )),
            (_, "") => Ok(Self::Until(due.into())),
            ("", _) => days.trim_end_matches(".0").parse().map(Self::DaysLate).map_err(unclear),
            _ => Err("this gives both a deadline and the days late. Keep one.".into()),
        }
    }
}

/// Each extension is found by its student's position. That under None is for everybody else.
#[derive(Debug, Default)]
pub struct Granted(pub BTreeMap<Option<usize>, Extension>);

impl Granted {
    pub fn to(&self, student: usize) -> Option<&Extension> {
        self.0.get(&Some(student)).or(self.0.get(&None))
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
        let is_header =
            |row: &Row| row.student_column().is_some() && row.find(&[DUE, DAYS].concat()).is_some();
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
            sheet.check(row)?;
            if get(id).is_empty() {
                return Err(fail("an extension needs an id. Add it."));
            }
            let extension =
                Extension::parse(get(due), get(days), policy).map_err(|it| fail(&it))?;
            if let Some(heading) =
                overlooked(header, row).filter(|_| extension == Extension::Excused)
            {
                let cause = format!(
                    "the column `{heading}` is not read, so this row would excuse all lateness"
                );
                return Err(fail(&format!(
                    "{cause}. Give `due` or `days late`, or empty that cell."
                )));
            }
            rows.push((row.line, get(id).to_owned(), extension));
        }
        Ok(Self { path: path.to_owned(), sheet, rows })
    }

    /// Sorts the extensions by student, and warns of rows that are nobody's.
    pub fn of_class(&self, students: &[Student]) -> Result<(Granted, Vec<String>)> {
        let (roll, mut found, mut warnings) = (Roll::of(students), BTreeMap::new(), Vec::new());
        for (line, id, extension) in &self.rows {
            let Some(whose) = whose(&roll, id) else {
                warnings.push(format!("{}:{line}: {}", self.path.display(), roll.not_found(id)));
                continue;
            };
            if found.insert(whose, extension.clone()).is_some_and(|other| other != *extension) {
                let cause = "an earlier row gives this student another extension. Remove one.";
                return Err(Error::at_line(&self.path, *line, cause));
            }
        }
        Ok((Granted(found), warnings))
    }

    /// Saves the file with another extension for one student or for everybody else, or with none.
    /// The row's other cells stay.
    pub fn set(
        &self,
        students: &[Student],
        at: Option<usize>,
        new: Option<&Extension>,
        marker: &str,
    ) -> Result<()> {
        let (roll, header) = (Roll::of(students), &self.sheet.header);
        let own = self.rows.iter().filter(|(_, id, _)| whose(&roll, id) == Some(at));
        let old = Vec::from_iter(own.map(|(line, ..)| *line));
        let mut editor = self.sheet.editor()?;
        old.iter().for_each(|&line| editor.remove(line));
        let (due, days) = match new {
            None => return editor.save(),
            Some(Extension::Excused) => Default::default(),
            Some(Extension::Until(due)) => (due.clone(), String::new()),
            Some(Extension::DaysLate(days)) => (String::new(), days.to_string()),
        };
        let kept = self.sheet.rows.iter().find(|row| old.contains(&row.line));
        let mut cells =
            BTreeMap::from_iter((0..).zip(kept.into_iter().flat_map(Row::iter).map(String::from)));
        let id = at.map_or("*".into(), |at| sheet::guarded(&students[at].id));
        cells.insert(editor.column(header.student_column(), "id"), id);
        cells.insert(editor.column(header.find(DUE), "due"), due);
        cells.insert(editor.column(header.find(DAYS), "days late"), days);
        cells.insert(editor.column(header.find(&["marker"]), "marker"), sheet::guarded(marker));
        editor.add(cells);
        editor.save()
    }
}

/// Gives the position of the student whom a cell names, or no position for `*`, which is everybody else.
fn whose(roll: &Roll, id: &str) -> Option<Option<usize>> {
    if id == "*" { Some(None) } else { roll.find(&sheet::unguarded(id)).map(Some) }
}

/// Finds a column that is not read, and holds what may be a date or a number of days.
fn overlooked<'a>(header: &'a Row, row: &Row) -> Option<&'a str> {
    let mut columns =
        row.columns(|cell| cell.starts_with(|c: char| c.is_ascii_digit() || c == '+'));
    columns.retain(|at| !header.id_columns().contains(at) && Some(*at) != header.student_column());
    columns.first().map(|&at| header.get(at))
}
