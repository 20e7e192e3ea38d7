//! Defines a puzzle with its candidates pencilled in, and the steps that change it.

use std::cell::{OnceCell, RefCell};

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
    sums: OnceCell<Vec<Sum>>,
    /// Each cell has the number of the last step that changed it. The clues count as step 1.
    changed_in: Vec<u32>,
    steps: u32,
    /// For each technique and each group of cells, this is the last step after which the technique
    /// found nothing there.
    searched_after: [RefCell<Vec<u32>>; Technique::Guess as usize],
}

impl<'a> Pad<'a> {
    /// `puzzle` must hold only digits and blanks.
    pub fn new(rules: &'a Rules, puzzle: &Grid) -> Self {
        let shape = rules.shape();
        let open = vec![digits::all(shape.size()); shape.cells()];
        let (grid, changed_in) = (Grid::blank(shape), vec![1; shape.cells()]);
        let (sums, searched_after) = Default::default();
        let mut pad = Self { rules, grid, open, sums, changed_in, steps: 1, searched_after };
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
        let is_cage = |sum: &Sum| !sum.plus.is_empty() && sum.is_cage(self.rules);
        self.sums.get_or_init(|| sums::implied(self.rules, 4).into_iter().filter(is_cage).collect())
    }

    fn place(&mut self, cell: usize, digit: i32) {
        self.grid[cell] = digit;
        self.strike(cell, u32::MAX);
        self.rules.peers(cell).iter().for_each(|&peer| self.strike(peer, digits::bit(digit)));
    }

    fn strike(&mut self, cell: usize, digits: u32) {
        let now = if self.open[cell] & digits == 0 { 0 } else { self.steps };
        self.changed_in[cell] = self.changed_in[cell].max(now);
        self.open[cell] &= !digits;
    }

    /// Finds the first step that `find` gives for any of the groups of cells. It passes over each
    /// group that has not changed since the technique last found nothing there.
    pub fn first_step<'c>(
        &self,
        technique: Technique,
        groups: impl Iterator<Item = &'c Vec<usize>>,
        find: impl Fn(usize) -> Option<Step>,
    ) -> Option<Step> {
        let mut searched_after = self.searched_after[technique as usize].borrow_mut();
        for (index, cells) in groups.enumerate() {
            if searched_after.len() == index {
                searched_after.push(0);
            }
            if cells.iter().any(|&cell| self.changed_in[cell] > searched_after[index]) {
                if let Some(step) = find(index) {
                    return Some(step);
                }
                searched_after[index] = self.steps;
            }
        }
        None
    }

    /// Puts the digit of `solution` into a cell with the fewest candidates.
    pub fn guess(&self, solution: &Grid) -> Option<Step> {
        let open = (0..self.open.len()).filter(|&cell| !is_settled(self.open[cell]));
        let cell = open.min_by_key(|&cell| self.open[cell].count_ones())?;
        Some(Step::placing(Technique::Guess, cell, digits::bit(solution[cell]), Vec::new()))
    }

    pub fn take(&mut self, step: &Step) {
        self.steps += 1;
        if step.removed.is_empty() {
            self.place(step.cells[0], digits::lowest(step.digits));
        }
        step.removed.iter().for_each(|&(cell, lost)| self.strike(cell, lost));
    }
}

impl Step {
    pub fn placing(technique: Technique, cell: usize, digit: u32, units: Vec<usize>) -> Self {
        Self { technique, cells: vec![cell], digits: digit, sum: 0, units, removed: Vec::new() }
    }
}
