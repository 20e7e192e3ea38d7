//! Reads a row with bars between its boxes or its cells, in which a blank may be a space.

use super::cells::{cell, packed};
use crate::sudoku::Shape;

pub const BARS: &[char] = &['|', '!', '│', '┃', '║'];

/// Reads a row. Returns `None` if the line holds anything but cells.
pub fn row(line: &str, size: Option<Shape>) -> Option<Result<Vec<i32>, String>> {
    // Brackets mark a clash.
    let line = line.replace(['[', ']'], " ").replace("||", "|");
    let mut boxes: Vec<&str> = line.split(BARS).collect();
    let is_cells = |word: &str| cell(word).is_some() || packed(word).is_some();
    let words = || boxes.iter().flat_map(|text| text.split_whitespace());
    if let Some(bad) = words().find(|word| !is_cells(word)) {
        let is_row = boxes.len() > 2 && words().all(|word| word.chars().count() < 3);
        return is_row.then(|| Err(super::cells::not_a_cell(bad)));
    }
    let blank = |text: &str| text.trim().is_empty();
    let framed = match boxes[..] {
        [first, second, _, last] if first.len() >= second.len().max(9) && blank(last) => false,
        [first, _, _, .., last] => blank(first) && blank(last),
        _ => false,
    };
    if framed {
        boxes = boxes[1..boxes.len() - 1].to_vec();
    }
    // Only a box with a bar on each side is sure to have kept its spaces.
    let width = boxes[usize::from(boxes.len() > 2)].chars().count();
    let per_box = match (boxes.len(), size) {
        (6 | 9 | 16, _) => 1,
        (4, _) if width <= 3 => 1,
        (2, Some(shape)) => shape.box_width,
        (2, None) => {
            let most =
                boxes.iter().map(|text| written(text, 3).map_or(0, |cells| cells.len())).max();
            if most == Some(3) || matches!(width, 7 | 9 | 12) { 3 } else { 2 }
        }
        (count, _) => count,
    };
    let read = |(at, text): (usize, &&str)| match per_box {
        1 => cell(text.trim()).map(|cell| vec![cell]),
        _ => written(text, per_box).or_else(|| {
            let padded = if at == 0 { format!("{text:>width$}") } else { text.to_string() };
            let extra = if at == 0 { padded.chars().count() - width } else { 0 };
            let (margin, own) =
                padded.split_at(padded.char_indices().nth(extra).map_or(0, |(at, _)| at));
            by_position(own, width, per_box).filter(|_| blank(margin))
        }),
    };
    let cells = boxes.iter().enumerate().map(read).collect::<Option<Vec<_>>>();
    Some(cells.map(|cells| cells.concat()).ok_or_else(|| {
        format!(
            "cannot tell which of the {per_box} cells between two bars are blank. Write each blank \
             as a dot, and remove any labels."
        )
    }))
}

/// Reads the cells of a box, if all are written out.
fn written(text: &str, count: usize) -> Option<Vec<i32>> {
    let spaced: Option<Vec<i32>> = text.split_whitespace().map(cell).collect();
    // Two-digit numbers with blanks beside them must not pass for single digits.
    let whole = |cells: &Vec<i32>| cells.len() == count;
    let tight = text.chars().count() < 3 * count;
    spaced.filter(whole).or_else(|| packed(text.trim()).filter(|cells| tight && whole(cells)))
}

/// Places each number by the column of its last character.
fn by_position(text: &str, width: usize, count: usize) -> Option<Vec<i32>> {
    let pitch = (width + 1) / count;
    if text.contains(['.', '\t']) || pitch == 0 {
        return None;
    }
    let characters: Vec<char> = text.trim_end().chars().collect();
    let (mut cells, mut end, mut phase) = (vec![0; count], 0, None);
    for word in characters.chunk_by(|a, b| pitch > 1 && a.is_whitespace() == b.is_whitespace()) {
        end += word.len();
        if word[0].is_whitespace() {
            continue;
        }
        let between_two = pitch == 2 && width % 2 == 1 && (end - 1) % 2 == width / count % 2;
        if between_two || word.len() > pitch || *phase.get_or_insert(end % pitch) != end % pitch {
            return None;
        }
        *cells.get_mut((end - 1) * count / width)? = cell(&String::from_iter(word))?;
    }
    Some(cells)
}
