//! Makes full grids, and puzzles that have exactly one solution.

mod cages;
mod holes;
mod symmetry;

use super::explain::{self, Difficulty};
use super::{Board, Effort, Grid, Rules, Shape, fill};
use crate::model::Rng;
use crate::sudoku::Variant;
pub use symmetry::Symmetry;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub shape: Shape,
    pub variant: Variant,
    /// Exactly this many. With none, as many as can be made; or none at all, if nothing asks for
    /// a puzzle.
    pub holes: Option<usize>,
    pub minimal: bool,
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
}

pub struct Made {
    pub puzzle: Board,
    pub solution: Grid,
}

impl Request {
    /// A full grid, or a killer without given digits.
    pub fn new(shape: Shape, variant: Variant) -> Self {
        Self {
            shape,
            variant,
            holes: None,
            minimal: false,
            difficulty: None,
            symmetry: Symmetry::None,
        }
    }

    /// Why no puzzle can meet the request, where that is known without a search.
    pub fn impossible(&self) -> Option<String> {
        let (size, cells, holes) = (self.shape.size(), self.shape.cells(), self.holes?);
        let fewest_clues = match (self.variant, size) {
            (Variant::Killer, _) => 0,
            // Proved by exhaustive searches; for 9x9 by McGuire, Tugemann and Civario in 2012.
            (Variant::Classic, 4) => 4,
            (Variant::Classic, 6) => 8,
            (Variant::Classic, 9) => 17,
            // Two digits that are not given could change places.
            _ => size - 1,
        };
        let most = cells - fewest_clues;
        if holes > cells {
            Some(format!(
                "a {size}x{size} board has only {cells} cells. Ask for at most {most} holes"
            ))
        } else if holes > most {
            Some(format!(
                "no {size}x{size} puzzle with fewer than {fewest_clues} clues has just one \
                 solution. Ask for at most {most} holes"
            ))
        } else if !symmetry::can_total(self.symmetry.orbits(self.shape).iter(), holes) {
            Some(format!("{holes} holes cannot have that symmetry. Try a number next to it"))
        } else if holes < 4 && self.difficulty > Some(Difficulty::Easy) {
            Some("a puzzle with fewer than 4 holes is always easy. Ask for more holes".into())
        } else {
            None
        }
    }

    /// A few seconds' worth; or a minute's, for the largest board.
    pub fn usual_effort(&self) -> Effort {
        Effort::millions(if self.shape.size() > 9 { 300 } else { 25 })
    }

    /// Each puzzle has a random stream of its own, so they can be made in any order.
    pub fn make_nth(&self, seed: u64, index: usize, mut effort: Effort) -> Option<Made> {
        self.make(&mut Rng::new(seed, &format!("puzzle {index}")), &mut effort)
    }

    /// What to say when `make_nth` gives up.
    pub fn out_of_reach(&self, index: usize) -> String {
        let wishes = [
            self.holes.map(|holes| format!("{holes} holes")),
            self.minimal.then(|| "no clue to spare".into()),
            self.difficulty.map(|level| format!("the difficulty {level}")),
            (self.symmetry != Symmetry::None).then(|| "that symmetry".into()),
            Some("one solution".into()),
        ];
        format!(
            "gave up on puzzle {}: the search found no {size}x{size} {} puzzle with {}. They are rare, \
             or there are none. Ask for less, or allow more effort.",
            index + 1,
            self.variant,
            crate::model::text::list(wishes.into_iter().flatten()),
            size = self.shape.size(),
        )
    }

    /// None if the effort runs out first.
    pub fn make(&self, rng: &mut Rng, effort: &mut Effort) -> Option<Made> {
        let diagonal = self.variant == Variant::Diagonal;
        let rules = Rules::standard(self.shape, diagonal);
        let wants_puzzle = self.holes.is_some()
            || self.minimal
            || self.difficulty.is_some()
            || self.symmetry != Symmetry::None;
        loop {
            effort.spend(2 * self.shape.cells() as u64)?;
            let Some(solution) = fill(rules, &Grid::blank(self.shape), rng) else { continue };
            let puzzle = match self.variant {
                Variant::Killer => cages::grow(self, &solution, rng, effort)?,
                _ if !wants_puzzle => Some(Board { diagonal, ..Board::plain(solution.clone()) }),
                _ => holes::dig(self, rules, &solution, rng, effort)?.map(|grid| Board {
                    grid,
                    diagonal,
                    cages: Vec::new(),
                }),
            };
            if let Some(puzzle) = puzzle {
                return Some(Made { puzzle, solution });
            }
        }
    }
}

/// A puzzle's difficulty, or `Fiendish` if it is above `limit`. None if the effort has run out.
fn rate(
    rules: &Rules,
    puzzle: &Grid,
    limit: Difficulty,
    effort: &mut Effort,
) -> Option<Difficulty> {
    let steps = puzzle.holes() * (rules.shape().size() + 2 * rules.cages().len()) / 3;
    effort.spend(steps as u64 + 1)?;
    Some(explain::hardest(rules, puzzle, limit).difficulty())
}
