//! Makes boards made by formula, in which every unit of a kind is alike.
//!
//! They hold what a local edit never gives: Latin squares with no good box, units that are three
//! digits three times over, equal rows, and winning boards that a wrong box formula accepts.

use std::collections::BTreeMap;

use super::planting::{digits, random_grid};
use crate::model::Rng;
use crate::sudoku::{Grid, Shape};

/// Holds two linear forms, modulo 3, in a cell's band, row within it, stack, and column within it.
type Forms = [[usize; 4]; 2];

fn linear(forms: Forms, labels: &[i32]) -> Grid {
    Grid::from_fn(Shape::CLASSIC, |row, column| {
        let at = [row / 3, row % 3, column / 3, column % 3];
        let [high, low] = forms.map(|form| (0..4).map(|i| form[i] * at[i]).sum::<usize>() % 3);
        labels[3 * high + low]
    })
}

/// A unit in which coordinates `i` and `j` vary holds 3 to this power different digits.
fn rank([f, g]: Forms, i: usize, j: usize) -> usize {
    let independent = (f[i] * g[j]) % 3 != (f[j] * g[i]) % 3;
    usize::from(independent) + usize::from(f[i] + f[j] + g[i] + g[j] > 0)
}

pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let mut classes: BTreeMap<_, Vec<Forms>> = BTreeMap::new();
    for code in 0..3usize.pow(8) {
        let forms = [0, 4].map(|start| [0, 1, 2, 3].map(|i| code / 3usize.pow(start + i) % 3));
        let ranks = [rank(forms, 2, 3), rank(forms, 0, 1), rank(forms, 1, 3)];
        classes.entry(ranks).or_default().push(forms);
    }
    let mut boards = Vec::new();
    for (ranks, class) in &classes {
        for _ in 0..if *ranks == [2; 3] { 12 } else { 1 } {
            boards.push(linear(*rng.pick(class), &digits(rng)));
        }
        // With these labels, most units of three digits still sum to 45.
        boards.push(linear(*rng.pick(class), &[2, 7, 6, 9, 5, 1, 4, 3, 8]));
    }
    // Each row is the one above, shifted.
    for (step, extra) in [(1, 0), (2, 0), (3, 0), (4, 0), (8, 0), (3, 1), (3, 2), (6, 1), (6, 2)] {
        for labels in [digits(rng), (1..=9).collect()] {
            let cell = |r: usize, c: usize| labels[(r * step + r / 3 * extra + c) % 9];
            let grid = Grid::from_fn(Shape::CLASSIC, cell);
            boards.extend([grid.transposed(), grid]);
        }
    }
    for _ in 0..3 {
        let rearranged = rearranged(&random_grid(rng), rng);
        boards.extend(rearranged.iter().map(Grid::transposed).chain(rearranged.clone()));
    }
    boards
}

/// Moves, copies or stirs whole rows, bands or boxes of a winning board.
fn rearranged(grid: &Grid, rng: &mut Rng) -> Vec<Grid> {
    let rows =
        |from: &dyn Fn(usize) -> usize| Grid::from_fn(Shape::CLASSIC, |r, c| grid[from(r) * 9 + c]);
    let order = rng.shuffled(0..9);
    let stirs: Vec<Vec<usize>> = (0..9).map(|_| rng.shuffled(0..9)).collect();
    let stirred_box = |r: usize, c: usize| {
        let (number, position) = (r / 3 * 3 + c / 3, r % 3 * 3 + c % 3);
        grid[Shape::CLASSIC.box_cell(number, stirs[number][position])]
    };
    vec![
        rows(&|r| order[r]),
        rows(&|r| r % 3),
        rows(&|r| if r == order[0] { order[1] } else { r }),
        Grid::from_fn(Shape::CLASSIC, |r, c| grid[r * 9 + stirs[r][c]]),
        Grid::from_fn(Shape::CLASSIC, stirred_box),
    ]
}
