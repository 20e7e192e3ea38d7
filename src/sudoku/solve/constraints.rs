//! Defines the constraints, each of which narrows the digits in its slots.

use super::slots::Slots;
use crate::sudoku::digits::{self, Combinations, is_settled};
use crate::sudoku::fit::fit;
use crate::sudoku::sums::Sum;

pub enum Constraint<'a> {
    /// Every digit has a place.
    House(&'a [usize]),
    /// The cells hold one of `sets`, and the slot `lacks` has the other digits.
    Cage { cells: Vec<usize>, sets: &'static Combinations, lacks: usize },
    /// A house overlaps a house or a cage, so the rest of each has the same digits.
    Overlap(Vec<usize>, Vec<usize>),
    /// The rule of 45 gives the total of some cells less that of others.
    Sum(Sum),
    /// The cells of a house can each take a digit of their own.
    Matching(&'a [usize]),
}

impl Constraint<'_> {
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        let (first, second): (&[usize], &[usize]) = match self {
            Self::House(cells) | Self::Matching(cells) => (cells, &[]),
            Self::Cage { cells, lacks, .. } => (cells, std::slice::from_ref(lacks)),
            Self::Overlap(a, b) | Self::Sum(Sum { plus: a, minus: b, .. }) => (a, b),
        };
        first.iter().chain(second).copied()
    }

    /// One narrowing pays for this many tries in vain.
    pub fn reward(&self) -> i64 {
        if matches!(self, Self::Matching(_)) { 5 } else { 60 }
    }

    /// Narrows the slots. Returns false if the constraint cannot be met.
    #[inline(always)]
    pub fn narrow(&self, board: &mut Slots) -> bool {
        match self {
            Self::House(cells) => {
                let (mut once, mut twice, mut unplaced) = (0, 0, 0);
                for set in cells.iter().map(|&cell| board[cell]) {
                    twice |= once & set;
                    once |= set;
                    unplaced |= set & u32::from(!is_settled(set)).wrapping_neg();
                }
                let hidden = unplaced & !twice;
                if hidden != 0 {
                    for &cell in *cells {
                        let only_here = board[cell] & hidden;
                        if !is_settled(only_here) {
                            return false;
                        }
                        board.limit(cell, if only_here == 0 { u32::MAX } else { only_here });
                    }
                }
                once == board.all
            }
            Self::Cage { cells, sets, lacks } => {
                let mut candidates = [0; 16];
                candidates.iter_mut().zip(cells).for_each(|(own, &cell)| *own = board[cell]);
                let candidates = &candidates[..cells.len().min(16)];
                let Some(fit) = fit(sets, candidates, board.all ^ board[*lacks]) else {
                    return false;
                };
                cells.iter().zip(&fit.kept).for_each(|(&cell, &kept)| board.limit(cell, kept));
                board.limit(*lacks, !fit.needed);
                true
            }
            Self::Overlap(a, b) => {
                let union = |slots: &[usize]| slots.iter().fold(0, |all, &slot| all | board[slot]);
                let (in_a, in_b) = (union(a), union(b));
                if in_a != in_b {
                    a.iter().chain(b).for_each(|&slot| board.limit(slot, in_a & in_b));
                }
                true
            }
            Self::Sum(sum) => narrow_sum(sum, board),
            Self::Matching(cells) => narrow_matching(cells, board),
        }
    }
}

/// Keeps each cell within what the least and the most of the others leave.
fn narrow_sum(sum: &Sum, board: &mut Slots) -> bool {
    let mut widest = 0;
    let mut range = |cells: &[usize]| {
        let ends = cells.iter().map(|&c| (digits::lowest(board[c]), digits::highest(board[c])));
        let ends = ends.inspect(|(low, high)| widest = widest.max(high - low));
        ends.fold((0, 0), |(least, most), (low, high)| (least + low, most + high))
    };
    let (plus, minus) = (range(&sum.plus), range(&sum.minus));
    let (rise, fall) = (sum.total - (plus.0 - minus.1), (plus.1 - minus.0) - sum.total);
    if (0..widest).contains(&rise.min(fall)) {
        for (cells, up, down) in [(&sum.plus, rise, fall), (&sum.minus, fall, rise)] {
            for &cell in cells {
                let most = (digits::lowest(board[cell]) + up).min(16);
                let least = (digits::highest(board[cell]) - down).max(1);
                board.limit(cell, digits::all(most as usize) & !digits::all(least as usize - 1));
            }
        }
    }
    rise.min(fall) >= 0
}

/// Keeps the candidates that are in some way of giving each cell its own digit (Régin's method).
/// That covers naked and hidden sets of every size, which a search alone takes ages to see.
fn narrow_matching(cells: &[usize], board: &mut Slots) -> bool {
    let (mut owner, mut taken) = ([0; 16], 0);
    for &cell in cells.iter().filter(|&&cell| !is_settled(board[cell])) {
        let mut state = (taken, 0);
        if !augment(cell, &board.sets, &mut owner, &mut state) {
            return false;
        }
        taken = state.0;
    }
    // A cell may change its digit for another if a chain of such changes leads back to its own.
    let open = || digits::each(taken).map(|digit| digit as usize - 1);
    let mut reach = [0; 16];
    open().for_each(|digit| reach[digit] = board[owner[digit]]);
    for via in open() {
        let onward = reach[via];
        reach.iter_mut().for_each(|set| *set |= onward & (*set >> via & 1).wrapping_neg());
    }
    for digit in open() {
        let returning = (0..16).fold(0, |set, from| set | (reach[from] >> digit & 1) << from);
        board.limit(owner[digit], returning);
    }
    true
}

/// Finds a digit for `cell`, moving others on if need be.
fn augment(cell: usize, board: &[u32], owner: &mut [usize; 16], state: &mut (u32, u32)) -> bool {
    let (taken, tried) = state;
    if board[cell] & !*taken != 0 {
        let free = (board[cell] & !*taken).trailing_zeros();
        *taken |= 1 << free;
        owner[free as usize] = cell;
        return true;
    }
    let untried = board[cell] & !*tried;
    *tried |= untried;
    digits::each(untried).map(|digit| digit as usize - 1).any(|digit| {
        let moved = augment(owner[digit], board, owner, state);
        if moved {
            owner[digit] = cell;
        }
        moved
    })
}
