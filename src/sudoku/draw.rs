//! A board as text.

use std::collections::BTreeSet;

use super::Grid;

/// The board with its box lines, and the `marked` cells in square brackets.
pub fn draw(grid: &Grid, marked: &BTreeSet<usize>) -> String {
    let shape = grid.shape();
    let width = grid.cells().iter().map(|value| value.to_string().len()).max().unwrap_or(1);
    let segment = "-".repeat(shape.box_width * (width + 2));
    let rule = format!("{}+\n", format!("+{segment}").repeat(shape.box_height));
    let mut text = String::new();
    for (row, values) in grid.rows().enumerate() {
        if row % shape.box_height == 0 {
            text += &rule;
        }
        for (column, value) in values.iter().enumerate() {
            if column % shape.box_width == 0 {
                text.push('|');
            }
            text += &match marked.contains(&(row * shape.size() + column)) {
                true => format!("[{value:>width$}]"),
                false => format!(" {value:>width$} "),
            };
        }
        text += "|\n";
    }
    text + &rule
}
