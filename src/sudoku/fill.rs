//! Completes a board at random.

use super::{Grid, Rules, digits};
use crate::model::Rng;

/// Marks a cell whose digit has been struck from its peers. It outranks every digit's bit.
const PLACED: u32 = 1 << 31;

/// Finds a random winning board that keeps the digits of `given`.
///
/// The search is short: None means that there is no such board, or that this try was unlucky.
pub fn fill(rules: &Rules, given: &Grid, rng: &mut Rng) -> Option<Grid> {
    let shape = rules.shape();
    let stack = vec![digits::all(shape.size()); shape.cells()];
    let mut search = Search { rules, rng, stack, forced: vec![], guesses_left: 3 * shape.cells() };
    for (cell, &digit) in given.cells().iter().enumerate() {
        if digit != 0 && !(given.is_digit(digit) && search.place(cell, digits::bit(digit))) {
            return None;
        }
    }
    if !search.descend() {
        return None;
    }
    let solved = &search.stack[search.stack.len() - shape.cells()..];
    Grid::from_cells(shape, solved.iter().map(|&mask| digits::lowest(mask)).collect())
}

struct Search<'a> {
    rules: &'a Rules,
    rng: &'a mut Rng,
    /// The stack holds a board of candidate masks for each guess in force, the current one last.
    stack: Vec<u32>,
    forced: Vec<usize>,
    guesses_left: usize,
}

impl Search<'_> {
    /// Places a digit and all that it forces. Returns false on a contradiction.
    fn place(&mut self, cell: usize, digit: u32) -> bool {
        let start = self.stack.len() - self.rules.shape().cells();
        let masks = &mut self.stack[start..];
        if masks[cell] & digit == 0 {
            return false;
        }
        masks[cell] = digit;
        self.forced.clear();
        self.forced.push(cell);
        while let Some(cell) = self.forced.pop() {
            let digit = masks[cell];
            for &peer in self.rules.peers(cell) {
                let (before, after) = (masks[peer], masks[peer] & !digit);
                masks[peer] = after;
                // `&` avoids a branch, which would be costly because the peers that change are
                // random.
                if (after != before) & (after & !PLACED & after.wrapping_sub(1) == 0) {
                    if after & !PLACED == 0 {
                        return false;
                    }
                    self.forced.push(peer);
                }
            }
            masks[cell] |= PLACED;
        }
        true
    }

    fn descend(&mut self) -> bool {
        let end = self.stack.len();
        let start = end - self.rules.shape().cells();
        let choices = |mask: u32| if mask & PLACED == 0 { mask.count_ones() } else { 64 };
        let keys = self.stack[start..].iter().zip(0..).map(|(&mask, at)| choices(mask) << 16 | at);
        let Some(key) = keys.min().filter(|key| key >> 16 < 64) else { return true };
        let cell = (key & 0xffff) as usize;
        let mut untried = self.stack[start + cell];
        while untried != 0 && self.guesses_left > 0 {
            self.guesses_left -= 1;
            let skip = self.rng.below(untried.count_ones() as usize);
            let rest = (0..skip).fold(untried, |rest, _| rest & (rest - 1));
            let digit = 1 << rest.trailing_zeros();
            untried ^= digit;
            self.stack.extend_from_within(start..end);
            if self.place(cell, digit) && self.descend() {
                return true;
            }
            self.stack.truncate(end);
        }
        false
    }
}
