//! Draws cages on a full board, and spoils them.

use crate::model::Rng;
use crate::sudoku::{Board, Cage, Grid};

const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Draws cages that cover the board, and that it does not break. A cell that holds no digit joins a
/// cage all the same, and counts in its sum.
pub fn drawn(grid: &Grid, rng: &mut Rng) -> Vec<Cage> {
    let shape = grid.shape();
    let (mut cages, mut caged) = (Vec::new(), vec![false; shape.cells()]);
    for first in 0..shape.cells() {
        if std::mem::replace(&mut caged[first], true) {
            continue;
        }
        let mut cells = vec![first];
        for _ in 0..2 + rng.below(9) {
            let next = shape.step(*rng.pick(&cells), *rng.pick(&WAYS));
            let fits = |&next: &usize| !caged[next] && cells.iter().all(|&c| grid[c] != grid[next]);
            if let Some(next) = next.filter(fits) {
                caged[next] = true;
                cells.push(next);
            }
        }
        cells.sort_unstable();
        let sum = cells.iter().map(|&cell| grid[cell]).sum::<i32>().max(1) as usize;
        cages.push(Cage { cells, sum });
    }
    cages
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
