//! Batches of boards for a deep search. Strategies take turns; multisets have every other one
//! until all are tried.

use std::sync::LazyLock;

use super::families::multisets::{self, Multiset};
use super::families::{self, pooled, random_grid};
use crate::model::Rng;
use crate::problems::sudoku::checker::values::Values;
use crate::sudoku::{Grid, Rules};

const BATCH: usize = 4000;

/// Every multiset of 1..9, then every other one of -1..11; the most like 1..9 first in each.
static MULTISETS: LazyLock<Vec<Multiset>> = LazyLock::new(|| {
    let mut all = Vec::new();
    multisets::each(-1..=11, |values| all.push(*values));
    let likeness = multisets::likeness();
    all.sort_by_cached_key(|set| (set[0] < 1 || set[8] > 9, likeness(set).count_zeros()));
    all
});

pub fn batch(number: usize, values: Values, rng: &mut Rng) -> Vec<(&'static str, Grid)> {
    let turn = number / 2;
    let usable = if values == Values::Digits { 24_310 } else { MULTISETS.len() };
    let (name, grids) = match (number % 2, MULTISETS[..usable].chunks(BATCH).nth(turn), turn % 6) {
        (1, Some(sets), _) => {
            let grid = random_grid(rng);
            (
                "multisets",
                sets.iter().map(|set| grid.map(|digit| set[digit as usize - 1])).collect(),
            )
        }
        (_, _, 0) => {
            let groups = families::all(values, rng).into_iter();
            ("fresh suites", groups.flat_map(|(_, grids)| grids).collect())
        }
        (_, _, 1) => ("single changes and swaps", neighbours(&random_grid(rng))),
        (_, _, 3) => ("cancelling faults", pooled::boards(40, rng)),
        (_, _, 4) => ("winning boards", (0..BATCH).map(|_| random_grid(rng)).collect()),
        _ => ("random edits", random_edits(rng)),
    };
    grids.into_iter().map(|grid| (name, grid)).collect()
}

fn neighbours(grid: &Grid) -> Vec<Grid> {
    let changes = (0..81).flat_map(|cell| (-1..=11).map(move |value| grid.with(cell, value)));
    let swaps = (0..81).flat_map(|a| (0..a).map(move |b| grid.swapped(a, b)));
    changes.chain(swaps).filter(|other| other != grid).chain([grid.clone()]).collect()
}

fn random_edits(rng: &mut Rng) -> Vec<Grid> {
    let mut boards = Vec::new();
    while boards.len() < BATCH {
        let grid = random_grid(rng);
        boards
            .extend((0..20).map(|_| (0..=rng.below(4)).fold(grid.clone(), |g, _| edited(g, rng))));
        boards.push(grid);
    }
    boards
}

fn edited(mut grid: Grid, rng: &mut Rng) -> Grid {
    let rules = Rules::classic();
    let (cell, other) = (rng.below(81), rng.below(81));
    let (a, b) = (grid[cell], grid[other]);
    match rng.below(6) {
        0 => grid[cell] = *rng.pick(&[-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
        1 | 2 => grid = grid.swapped(cell, *rng.pick(rules.peers(cell))),
        // Around a rectangle, keeping the sums of its rows and columns.
        3 => {
            let step = 1 + rng.below(2) as i32;
            for (corner, change) in [(cell, step), (other, step)] {
                grid[corner] += change;
            }
            grid[cell / 9 * 9 + other % 9] -= step;
            grid[other / 9 * 9 + cell % 9] -= step;
        }
        // Two digits exchanged in part of the board.
        4 => {
            for at in (0..81).filter(|_| rng.below(2) == 0) {
                grid[at] = if grid[at] == a {
                    b
                } else if grid[at] == b {
                    a
                } else {
                    grid[at]
                };
            }
        }
        // Two whole units of one kind exchanged.
        _ => {
            let kind = 9 * rng.below(3);
            let [first, second] = [cell, other].map(|n| &rules.units()[kind + n % 9].cells);
            grid = first.iter().zip(second).fold(grid, |grid, (&x, &y)| grid.swapped(x, y));
        }
    }
    grid
}
