//! Shows the class as a table and a summary, for the terminal.

use std::collections::BTreeMap;

use anstyle::AnsiColor;
use comfy_table::{Cell, CellAlignment, Color, ContentArrangement, Table, presets};

use super::grades::or_blank;
use super::wording;
use crate::model::{Answer, Results, Status, Student, text};

pub fn colour(status: Status) -> AnsiColor {
    match status {
        Status::Correct | Status::Marked => AnsiColor::Green,
        Status::Missing | Status::Ungraded | Status::Unmarked => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    }
}

pub fn render(results: &Results) -> String {
    let several = results.questions.len() > 1;
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    let columns = ["Student", "Question", "Status", "Length", "Points", "Reason"];
    table.set_header(columns.into_iter().filter(|&column| several || column != "Question"));
    let mut looks = String::new();
    for student in &results.students {
        for answer in &student.answers {
            let colour = Color::AnsiValue(colour(answer.status) as u8);
            let number = |text: String| Cell::new(text).set_alignment(CellAlignment::Right);
            let mut row = vec![Cell::new(label(student))];
            row.extend(several.then(|| Cell::new(&answer.question)));
            row.push(Cell::new(answer.status).fg(colour));
            row.extend([or_blank(answer.length), or_blank(answer.mark())].map(number));
            row.push(Cell::new(reason(answer)));
            table.add_row(row);
            let question = if several { format!(", {}", answer.question) } else { String::new() };
            for flag in answer.flags.iter().filter(|_| !answer.reviewed) {
                looks += &format!("  {}{question}: {flag}\n", label(student));
            }
        }
    }
    let looks = if looks.is_empty() { looks } else { format!("\nNeeds a look:\n{looks}") };
    let proofs =
        String::from_iter(wording::proofs_in_class(results).into_iter().map(|it| it + "\n"));
    format!("{}\n{looks}\n{proofs}{}\n", table.trim_fmt(), summary(results))
}

/// Labels a student by id, and by name where there is one.
pub fn label(student: &Student) -> String {
    let name = or_blank(student.name.as_ref().map(|name| format!(" ({name})")));
    let percent = student.lateness.as_ref().map(|it| it.percent).filter(|&percent| percent > 0.0);
    let late = if student.late { " late" } else { "" };
    text::one_line(&format!("{}{name}", student.id), 60)
        + late
        + &or_blank(percent.map(|it| format!(", -{it}%")))
}

fn reason(answer: &Answer) -> String {
    match &answer.overridden {
        Some(set) if set.reason.is_empty() => "override".into(),
        Some(set) => format!("override: {}", text::one_line(&set.reason, 200)),
        None => answer.reason.clone(),
    }
}

/// Sums up the class, as in "12 students: 5 correct, 7 wrong. Mean 2.1 of 5."
pub fn summary(results: &Results) -> String {
    let mut counts = BTreeMap::new();
    for answer in results.students.iter().flat_map(|student| &student.answers) {
        *counts.entry(answer.status).or_insert(0) += 1;
    }
    let counts = Vec::from_iter(counts.iter().map(|(status, count)| format!("{count} {status}")));
    let mut line = text::count(results.students.len(), "student");
    if results.questions.len() > 1 {
        line += &format!(", {} questions", results.questions.len());
    }
    line += &format!(": {}.", counts.join(", "));
    if let Some(mean) = results.mean() {
        let without =
            or_blank(results.left_out_of_mean().map(|who| format!(", leaving out {who}")));
        line += &format!(" Mean {mean:.2} of {}{without}.", results.most());
    }
    line
}
