//! Implements the general engine: depth-first search over any network of constraints.
//!
//! It guesses where contradictions have been most frequent, and starts again from time to time
//! with what it has learnt of that, so an unlucky first guess cannot cost the whole effort.

use super::constraints::Network;
use super::effort::{Effort, Query};
use crate::sudoku::Grid;
use crate::sudoku::digits::{self, is_settled};

const FIRST_RUN_GUESSES: u64 = 300;

pub fn find(network: &Network, query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
    let shape = network.shape;
    let mut search = Search {
        network,
        board: vec![digits::all(shape.size()); shape.cells()],
        due: vec![0; network.constraints.len().div_ceil(64)],
        keep: Vec::new(),
        failures: vec![1.0; shape.cells()],
        steps: 0,
    };
    (0..network.constraints.len()).for_each(|index| search.due[index / 64] |= 1 << (index % 64));
    let given = query.grid.cells().iter().enumerate().filter(|(_, digit)| **digit != 0);
    search.keep.extend(given.map(|(cell, &digit)| (cell, digits::bit(digit))));
    search.keep.extend(query.barred.map(|(cell, digit)| (cell, !digits::bit(digit))));

    let mut found = Vec::new();
    let mut alive = search.settle();
    let mut root = search.board.clone();
    // These hold, for each guess in force, the board before it, and its cell and digit.
    let (mut boards, mut guesses) = (Vec::new(), Vec::new());
    let (mut run, mut guesses_left) = (0, FIRST_RUN_GUESSES);
    loop {
        effort.spend(std::mem::take(&mut search.steps) + 1)?;
        if alive && guesses.is_empty() {
            root.clone_from(&search.board);
        }
        if alive && guesses_left == 0 {
            run += 1;
            guesses_left = FIRST_RUN_GUESSES << run.min(40);
            search.board.clone_from(&root);
            boards.clear();
            guesses.clear();
        }
        match alive.then(|| search.choose()) {
            Some(Some(cell)) => {
                guesses_left -= 1;
                let set = search.board[cell];
                let digit = digits::each(set).nth((run + cell) % set.count_ones() as usize);
                let digit = digit.map_or(set, digits::bit);
                boards.extend_from_slice(&search.board);
                guesses.push((cell, digit));
                alive = search.narrow(cell, digit);
                continue;
            }
            Some(None) => {
                let digit = |row, column| digits::lowest(search.board[row * shape.size() + column]);
                let solution = Grid::from_fn(shape, digit);
                if !found.contains(&solution) {
                    found.push(solution);
                }
            }
            None => {}
        }
        let Some((cell, digit)) = guesses.pop().filter(|_| found.len() < query.wanted) else {
            return Some(found);
        };
        let start = boards.len() - shape.cells();
        search.board.copy_from_slice(&boards[start..]);
        boards.truncate(start);
        alive = search.narrow(cell, !digit);
    }
}

struct Search<'a> {
    network: &'a Network,
    /// The board holds the candidates of each cell.
    board: Vec<u32>,
    /// A bit is set for each constraint whose cells have changed.
    due: Vec<u64>,
    /// These cells are still to be narrowed, each to the digits that it may keep.
    keep: Vec<(usize, u32)>,
    /// Counts, for each cell, how often a guess there has failed at once.
    failures: Vec<f32>,
    steps: u64,
}

impl Search<'_> {
    /// Narrows a cell and follows the consequences. Returns false on a contradiction.
    fn narrow(&mut self, cell: usize, digits: u32) -> bool {
        self.keep.clear();
        self.due.fill(0);
        self.keep.push((cell, digits));
        let alive = self.settle();
        if !alive {
            self.failures[cell] += 1.0;
        }
        alive
    }

    fn settle(&mut self) -> bool {
        let Network { peers, watchers, constraints, .. } = self.network;
        loop {
            while let Some((cell, digits)) = self.keep.pop() {
                let left = self.board[cell] & digits;
                if left == self.board[cell] {
                    continue;
                } else if left == 0 {
                    return false;
                }
                self.board[cell] = left;
                self.due.iter_mut().zip(&watchers[cell]).for_each(|(due, new)| *due |= new);
                if is_settled(left) {
                    let clashing = peers[cell].iter().filter(|&&p| self.board[p] & left != 0);
                    self.keep.extend(clashing.map(|&peer| (peer, !left)));
                }
            }
            let Some(word) = self.due.iter().position(|&due| due != 0) else { return true };
            let index = word * 64 + self.due[word].trailing_zeros() as usize;
            self.due[word] &= self.due[word] - 1;
            self.steps += 1;
            if !constraints[index].narrow(&self.board, &mut self.keep) {
                return false;
            }
        }
    }

    /// Picks the open cell with the most failures for its number of candidates.
    fn choose(&self) -> Option<usize> {
        let open = self.board.iter().enumerate().filter(|(_, set)| !is_settled(**set));
        let scored = open.map(|(cell, set)| (self.failures[cell] / set.count_ones() as f32, cell));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }
}
