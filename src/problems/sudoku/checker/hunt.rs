//! Makes batches of boards for a deep search. Strategies take turns; multisets have every other one
//! until all are tried.

use std::sync::LazyLock;

use super::families::multisets::{self, Multiset};
use super::families::{self, exchanged, pooled, random_grid};
use crate::model::Rng;
use crate::problems::sudoku::checker::values::Values;
use crate::sudoku::{Grid, Rules};

const BATCH: usize = 4000;

/// Holds every multiset of 1..9, then every other one of -1..11. In each part, those most like 1..9
/// come first.
static MULTISETS: LazyLock<Vec<Multiset>> = LazyLock::new(|| {
    let mut all = Vec::new();
    multisets::each(-1..=11, |values| all.push(*values));
    let likeness = multisets::likeness();
    all.sort_by_cached_key(|set| (set[0] < 1 || set[8] > 9, likeness(set).count_zeros()));
    all
});

pub fn batch(number: usize, values: Values, rng: &mut Rng) -> families::Group {
    let turn = number / 2;
    let usable = MULTISETS.iter().filter(|&set| values.allows(set, 9));
    let sets =
        Vec::from_iter(usable.skip(turn.saturating_mul(BATCH)).take(BATCH * (number % 2)).copied());
    match (sets.is_empty(), turn % 6) {
        (false, _) => {
            let grid = random_grid(rng);
            let relabelled = |set: &Multiset| grid.map(|digit| set[digit as usize - 1]);
            ("multisets", sets.iter().map(relabelled).collect())
        }
        (_, 0) => {
            let groups = families::all(values, rng).into_iter();
            ("fresh suites", groups.flat_map(|(_, grids)| grids).collect())
        }
        (_, 1) => ("single changes and swaps", neighbours(&random_grid(rng))),
        (_, 3) => ("cancelling faults", pooled::boards(40, rng)),
        (_, 4) => ("winning boards", (0..BATCH).map(|_| random_grid(rng)).collect()),
        _ => ("random edits", random_edits(rng)),
    }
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
        let edits = |_| (0..=rng.below(4)).fold(grid.clone(), |grid, _| edited(grid, rng));
        boards.extend((0..20).map(edits));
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
        // Change the corners of a rectangle, keeping the sums of its rows and columns.
        3 => {
            let step = 1 + rng.below(2) as i32;
            grid[cell] += step;
            grid[other] += step;
            grid[cell / 9 * 9 + other % 9] -= step;
            grid[other / 9 * 9 + cell % 9] -= step;
        }
        // Exchange two digits in part of the board.
        4 => {
            for at in (0..81).filter(|_| rng.below(2) == 0) {
                grid[at] = exchanged(grid[at], a, b);
            }
        }
        // Exchange two whole units of one kind.
        _ => {
            let kind = 9 * rng.below(3);
            let [first, second] = [cell, other].map(|n| &rules.units()[kind + n % 9].cells);
            grid = first.iter().zip(second).fold(grid, |grid, (&x, &y)| grid.swapped(x, y));
        }
    }
    grid
}
