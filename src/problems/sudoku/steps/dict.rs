//! Reads a candidate dict: from `A1`..`I9`, where the letter is the row, to a string of digits.

use crate::model::Value;
use crate::sudoku::digits;

pub fn name(cell: usize) -> String {
    format!("{}{}", char::from(b'A' + (cell / 9) as u8), cell % 9 + 1)
}

fn cell_named(key: &Value) -> Option<usize> {
    let Value::Str(key) = key else { return None };
    let [row @ b'A'..=b'I', column @ b'1'..=b'9'] = *key.as_bytes() else { return None };
    Some(usize::from((row - b'A') * 9 + (column - b'1')))
}

pub fn spell(set: u32) -> String {
    digits::spell(set).replace(' ', "")
}

/// Gives the digit of a solved cell, or 0 for any other.
pub fn solved_digit(set: u32) -> i32 {
    if set.count_ones() == 1 { digits::lowest(set) } else { 0 }
}

pub fn picture(sets: &[u32]) -> Vec<String> {
    sets.iter().copied().map(spell).collect()
}

pub fn write(sets: &[u32]) -> Value {
    let pair = |(cell, &set)| (Value::Str(name(cell)), Value::Str(spell(set)));
    Value::Dict(sets.iter().enumerate().map(pair).collect())
}

/// Reads each cell's digits, or says what the value is instead.
pub fn read(value: &Value) -> Result<Vec<u32>, String> {
    let Value::Dict(pairs) = value else { return Err(format!("{}, not a dict", value.brief())) };
    let mut sets = vec![None; 81];
    for (key, held) in pairs {
        let cell = cell_named(key).ok_or_else(|| format!("a dict with the key {}", key.brief()))?;
        let add = |set: u32, symbol: char| {
            let digit = digits::bit(symbol.to_digit(10).filter(|&digit| digit > 0)? as i32);
            (set & digit == 0).then_some(set | digit)
        };
        let set = if let Value::Str(text) = held { text.chars().try_fold(0, add) } else { None };
        let words =
            || format!("{} for {}, not a string of different digits", held.brief(), name(cell));
        sets[cell] = Some(set.ok_or_else(words)?);
    }
    let lacking = |cell| format!("a dict without {}", name(cell));
    sets.into_iter().enumerate().map(|(cell, set)| set.ok_or_else(|| lacking(cell))).collect()
}
