//! Builds a winning board around chosen cells, then changes them.

use crate::model::Rng;
use crate::sudoku::{Grid, Rules, Shape, fill};

pub fn random_grid(rng: &mut Rng) -> Grid {
    // A search from nothing is almost never unlucky.
    loop {
        if let Some(grid) = fill(Rules::classic(), &Grid::blank(Shape::CLASSIC), rng) {
            return grid;
        }
    }
}

/// Returns the digits in random order.
pub fn digits(rng: &mut Rng) -> Vec<i32> {
    rng.shuffled(1..=9)
}

/// Turns `a` into `b` and `b` into `a`, and leaves any other value as it is.
pub fn exchanged<T: PartialEq>(value: T, a: T, b: T) -> T {
    match value {
        _ if value == a => b,
        _ if value == b => a,
        _ => value,
    }
}

/// A plant lists cells, each with its digit in the winning board and the value it is given after.
#[derive(Default)]
pub struct Plant(Vec<(usize, i32, i32)>);

impl Plant {
    pub fn change(&mut self, cell: usize, from: i32, to: i32) {
        self.0.push((cell, from, to));
    }

    pub fn keep(&mut self, cell: usize, digit: i32) {
        self.change(cell, digit, digit);
    }

    /// Turns `a` into `b` in the first cell, `b` into `a` in the second, and so on.
    pub fn alternate(&mut self, cells: &[usize], a: i32, b: i32) {
        for (&cell, (from, to)) in cells.iter().zip([(a, b), (b, a)].into_iter().cycle()) {
            self.change(cell, from, to);
        }
    }

    fn grow(&self, rng: &mut Rng) -> Option<Grid> {
        let rules = Rules::classic();
        let mut given = Grid::blank(Shape::CLASSIC);
        for &(cell, from, _) in &self.0 {
            if given[cell] != 0 || rules.peers(cell).iter().any(|&peer| given[peer] == from) {
                return None;
            }
            given[cell] = from;
        }
        let mut grid = fill(rules, &given, rng)?;
        self.0.iter().for_each(|&(cell, _, to)| grid[cell] = to);
        Some(grid)
    }
}

/// Asks `design` for plants until one grows. Returns `None` if the design seems impossible.
pub fn planted(rng: &mut Rng, mut design: impl FnMut(&mut Plant, &mut Rng)) -> Option<Grid> {
    (0..200).find_map(|_| {
        let mut plant = Plant::default();
        design(&mut plant, rng);
        plant.grow(rng)
    })
}
