//! Makes the solver's puzzles.
//!
//! A puzzle is kept only if a plain backtracker's whole search tree is small, along the rows, down
//! the columns and backwards. So no order of cells or of digits is unlucky, and a tier says what
//! reasoning a puzzle needs, not how long a search takes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::backtracking::tree;
use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::generate::{Made, Request};
use crate::sudoku::{Board, Difficulty, Effort, Grid, Variant, explain};

/// A special puzzle is a solver's board that is no proper puzzle.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, schemars::JsonSchema)]
#[derive(strum::EnumIter, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SpecialPuzzle {
    Full,
    Ambiguous,
    Unsolvable,
}

/// A tier is a family of puzzles, and also a part that can earn points.
pub struct Tier {
    pub name: &'static str,
    pub subject: &'static str,
}

pub const TIERS: [Tier; 4] = [
    Tier { name: "easy", subject: "an easy puzzle" },
    Tier { name: "medium", subject: "a medium puzzle" },
    Tier { name: "hard", subject: "a hard puzzle" },
    Tier { name: "very-hard", subject: "a very hard puzzle" },
];

/// Each tier has a difficulty, a number of puzzles, and a largest search tree on a 9x9 board.
const RECIPES: [(Difficulty, usize, usize); 4] = [
    (Difficulty::Easy, 8, 1_000),
    (Difficulty::Medium, 6, 2_500),
    (Difficulty::Hard, 4, 6_000),
    (Difficulty::Fiendish, 4, 12_000),
];
const SPECIAL_TREE: usize = 3_000;

pub fn all(asked: BoardRules, omit: &[SpecialPuzzle], rng: &mut Rng) -> Vec<(&'static str, Board)> {
    let mut boards = Vec::new();
    for (tier, (difficulty, count, tree)) in TIERS.iter().zip(RECIPES) {
        let made = (0..count).filter_map(|_| quick_puzzle(asked, difficulty, tree, rng));
        boards.extend(made.map(|made| (tier.name, made.puzzle)));
    }
    for special in SpecialPuzzle::iter().filter(|special| !omit.contains(special)) {
        for turn in 0..if special == SpecialPuzzle::Full { 2 } else { 6 } {
            let board = (0..20).find_map(|_| special.make(asked, turn, rng));
            boards.extend(board.map(|board| (special.into(), board)));
        }
    }
    if asked.variant == Variant::Killer && !omit.contains(&SpecialPuzzle::Unsolvable) {
        // These ways give a sum too high, a sum too low, and a digit twice.
        let miscaged = |way| (0..10).find_map(|_| miscaged(asked, way, rng));
        let spoilt = [0, 5, 1, 3, 4, 8].into_iter().filter_map(miscaged);
        boards.extend(spoilt.map(|board| (SpecialPuzzle::Unsolvable.into(), board)));
    }
    boards
}

/// Makes a killer that has a solution only for a solver that is lax about cages.
fn miscaged(asked: BoardRules, way: usize, rng: &mut Rng) -> Option<Board> {
    let classic = BoardRules { variant: Variant::Classic, ..asked };
    let Made { puzzle, solution } = quick_puzzle(classic, Difficulty::Easy, SPECIAL_TREE / 4, rng)?;
    let sound = Board { cages: caging::drawn(&solution, rng), ..Board::plain(solution) };
    let board = caging::spoilt(&sound, way, rng)?.with_grid(puzzle.grid);
    (tree(&board.rules(), &board.grid, SPECIAL_TREE) == Some(0)).then_some(board)
}

/// Makes a puzzle whose search tree is no larger than `most`, as near to the `wanted` difficulty
/// as a few tries come. Small boards have no hard ones.
fn quick_puzzle(asked: BoardRules, wanted: Difficulty, most: usize, rng: &mut Rng) -> Option<Made> {
    let tries = match (asked.shape.size(), asked.variant) {
        _ if needs_many_clues(asked) => 1,
        (9, Variant::Diagonal) => 25,
        _ => 200,
    };
    let mut best = None;
    for _ in 0..tries {
        let mut made = if needs_many_clues(asked) {
            let mut made = full_board(asked, rng)?;
            dig(&mut made.puzzle, rng.shuffled(0..asked.shape.cells()), 1..=1, most);
            made
        } else {
            let request = Request { minimal: true, ..Request::new(asked.shape, asked.variant) };
            request.make(rng, &mut Effort::millions(50))?
        };
        let rules = made.puzzle.rules();
        let rate = |grid: &Grid| explain::hardest(&rules, grid, wanted).difficulty();
        let is_quick = |grid: &Grid| tree(&rules, grid, most).is_some();
        let (mut level, mut spare) = (rate(&made.puzzle.grid), 12);
        let holes = (0..asked.shape.cells()).filter(|&cell| made.puzzle.grid[cell] == 0);
        for cell in rng.shuffled(holes.collect::<Vec<_>>()) {
            if level < wanted && best.is_some() || level <= wanted && is_quick(&made.puzzle.grid) {
                break;
            }
            // A clue that would make it too easy is passed over, while there are others to spare.
            let eased = made.puzzle.grid.with(cell, made.solution[cell]);
            match rate(&eased) {
                easier if easier < wanted && level >= wanted && spare > 0 => spare -= 1,
                easier => (made.puzzle.grid, level) = (eased, easier),
            }
        }
        if level <= wanted && is_quick(&made.puzzle.grid) {
            if level == wanted {
                return Some(made);
            }
            best.get_or_insert(made);
        }
    }
    best
}

