//! Makes boards that have a solution only for a solver that leaves out some small part of the rules.
//!
//! Few ordinary puzzles need such a part. On these, a lax solver returns a board in whatever order it
//! searches, and a right one finds that there is none.

use super::backtracking::tree;
use super::digging::{dig, full_grid};
use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::{Board, Cage, Grid, UnitKind, Variant, fill};

#[derive(Clone, Copy)]
enum Lapse {
    /// This is one of the ways in which `caging::spoilt` breaks cages.
    Cages(usize),
    LoneCells,
    Boxes,
    /// It overlooks the cell at this position on the diagonal of this number.
    DiagonalCell {
        diagonal: usize,
        at: usize,
    },
}

/// Makes the traps of a variant, each with a search tree of no more than `most`.
pub fn all(asked: BoardRules, most: usize, rng: &mut Rng) -> Vec<Board> {
    let size = asked.shape.size();
    let lapses = match asked.variant {
        Variant::Classic => Vec::new(),
        Variant::Diagonal => {
            let on =
                |diagonal| [0, size / 2, size - 1].map(|at| Lapse::DiagonalCell { diagonal, at });
            [on(0), on(1)].concat()
        }
        // These ways give a sum too high, a sum too low, and a digit twice.
        Variant::Killer => {
            [&[0, 5, 1, 6, 11, 3, 4, 8].map(Lapse::Cages)[..], &[Lapse::LoneCells, Lapse::Boxes]]
                .concat()
        }
    };
    let trap = |lapse| (0..100).find_map(|_| trap(asked, lapse, most, rng));
    lapses.into_iter().filter_map(trap).collect()
}

fn trap(asked: BoardRules, lapse: Lapse, most: usize, rng: &mut Rng) -> Option<Board> {
    let (mut board, clue) = broken(asked, lapse, rng)?;
    // The first hole is at the fault, so that even a solver that trusts its clues meets it.
    let mut cells = rng.shuffled((0..asked.shape.cells()).filter(|&cell| Some(cell) != clue));
    let rules = board.rules();
    let is_unsolvable = |&cell: &usize| tree(&rules, &board.grid.with(cell, 0), most) == Some(0);
    let first = cells.iter().position(is_unsolvable)?;
    cells.swap(0, first);
    dig(&mut board, cells, most / 4, |_, ways| ways == 0);
    Some(board)
}

/// Makes a full board whose only fault is the lapse. Also gives any cell that must stay a clue.
fn broken(asked: BoardRules, lapse: Lapse, rng: &mut Rng) -> Option<(Board, Option<usize>)> {
    let (shape, size) = (asked.shape, asked.shape.size());
    let caged = |grid: Grid, rng: &mut Rng| Board::killer(grid.clone(), caging::drawn(&grid, rng));
    let solution = full_grid(asked, rng)?;
    let board = match lapse {
        Lapse::Cages(way) => caging::spoilt(&caged(solution, rng), way, rng)?,
        Lapse::LoneCells => {
            let mut board = caged(solution, rng);
            let lone = board.cages.iter_mut().find(|cage| cage.cells.len() == 1)?;
            lone.sum = lone.sum % size + 1;
            board
        }
        // The last row moves to the top, which breaks boxes and nothing else.
        Lapse::Boxes => {
            caged(Grid::from_fn(shape, |r, c| solution[(r + size - 1) % size * size + c]), rng)
        }
        Lapse::DiagonalCell { diagonal, at } => {
            let whole = &asked.rules().units()[3 * size + diagonal];
            let mut cells = whole.cells.clone();
            let overlooked = cells.remove(at);
            let digit = solution[overlooked];
            let given = Grid::blank(shape).with(overlooked, digit).with(*rng.pick(&cells), digit);
            let lax =
                asked.rules().without(|it| (it.kind, it.number) == (UnitKind::Diagonal, diagonal));
            let grid = fill(&lax.with_cages(&[Cage { cells, sum: 0 }]), &given, rng)?;
            return Some((asked.uncaged(grid), Some(overlooked)));
        }
    };
    Some((board, None))
}
