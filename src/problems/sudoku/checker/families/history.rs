//! Makes boards called one after another, for answers that remember.
//!
//! A cache keyed on part of the board, or on something that ignores order, gives a near miss the
//! verdict of its winning neighbour.

use super::planting::{exchanged, random_grid};
use crate::model::Rng;
use crate::sudoku::{Grid, Shape};

pub fn groups(rng: &mut Rng) -> Vec<Vec<Grid>> {
    let mut groups = Vec::new();
    for round in 0..64 {
        let grid = random_grid(rng);
        let miss = near_miss(&grid, round % 8, rng);
        let (grid, miss) =
            if round % 16 < 8 { (grid, miss) } else { (grid.transposed(), miss.transposed()) };
        groups.push(match round / 16 {
            0 => vec![grid.clone(), miss, grid],
            1 => vec![miss.clone(), grid, miss],
            2 => vec![grid, miss],
            _ => vec![miss, grid],
        });
    }
    // Add the same board twice running, and a streak of winning boards.
    let twice = random_grid(rng);
    let miss = near_miss(&twice, 0, rng);
    groups.extend([vec![twice.clone(), twice], vec![miss.clone(), miss]]);
    groups.push((0..12).map(|_| random_grid(rng)).collect());
    groups
}

fn near_miss(grid: &Grid, kind: usize, rng: &mut Rng) -> Grid {
    let cell = rng.below(81);
    let (row, column) = (cell / 9, cell % 9);
    let changed = |cell: usize| grid.with(cell, grid[cell] % 9 + 1);
    match kind {
        0 => changed(cell),
        1 => changed(80),
        2 => changed(0),
        // These keep the digits of every row and box, then of every row, then only of the board.
        3 | 4 => grid.swapped(cell, row * 9 + column / 3 * 3 + (column + 1) % 3),
        5 => grid.swapped(cell, row * 9 + (column + 3) % 9),
        6 => {
            let unlike = Vec::from_iter((0..81).filter(|&other| grid[other] != grid[cell]));
            grid.swapped(cell, *rng.pick(&unlike))
        }
        // This keeps the rows and changes their order.
        _ => Grid::from_fn(Shape::CLASSIC, |r, c| grid[exchanged(r, row, (row + 3) % 9) * 9 + c]),
    }
}