/// Tells whether a puzzle needs so many clues to be quick that it is best dug from a full board.
fn needs_many_clues(asked: BoardRules) -> bool {
    asked.shape.size() > 9 || (asked.shape.size(), asked.variant) == (9, Variant::Killer)
}

fn full_board(asked: BoardRules, rng: &mut Rng) -> Option<Made> {
    let is_killer = asked.variant == Variant::Killer;
    let full = Request::new(asked.shape, if is_killer { Variant::Classic } else { asked.variant });
    let mut made = full.make(rng, &mut Effort::millions(50))?;
    if is_killer {
        made.puzzle.cages = caging::drawn(&made.solution, rng);
    }
    Some(made)
}

/// Empties each of the cells that leaves a number of solutions in `allowed`, and stops at the first
/// that would make the search tree larger than `most`.
fn dig(puzzle: &mut Board, cells: Vec<usize>, allowed: RangeInclusive<usize>, most: usize) {
    let rules = puzzle.rules();
    for cell in cells {
        let tried = puzzle.grid.with(cell, 0);
        let Some(ways) = tree(&rules, &tried, most) else { break };
        if allowed.contains(&ways) {
            puzzle.grid = tried;
        }
    }
}

/// Makes a puzzle with several solutions where chance would seldom give one. Two rows of the first
/// band are emptied first, and its cages go, so that the rows could change places.
fn with_two_open_rows(asked: BoardRules, rng: &mut Rng) -> Option<Board> {
    let (shape, mut puzzle) = (asked.shape, full_board(asked, rng)?.puzzle);
    let first_band = shape.size() * shape.box_height;
    puzzle.cages.retain(|cage| cage.cells.iter().all(|&cell| cell >= first_band));
    let (rows, mut cells) = (rng.shuffled(0..shape.box_height), rng.shuffled(0..shape.cells()));
    cells.sort_by_key(|cell| !rows[..2].contains(&(cell / shape.size())));
    dig(&mut puzzle, cells, 1..=usize::MAX, SPECIAL_TREE);
    (tree(&puzzle.rules(), &puzzle.grid, SPECIAL_TREE)? > 1).then_some(puzzle)
}

impl SpecialPuzzle {
    fn make(self, asked: BoardRules, turn: usize, rng: &mut Rng) -> Option<Board> {
        let shape = asked.shape;
        if (self, turn) == (Self::Ambiguous, 0) && asked == BoardRules::CLASSIC {
            return Some(Board::plain(Grid::blank(shape)));
        } else if self == Self::Ambiguous && (asked.variant != Variant::Classic || shape.size() > 9)
        {
            return with_two_open_rows(asked, rng);
        }
        let is_easy = turn.is_multiple_of(2) || asked != BoardRules::CLASSIC;
        let level = if is_easy { Difficulty::Easy } else { Difficulty::Hard };
        let Made { mut puzzle, solution } = quick_puzzle(asked, level, SPECIAL_TREE / 2, rng)?;
        if self == Self::Full {
            return Some(puzzle.with_grid(solution));
        }
        let rules = puzzle.rules();
        for cell in rng.shuffled(0..shape.cells()) {
            let tried = match self {
                Self::Ambiguous => puzzle.grid.with(cell, 0),
                _ => puzzle.grid.with(cell, 1 + rng.below(shape.size()) as i32),
            };
            // Two of the unsolvable ones have clues that clash, and the others only turn out so.
            let clashes = !rules.violations(&tried).allowing_blanks(&tried).is_empty();
            if clashes != (self == Self::Unsolvable && turn >= 4) {
                continue;
            }
            match (self, tree(&rules, &tried, SPECIAL_TREE)) {
                // Even a backtracker that trusts its clues finds no way to fill an unsolvable one.
                (Self::Ambiguous, Some(2..)) | (Self::Unsolvable, Some(0)) => {
                    return Some(puzzle.with_grid(tried));
                }
                (Self::Ambiguous, Some(_)) => puzzle.grid = tried,
                _ => {}
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::{Shape, Solver};

    #[test]
    fn every_suite_is_whole_and_the_engine_agrees_with_each_family() {
        for size in [9, 16] {
            for variant in [Variant::Classic, Variant::Diagonal, Variant::Killer] {
                let asked = BoardRules { shape: Shape::of_size(size).unwrap(), variant };
                let boards = all(asked, &[], &mut Rng::new(7, "test"));
                assert_eq!(boards.len(), if variant == Variant::Killer { 42 } else { 36 });
                for (family, board) in boards {
                    let found =
                        Solver::new(&board.rules()).solve(&board.grid, &mut Effort::millions(5));
                    let expected = match family {
                        "ambiguous" => "several",
                        "unsolvable" => "none",
                        _ => "one",
                    };
                    assert_eq!(found.name(), expected, "{family}: {board:?}");
                }
            }
        }
    }
}
