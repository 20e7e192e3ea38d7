//! Implements the length rule. It measures text, and no student code has any part in it.

use crate::model::{Cell, Count, Document, LengthRule, Line, Unit};

/// `decoded` is the text of a file that has a coding line. Its bytes are then the file's own.
pub fn of_answer(
    rule: LengthRule,
    document: &Document,
    decoded: Option<&str>,
    counted: &[Line],
) -> usize {
    match rule.count {
        Count::File => of_file(document, decoded, rule.unit),
        _ => counted.iter().map(|line| measure(&line.text, rule.unit) + 1).sum(),
    }
}

/// Measures all the code in a file, less white space at its very end.
fn of_file(document: &Document, decoded: Option<&str>, unit: Unit) -> usize {
    let cells = document.cells.iter().filter(|cell| cell.code).map(without_our_magic);
    let code = cells.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
    match (decoded, unit) {
        (Some(text), Unit::Chars) => measure(text.trim_ascii_end(), Unit::Chars),
        // In some codecs the bytes of white space are part of other characters, and so of the code.
        (Some(text), Unit::Bytes) => {
            let trailing = |text: &str| text.len() - text.trim_ascii_end().len();
            measure(&code, Unit::Chars) - trailing(&code).min(trailing(text))
        }
        (None, _) => measure(code.trim_ascii_end(), unit),
    }
}

/// Strips a notebook cell of the line that only asks ninehole to measure it.
fn without_our_magic(cell: &Cell) -> &str {
    let (first, rest) = cell.text.split_once('\n').unwrap_or((&cell.text, ""));
    let words = Vec::from_iter(first.split_whitespace());
    let is_ours = matches!(words[..], ["%%golf"] | ["%%golf", _] | ["%load_ext", "ninehole"]);
    if is_ours && cell.number.is_some() { rest } else { &cell.text }
}

fn measure(text: &str, unit: Unit) -> usize {
    match unit {
        Unit::Chars => text.chars().count(),
        Unit::Bytes => text.len(),
    }
}
