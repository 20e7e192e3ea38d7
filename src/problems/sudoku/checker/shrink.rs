//! Says which board makes the clearest counterexample.

use crate::sudoku::{Grid, Rules};

/// Orders boards by: values outside 1..9, then how many cells at least differ from any winning
/// board, then the digits missing from all units together, then the oddest value.
pub fn complexity(rules: &Rules, grid: &Grid) -> u32 {
    let (mut missing, size) = ([0; 4], grid.shape().size());
    for (index, unit) in rules.units().iter().enumerate() {
        missing[index / size] += (size - rules.digits_in(grid, unit)) as u32;
    }
    let [rows, columns, boxes, diagonals] = missing.map(|count| count.min(85));
    let stray = |&value: &i32| if grid.is_digit(value) { 0 } else { value.abs_diff(5).min(100) };
    let farthest = grid.cells().iter().map(stray).max().unwrap_or(0);
    u32::from(farthest > 0) << 24
        | rows.max(columns).max(boxes) << 16
        | (rows + columns + boxes + diagonals).min(255) << 8
        | farthest
}

/// Lists losing boards that mend part of this one: by one cell, by a swap, or by putting back all
/// but one of a digit that is missing everywhere.
pub fn simpler(grid: &Grid) -> Vec<Grid> {
    let rules = Rules::classic();
    let faulty = rules.violations(grid).cells();
    let mut found = Vec::new();
    for &cell in &faulty {
        found.extend((1..=9).map(|digit| grid.with(cell, digit)));
        let partners =
            rules.peers(cell).iter().filter(|&&peer| peer > cell && faulty.contains(&peer));
        found.extend(partners.map(|&peer| grid.swapped(cell, peer)));
        for digit in (1..=9).filter(|digit| !grid.cells().contains(digit)) {
            let mended = grid.map(|value| if value == grid[cell] { digit } else { value });
            found.push(mended.with(cell, grid[cell]));
        }
    }
    let complexity = |grid: &Grid| complexity(rules, grid);
    let before = complexity(grid);
    found.retain(|candidate| (1..before).contains(&complexity(candidate)));
    found.sort_by_cached_key(complexity);
    found.dedup();
    found.truncate(60);
    found
}
