//! What one line of a plain-text or CSV file holds.

use super::SHAPE;

pub enum Content {
    /// A comment or a ruled line.
    Nothing,
    /// A blank line.
    Gap,
    /// The close of the brackets around a board.
    End,
    Title(String),
    /// One row, or a whole board.
    Cells(Vec<i32>),
}

const BARS: &[char] = &['|', '!', '│', '┃', '║', '[', ']'];

pub fn classify(line: &str) -> Result<Content, String> {
    let line = line.split('#').next().filter(|code| !code.trim().is_empty()).unwrap_or(line);
    let separator = [';', '\t', ','].into_iter().find(|&c| line.trim_matches(' ').contains(c));
    let fields: Vec<&str> = match separator {
        Some(c) if c != '\t' || line.trim().contains(c) || line.matches(c).count() > 7 => {
            line.split(c).map(|field| field.trim().trim_matches('"').trim()).collect()
        }
        _ => line
            .split(|c: char| c.is_whitespace() || BARS.contains(&c))
            .filter(|f| !f.is_empty())
            .collect(),
    };
    if line.trim().trim_start_matches('"').starts_with(['#', '/']) || is_rule(line) {
        return Ok(Content::Nothing);
    }
    if fields.iter().all(|field| field.is_empty()) {
        return Ok(Content::Gap);
    }
    let whole = |field: &&str| packed(field).filter(|cells| cells.len() == SHAPE.cells());
    if let Some(board) = fields.iter().find_map(whole) {
        return Ok(Content::Cells(board));
    }
    let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let fields = &fields[..used.max(SHAPE.size()).min(fields.len())];
    let spaced: Option<Vec<i32>> = fields.iter().map(|field| cell(field)).collect();
    let run_together =
        packed(&fields.concat()).filter(|_| used == 1 || fields.len() < SHAPE.size());
    if let Some(cells) = run_together.or(spaced) {
        return Ok(Content::Cells(cells));
    }
    // A line that is mostly cells is a row with a slip in it, not a title to pass over.
    let cell_like = line.chars().filter(|c| c.is_ascii_digit() || *c == '.').count();
    if cell_like >= 7 && line.chars().filter(|c| c.is_alphabetic()).count() <= 2 {
        let bad = fields.iter().find(|field| cell(field).is_none() && packed(field).is_none());
        let bad = crate::model::text::one_line(bad.copied().unwrap_or(line), 90);
        return Err(format!("cannot read `{bad}` as cells. Use whole numbers, and 0 for a blank."));
    }
    Ok(Content::Title(fields.join(" ").trim().to_owned()))
}

fn is_rule(line: &str) -> bool {
    let ruled = |c: char| "-=─━═".contains(c);
    line.contains(ruled) && !line.contains(char::is_alphanumeric) && line.matches('.').count() < 5
}

/// One cell written alone. Spreadsheets and numpy may add a `.0` to it.
pub fn cell(field: &str) -> Option<i32> {
    match field {
        "" | "." | "*" | "_" | "x" | "X" | "None" | "null" => Some(0),
        _ => field.strip_suffix(".0").unwrap_or(field).replace('−', "-").parse().ok(),
    }
}

/// Cells of one character each.
pub fn packed(field: &str) -> Option<Vec<i32>> {
    let cell =
        |c: char| if ".*_xX".contains(c) { Some(0) } else { c.to_digit(10).map(|d| d as i32) };
    field.chars().map(cell).collect()
}
