//! Makes puzzles that have one solution and a decoy, which is a false solution that only a small part
//! of the rules forbids.
//!
//! The decoy is the solution with two digits exchanged in a few cells. A solver that overlooks that part
//! of the rules takes whichever digit it tries first, and may be lucky. So each puzzle has a twin in
//! which the two digits have changed places everywhere, and on which the same choice is wrong.

mod diagonal;
mod houses;
mod killer;
mod plan;
mod searching;
#[cfg(test)]
mod tests;

use crate::model::Rng;
use crate::problems::sudoku::board_rules::BoardRules;
use crate::sudoku::{Board, Variant};

/// Makes the puzzles of a variant, each with a search tree of no more than `most`. A killer's cages
/// cover the board, unless they `may_leave_gaps`.
pub fn all(asked: BoardRules, may_leave_gaps: bool, most: usize, rng: &mut Rng) -> Vec<Board> {
    let own = match asked.variant {
        Variant::Classic => Vec::new(),
        Variant::Diagonal => diagonal::all(asked, most, rng),
        Variant::Killer => killer::all(asked, may_leave_gaps, most, rng),
    };
    [own, houses::all(asked, most, rng)].concat()
}
