//! Defines the rules as constraints, each of which narrows the candidates of its cells.

use crate::sudoku::digits::{self, is_settled};
use crate::sudoku::sums::{self, Sum};
use crate::sudoku::{Rules, Shape};

pub enum Constraint {
    /// Every digit has a place.
    House(Vec<usize>),
    /// The cells hold one of `sets`. A digit that is in all of them is in none of `around`.
    Cage { cells: Vec<usize>, sets: &'static [u32], around: Vec<usize> },
    /// Two houses overlap, so the rest of each holds the same digits.
    Overlap(Vec<usize>, Vec<usize>),
    /// The rule of 45 gives the total of some cells less that of others.
    Sum(Sum),
    /// The cells of a house can each take a digit of their own.
    Matching(Vec<usize>),
}

pub struct Network {
    pub shape: Shape,
    pub peers: Vec<Vec<usize>>,
    /// The cheapest constraints come first.
    pub constraints: Vec<Constraint>,
    /// Each cell has a bit set for each constraint on it.
    pub watchers: Vec<Vec<u64>>,
}

impl Network {
    pub fn new(rules: &Rules) -> Self {
        let (shape, houses) = (rules.shape(), rules.houses());
        let cage = |cells: &[usize], sum: usize| {
            let sees_all = |other: &usize| cells.iter().all(|&c| rules.peers(c).contains(other));
            let near = cells.first().map_or(&[][..], |&cell| rules.peers(cell));
            let around = near.iter().copied().filter(sees_all).collect();
            let sets = digits::combinations(shape.size(), cells.len(), sum);
            Constraint::Cage { cells: cells.to_vec(), sets, around }
        };
        let mut constraints = Vec::new();
        constraints.extend(rules.cage_sums().map(|(cells, sum)| cage(cells, sum)));
        constraints.extend(houses.iter().map(|house| Constraint::House(house.cells.clone())));
        constraints.extend(sums::implied(rules).into_iter().map(|sum| match sum.is_cage(rules) {
            true => cage(&sum.plus, sum.total as usize),
            false => Constraint::Sum(sum),
        }));
        for (at, first) in houses.iter().enumerate() {
            for second in houses[..at].iter().filter(|second| second.kind != first.kind) {
                let rest = |of: &[usize], less: &[usize]| -> Vec<usize> {
                    of.iter().copied().filter(|cell| !less.contains(cell)).collect()
                };
                if first.cells.iter().filter(|cell| second.cells.contains(cell)).count() > 1 {
                    let (a, b) = (&first.cells, &second.cells);
                    constraints.push(Constraint::Overlap(rest(a, b), rest(b, a)));
                }
            }
        }
        constraints.extend(houses.iter().map(|house| Constraint::Matching(house.cells.clone())));

        let mut watchers = vec![vec![0; constraints.len().div_ceil(64)]; shape.cells()];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.cells().for_each(|cell| watchers[cell][index / 64] |= 1 << (index % 64));
        }
        let peers = (0..shape.cells()).map(|cell| rules.peers(cell).to_vec()).collect();
        Self { shape, peers, constraints, watchers }
    }
}

impl Constraint {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        let (first, second): (&[usize], &[usize]) = match self {
            Self::House(cells) | Self::Matching(cells) | Self::Cage { cells, .. } => (cells, &[]),
            Self::Overlap(a, b) | Self::Sum(Sum { plus: a, minus: b, .. }) => (a, b),
        };
        first.iter().chain(second).copied()
    }

    /// Adds to `keep` the cells to narrow, each with the digits that it may keep. Returns false if
    /// the constraint cannot be met.
    pub fn narrow(&self, board: &[u32], keep: &mut Vec<(usize, u32)>) -> bool {
        let mut limit = |cell: usize, digits: u32| {
            if board[cell] & !digits != 0 {
                keep.push((cell, digits));
            }
        };
        match self {
            Self::House(cells) => {
                let (once, twice) = digits::once_and_twice(cells.iter().map(|&cell| board[cell]));
                for &cell in cells.iter().filter(|&&cell| board[cell] & !twice != 0) {
                    let only_here = board[cell] & !twice;
                    limit(cell, if is_settled(only_here) { only_here } else { 0 });
                }
                once == digits::all(cells.len())
            }
            Self::Cage { cells, sets, around } => {
                let mut candidates = [0; 16];
                candidates.iter_mut().zip(cells).for_each(|(own, &cell)| *own = board[cell]);
                let Some(fit) = digits::fit(sets, &candidates[..cells.len().min(16)]) else {
                    return false;
                };
                cells.iter().zip(fit.kept).for_each(|(&cell, kept)| limit(cell, kept));
                around.iter().for_each(|&cell| limit(cell, !fit.needed));
                true
            }
            Self::Overlap(a, b) => {
                let union = |cells: &[usize]| cells.iter().fold(0, |all, &cell| all | board[cell]);
                let (in_a, in_b) = (union(a), union(b));
                if in_a != in_b {
                    a.iter().chain(b).for_each(|&cell| limit(cell, in_a & in_b));
                }
                true
            }
            Self::Sum(sum) => narrow_sum(sum, board, limit),
            Self::Matching(cells) => narrow_matching(cells, board, limit),
        }
    }
}

/// Keeps each cell within what the least and the most of the others leave.
fn narrow_sum(sum: &Sum, board: &[u32], mut limit: impl FnMut(usize, u32)) -> bool {
    let range = |cells: &[usize]| {
        let ends = cells.iter().map(|&c| (digits::lowest(board[c]), digits::highest(board[c])));
        ends.fold((0, 0), |(least, most), (low, high)| (least + low, most + high))
    };
    let (plus, minus) = (range(&sum.plus), range(&sum.minus));
    let (rise, fall) = (sum.total - (plus.0 - minus.1), (plus.1 - minus.0) - sum.total);
    if rise < 0 || fall < 0 {
        return false;
    }
    for (cells, up, down) in [(&sum.plus, rise, fall), (&sum.minus, fall, rise)] {
        for &cell in cells {
            let most = (digits::lowest(board[cell]) + up).min(16);
            let least = (digits::highest(board[cell]) - down).max(1);
            limit(cell, digits::all(most as usize) & !digits::all(least as usize - 1));
        }
    }
    true
}

/// Keeps the candidates that are in some way of giving each cell its own digit (Régin's method).
/// That covers naked and hidden sets of every size, which a search alone takes ages to see.
fn narrow_matching(cells: &[usize], board: &[u32], mut limit: impl FnMut(usize, u32)) -> bool {
    let (mut owner, mut taken) = ([0; 16], 0);
    for &cell in cells.iter().filter(|&&cell| !is_settled(board[cell])) {
        let mut state = (taken, 0);
        if !augment(cell, board, &mut owner, &mut state) {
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
        limit(owner[digit], returning);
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
