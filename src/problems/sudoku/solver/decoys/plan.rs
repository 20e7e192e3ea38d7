//! Turns a full board into a puzzle with a decoy, and its twin.

use crate::problems::sudoku::solver::backtracking::tree;
use crate::sudoku::{Board, Cage, Grid};

/// A repeat is a hole, and the clue whose digit the decoy puts there.
#[derive(Clone, Copy)]
pub struct Repeat {
    pub hole: usize,
    pub clue: usize,
}

/// A plan has a full board, the cells to empty, and the pairs of digits that a decoy exchanges there.
/// No digit is in two pairs.
#[derive(Clone)]
pub struct Plan {
    pub full: Board,
    pub holes: Vec<usize>,
    pub pairs: Vec<[i32; 2]>,
}

impl Plan {
    /// Gives the puzzle and its twin, if each has one solution and a tree of no more than `most`.
    pub fn twins(&self, most: usize) -> Option<[Board; 2]> {
        let partner = |digit| {
            let pair = self.pairs.iter().find(|pair| pair.contains(&digit));
            pair.map_or(digit, |[first, second]| first + second - digit)
        };
        let twins = [self.full.grid.clone(), self.full.grid.map(partner)].map(|it| self.puzzle(it));
        twins.iter().all(|it| tree(&it.rules(), &it.grid, most) == Some(1)).then_some(twins)
    }

    fn puzzle(&self, mut grid: Grid) -> Board {
        let cages = self.full.cages.iter().map(|cage| Cage::around(&grid, cage.cells.clone()));
        let cages = cages.collect();
        self.holes.iter().for_each(|&cell| grid[cell] = 0);
        Board { grid, diagonal: self.full.diagonal, cages }
    }
}
