//! A grid together with the rules that it is played by.

use std::borrow::Cow;

use super::{Cage, Grid, Rules};
use crate::model::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub grid: Grid,
    pub diagonal: bool,
    /// In reading order. No two share a cell.
    pub cages: Vec<Cage>,
}

impl Board {
    pub fn plain(grid: Grid) -> Self {
        Self { grid, diagonal: false, cages: Vec::new() }
    }

    pub fn rules(&self) -> Cow<'static, Rules> {
        let standard = Rules::standard(self.grid.shape(), self.diagonal);
        match self.cages.is_empty() {
            true => Cow::Borrowed(standard),
            false => Cow::Owned(standard.with_cages(&self.cages)),
        }
    }

    /// A killer may have diagonals as well.
    pub fn variant(&self) -> Variant {
        match (self.cages.is_empty(), self.diagonal) {
            (false, _) => Variant::Killer,
            (true, true) => Variant::Diagonal,
            (true, false) => Variant::Classic,
        }
    }

    /// The same rules on another grid.
    pub fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, diagonal: self.diagonal, cages: self.cages.clone() }
    }
}
