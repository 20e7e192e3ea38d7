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

/// Lists the sets of `count` digits up to `size` with this sum, in dictionary order. A sum of 0
/// stands for any sum.
pub fn combinations(size: usize, count: usize, sum: usize) -> &'static [u32] {
    static TABLES: [OnceLock<Vec<Vec<Vec<u32>>>>; 17] = [const { OnceLock::new() }; 17];
    let table = TABLES[size].get_or_init(|| {
        let mut table = vec![vec![Vec::new(); size * (size + 1) / 2 + 1]; size + 1];
        // Counting down with the bits reversed puts the sets with low digits first.
        for set in (0..=all(size)).rev().map(|n| n.reverse_bits() >> (32 - size)) {
            let sums = &mut table[set.count_ones() as usize];
            sums[0].push(set);
            sums[each(set).sum::<i32>() as usize].extend(Some(set).filter(|&set| set != 0));
        }
        table
    });
    table.get(count).and_then(|sums| sums.get(sum)).map_or(&[], Vec::as_slice)
}

/// A fit is what the candidates of a cage's cells allow.
pub struct Fit {
    /// Each cell keeps the candidates that are in a combination that fits.
    pub kept: [u32; 16],
    /// These digits are in every combination that fits.
    pub needed: u32,
}

/// Tries each of `sets` on the cells' candidates. Returns `None` if none fits.
pub fn fit(sets: &[u32], candidates: &[u32]) -> Option<Fit> {
    let mut fit = Fit { kept: [0; 16], needed: u32::MAX };
    let anywhere = candidates.iter().fold(0, |all, cell| all | cell);
    'sets: for &set in sets.iter().filter(|&set| set & !anywhere == 0) {
        let (mut once, mut twice, mut taken) = (0, 0, 0);
        for &cell in candidates {
            let own = cell & set;
            if is_settled(own) {
                if own & !taken == 0 {
                    continue 'sets;
                }
                taken |= own;
            }
            twice |= once & own;
            once |= own;
        }
        let mut narrowed = [0; 16];
        for (narrow, &cell) in narrowed.iter_mut().zip(candidates) {
            let own = cell & set;
            *narrow = match own & !twice {
                _ if is_settled(own) => own,
                0 => own & !taken,
                only_here if is_settled(only_here) => only_here,
                _ => 0,
            };
            if *narrow == 0 {
                continue 'sets;
            }
        }
        fit.kept.iter_mut().zip(narrowed).for_each(|(kept, narrow)| *kept |= narrow);
        fit.needed &= set;
    }
    (fit.needed != u32::MAX).then_some(fit)
}
