//! Writes `grades.csv`, with one row for each student.

use std::io::{self, Write};

use crate::model::{Results, text};

const PER_QUESTION: [&str; 7] =
    ["status", "length", "points", "bonus", "reason", "flags", "override"];

pub fn write(results: &Results, out: impl Write) -> io::Result<()> {
    let mut header = ["id", "name", "handed in", "total"].map(String::from).to_vec();
    for question in &results.questions {
        header.extend(PER_QUESTION.map(|column| format!("{} {column}", question.id)));
    }
    let has_policy = results.students.iter().any(|student| student.lateness.is_some());
    header.extend(has_policy.then(|| "penalty".into()));
    let mut rows = vec![header];
    for student in &results.students {
        let present = if student.late { "late" } else { "yes" };
        let handed_in = if student.absent { "no" } else { present };
        let name = or_blank(student.name.as_ref());
        let mut row = vec![student.id.clone(), name, handed_in.into(), or_blank(student.total)];
        for answer in &student.answers {
            row.extend([
                answer.status.to_string(),
                or_blank(answer.length),
                or_blank(answer.points),
                or_blank(answer.bonus),
                answer.reason.clone(),
                answer.flags.join("; "),
                or_blank(
                    answer
                        .overridden
                        .as_ref()
                        .map(|set| if set.reason.is_empty() { "by hand" } else { &set.reason }),
                ),
            ]);
        }
        row.extend(has_policy.then(|| or_blank(student.penalty)));
        rows.push(row);
    }
    write_csv(rows, out)
}

/// Writes rows as CSV in which no cell can be taken for a formula.
pub fn write_csv(rows: Vec<Vec<String>>, out: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    for row in rows {
        csv.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    csv.flush()
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Puts `'` before a cell that a spreadsheet would run as a formula. One that splits at semicolons
/// would find the start of a cell after each of those too.
pub fn as_text(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula && part != "-" { format!("'{part}") } else { part.to_owned() }
    };
    text::one_line(cell, usize::MAX).split(';').map(defuse).collect::<Vec<_>>().join(";")
}
