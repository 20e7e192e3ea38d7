//! Makes the solver's puzzles.
//!
//! A puzzle is kept only if a plain backtracker's whole search tree is small, along the rows, down
//! the columns and backwards. So no order of cells or of digits is unlucky, and a tier says what
//! reasoning a puzzle needs, not how long a search takes.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{backtracking::tree, dead_ends, decoys, digging, traps};
use crate::model::Rng;
use crate::problems::sudoku::board_rules::BoardRules;
use crate::sudoku::generate::{Made, Request};
use crate::sudoku::{Board, Difficulty, Effort, Grid, Variant, explain};

/// A special puzzle is a solver's board that is no proper puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, schemars::JsonSchema)]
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

const DECOY: &str = "decoy";
/// The decoys of this family have cells in no cage.
const GAPS: &str = "decoy with gaps";
const DEAD_END: &str = "dead end";

/// Tells whether a family is one of the nearly full puzzles that have a false solution.
pub fn is_decoy(family: &str) -> bool {
    [DECOY, GAPS].contains(&family)
}

/// Tells whether a family's boards catch a mistake only if the solver tries a certain digit first.
pub fn is_chancy(asked: BoardRules, family: &str) -> bool {
    // On the smallest board, some of the ambiguous ones are there for their dead ends.
    let may_have_dead_end =
        asked.shape.size() == 4 && family.parse() == Ok(SpecialPuzzle::Ambiguous);
    is_decoy(family) || family == DEAD_END || may_have_dead_end
}

/// Gives the value of `omit` that leaves a family out, if there is one.
pub fn omitted_as(family: &str) -> Option<SpecialPuzzle> {
    if family == GAPS { Some(SpecialPuzzle::Ambiguous) } else { family.parse().ok() }
}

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
    if !omit.contains(&SpecialPuzzle::Unsolvable) {
        let traps = traps::all(asked, SPECIAL_TREE, rng).into_iter();
        boards.extend(traps.map(|board| (SpecialPuzzle::Unsolvable.into(), board)));
    }
    // A question without ambiguous boards may promise that the cages cover the board.
    let may_be_ambiguous = !omit.contains(&SpecialPuzzle::Ambiguous);
    let decoys = decoys::all(asked, may_be_ambiguous, SPECIAL_TREE, rng);
    for board in decoys {
        let caged: usize = board.cages.iter().map(|cage| cage.cells.len()).sum();
        let has_gaps = (1..asked.shape.cells()).contains(&caged);
        boards.push((if has_gaps { GAPS } else { DECOY }, board));
    }
    for (grid, ways) in dead_ends::all(asked, may_be_ambiguous, rng) {
        let family = if ways > 1 { SpecialPuzzle::Ambiguous.into() } else { DEAD_END };
        boards.push((family, asked.uncaged(grid)));
    }
    boards
}

/// Makes a puzzle whose search tree is no larger than `most`, as near to the `wanted` difficulty
/// as a few tries come. Small boards have no hard ones.
fn quick_puzzle(asked: BoardRules, wanted: Difficulty, most: usize, rng: &mut Rng) -> Option<Made> {
    let tries = match (asked.shape.size(), asked.variant) {
        // These are quick only with many clues, so it would be a waste to make minimal ones first.
        (10.., _) => return digging::large(asked, wanted, most, rng),
        (9, Variant::Killer) => return digging::killer(asked, wanted, most, rng),
        (9, Variant::Diagonal) => 25,
        _ => 200,
    };
    let request = Request { minimal: true, ..Request::new(asked.shape, asked.variant) };
    let mut best = None;
    for _ in 0..tries {
        let mut made = request.make(rng, &mut Effort::millions(50))?;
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

impl SpecialPuzzle {
    fn make(self, asked: BoardRules, turn: usize, rng: &mut Rng) -> Option<Board> {
        let shape = asked.shape;
        if (self, turn) == (Self::Ambiguous, 0) && asked == BoardRules::CLASSIC {
            return Some(Board::plain(Grid::blank(shape)));
        } else if self == Self::Ambiguous && (asked.variant != Variant::Classic || shape.size() > 9)
        {
            return digging::with_two_open_rows(asked, SPECIAL_TREE, rng);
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
        for size in [6, 9, 16] {
            let killer = (size < 16).then_some(Variant::Killer);
            for variant in [Variant::Classic, Variant::Diagonal].into_iter().chain(killer) {
                let asked = BoardRules { shape: Shape::of_size(size).unwrap(), variant };
                let boards = all(asked, &[], &mut Rng::new(7, "test"));
                let traps = match variant {
                    Variant::Classic => 0,
                    Variant::Diagonal => 6,
                    Variant::Killer => 10,
                };
                let decoys = boards.iter().filter(|(family, _)| is_decoy(family)).count();
                assert_eq!(boards.len() - decoys, 36 + traps, "{size} {variant}");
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
