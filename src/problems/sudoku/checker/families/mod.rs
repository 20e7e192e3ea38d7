//! Makes the generated boards. Each family is aimed at one kind of mistake.
//!
//! Most losing boards are made by planting: a few cells are fixed, the rest of a winning board is
//! found at random, and then those cells are changed. So the fault is exactly the one intended,
//! and everything around it differs from seed to seed.

pub mod blanks;
pub mod cycles;
mod excused;
mod history;
mod mixed;
pub mod multisets;
mod patterns;
mod planting;
pub mod pooled;
mod range;
mod twins;
mod winning;

pub use planting::{exchanged, random_grid};

use crate::model::Rng;
use crate::problems::sudoku::checker::values::Values;
use crate::sudoku::Grid;

/// A group has its family's name, and boards that are to be called one after another.
pub type Group = (&'static str, Vec<Grid>);

pub fn all(values: Values, rng: &mut Rng) -> Vec<Group> {
    let mut families = vec![
        ("skipped-units", cycles::boards(rng)),
        ("weak-tests", multisets::boards(values, rng)),
        ("mixed-strength", [mixed::boards(rng), excused::boards(rng)].concat()),
        ("cancelling-faults", pooled::boards(1, rng)),
        ("twins", twins::boards(rng)),
        ("patterns", patterns::boards(rng)),
        ("winning", winning::boards(rng)),
    ];
    if values != Values::Digits {
        families.push(("out-of-range", range::boards(rng)));
    }
    grouped(families, history::groups(rng))
}

/// Puts each board of `families` in a group of its own, and adds the groups of `history`.
pub fn grouped(families: Vec<Group>, history: Vec<Vec<Grid>>) -> Vec<Group> {
    let alone = |(name, grids): Group| grids.into_iter().map(move |grid| (name, vec![grid]));
    let history = history.into_iter().map(|grids| ("history", grids));
    families.into_iter().flat_map(alone).chain(history).collect()
}

#[cfg(test)]
mod tests;
