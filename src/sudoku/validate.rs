//! Implements the reference validator.

use std::collections::BTreeSet;

use super::rules::Unit;
use super::{Grid, Rules, digits};
use crate::model::text;

/// The violations are everything that keeps a board from winning.
#[derive(Debug)]
pub struct Violations<'a> {
    rules: &'a Rules,
    /// A digit stands twice in each of these units.
    pub repeats: Vec<&'a Unit>,
    /// These cells hold a repeated digit.
    pub clashes: BTreeSet<usize>,
    /// These cages repeat no digit, but their digits cannot be part of their sum.
    pub sums: Vec<&'a Unit>,
    /// These cells hold no digit. Blanks are among them.
    pub strays: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Winning,
    /// The board has blanks and no other fault.
    Incomplete,
    Broken,
}

impl Standing {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Rules {
    /// Counts the different digits that `unit` holds.
    pub fn digits_in(&self, grid: &Grid, unit: &Unit) -> usize {
        grid.digits_at(&unit.cells).count_ones() as usize
    }

    fn can_add_up(&self, grid: &Grid, unit: &Unit) -> bool {
        unit.sum.is_none_or(|sum| {
            let held = grid.digits_at(&unit.cells);
            let sets = digits::combinations(self.shape().size(), unit.cells.len(), sum);
            sets.sets().any(|set| held & !set == 0)
        })
    }

    /// Tells whether the unit is full and has no fault.
    pub fn is_whole(&self, grid: &Grid, unit: &Unit) -> bool {
        self.digits_in(grid, unit) == unit.cells.len() && self.can_add_up(grid, unit)
    }

    pub fn is_winning(&self, grid: &Grid) -> bool {
        self.units().iter().all(|unit| self.is_whole(grid, unit))
    }

    pub fn violations(&self, grid: &Grid) -> Violations<'_> {
        let strays = (0..grid.cells().len()).filter(|&cell| !grid.is_digit(grid[cell])).collect();
        let (repeats, clashes, sums) = Default::default();
        let mut faults = Violations { rules: self, repeats, clashes, sums, strays };
        for unit in self.units() {
            let has_twin = |&&cell: &&usize| {
                grid.is_digit(grid[cell])
                    && unit.cells.iter().any(|&other| other != cell && grid[other] == grid[cell])
            };
            let twins: Vec<usize> = unit.cells.iter().filter(has_twin).copied().collect();
            if !twins.is_empty() {
                faults.repeats.push(unit);
                faults.clashes.extend(twins);
            } else if !self.can_add_up(grid, unit) {
                faults.sums.push(unit);
            }
        }
        faults
    }
}

impl Violations<'_> {
    /// Stops counting blanks as faults, as suits a puzzle.
    pub fn allowing_blanks(mut self, grid: &Grid) -> Self {
        self.strays.retain(|&cell| grid[cell] != 0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.repeats.is_empty() && self.sums.is_empty() && self.strays.is_empty()
    }

    /// Judges the board. Call `allowing_blanks` first.
    pub fn standing(&self, grid: &Grid) -> Standing {
        match (self.is_empty(), grid.holes()) {
            (false, _) => Standing::Broken,
            (true, 0) => Standing::Winning,
            (true, _) => Standing::Incomplete,
        }
    }

    /// Collects every cell at fault.
    pub fn cells(&self) -> BTreeSet<usize> {
        let caged = self.sums.iter().flat_map(|cage| &cage.cells);
        self.clashes.iter().chain(&self.strays).chain(caged).copied().collect()
    }

    /// Returns words that fit after "a board whose", such as "rows 1 and 4 repeat a digit".
    pub fn describe(&self, grid: &Grid) -> String {
        self.clauses(grid).join(" and whose ")
    }

    /// Writes one clause for each kind of fault.
    pub fn clauses(&self, grid: &Grid) -> Vec<String> {
        let mut parts = Vec::new();
        let subject = |units: &[&Unit]| self.rules.name_all(units, "");
        if !self.repeats.is_empty() {
            let verb = if self.repeats.len() == 1 { "repeats" } else { "repeat" };
            parts.push(format!("{} {verb} a digit", subject(&self.repeats)));
        }
        match self.sums[..] {
            [] => {}
            [cage] if cage.cells.iter().all(|&cell| grid.is_digit(grid[cell])) => {
                let sum: i32 = cage.cells.iter().map(|&cell| grid[cell]).sum();
                parts.push(format!("{} adds up to {sum}", subject(&self.sums)));
            }
            _ => parts.push(format!("{} cannot add up", subject(&self.sums))),
        }
        match self.strays[..] {
            [] => {}
            [cell] => {
                parts.push(format!("cell at {} holds {}", grid.shape().place(cell), grid[cell]));
            }
            ref cells => {
                let values: BTreeSet<i32> = cells.iter().map(|&cell| grid[cell]).collect();
                parts.push(format!("cells include {}", text::list(values)));
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::model::Rng;
    use crate::sudoku::{Grid, Rules, Shape, fill};

    /// Compares every pair of cells by their coordinates, and knows nothing of units.
    fn naive_faulty_cells(grid: &Grid, height: usize, width: usize, diagonals: bool) -> Vec<usize> {
        let size = height * width;
        let related = |a: usize, b: usize| {
            let (r, c, s, d) = (a / size, a % size, b / size, b % size);
            r == s
                || c == d
                || (r / height == s / height && c / width == d / width)
                || diagonals && (r == c && s == d || r + c == size - 1 && s + d == size - 1)
        };
        let clashes = |a| (0..size * size).any(|b| a != b && related(a, b) && grid[a] == grid[b]);
        (0..size * size).filter(|&a| grid[a] < 1 || grid[a] > size as i32 || clashes(a)).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(17),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_a_naive_validator(
            seed: u64,
            (box_height, box_width) in prop::sample::select(vec![(2, 2), (2, 3), (3, 3), (3, 3)]),
            diagonals: bool,
            changes in prop::collection::vec((0..81usize, -1..12), 0..2),
            swaps in prop::collection::vec((0..81usize, 0..81usize), 0..3),
        ) {
            let shape = Shape { box_height, box_width };
            let rules = Rules::standard(shape, diagonals);
            let mut rng = Rng::new(seed, "test");
            let mut grid = (0..100).find_map(|_| fill(rules, &Grid::blank(shape), &mut rng)).unwrap();
            for (cell, value) in changes {
                grid[cell % shape.cells()] = value;
            }
            for (a, b) in swaps {
                grid = grid.swapped(a % shape.cells(), b % shape.cells());
            }
            let naive = naive_faulty_cells(&grid, box_height, box_width, diagonals);
            prop_assert_eq!(rules.is_winning(&grid), naive.is_empty());
            prop_assert_eq!(Vec::from_iter(rules.violations(&grid).cells()), naive);
        }
    }

    #[test]
    fn names_the_broken_units() {
        let grid = Grid::from_fn(Shape::CLASSIC, |r, c| ((r * 3 + r / 3 + c) % 9 + 1) as i32);
        let words = |grid: Grid| Rules::classic().violations(&grid).describe(&grid);
        assert_eq!(words(grid.swapped(0, 9)), "rows 1 and 2 repeat a digit");
        assert_eq!(words(grid.with(80, 1)), "row 9, column 9 and box 9 repeat a digit");
        assert_eq!(words(grid.with(13, 10)), "cell at row 2, column 5 holds 10");
    }
}
