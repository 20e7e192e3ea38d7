//! Chooses the part of a student's file that the reports show.

use crate::model::{Document, Excerpt, Place, text};

/// This many lines are shown on each side of what is counted or at fault.
const CONTEXT: usize = 12;
const MOST_BYTES: usize = 20_000;

/// Gives the counted lines and `focus`, with those around them. Failing both, gives the file's start.
pub fn excerpts(
    document: &Document,
    decoded: Option<&str>,
    is_counted: impl Fn(Place) -> bool,
    focus: Option<Place>,
) -> Vec<Excerpt> {
    let mut lines = Vec::new();
    for cell in document.cells.iter().filter(|cell| cell.code) {
        for (text, line) in decoded.unwrap_or(&cell.text).lines().zip(1..) {
            let place = Place { cell: cell.number, line };
            lines.push((place, text, is_counted(place)));
        }
    }
    let matters = |&(place, _, counted): &(Place, &str, bool)| counted || Some(place) == focus;
    let anything = lines.iter().any(matters);
    let mut excerpts: Vec<Excerpt> = Vec::new();
    let (mut room, mut last_shown) = (MOST_BYTES, None);
    for (index, &(place, line, counted)) in lines.iter().enumerate() {
        let near = &lines[index.saturating_sub(CONTEXT)..lines.len().min(index + CONTEXT + 1)];
        let is_near = near.iter().any(|other| other.0.cell == place.cell && matters(other));
        if !(is_near || !anything && index < 2 * CONTEXT) {
            continue;
        }
        // Context gives way, so that a long line of data cannot crowd out the answer.
        let fits = &line[..line.floor_char_boundary(if counted { room } else { room.min(200) })];
        let ellipsis = if fits.len() < line.len() { "…" } else { "" };
        let text = format!("{}{ellipsis}\n", text::printable(fits));
        let previous = excerpts.last_mut().filter(|_| last_shown == index.checked_sub(1));
        match previous.filter(|last| (last.cell, last.counted) == (place.cell, counted)) {
            Some(last) => last.text += &text,
            None => excerpts.push(Excerpt {
                prose: false,
                file: None,
                cell: place.cell,
                line: place.line,
                text,
                counted,
            }),
        }
        (room, last_shown) = (room.saturating_sub(fits.len() + 1), Some(index));
        if room == 0 {
            break;
        }
    }
    excerpts
}
