//! Writes the leaderboard for the teacher, as JSON, as CSV and for the terminal.

mod chart;
pub mod public;
pub mod reveal;

use std::io::{self, Write};

use askama::Template;
use comfy_table::{Cell, CellAlignment, Table, presets};

use super::grades::{or_blank, write_csv};
use super::{answer, json};
use crate::files::Staging;
use crate::model::leaderboard::{Golfer, Hole, Leaderboard, LeftOut, Ranked, Rejected};
use crate::model::{Result, Status, Unit, text};
use public::{Openness, Page, Shown};
use reveal::Reveal;

pub const FILES: &[&str] =
    &["leaderboard.html", "leaderboard.csv", "leaderboard.json", "reveal.html"];
const CSV_HEADER: &str = "question rank id name pseudonym length points medal packed total unit";

/// Replaces the files in the staging area's folder, all or none.
pub fn write_all(board: &Leaderboard, openness: Openness, mut staging: Staging) -> Result<()> {
    let page = Page { shown: Shown::of(board, openness) };
    staging.file("leaderboard.html", |out| page.write_into(out))?;
    let page = reveal::Page { reveal: Reveal::of(board, openness) };
    staging.file("reveal.html", |out| page.write_into(out))?;
    staging.file("leaderboard.csv", |out| csv(board, out))?;
    staging.file("leaderboard.json", |out| json::write(board, out))?;
    staging.publish()
}

fn csv(board: &Leaderboard, out: impl Write) -> io::Result<()> {
    let mut rows = vec![CSV_HEADER.split(' ').map(String::from).collect()];
    for hole in &board.questions {
        for Ranked { rank, standing, points, medal, packed, .. } in &hole.entries {
            let Golfer { id, name, pseudonym, .. } = standing.golfer.clone();
            let total = board.totals.iter().find(|total| total.golfer.id == id);
            let packed = if *packed { "yes" } else { "no" };
            let mut row = vec![hole.id.clone(), rank.to_string(), id, or_blank(name), pseudonym];
            row.extend([standing.length.to_string(), points.to_string(), or_blank(*medal)]);
            row.extend([packed.into(), or_blank(total.map(|total| total.points))]);
            row.push(if hole.unit == Unit::Chars { "chars" } else { "bytes" }.into());
            rows.push(row);
        }
    }
    // The last column is needed only where a hole is ranked in both units.
    if board.questions.windows(2).all(|pair| pair[0].id != pair[1].id) {
        rows.iter_mut().for_each(|row| drop(row.pop()));
    }
    write_csv(rows, out)
}

pub fn table(board: &Leaderboard, pseudonyms: bool) -> String {
    let hole = |hole| ranked(hole, pseudonyms) + &rejected(hole, pseudonyms);
    let mut parts = Vec::from_iter(board.questions.iter().map(hole));
    if board.questions.len() > 1 {
        let rows = board.totals.iter().map(|total| {
            [total.rank.to_string(), label(&total.golfer, pseudonyms), total.points.to_string()]
        });
        parts.push(format!("All holes\n{}\n", columns(["Rank", "Golfer", "Points"], rows)));
    }
    parts.extend((!board.left_out.is_empty()).then(|| left_out(board, pseudonyms)));
    parts.join("\n")
}

fn left_out(board: &Leaderboard, pseudonyms: bool) -> String {
    let alike =
        board.left_out.chunk_by(|a, b| (&a.golfer.id, &a.reason) == (&b.golfer.id, &b.reason));
    let line = |alike: &[LeftOut]| {
        // A file's name can hold its golfer's.
        let files = match pseudonyms {
            true => text::count(alike.len(), "file"),
            false => Vec::from_iter(alike.iter().map(|it| &*it.file)).join(", "),
        };
        format!("  {}, {files}: {}\n", label(&alike[0].golfer, pseudonyms), alike[0].reason)
    };
    "Left out:\n".to_owned() + &String::from_iter(alike.map(line))
}

pub fn label(golfer: &Golfer, pseudonyms: bool) -> String {
    text::one_line(if pseudonyms { &golfer.pseudonym } else { &golfer.id }, 60)
}

fn ranked(hole: &Hole, pseudonyms: bool) -> String {
    let row = |Ranked { rank, standing, points, medal, packed, .. }: &Ranked| {
        let mut remarks = Vec::from_iter(medal.map(String::from));
        remarks.extend(public::tags(hole.par, standing, *packed));
        let (golfer, length) = (label(&standing.golfer, pseudonyms), standing.length.to_string());
        [rank.to_string(), golfer, length, points.to_string(), remarks.join(", ")]
    };
    let entries = match hole.entries.is_empty() {
        true => "No entry is correct.".into(),
        false => columns(["Rank", "Golfer", "Length", "Points", ""], hole.entries.iter().map(row)),
    };
    let par = or_blank(hole.par.map(|par| format!(", par {par}")));
    format!("{}, in {}s{par}\n{entries}\n", hole.id, hole.unit.singular())
}

fn rejected(hole: &Hole, pseudonyms: bool) -> String {
    let line = |entry: &Rejected| {
        let length = or_blank(entry.length.map(|length| format!(" ({length})")));
        // Other reasons can hold a file's name, or the golfer's own words.
        let may_show = !pseudonyms || entry.status == Status::Wrong;
        let reason = or_blank(may_show.then(|| format!(": {}", entry.reason)));
        let names_file = !pseudonyms && !entry.demoted && !entry.file.is_empty();
        let file = or_blank(names_file.then(|| format!(" ({})", entry.file)));
        format!("{}{length}: {}{reason}{file}\n", label(&entry.golfer, pseudonyms), entry.status)
    };
    let (demoted, failed): (Vec<_>, Vec<_>) = hole.rejected.iter().partition(|entry| entry.demoted);
    let (mut out, mut shown) = (String::new(), Vec::new());
    for entry in demoted {
        out += &format!("\nDemoted by {}: {}", public::demoter(entry), line(entry));
        if let Some(case) = entry.counterexample.as_ref().filter(|it| !shown.contains(&&it.args)) {
            out += &answer::counterexample(case, &hole.function);
            shown.push(&case.args);
        }
    }
    out.extend((!failed.is_empty()).then_some("\nNot ranked:\n"));
    out.extend(failed.iter().map(|entry| format!("  {}", line(entry))));
    out
}

/// Lays out a table whose golfers and remarks are aligned left, and whose numbers right.
fn columns<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let aligned = |(text, heading)| match heading {
        "Golfer" | "" => Cell::new(text).set_alignment(CellAlignment::Left),
        _ => Cell::new(text).set_alignment(CellAlignment::Right),
    };
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(head);
    table.add_rows(rows.map(|row| row.into_iter().zip(head).map(aligned))).trim_fmt()
}
