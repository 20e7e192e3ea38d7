//! Defines a grid together with the rules that it is played by.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Cage, Grid, Rules};

/// A variant is the set of rules that a board is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[derive(clap::ValueEnum, schemars::JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Variant {
    #[default]
    Classic,
    /// Both long diagonals also hold every digit
    Diagonal,
    /// Cages hold different digits with a given sum
    Killer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub grid: Grid,
    pub diagonal: bool,
    /// No two cages share a cell.
    pub cages: Vec<Cage>,
}

impl Board {
    pub fn plain(grid: Grid) -> Self {
        Self { grid, diagonal: false, cages: Vec::new() }
    }

    pub fn killer(grid: Grid, cages: Vec<Cage>) -> Self {
        Self { grid, diagonal: false, cages }
    }

    pub fn rules(&self) -> Cow<'static, Rules> {
        let standard = Rules::standard(self.grid.shape(), self.diagonal);
        match self.cages.is_empty() {
            true => Cow::Borrowed(standard),
            false => Cow::Owned(standard.with_cages(&self.cages)),
        }
    }

    /// Names the variant. A board with both cages and diagonals counts as a killer.
    pub fn variant(&self) -> Variant {
        match (self.cages.is_empty(), self.diagonal) {
            (false, _) => Variant::Killer,
            (true, true) => Variant::Diagonal,
            (true, false) => Variant::Classic,
        }
    }

    /// Describes the fault if cages cover the board and their sums cannot be right.
    pub fn wrong_total(&self) -> Option<String> {
        let summed = || self.cages.iter().filter(|cage| cage.sum > 0);
        let (shape, total) = (self.grid.shape(), summed().map(|cage| cage.sum).sum::<usize>());
        let covered = summed().map(|cage| cage.cells.len()).sum::<usize>() == shape.cells();
        let right = shape.size() * shape.row_sum();
        (covered && total != right).then(|| format!("the cages add up to {total}, not {right}"))
    }

    /// Puts the same rules on another grid.
    pub fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, diagonal: self.diagonal, cages: self.cages.clone() }
    }
}
