//! Fills one column of a teacher's gradebook, and leaves every other byte as it was.

mod matching;
mod system;

use std::path::Path;

pub use system::System;

use super::grades::as_text;
use crate::files::sheet::{self, Sheet};
use crate::model::{Error, Points, Result, Results, Student, text};

pub struct Filled {
    pub bytes: Vec<u8>,
    pub summary: String,
    pub warnings: Vec<String>,
}

/// Fills the gradebook `into`, or else the least that the system can import.
pub fn fill(
    results: &Results,
    system: System,
    into: Option<&Path>,
    column: Option<&str>,
) -> Result<Filled> {
    let mut warnings = Vec::new();
    let is_header = |row: &sheet::Row| system.is_header(row, column);
    let sheet = match into {
        Some(path) => Sheet::read(path, system.header_wanted(), is_header)?,
        None => {
            warnings.push(
                "without --into this is a bare file; filling the gradebook's own export is safer"
                    .into(),
            );
            let title = column
                .or(Some(&*results.title).filter(|title| !title.is_empty()))
                .unwrap_or("Sudoku");
            Sheet::parse(
                Path::new("the new gradebook"),
                &blank(results, system, title)?,
                system.header_wanted(),
                is_header,
            )?
        }
    };
    let column = choose_column(&sheet, system, column.filter(|_| into.is_some()), &results.title)?;
    let heading = sheet.header.get(column);
    let matched = matching::rows(results, &sheet, system, &mut warnings)?;
    let comma = !sheet.has_commas_between_cells() && uses_decimal_commas(&sheet);

    let mut values = Vec::new();
    let mut left: [(&str, Vec<&Student>); 4] = [
        "ungraded, so left as they were",
        "absent, so left as they were",
        "excused, so left as they were",
        "had another mark, now replaced",
    ]
    .map(|why| (why, Vec::new()));
    let mut highest = Points::ZERO;
    for &(row, student) in &matched {
        let old = sheet.rows[row].get(column);
        match student.total {
            _ if ["ex", "excused", "exempt"].contains(&&*old.to_lowercase()) => {
                left[2].1.push(student)
            }
            None => left[0].1.push(student),
            _ if student.absent
                && student.answers.iter().all(|answer| answer.overridden.is_none()) =>
            {
                left[1].1.push(student)
            }
            Some(total) => {
                if number(old).is_some_and(|old| old != total.as_f64()) {
                    left[3].1.push(student);
                }
                highest = highest.max(total);
                values.push((row, total.to_string().replace('.', if comma { "," } else { "." })));
            }
        }
    }
    warnings.extend(
        left.iter()
            .filter(|(_, who)| !who.is_empty())
            .map(|(why, who)| format!("{why}: {}", names(who))),
    );
    if let Some(most) = system.maximum(&sheet, column).filter(|&most| most < highest.as_f64()) {
        warnings.push(format!(
            "the column's maximum is {most}, but marks reach {highest}; {}",
            system.over_maximum()
        ));
    }
    if system == System::Blackboard && !heading.contains('|') {
        warnings.push(
            "the heading has no `|id`, so Blackboard will make a new text column worth 0".into(),
        );
    }
    let summary = format!("filled {} in the column `{heading}`", text::count(values.len(), "mark"));
    Ok(Filled { bytes: sheet.with_values(column, &values), summary, warnings })
}

fn names(students: &[&Student]) -> String {
    text::list(students.iter().map(|student| super::table::label(student)))
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

fn uses_decimal_commas(sheet: &Sheet) -> bool {
    sheet
        .rows
        .iter()
        .flat_map(sheet::Row::iter)
        .any(|cell| cell.contains(',') && number(cell).is_some())
}

/// The column that is named; or else the one titled like the rubric, or the only one, if empty.
fn choose_column(sheet: &Sheet, system: System, named: Option<&str>, title: &str) -> Result<usize> {
    let headings: Vec<&str> = sheet.header.iter().collect();
    let graded = system.grade_columns(&sheet.header);
    let titled = |name: &str| -> Vec<usize> {
        graded
            .iter()
            .copied()
            .filter(|&at| sheet::key(system.title(headings[at])) == sheet::key(name))
            .collect()
    };
    let keys = system.key_columns(&sheet.header);
    let unmarked = |at: usize| {
        sheet.rows.iter().all(|row| {
            ["", "-", "EX"].contains(&row.get(at))
                || keys.iter().all(|&key| row.get(key).is_empty())
        })
    };
    let found = match named {
        Some(name) => {
            let exact =
                (0..headings.len()).filter(|at| headings[*at] == name.trim() && !keys.contains(at));
            Some(exact.collect::<Vec<_>>())
                .filter(|exact| !exact.is_empty())
                .unwrap_or_else(|| titled(name))
        }
        None if graded.len() == 1 && (system == System::Moodle || unmarked(graded[0])) => {
            graded.clone()
        }
        None => titled(title),
    };
    if let [column] = found[..] {
        return Ok(column);
    }
    let choices = if found.is_empty() { &graded } else { &found };
    let choices = match choices.is_empty() {
        true => "Export it again with the assignment's column".to_owned(),
        false => format!(
            "It has {}",
            text::list(choices.iter().map(|&at| format!("`{}`", headings[at])))
        ),
    };
    let cause = named.map_or("which column should be filled?".into(), |name| {
        format!("no one column is called `{name}`.")
    });
    Err(Error::at_line(
        &sheet.path,
        sheet.header.line,
        format!("{cause} {choices}; name one with --column."),
    ))
}

fn blank(results: &Results, system: System, title: &str) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let rows = results.students.iter().map(|student| system.blank_row(student));
    for row in [system.blank_header(title)].into_iter().chain(rows) {
        csv.write_record(row.iter().map(|cell| as_text(cell)))
            .map_err(|e| Error::Grader(e.to_string()))?;
    }
    csv.into_inner().map_err(|error| Error::Grader(error.to_string()))
}
