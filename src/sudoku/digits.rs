//! Defines sets of digits as bits, with 1 as the lowest bit, and the sets that make a cage's sum.

use std::sync::OnceLock;

pub fn bit(digit: i32) -> u32 {
    1 << (digit - 1)
}

/// Returns the digits 1 to `size`.
pub fn all(size: usize) -> u32 {
    (1 << size) - 1
}

pub fn lowest(set: u32) -> i32 {
    set.trailing_zeros() as i32 + 1
}

pub fn highest(set: u32) -> i32 {
    32 - set.leading_zeros() as i32
}

/// Tells whether the set has fewer than two digits.
pub fn is_settled(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// Yields the digits in rising order.
pub fn each(mut set: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        digit
    })
}

/// Returns the digits that are in at least one of `sets`, and those that are in at least two.
#[inline]
pub fn once_and_twice(sets: impl IntoIterator<Item = u32>) -> (u32, u32) {
    sets.into_iter().fold((0, 0), |(once, twice), set| (once | set, twice | once & set))
}

/// Writes the digits as in "6 8 9".
pub fn spell(set: u32) -> String {
    each(set).map(|digit| digit.to_string()).collect::<Vec<_>>().join(" ")
}

/// These are sets of digits, stored sixteen to a batch so that a vector can hold a batch.
#[derive(Clone)]
pub struct Combinations {
    /// An empty set fills each place that is left over.
    batches: Vec<[u16; 16]>,
    count: usize,
}

impl Combinations {
    const NONE: Self = Self { batches: Vec::new(), count: 0 };

    pub fn only(set: u32) -> Self {
        let mut only = Self::NONE;
        only.push(set);
        only
    }

    fn push(&mut self, set: u32) {
        self.batches.resize(self.count / 16 + 1, [0; 16]);
        self.batches.as_flattened_mut()[self.count] = set as u16;
        self.count += 1;
    }

    pub fn batches(&self) -> &[[u16; 16]] {
        &self.batches
    }

    pub fn sets(&self) -> impl Iterator<Item = u32> + Clone {
        self.batches.as_flattened()[..self.count].iter().map(|&set| set.into())
    }
}

/// Lists the sets of `count` digits up to `size` with this sum, in dictionary order. A sum of 0
/// stands for any sum.
pub fn combinations(size: usize, count: usize, sum: usize) -> &'static Combinations {
    static TABLES: [OnceLock<Vec<Vec<Combinations>>>; 17] = [const { OnceLock::new() }; 17];
    static NONE: Combinations = Combinations::NONE;
    let table = TABLES[size].get_or_init(|| {
        let mut table = vec![vec![Combinations::NONE; size * (size + 1) / 2 + 1]; size + 1];
        // Counting down with the bits reversed puts the sets with low digits first.
        for set in (0..=all(size)).rev().map(|n| n.reverse_bits() >> (32 - size)) {
            let sums = &mut table[set.count_ones() as usize];
            sums[0].push(set);
            if set != 0 {
                sums[each(set).sum::<i32>() as usize].push(set);
            }
        }
        table
    });
    table.get(count).and_then(|sums| sums.get(sum)).unwrap_or(&NONE)
}
