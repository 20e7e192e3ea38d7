//! Finds 4x4 boards on which a solver must take a guess back. Only about one in a hundred is such a
//! board, even of those with few clues, and on larger sizes the ordinary puzzles serve.

use super::{backtracking::tree, digging::full_grid};
use crate::model::Rng;
use crate::problems::sudoku::board_rules::BoardRules;
use crate::sudoku::{Grid, Rules, Variant, digits};

const DRAWS: usize = 5_000;
const WANTED: usize = 3;

/// Gives each board with its number of solutions. It comes with a twin with the digits in reverse,
/// for solvers that try the highest first.
pub fn all(asked: BoardRules, may_be_ambiguous: bool, rng: &mut Rng) -> Vec<(Grid, usize)> {
    // A classic board of this size never needs a guess if it has only one solution.
    let needs_no_guess = asked.variant == Variant::Classic && !may_be_ambiguous;
    if asked.shape.size() > 4 || asked.variant == Variant::Killer || needs_no_guess {
        return Vec::new();
    }
    let draw = |_| {
        let (mut grid, clues) = (full_grid(asked, rng)?, 2 + rng.below(3));
        rng.shuffled(0..asked.shape.cells())[clues..].iter().for_each(|&cell| grid[cell] = 0);
        let ways =
            meets_a_dead_end(asked.rules(), &grid).then(|| tree(asked.rules(), &grid, 1_000));
        ways.flatten().filter(|&ways| may_be_ambiguous || ways == 1).map(|ways| (grid, ways))
    };
    let with_twin = |(grid, ways): (Grid, usize)| {
        [(grid.map(|digit| if digit == 0 { 0 } else { 5 - digit }), ways), (grid, ways)]
    };
    (0..DRAWS).filter_map(draw).take(WANTED).flat_map(with_twin).collect()
}

/// Fills the first of the tightest cells with its lowest digit, again and again, as such a solver does.
fn meets_a_dead_end(rules: &Rules, puzzle: &Grid) -> bool {
    let (mut grid, all) = (puzzle.clone(), digits::all(puzzle.shape().size()));
    loop {
        let holes = (0..grid.cells().len()).filter(|&cell| grid[cell] == 0);
        let choices = holes.map(|cell| (cell, all & !grid.digits_at(rules.peers(cell))));
        match choices.min_by_key(|(_, left)| left.count_ones()) {
            None => return false,
            Some((_, 0)) => return true,
            Some((cell, left)) => grid[cell] = digits::lowest(left),
        }
    }
}
