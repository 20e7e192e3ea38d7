//! Draws a board as text.

use std::collections::BTreeSet;

use super::{Grid, Shape};

/// Draws the board with its box lines, and the `marked` cells in square brackets. A 0 is left blank
/// unless it is marked.
pub fn draw(grid: &Grid, marked: &BTreeSet<usize>) -> String {
    let values = grid.cells().iter().copied().chain([grid.shape().size() as i32]);
    let width = values.map(|value| value.to_string().len()).max().unwrap_or(1);
    framed(grid.shape(), |cell| match grid[cell] {
        value if marked.contains(&cell) => format!("[{value:>width$}]"),
        0 => " ".repeat(width + 2),
        value => format!(" {value:>width$} "),
    })
}

/// Draws the box lines around cells that are all equally wide.
pub fn framed(shape: Shape, text_of: impl Fn(usize) -> String) -> String {
    let segment = "-".repeat(shape.box_width * text_of(0).len());
    let rule = format!("{}+\n", format!("+{segment}").repeat(shape.box_height));
    let mut text = String::new();
    for row in 0..shape.size() {
        if row % shape.box_height == 0 {
            text += &rule;
        }
        for column in 0..shape.size() {
            if column % shape.box_width == 0 {
                text.push('|');
            }
            text += &text_of(row * shape.size() + column);
        }
        text += "|\n";
    }
    text + &rule
}

/// Writes a blank or a digit as one character. The digits 10 to 16 are A to G.
pub fn symbol(value: i32) -> char {
    b".123456789ABCDEFG".get(value as usize).map_or('?', |&symbol| symbol.into())
}
