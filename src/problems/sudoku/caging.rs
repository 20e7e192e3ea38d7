//! Draws cages on a full board, and spoils them.

use crate::model::Rng;
use crate::sudoku::{Board, Cage, Grid};

const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Draws cages that cover the board, and that it does not break. A cell that holds no digit joins a
/// cage all the same, and counts in its sum.
pub fn drawn(grid: &Grid, rng: &mut Rng) -> Vec<Cage> {
    drawn_without(grid, &[], rng)
}

/// Draws cages on all but the `taken` cells.
pub fn drawn_without(grid: &Grid, taken: &[usize], rng: &mut Rng) -> Vec<Cage> {
    let (mut cages, mut caged) = (Vec::new(), vec![false; grid.cells().len()]);
    taken.iter().for_each(|&cell| caged[cell] = true);
    for first in 0..caged.len() {
        if !caged[first] {
            let cells = grown(grid, first, 2 + rng.below(9), |cell| !caged[cell], rng);
            cells.iter().for_each(|&cell| caged[cell] = true);
            cages.push(Cage::around(grid, cells));
        }
    }
    cages
}

/// Starts from one cell, and tries this many times to add a free neighbour that has a new digit.
pub fn grown(
    grid: &Grid,
    first: usize,
    tries: usize,
    is_free: impl Fn(usize) -> bool,
    rng: &mut Rng,
) -> Vec<usize> {
    let mut cells = vec![first];
    for _ in 0..tries {
        let next = grid.shape().step(*rng.pick(&cells), *rng.pick(&WAYS));
        let fits = |&next: &usize| is_free(next) && cells.iter().all(|&c| grid[c] != grid[next]);
        cells.extend(next.filter(fits));
    }
    cells
}

/// Changes the cages of a winning board so that they alone are broken.
pub fn spoilt(sound: &Board, turn: usize, rng: &mut Rng) -> Option<Board> {
    let (mut board, grid) = (sound.clone(), &sound.grid);
    let count = board.cages.len();
    let chosen = [0, count - 1, turn / 5 % count, rng.below(count)][turn % 4];
    match turn % 5 {
        0 => board.cages[chosen].sum += 1,
        1 if board.cages[chosen].sum < 2 => return None,
        1 => board.cages[chosen].sum -= 1,
        // The sums still come to the board's total.
        2 => {
            board.cages.iter_mut().find(|cage| cage.sum > 2)?.sum -= 1;
            board.cages[chosen].sum += 1;
        }
        // Two neighbours become one cage, which has the right sum and a digit twice.
        _ => {
            let touch =
                |a: usize, b: usize| WAYS.iter().any(|&way| grid.shape().step(a, way) == Some(b));
            let any = |a: &Cage, b: &Cage, test: &dyn Fn(usize, usize) -> bool| {
                a.cells.iter().any(|&x| b.cells.iter().any(|&y| test(x, y)))
            };
            let pairs = rng.shuffled((0..count).flat_map(|a| (0..a).map(move |b| (a, b))));
            let (a, b) = pairs.into_iter().find(|&(a, b)| {
                let (a, b) = (&sound.cages[a], &sound.cages[b]);
                let fits = a.cells.len() + b.cells.len() <= grid.shape().size()
                    && a.sum + b.sum <= grid.shape().row_sum();
                fits && any(a, b, &touch) && any(a, b, &|x, y| grid[x] == grid[y])
            })?;
            let joined = board.cages.remove(a);
            board.cages[b].sum += joined.sum;
            board.cages[b].cells.extend(joined.cells);
            board.cages[b].cells.sort_unstable();
        }
    }
    Some(board)
}
