//! Splits CSV text into rows, and remembers where each cell stands.
//!
//! The csv crate cannot say where a cell stands, which leaving the others untouched depends on.

use super::row::Row;

/// Yields the rows of `source`, or the line of a quotation mark that never closes.
pub fn rows(source: &str, separator: char) -> impl Iterator<Item = Result<Row, usize>> {
    let (mut at, mut line) = (0, 1);
    std::iter::from_fn(move || {
        let mut row = Row { line, cells: Vec::new() };
        let begin = at;
        while begin < source.len() {
            let Some((text, length)) = cell(&source[at..], separator) else {
                at = source.len();
                return Some(Err(line));
            };
            line += text.matches('\n').count();
            row.cells.push((text, at..at + length));
            at += length;
            if !source[at..].starts_with(separator) {
                at = source.len().min(at + if source[at..].starts_with("\r\n") { 2 } else { 1 });
                line += 1;
                return Some(Ok(row));
            }
            at += 1;
        }
        None
    })
}

/// Returns the text of the cell that `rest` starts with, and its length there.
fn cell(rest: &str, separator: char) -> Option<(String, usize)> {
    let (mut text, mut after) = (String::new(), rest);
    if rest.trim_start_matches(' ').starts_with('"') {
        after = rest.trim_start_matches(' ');
        while let Some(inside) = after.strip_prefix('"') {
            let (part, tail) = inside.split_once('"')?;
            text += part;
            text += if tail.starts_with('"') { "\"" } else { "" };
            after = tail;
        }
    }
    let end = after.find([separator, '\r', '\n']).unwrap_or(after.len());
    // A quotation that runs over lines and stops inside a cell was closed by another's opening.
    if text.contains('\n') && !after[..end].trim().is_empty() {
        return None;
    }
    Some((text + &after[..end], rest.len() - after.len() + end))
}
