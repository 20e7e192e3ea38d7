//! Holds the digits that are left in each slot, and notes which slots have been narrowed.

use crate::sudoku::digits;

pub struct Slots {
    pub sets: Vec<u32>,
    /// This is the set of every digit.
    pub all: u32,
    /// The log lists a slot each time that it is narrowed. It has room for every digit to go.
    log: Vec<u16>,
    logged: usize,
}

impl Slots {
    pub fn new(slots: usize, size: usize) -> Self {
        let all = digits::all(size);
        Self { sets: vec![all; slots], all, log: vec![0; slots * size + 1], logged: 0 }
    }

    /// Keeps only these digits in a slot. There is no branch here, as none could be predicted.
    #[inline(always)]
    pub fn limit(&mut self, slot: usize, digits: u32) {
        let old = self.sets[slot];
        self.sets[slot] = old & digits;
        self.log[self.logged] = slot as u16;
        self.logged += usize::from(old & !digits != 0);
    }

    pub fn narrowed(&self) -> &[u16] {
        &self.log[..self.logged]
    }

    pub fn forget_narrowed(&mut self) {
        self.logged = 0;
    }

    /// Counts the digits that are left in all the slots.
    #[inline(always)]
    pub fn digits_left(&self) -> u32 {
        self.sets.iter().map(|set| set.count_ones()).sum()
    }
}

impl std::ops::Index<usize> for Slots {
    type Output = u32;

    fn index(&self, slot: usize) -> &u32 {
        &self.sets[slot]
    }
}
