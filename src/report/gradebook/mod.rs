//! Fills one mark's columns of a teacher's gradebook, and leaves every other byte as it was.

mod comments;
mod matching;
mod moodle;
mod system;

use std::collections::BTreeMap;
use std::path::Path;

pub use matching::names;
pub use system::System;

use super::export::Export;
use super::grades::write_csv;
use crate::files::sheet::{self, Row, Sheet};
use crate::model::{Error, Points, Result, Results, Student, text};
use comments::Comments;
use system::number;

const CAPPED: &str = "lowered to the maximum grade, as Moodle skips any grade above it. To keep \
    the bonus, raise the maximum and download the worksheet again";

/// Gives the id of each participant in Moodle's worksheet whose work is among the results.
pub fn participants<'a>(
    results: &'a Results,
    worksheet: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<(String, &'a Student)>> {
    let system = System::Moodle;
    let sheet = Sheet::read(worksheet, system.header_wanted(), |row| system.is_header(row, None))?;
    let (rows, identifier) =
        (matching::rows(results, &sheet, system, warnings)?, system.key_columns(&sheet.header)[0]);
    let id = |row: usize| system.id(sheet.rows[row].get(identifier), true);
    Ok(rows.into_iter().map(|(row, student)| (id(row), student)).collect())
}

/// Fills the gradebook `into`, or else a blank one.
pub fn fill(
    results: &Results,
    system: System,
    into: Option<&Path>,
    column: Option<&str>,
    may_replace_comments: bool,
) -> Result<Export> {
    let mut warnings = Vec::new();
    let is_header = |row: &Row| system.is_header(row, column);
    let sheet = match into {
        Some(path) => Sheet::read(path, system.header_wanted(), is_header)?,
        None => {
            let warning =
                "without --into this is a bare file; filling the gradebook's own export is safer";
            warnings.push(warning.into());
            if system == System::Moodle {
                let risk = "in a group assignment this file would give marks to the wrong people";
                warnings.push(format!(
                    "{risk}, as only the worksheet tells a group's id from a person's"
                ));
            }
            let title = if results.title.is_empty() { "Sudoku" } else { &results.title };
            let blank = blank(results, system, column.unwrap_or(title))?;
            Sheet::parse(Path::new("the new gradebook"), &blank, system.header_wanted(), is_header)?
        }
    };
    if sheet.is_workbook {
        let cause = "is a workbook, and only CSV can be filled. Export the gradebook as CSV.";
        return Err(Error::in_file(&sheet.path, cause));
    }
    let column = choose_column(&sheet, system, column.filter(|_| into.is_some()), &results.title)?;
    let heading = sheet.header.get(column);
    let matched = matching::rows(results, &sheet, system, &mut warnings)?;
    let comma = !sheet.has_commas_between_cells() && uses_decimal_commas(&sheet);

    let (mut values, mut marked, mut highest) = (BTreeMap::new(), Vec::new(), Points::ZERO);
    let [mut ungraded, mut absent, mut excused, mut replaced, mut capped] =
        [const { Vec::new() }; 5];
    let maximum = system.maximum(&sheet, column).and_then(|most| Points::from_number(most).ok());
    for (row, student) in matched {
        let old = sheet.rows[row].get(column);
        let is_excused = ["ex", "excused", "exempt"].contains(&&*old.to_lowercase());
        match student.total {
            _ if is_excused => excused.push(student),
            None => ungraded.push(student),
            _ if student.absent && !student.has_own_override() => absent.push(student),
            Some(mut total) => {
                // Moodle would skip a grade above the maximum, and leave the student with none.
                if let Some(most) = maximum.filter(|&most| system == System::Moodle && most < total)
                {
                    capped.push(student);
                    total = most;
                }
                if number(old).is_some_and(|old| old != total.as_f64()) {
                    replaced.push(student);
                }
                highest = highest.max(total);
                marked.push((row, student));
                values.insert(
                    (row, column),
                    total.to_string().replace('.', if comma { "," } else { "." }),
                );
            }
        }
    }
    for (why, students) in [
        ("ungraded or unmarked, so left as they were", ungraded),
        ("absent, so left as they were", absent),
        ("excused, so left as they were", excused),
        ("had another mark, now replaced", replaced),
        (CAPPED, capped),
    ] {
        warnings.extend(names(&students).map(|names| format!("{why}: {names}")));
    }
    if let Some(most) = maximum.filter(|&most| most < highest) {
        let advice = system.over_maximum();
        warnings
            .push(format!("the column's maximum is {most}, but marks reach {highest}; {advice}"));
    }
    if system == System::Blackboard && !heading.contains('|') {
        let warning = "the heading has no `|id`, so Blackboard will make a new text column worth 0";
        warnings.push(warning.into());
    }
    let summary = format!("filled {} in the column `{heading}`", text::count(values.len(), "mark"));
    let comments = Comments { results, sheet: &sheet, system, may_replace: may_replace_comments };
    warnings.extend(comments.fill(column, &marked, &mut values));
    Ok(Export { bytes: sheet.with_values(&values), summary, warnings })
}

fn uses_decimal_commas(sheet: &Sheet) -> bool {
    let mut cells = sheet.rows.iter().flat_map(Row::iter);
    cells.any(|cell| cell.contains(',') && number(cell).is_some())
}

/// Picks the column that is named. Without a name, it picks the only column of marks if that is
/// empty, or else the one that is titled like the rubric.
fn choose_column(sheet: &Sheet, system: System, named: Option<&str>, title: &str) -> Result<usize> {
    let header = &sheet.header;
    let (graded, keys) = (system.grade_columns(header), system.key_columns(header));
    let is_student = |row: &&Row| keys.iter().any(|&key| !row.get(key).is_empty());
    let unmarked =
        |at| sheet.rows.iter().filter(is_student).all(|row| ["", "-", "EX"].contains(&row.get(at)));
    let mut found = match (named, &graded[..]) {
        (Some(name), _) => header.columns(|heading| heading == name.trim()),
        (None, &[only]) if system == System::Moodle || unmarked(only) => return Ok(only),
        (None, _) => Vec::new(),
    };
    found.retain(|at| !keys.contains(at));
    if found.is_empty() {
        let title = sheet::key(named.unwrap_or(title));
        found
            .extend(graded.iter().filter(|&&at| sheet::key(system.title(header.get(at))) == title));
    }
    if let [column] = found[..] {
        return Ok(column);
    }
    let choices = if found.is_empty() { &graded } else { &found };
    let listed = text::list(choices.iter().map(|&at| format!("`{}`", header.get(at))));
    let choices = match choices.is_empty() {
        true => "Export it again with the assignment's column".to_owned(),
        false => format!("It has {listed}"),
    };
    let cause = named.map(|name| format!("no one column is called `{name}`."));
    let cause = cause.as_deref().unwrap_or("which column should be filled?");
    let message = format!("{cause} {choices}; name one with --column.");
    Err(Error::at_line(&sheet.path, header.line, message))
}

/// Makes the smallest gradebook that the system can import, with no marks in it yet.
fn blank(results: &Results, system: System, title: &str) -> Result<Vec<u8>> {
    let (mut rows, mut csv) = (vec![system.blank_header(title)], Vec::new());
    rows.extend(results.students.iter().map(|student| system.blank_row(student)));
    write_csv(rows, &mut csv).map_err(|error| Error::Grader(error.to_string()))?;
    Ok(csv)
}
