//! `grades.csv`: one row for each student.

use std::io::{self, Write};

use crate::model::{Results, text};

const PER_QUESTION: [&str; 7] =
    ["status", "length", "points", "bonus", "reason", "flags", "override"];

pub fn write(results: &Results, out: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let mut header = ["id", "name", "handed in", "total"].map(String::from).to_vec();
    for question in &results.questions {
        header.extend(PER_QUESTION.map(|column| format!("{} {column}", question.id)));
    }
    csv.write_record(header.iter().map(|cell| as_text(cell)))?;
    for student in &results.students {
        let handed_in = if student.absent {
            "no"
        } else if student.late {
            "late"
        } else {
            "yes"
        };
        let mut row = vec![
            student.id.clone(),
            or_blank(student.name.as_ref()),
            handed_in.into(),
            or_blank(student.total),
        ];
        for answer in &student.answers {
            row.extend([
                answer.status.to_string(),
                or_blank(answer.length),
                or_blank(answer.points),
                or_blank(answer.bonus),
                answer.reason.clone(),
                answer.flags.join("; "),
                or_blank(answer.overridden.as_ref().map(|set| &set.reason)),
            ]);
        }
        csv.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    csv.flush()
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A spreadsheet would run a cell that starts like a formula. One that splits at semicolons
/// would find the start of a cell after each of those too.
pub fn as_text(cell: &str) -> String {
    let defuse = |part: &str| match part != "-"
        && part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    text::one_line(cell, usize::MAX).split(';').map(defuse).collect::<Vec<_>>().join(";")
}
