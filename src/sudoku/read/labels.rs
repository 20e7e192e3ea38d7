//! Recognises the labels beside a board's rows, and the numbers above its columns.

use super::barred::BARS;
use super::content::{Content, Row};
use crate::sudoku::Shape;

/// Reads a line as a label and a row, unless it is a row as it stands. `read` reads a plain row.
pub fn labelled_row(line: &str, read: impl Fn(&str) -> Result<Content, String>) -> Option<Row> {
    let row = |text: &str| match read(text) {
        Ok(Content::Row(row)) => Some(row),
        _ => None,
    };
    let is_barred = line.contains(BARS);
    let start = line.trim_start().trim_start_matches(BARS).trim_start_matches([' ', '"']);
    let start =
        ["row ", "Row ", "r", "R"].iter().find_map(|it| start.strip_prefix(it)).unwrap_or(start);
    let (name, rest) = start.split_at(start.find(|c: char| !c.is_ascii_alphanumeric())?);
    let label = match name.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => usize::from(letter & 0x1f),
        _ => name.parse().ok().filter(|&label| label <= 16)?,
    };
    let rest = rest.strip_prefix(['"', ':', '.', ')']).unwrap_or(rest);
    let rest = rest.trim_start_matches(' ');
    let rest = match rest.strip_prefix(BARS) {
        Some(after) if !rest.trim_end().ends_with(BARS) => after,
        _ => rest.strip_prefix([',', ';', '\t']).unwrap_or(rest),
    };
    let inner = row(rest).filter(|row| Shape::of_size(row.cells.len()).is_some())?;
    // Between bars, a label can pass for a fourth box of a 16x16 row.
    let is_plain = |whole: &Row| match whole.cells.len() {
        16 if is_barred => {
            inner.cells.len() != 9 || line.find(BARS).is_some_and(|at| !(1..8).contains(&at))
        }
        width => Shape::of_size(width).or(Shape::of_cells(width)).is_some(),
    };
    (!row(line).is_some_and(|whole| is_plain(&whole)))
        .then_some(Row { label: Some(label), ..inner })
}

/// Tells whether the cells count up from 0 or 1, as the numbers above a board's columns do.
pub fn count_up(cells: &[i32]) -> bool {
    let counts_from = |first| cells.iter().copied().eq((first..).take(cells.len()));
    Shape::of_size(cells.len()).is_some() && (counts_from(0) || counts_from(1))
}
