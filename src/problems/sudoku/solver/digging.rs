//! Makes puzzles by emptying the cells of a full board, for as long as a backtracker stays quick.
//!
//! Holes at random make puzzles that elimination alone solves, and that a solver which never
//! backtracks would pass. So each function here has its own way to find harder ones.

use super::backtracking::tree;
use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::generate::{Made, Request};
use crate::sudoku::{Board, Cage, Difficulty, Effort, Grid, Variant, digits, explain};

/// Makes a 16x16 puzzle without cages. Three digits go first, as their places alone can be hard to find.
pub fn large(asked: BoardRules, wanted: Difficulty, most: usize, rng: &mut Rng) -> Option<Made> {
    let rules = asked.rules();
    let rate = |grid: &Grid| explain::hardest(rules, grid, wanted).difficulty();
    let keeps = |grid: &Grid, ways| ways == 1 && rate(grid) <= wanted;
    let mut best: Option<(Difficulty, Made)> = None;
    for _ in 0..40 {
        let mut made = full_board(asked, rng)?;
        let digits = rng.shuffled(1..=asked.shape.size() as i32);
        let cells = rng.shuffled(0..asked.shape.cells()).into_iter();
        let cells = cells.filter(|&cell| digits[..3].contains(&made.solution[cell]));
        if wanted > Difficulty::Easy {
            dig(&mut made.puzzle, cells.collect(), most, keeps);
        }
        let level = rate(&made.puzzle.grid);
        best = best.filter(|(hardest, _)| *hardest >= level).or(Some((level, made)));
        if level == wanted {
            break;
        }
    }
    let (_, mut made) = best?;
    dig(&mut made.puzzle, rng.shuffled(0..asked.shape.cells()), most, keeps);
    Some(made)
}

/// Makes a 9x9 killer. Of several, it takes the one in which elimination leaves the most.
pub fn killer(asked: BoardRules, wanted: Difficulty, most: usize, rng: &mut Rng) -> Option<Made> {
    let tries = if wanted == Difficulty::Easy { 1 } else { 16 };
    let make = |_| {
        let mut made = full_board(asked, rng)?;
        dig(&mut made.puzzle, rng.shuffled(0..asked.shape.cells()), most, |_, ways| ways == 1);
        let hardest = explain::hardest(&made.puzzle.rules(), &made.puzzle.grid, wanted);
        (hardest.difficulty() <= wanted).then_some(made)
    };
    (0..100).filter_map(make).take(tries).max_by_key(|made| left_by_elimination(&made.puzzle))
}

/// Counts the holes that are left by the best elimination that students usually write. It allows a
/// cell any digit that no peer has, and that is in some combination for what its cage holds so far.
fn left_by_elimination(puzzle: &Board) -> usize {
    let (rules, mut grid) = (puzzle.rules(), puzzle.grid.clone());
    loop {
        let holes = grid.holes();
        for Cage { cells, sum } in &puzzle.cages {
            let own = grid.digits_at(cells);
            let sets = digits::combinations(grid.shape().size(), cells.len(), *sum).sets();
            let possible = sets.filter(|set| set & own == own).fold(0, |all, set| all | set);
            for &cell in cells {
                let left = possible & !grid.digits_at(rules.peers(cell));
                if grid[cell] == 0 && left.count_ones() == 1 {
                    grid[cell] = digits::lowest(left);
                }
            }
        }
        if grid.holes() == holes {
            return holes;
        }
    }
}

/// Makes a puzzle with several solutions where chance would seldom give one. Two rows of the first
/// band are emptied first, and its cages go, so that the rows could change places.
pub fn with_two_open_rows(asked: BoardRules, most: usize, rng: &mut Rng) -> Option<Board> {
    let (shape, mut puzzle) = (asked.shape, full_board(asked, rng)?.puzzle);
    let first_band = shape.size() * shape.box_height;
    puzzle.cages.retain(|cage| cage.cells.iter().all(|&cell| cell >= first_band));
    let (rows, mut cells) = (rng.shuffled(0..shape.box_height), rng.shuffled(0..shape.cells()));
    cells.sort_by_key(|cell| !rows[..2].contains(&(cell / shape.size())));
    dig(&mut puzzle, cells, most, |_, _| true);
    (tree(&puzzle.rules(), &puzzle.grid, most)? > 1).then_some(puzzle)
}

pub fn full_grid(asked: BoardRules, rng: &mut Rng) -> Option<Grid> {
    let variant = if asked.variant == Variant::Killer { Variant::Classic } else { asked.variant };
    Some(Request::new(asked.shape, variant).make(rng, &mut Effort::millions(50))?.solution)
}

fn full_board(asked: BoardRules, rng: &mut Rng) -> Option<Made> {
    let solution = full_grid(asked, rng)?;
    let mut puzzle = asked.uncaged(solution.clone());
    if asked.variant == Variant::Killer {
        // Fewer cages give less away.
        puzzle.cages = (0..10).map(|_| caging::drawn(&solution, rng)).min_by_key(Vec::len)?;
    }
    Some(Made { puzzle, solution })
}

/// Empties each cell that `keeps` allows, given the puzzle and its number of solutions. Stops at the
/// first that would make the search tree larger than `most`.
pub fn dig(
    puzzle: &mut Board,
    cells: Vec<usize>,
    most: usize,
    keeps: impl Fn(&Grid, usize) -> bool,
) {
    let rules = puzzle.rules();
    for cell in cells {
        let tried = puzzle.grid.with(cell, 0);
        let Some(ways) = tree(&rules, &tried, most) else { break };
        if keeps(&tried, ways) {
            puzzle.grid = tried;
        }
    }
}
