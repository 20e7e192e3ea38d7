//! Says how a cell is spelt.

use crate::sudoku::{Grid, Shape};

const BLANKS: &str = ".*_xX·?";

/// Reads the commonest line by far: 81 digits and dots.
pub fn plain_line(line: &str) -> Option<Grid> {
    let bytes: &[u8; 81] = line.as_bytes().try_into().ok()?;
    let plain =
        bytes.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')));
    let cells = || bytes.iter().map(|&byte| byte.saturating_sub(b'0').into()).collect();
    Grid::from_cells(Shape::CLASSIC, plain.then(cells)?)
}

/// Reads one cell written alone. Spreadsheets and numpy may add a `.0` to it.
pub fn cell(field: &str) -> Option<i32> {
    match field {
        "" | "-" | "None" | "null" | "nan" | "NaN" => Some(0),
        _ if field.chars().count() == 1 => field.chars().next().and_then(symbol),
        // `numpy.savetxt` writes numbers with an exponent.
        _ if field.contains("e+0") || field.contains("E+0") => {
            let number = field.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && n.abs() < 1000.0);
            number.map(|number| number as i32)
        }
        _ => {
            let whole = field.split_once('.').filter(|(_, rest)| rest.bytes().all(|b| b == b'0'));
            whole.map_or(field, |(whole, _)| whole).replace('−', "-").parse().ok()
        }
    }
}

pub fn not_a_cell(word: &str) -> String {
    let word = crate::model::text::one_line(word, 90);
    format!("cannot read `{word}` as cells. Use whole numbers, and 0 for a blank.")
}

/// Reads a cell of one character. A to G are 10 to 16.
fn symbol(symbol: char) -> Option<i32> {
    if BLANKS.contains(symbol) { Some(0) } else { symbol.to_digit(17).map(|digit| digit as i32) }
}

/// Reads cells of one character each.
pub fn packed(field: &str) -> Option<Vec<i32>> {
    field.chars().map(symbol).collect()
}

/// Tells whether any cell is written as a letter from A to G.
pub fn has_letters(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '+');
    words.filter(|word| packed(word).is_some()).any(|w| w.contains(|c| symbol(c) > Some(9)))
}

/// Tells whether `text` has a 0 that a writer of hexadecimal would mean as a digit.
pub fn has_lone_zero(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| word.contains('0') && word != "10")
}

/// A 16x16 board in 0 to F looks like one in 1 to G, with 0 for a blank, that has no G.
pub fn check_not_hexadecimal(cells: &[i32], letters: bool, zero: bool) -> Result<(), String> {
    match letters && zero && !cells.contains(&16) {
        true => Err("0 could be a blank or a hexadecimal digit here. Write the digits as 1 to 9 \
                     and A to G, and a blank as a dot."
            .into()),
        false => Ok(()),
    }
}

/// Reads a board in one word, other than a 4x4 one, which could also be a row. A word that is
/// nearly a board is an error, so that it is not passed over as a title.
pub fn whole_board(word: &str) -> Result<Option<Grid>, String> {
    let length = word.chars().count();
    let exponent = word.to_lowercase().split_once("e+").and_then(|(_, power)| power.parse().ok());
    if exponent.is_some_and(|power: u32| power > 30) {
        return Err(format!(
            "`{word}` looks like a board that a spreadsheet has rounded. Use the original file."
        ));
    }
    let is_cell = |c: char| symbol(c).is_some_and(|value| value <= 9 || length > 200);
    let mostly_cells = || word.chars().filter(|&c| is_cell(c)).count() * 10 >= length * 9;
    if exponent.is_some() || length < 24 || !mostly_cells() {
        return Ok(None);
    }
    if let Some((at, bad)) = word.chars().enumerate().find(|&(_, c)| !is_cell(c)) {
        return Err(format!(
            "`{}`, character {} of the board, is no digit. Write a blank as a dot or 0.",
            bad.escape_debug(),
            at + 1
        ));
    }
    let (Some(shape), Some(cells)) = (Shape::of_cells(length), packed(word)) else {
        let hint = match length < 81 && !word.starts_with('0') && !word.contains('.') {
            true => "Were its leading zeros dropped?",
            false => "Check for a missing or extra cell.",
        };
        return Err(format!("this board has {length} cells, not 81 (or 16, 36 or 256). {hint}"));
    };
    check_not_hexadecimal(&cells, has_letters(word), word.contains('0'))?;
    Ok(Grid::from_cells(shape, cells))
}
