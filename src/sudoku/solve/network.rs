//! Turns the rules into a network of constraints.
//!
//! The network narrows sets of digits, which are kept in slots. Each cell has a slot for its
//! candidates. After those, each cage has a slot for the digits that it may lack. A cage's cells
//! and that slot together have every digit once, just as a house has.

use super::constraints::Constraint;
use crate::sudoku::{Rules, digits, sums};

/// An implied sum of more cells than this seldom narrows anything.
const LONGEST_SUM: usize = 5;
/// One whose cells must hold different digits says more, and so may be longer.
const LONGEST_CAGE: usize = 6;

pub struct Network<'a> {
    pub rules: &'a Rules,
    /// These are the cells of each cage, and of each cage that the rule of 45 implies.
    pub cages: Vec<Vec<usize>>,
    /// The rules themselves come first, and then what follows from them, the most useful first.
    pub constraints: Vec<Constraint<'a>>,
    /// This many of the constraints are the rules themselves.
    pub essential: usize,
    /// Each slot has a row of words here, with a bit set for each constraint on it.
    watchers: Vec<u64>,
}

impl<'a> Network<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (shape, houses) = (rules.shape(), rules.houses());
        let mut cages = Vec::new();
        let mut cage = |cells: &[usize], sum: usize| {
            let sets = digits::combinations(shape.size(), cells.len(), sum);
            cages.push(cells.to_vec());
            Constraint::Cage { cells: cells.to_vec(), sets, lacks: shape.cells() + cages.len() - 1 }
        };
        let mut constraints = Vec::from_iter(rules.cage_sums().map(|(all, sum)| cage(all, sum)));
        constraints.extend(houses.iter().map(|house| Constraint::House(&house.cells)));
        let essential = constraints.len();

        // On a small board, a search is over before these could be worked out.
        let implied =
            if shape.size() < 9 { Vec::new() } else { sums::implied(rules, LONGEST_CAGE) };
        let (as_cages, mut sums): (Vec<_>, _) =
            implied.into_iter().partition(|sum| sum.is_cage(rules));
        constraints.extend(as_cages.iter().map(|sum| cage(&sum.plus, sum.total as usize)));
        // Each slot has a bit here for each house that it is in.
        let mut homes = vec![0u64; shape.cells() + cages.len()];
        for (index, house) in houses.iter().enumerate() {
            house.cells.iter().for_each(|&cell| homes[cell] |= 1 << index);
        }
        for (cells, lacks) in cages.iter().zip(shape.cells()..) {
            let slots = [cells, &[lacks][..]].concat();
            constraints.extend(overlaps(rules, &homes, &slots, houses.len()));
        }
        sums.retain(|sum| sum.plus.len() + sum.minus.len() <= LONGEST_SUM);
        sums.sort_by_key(|sum| sum.plus.len() + sum.minus.len());
        constraints.extend(sums.into_iter().map(Constraint::Sum));
        for (index, house) in houses.iter().enumerate() {
            constraints.extend(overlaps(rules, &homes, &house.cells, index));
        }
        constraints.extend(houses.iter().map(|house| Constraint::Matching(&house.cells)));

        let words = constraints.len().div_ceil(64);
        let mut watchers = vec![0; words * homes.len()];
        for (index, constraint) in constraints.iter().enumerate() {
            let watch = |slot| watchers[slot * words + index / 64] |= 1 << (index % 64);
            constraint.slots().for_each(watch);
        }
        Self { rules, cages, constraints, essential, watchers }
    }

    pub fn slots(&self) -> usize {
        self.rules.shape().cells() + self.cages.len()
    }

    /// Returns a bit for each constraint, which is set if the constraint is on this slot.
    pub fn watchers(&self, slot: usize) -> &[u64] {
        let words = self.constraints.len().div_ceil(64);
        &self.watchers[slot * words..][..words]
    }
}

/// Gives a constraint for each of the `first` houses that shares several cells with `slots`, which
/// have every digit between them.
fn overlaps<'a>(
    rules: &Rules,
    homes: &[u64],
    slots: &[usize],
    first: usize,
) -> impl Iterator<Item = Constraint<'a>> {
    let tally = |(once, twice), &slot: &usize| (once | homes[slot], twice | once & homes[slot]);
    let (_, shared): (u64, u64) = slots.iter().fold((0, 0), tally);
    (0..first).filter(move |index| shared >> index & 1 == 1).map(move |index| {
        let house = rules.houses()[index].cells.iter().filter(|cell| !slots.contains(cell));
        let outside = slots.iter().filter(|&&slot| homes[slot] >> index & 1 == 0);
        Constraint::Overlap(house.copied().collect(), outside.copied().collect())
    })
}
