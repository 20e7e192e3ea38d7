//! The reference validator.

use std::collections::BTreeSet;

use super::rules::Unit;
use super::{Grid, Rules};
use crate::model::text;

/// Everything that keeps a board from winning.
#[derive(Debug)]
pub struct Faults<'a> {
    /// The units in which a digit stands twice.
    pub repeats: Vec<&'a Unit>,
    /// The cells that hold such a digit.
    pub clashes: BTreeSet<usize>,
    /// The cells that hold no digit, blanks included.
    pub strays: Vec<usize>,
}

impl Rules {
    /// How many different digits `unit` holds.
    pub fn digits_in(&self, grid: &Grid, unit: &Unit) -> usize {
        let digits =
            unit.cells.iter().map(|&cell| grid[cell]).filter(|&value| grid.is_digit(value));
        digits.fold(0u32, |seen, digit| seen | 1 << digit).count_ones() as usize
    }

    pub fn is_winning(&self, grid: &Grid) -> bool {
        self.units().iter().all(|unit| self.digits_in(grid, unit) == unit.cells.len())
    }

    pub fn faults(&self, grid: &Grid) -> Faults<'_> {
        let strays = (0..grid.cells().len()).filter(|&cell| !grid.is_digit(grid[cell])).collect();
        let mut faults = Faults { repeats: Vec::new(), clashes: BTreeSet::new(), strays };
        for unit in self.units() {
            let has_twin = |&&cell: &&usize| {
                grid.is_digit(grid[cell])
                    && unit.cells.iter().any(|&other| other != cell && grid[other] == grid[cell])
            };
            let twins: Vec<usize> = unit.cells.iter().filter(has_twin).copied().collect();
            if !twins.is_empty() {
                faults.repeats.push(unit);
                faults.clashes.extend(twins);
            }
        }
        faults
    }
}

impl Faults<'_> {
    /// Every cell at fault.
    pub fn cells(&self) -> BTreeSet<usize> {
        self.clashes.iter().chain(&self.strays).copied().collect()
    }

    /// Words that fit after "a board whose", such as "rows 1 and 4 repeat a digit".
    pub fn describe(&self, grid: &Grid) -> String {
        let size = grid.shape().size();
        let mut parts = Vec::new();
        if !self.repeats.is_empty() {
            let verb = if self.repeats.len() == 1 { "repeats" } else { "repeat" };
            parts.push(format!("{} {verb} a digit", Self::name_units(&self.repeats, size)));
        }
        match self.strays[..] {
            [] => {}
            [cell] => parts.push(format!(
                "cell at row {}, column {} holds {}",
                cell / size + 1,
                cell % size + 1,
                grid[cell]
            )),
            ref cells => {
                let values: BTreeSet<i32> = cells.iter().map(|&cell| grid[cell]).collect();
                parts.push(format!("cells include {}", text::list(values)));
            }
        }
        parts.join(" and whose ")
    }

    /// "rows 1 and 4, and box 2". Units of one kind must be next to each other.
    pub fn name_units(units: &[&Unit], size: usize) -> String {
        let names: Vec<String> = (units.chunk_by(|a, b| a.kind == b.kind))
            .map(|same| match same {
                [unit] => format!("{} {}", unit.kind.singular(), unit.number + 1),
                _ if same.len() == size => format!("{size} {}", same[0].kind.plural()),
                _ => {
                    let numbers = text::list(same.iter().map(|unit| unit.number + 1));
                    format!("{} {numbers}", same[0].kind.plural())
                }
            })
            .collect();
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() && names.iter().any(|n| n.contains(" and ")) => {
                format!("{}, and {last}", rest.join(", "))
            }
            _ => text::list(names),
        }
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
            let plain = Rules::new(shape);
            let rules = if diagonals { plain.with_diagonals() } else { plain };
            let mut rng = Rng::new(seed, "test");
            let mut grid = (0..100).find_map(|_| fill(&rules, &Grid::blank(shape), &mut rng)).unwrap();
            for (cell, value) in changes {
                grid[cell % shape.cells()] = value;
            }
            for (a, b) in swaps {
                grid = grid.swapped(a % shape.cells(), b % shape.cells());
            }
            let naive = naive_faulty_cells(&grid, box_height, box_width, diagonals);
            prop_assert_eq!(rules.is_winning(&grid), naive.is_empty());
            prop_assert_eq!(Vec::from_iter(rules.faults(&grid).cells()), naive);
        }
    }

    #[test]
    fn names_the_broken_units() {
        let grid = Grid::from_fn(Shape::CLASSIC, |r, c| ((r * 3 + r / 3 + c) % 9 + 1) as i32);
        let words = |grid: Grid| Rules::classic().faults(&grid).describe(&grid);
        assert_eq!(words(grid.swapped(0, 9)), "rows 1 and 2 repeat a digit");
        assert_eq!(words(grid.with(80, 1)), "row 9, column 9 and box 9 repeat a digit");
        assert_eq!(words(grid.with(13, 10)), "cell at row 2, column 5 holds 10");
    }
}
