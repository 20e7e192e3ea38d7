//! Defines a puzzle with its candidates pencilled in, and the steps that change it.

use super::difficulty::Technique;
use crate::sudoku::digits::{self, is_settled};
use crate::sudoku::sums::{self, Sum};
use crate::sudoku::{Grid, Rules};

#[derive(Debug)]
pub struct Step {
    pub technique: Technique,
    /// The reasoning rests on these cells. The first gets the digit, if one is placed.
    pub cells: Vec<usize>,
    /// The step is about these digits.
    pub digits: u32,
    /// The cells add up to this, or it is 0 if the step is not about a sum.
    pub sum: usize,
    /// The explanation names these units.
    pub units: Vec<usize>,
    /// Each of these cells loses some candidates. There are none if the step places a digit.
    pub removed: Vec<(usize, u32)>,
}

/// A pad is a puzzle with its candidates pencilled in.
pub struct Pad<'a> {
    pub rules: &'a Rules,
    grid: Grid,
    /// Each blank cell has its candidates here, and a filled cell has none.
    pub open: Vec<u32>,
    /// The rule of 45 gives these short sums of different digits.
    sums: std::cell::OnceCell<Vec<Sum>>,
}

impl<'a> Pad<'a> {
    /// `puzzle` must hold only digits and blanks.
    pub fn new(rules: &'a Rules, puzzle: &Grid) -> Self {
        let shape = rules.shape();
        let open = vec![digits::all(shape.size()); shape.cells()];
        let mut pad = Self { rules, grid: Grid::blank(shape), open, sums: Default::default() };
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|(_, digit)| **digit != 0) {
            pad.place(cell, digit);
        }
        pad
    }

    pub fn is_full(&self) -> bool {
        self.grid.holes() == 0
    }

    /// Finds a blank cell that has no candidate left.
    pub fn dead_end(&self) -> Option<usize> {
        (0..self.open.len()).find(|&cell| self.candidates(cell) == 0)
    }

    /// A filled cell's candidate is its digit.
    pub fn candidates(&self, cell: usize) -> u32 {
        if self.grid[cell] == 0 { self.open[cell] } else { digits::bit(self.grid[cell]) }
    }

    pub fn sums(&self) -> &[Sum] {
        let short = |sum: &Sum| (1..=4).contains(&sum.plus.len()) && sum.is_cage(self.rules);
        self.sums.get_or_init(|| sums::implied(self.rules).into_iter().filter(short).collect())
    }

    fn place(&mut self, cell: usize, digit: i32) {
        (self.grid[cell], self.open[cell]) = (digit, 0);
        self.rules.peers(cell).iter().for_each(|&peer| self.open[peer] &= !digits::bit(digit));
    }

    /// Puts the digit of `solution` into a cell with the fewest candidates.
    pub fn guess(&self, solution: &Grid) -> Option<Step> {
        let open = (0..self.open.len()).filter(|&cell| !is_settled(self.open[cell]));
        let cell = open.min_by_key(|&cell| self.open[cell].count_ones())?;
        Some(Step::placing(Technique::Guess, cell, digits::bit(solution[cell]), Vec::new()))
    }

    pub fn take(&mut self, step: &Step) {
        if step.removed.is_empty() {
            self.place(step.cells[0], digits::lowest(step.digits));
        }
        step.removed.iter().for_each(|&(cell, lost)| self.open[cell] &= !lost);
    }
}

impl Step {
    pub fn placing(technique: Technique, cell: usize, digit: u32, units: Vec<usize>) -> Self {
        Self { technique, cells: vec![cell], digits: digit, sum: 0, units, removed: Vec::new() }
    }
}
