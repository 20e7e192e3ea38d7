//! The leaderboard for the teacher: JSON, CSV and the terminal.

mod chart;
pub mod public;

use std::io::{self, Write};
use std::path::Path;

use askama::Template;
use comfy_table::{Cell, CellAlignment, Table, presets};

use super::grades::{as_text, or_blank};
use super::{answer, json};
use crate::files::Staging;
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, Ranked};
use crate::model::{Result, Status, text};

/// Of the entries that fail the suite, only the shortest are listed in the terminal.
const REJECTED_SHOWN: usize = 10;

/// Replaces the three files in the staging area's folder, all or none.
pub fn write_all(
    board: &Leaderboard,
    openness: public::Openness,
    mut staging: Staging,
) -> Result<()> {
    let page = public::Page { shown: public::Shown::of(board, openness) };
    staging.file(Path::new("leaderboard.html"), |out| page.write_into(out))?;
    staging.file(Path::new("leaderboard.csv"), |out| csv(board, out))?;
    staging.file(Path::new("leaderboard.json"), |out| json::write(board, out))?;
    staging.publish()
}

fn csv(board: &Leaderboard, out: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "question",
        "rank",
        "id",
        "name",
        "pseudonym",
        "length",
        "points",
        "medal",
        "packed",
        "total",
    ])?;
    for hole in &board.questions {
        for Ranked { rank, standing, points, medal, packed } in &hole.entries {
            let Golfer { id, name, pseudonym } = &standing.golfer;
            let total =
                board.totals.iter().find(|total| total.golfer.id == *id).map(|total| total.points);
            let (name, packed) = (or_blank(name.as_ref()), if *packed { "yes" } else { "no" });
            let row: [&dyn ToString; 10] = [
                &hole.id,
                rank,
                id,
                &name,
                pseudonym,
                &standing.length,
                points,
                &or_blank(*medal),
                &packed,
                &or_blank(total),
            ];
            csv.write_record(row.map(|cell| as_text(&cell.to_string())))?;
        }
    }
    csv.flush()
}

pub fn table(board: &Leaderboard, pseudonyms: bool) -> String {
    let label = |golfer: &Golfer| {
        text::one_line(if pseudonyms { &golfer.pseudonym } else { &golfer.id }, 60)
    };
    let mut parts: Vec<String> =
        board.questions.iter().map(|hole| one_hole(hole, &label, pseudonyms)).collect();
    if board.questions.len() > 1 {
        let rows = board.totals.iter().map(|total| {
            vec![total.rank.to_string(), label(&total.golfer), total.points.to_string()]
        });
        parts.push(format!("All holes\n{}\n", columns(&["Rank", "Golfer", "Points"], rows)));
    }
    parts.join("\n")
}

fn one_hole(hole: &Hole, label: &dyn Fn(&Golfer) -> String, pseudonyms: bool) -> String {
    let row = |entry: &Ranked| {
        let remarks = [
            entry.medal.map(String::from),
            public::against_par(hole.par, entry.standing.length),
            entry.packed.then(|| "packed".into()),
        ];
        let numbers = [entry.standing.length, entry.points].map(|number| number.to_string());
        let remarks = Vec::from_iter(remarks.into_iter().flatten()).join(", ");
        [entry.rank.to_string(), label(&entry.standing.golfer)]
            .into_iter()
            .chain(numbers)
            .chain([remarks])
            .collect()
    };
    let mut out = format!(
        "{}, in {}s{}\n",
        hole.id,
        hole.unit.singular(),
        or_blank(hole.par.map(|par| format!(", par {par}")))
    );
    out += &match hole.entries.is_empty() {
        true => "No entry is correct.\n".into(),
        false => {
            columns(&["Rank", "Golfer", "Length", "Points", ""], hole.entries.iter().map(row))
                + "\n"
        }
    };
    let line = |entry: &crate::model::leaderboard::Rejected| {
        let length = or_blank(entry.length.map(|length| format!(" ({length})")));
        // Other reasons can hold a file's name, or the golfer's own words.
        let reason = if pseudonyms && entry.status != Status::Wrong {
            String::new()
        } else {
            format!(": {}", entry.reason)
        };
        format!("{}{length}: {}{reason}\n", label(&entry.golfer), entry.status)
    };
    let (demoted, failed): (Vec<_>, Vec<_>) = hole.rejected.iter().partition(|entry| entry.demoted);
    for (at, entry) in demoted.iter().enumerate() {
        out += &format!("\nDemoted by the deep search: {}", line(entry));
        let is_new = |example: &&crate::model::Counterexample| {
            !demoted[..at]
                .iter()
                .any(|other| other.counterexample.as_ref().is_some_and(|e| e.args == example.args))
        };
        out.extend(
            entry
                .counterexample
                .as_ref()
                .filter(is_new)
                .map(|example| answer::counterexample(example, &hole.function)),
        );
    }
    out.extend((!failed.is_empty()).then_some("\nNot ranked:\n"));
    out.extend(failed.iter().take(REJECTED_SHOWN).map(|entry| format!("  {}", line(entry))));
    out.extend(
        (failed.len() > REJECTED_SHOWN).then(|| {
            format!("  and {} more, in leaderboard.json\n", failed.len() - REJECTED_SHOWN)
        }),
    );
    out
}

fn columns(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(head);
    for row in rows {
        let aligned = |(at, text)| {
            Cell::new(text).set_alignment(if at == 1 || at == 4 {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            })
        };
        table.add_row(row.into_iter().enumerate().map(aligned));
    }
    table.trim_fmt()
}
