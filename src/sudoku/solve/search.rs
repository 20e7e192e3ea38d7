//! Implements the general engine: depth-first search over any network of constraints.
//!
//! It starts again from time to time with what it has learnt about good guesses, so an unlucky
//! first guess cannot cost the whole effort.

use fearless_simd::{Level, dispatch};

use super::effort::{Effort, Query};
use super::guessing::{Guess, Guesser};
use super::narrowing::Narrowing;
use super::network::Network;
use crate::sudoku::{Grid, digits};

/// The first run may make this many guesses, and each later run four times as many as the last.
const FIRST_RUN_GUESSES: u64 = 120;
/// Trying this many constraints counts as one step of effort.
const TRIES_IN_A_STEP: u64 = 2;

pub fn find(network: &Network, query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
    // The compiler can then use the widest vectors that this processor has.
    dispatch!(Level::new(), _simd => search(network, query, effort))
}

#[inline(always)]
fn search(network: &Network, query: Query, effort: &mut Effort) -> Option<Vec<Grid>> {
    let shape = network.rules.shape();
    let (mut state, mut guesser) = (Narrowing::new(network), Guesser::new(network));
    let given = query.grid.cells().iter().enumerate().filter(|(_, digit)| **digit != 0);
    given.for_each(|(cell, &digit)| state.board.limit(cell, digits::bit(digit)));
    if let Some((cell, digit)) = query.barred {
        state.board.limit(cell, !digits::bit(digit));
    }

    let mut found = Vec::new();
    // These hold the opposite of each guess in force, and the board on which it is to be tried.
    let (mut untried, mut boards) = (Vec::new(), Vec::new());
    let (mut run_guesses, mut guesses_left) = (FIRST_RUN_GUESSES, FIRST_RUN_GUESSES);
    let mut last: Option<(Guess, usize)> = None;
    loop {
        let holds = state.settle();
        effort.spend(std::mem::take(&mut state.tries) / TRIES_IN_A_STEP + 1)?;
        if let Some((guess, depth)) = last {
            guesser.learn(guess, depth, holds.then_some(&state.board));
        }
        if holds && guesses_left == 0 {
            run_guesses = run_guesses.saturating_mul(4);
            guesses_left = run_guesses;
            if let Some(root) = boards.get(..network.slots()) {
                state.board.sets.copy_from_slice(root);
            }
            state.wake();
            boards.clear();
            untried.clear();
        }
        let (guess, depth) = if holds && let Some(guess) = guesser.choose(&state.board) {
            guesses_left -= 1;
            boards.extend_from_slice(&state.board.sets);
            untried.push(guess.opposite());
            (guess, untried.len() - 1)
        } else {
            if holds {
                let digit = |row, column| digits::lowest(state.board[row * shape.size() + column]);
                found.extend(Some(Grid::from_fn(shape, digit)).filter(|new| !found.contains(new)));
            }
            let Some(guess) = untried.pop().filter(|_| found.len() < query.wanted) else {
                return Some(found);
            };
            let start = boards.len() - network.slots();
            state.board.sets.copy_from_slice(&boards[start..]);
            boards.truncate(start);
            (guess, untried.len())
        };
        guess.make(network, &mut state.board);
        last = Some((guess, depth));
    }
}
