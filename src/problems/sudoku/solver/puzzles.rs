//! Makes the solver's puzzles.
//!
//! A puzzle is kept only if a plain backtracker's whole search tree is small, along the rows, down
//! the columns and backwards. So no order of cells or of digits is unlucky, and a tier says what
//! reasoning a puzzle needs, not how long a search takes.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::generate::{Made, Request};
use crate::sudoku::{Board, Difficulty, Effort, Grid, Rules, Solutions, Solver, Variant};
use crate::sudoku::{digits, explain};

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
    let (shape, mut best) = (asked.shape, None);
    let tries = match (shape.size(), asked.variant) {
        (..9, _) | (9, Variant::Classic) => 200,
        (9, Variant::Diagonal) => 25,
        _ => 1,
    };
    let holes = Some(shape.cells() * 5 / 8).filter(|_| shape.size() > 9);
    let request = Request { holes, minimal: holes.is_none(), ..Request::new(shape, asked.variant) };
    for _ in 0..tries {
        let mut made = request.make(rng, &mut Effort::millions(50))?;
        let rules = made.puzzle.rules();
        let rate = |grid: &Grid| explain::hardest(&rules, grid, wanted).difficulty();
        let is_quick = |grid: &Grid| tree(&rules, grid, most).is_some();
        let (mut level, mut spare) = (rate(&made.puzzle.grid), 12);
        let holes = (0..shape.cells()).filter(|&cell| made.puzzle.grid[cell] == 0);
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

impl SpecialPuzzle {
    fn make(self, asked: BoardRules, turn: usize, rng: &mut Rng) -> Option<Board> {
        let shape = asked.shape;
        if (self, turn) == (Self::Ambiguous, 0) && asked == BoardRules::CLASSIC {
            return Some(Board::plain(Grid::blank(shape)));
        }
        let is_easy = turn.is_multiple_of(2) || asked != BoardRules::CLASSIC;
        let level = if is_easy { Difficulty::Easy } else { Difficulty::Hard };
        let Made { mut puzzle, solution } = quick_puzzle(asked, level, SPECIAL_TREE / 2, rng)?;
        if self == Self::Full {
            return Some(puzzle.with_grid(solution));
        }
        // With all its cages, a killer has one solution whatever clues go.
        if self == Self::Ambiguous {
            let first_band = shape.size() * shape.box_height;
            puzzle.cages.retain(|cage| cage.cells.iter().all(|&cell| cell >= first_band));
        }
        let rules = puzzle.rules();
        let solver = Solver::new(&rules);
        let solve = |grid: &Grid| solver.solve(grid, &mut Effort::millions(5));
        for cell in rng.shuffled(0..shape.cells()) {
            let tried = match self {
                Self::Ambiguous => puzzle.grid.with(cell, 0),
                _ => puzzle.grid.with(cell, 1 + rng.below(shape.size()) as i32),
            };
            // Two of the unsolvable ones have clues that clash, and the others only turn out so.
            let clashes = !rules.violations(&tried).allowing_blanks(&tried).is_empty();
            let is_wanted = clashes == (self == Self::Unsolvable && turn >= 4);
            match (self, solve(&tried), tree(&rules, &tried, SPECIAL_TREE)) {
                (_, _, None) => {}
                (Self::Ambiguous, Solutions::Several(..), _) => {
                    return Some(puzzle.with_grid(tried));
                }
                (Self::Ambiguous, ..) => puzzle.grid = tried,
                // A backtracker that trusts its clues must also find no way to fill the board.
                (_, Solutions::None, Some(0)) if is_wanted => return Some(puzzle.with_grid(tried)),
                _ => {}
            }
        }
        None
    }
}

/// Counts the ways in which a plain backtracker fills the board, if it places at most `most` digits
/// in each order. It looks at a cage's sum only when the cage is full.
fn tree(rules: &Rules, puzzle: &Grid, most: usize) -> Option<usize> {
    fn descend(rules: &Rules, grid: &mut Grid, holes: &[usize], left: &mut usize) -> Option<usize> {
        let Some((&cell, rest)) = holes.split_first() else { return Some(1) };
        let seen = rules.peers(cell).iter().fold(0u32, |seen, &peer| seen | 1 << grid[peer]);
        let cage = rules.cages().iter().find(|cage| cage.cells.contains(&cell));
        let mut ways = 0;
        for digit in digits::each(digits::all(grid.shape().size()) & !(seen >> 1)) {
            (*left, grid[cell]) = (left.checked_sub(1)?, digit);
            let filled = |&cell: &usize| Some(grid[cell] as usize).filter(|&digit| digit > 0);
            let sum = |cells: &[usize]| cells.iter().map(filled).sum();
            if cage.is_none_or(|cage| [None, cage.sum].contains(&sum(&cage.cells))) {
                ways += descend(rules, grid, rest, left)?;
            }
        }
        grid[cell] = 0;
        Some(ways)
    }

    let size = puzzle.shape().size();
    let along: Vec<usize> = (0..size * size).filter(|&cell| puzzle[cell] == 0).collect();
    let (mut down, mut backwards) = (along.clone(), along.clone());
    down.sort_by_key(|cell| cell % size);
    backwards.reverse();
    // Each step costs a student more on a larger board, and more again with cages.
    let most = most * 81 / (size * size).max(81) / if rules.cages().is_empty() { 1 } else { 3 };
    let count = |holes: &[usize]| descend(rules, &mut puzzle.clone(), holes, &mut { most });
    count(&along).and_then(|_| count(&down)).and_then(|_| count(&backwards))
}
