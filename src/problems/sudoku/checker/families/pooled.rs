//! Makes boards whose faults cancel, for checkers that test row i, column i and box i together.

use std::collections::BTreeMap;

use super::cycles::{self, BOXES, COLUMNS};
use super::planting::{digits, planted};
use crate::model::Rng;
use crate::sudoku::Grid;

/// Says in which of nine pools a unit of some kind is tested, by its number.
type Order = fn(usize) -> usize;

const SAME: Order = |number| number;
const ACROSS: Order = |number| number % 3 * 3 + number / 3;
const BACKWARDS: Order = |number| 8 - number;

/// Each says how rows, columns and boxes are pooled. `None` means that they are tested properly.
const POOLS: [[Option<Order>; 3]; 8] = [
    [Some(SAME), Some(SAME), None],
    [Some(SAME), Some(BACKWARDS), None],
    [Some(SAME), None, Some(SAME)],
    [Some(SAME), None, Some(ACROSS)],
    [None, Some(SAME), Some(SAME)],
    [None, Some(SAME), Some(ACROSS)],
    [Some(SAME), Some(SAME), Some(SAME)],
    [Some(SAME), Some(SAME), Some(ACROSS)],
];

/// A blend is how a pool combines its units' faults.
#[derive(Clone, Copy)]
enum Blend {
    /// A surplus in one unit makes up for a lack in another.
    Sum,
    /// The same digit missing from two units goes unseen.
    Xor,
}

/// Names a cycle by its index, and tells whether its two digits are taken the other way round.
type Signed = (usize, bool);

/// Groups the cycles by what they do to the pools. Those with the same effect can cancel each
/// other.
fn by_effect(pool: [Option<Order>; 3], blend: Blend) -> BTreeMap<[i8; 9], Vec<Signed>> {
    let mut classes: BTreeMap<_, Vec<Signed>> = BTreeMap::new();
    for (index, cycle) in cycles::all().iter().enumerate().filter(|(_, c)| c.boxes.len() <= 4) {
        let units = cycle.units();
        for reversed in [false, true] {
            let effect = units.iter().try_fold([0; 9], |mut effect, &(unit, first)| {
                let kind = usize::from(unit >= COLUMNS) + usize::from(unit >= BOXES);
                let slot: &mut i8 = &mut effect[pool[kind]?(unit % 9)];
                *slot = match (blend, first != reversed) {
                    (Blend::Sum, short) => *slot + if short { 1 } else { -1 },
                    (Blend::Xor, short) => *slot ^ if short { 1 } else { 2 },
                };
                Some(effect)
            });
            if let Some(effect) = effect {
                classes.entry(effect).or_default().push((index, reversed));
            }
        }
    }
    classes
}

/// Finds the single cycles and the pairs without a common unit that leave every pool looking right.
fn cancelling(pool: [Option<Order>; 3], blend: Blend) -> Vec<Vec<Signed>> {
    let units =
        |(index, _): Signed| cycles::all()[index].units().iter().fold(0, |set, u| set | 1 << u.0);
    let mut found = Vec::new();
    for (effect, class) in by_effect(pool, blend) {
        for (at, &first) in class.iter().enumerate() {
            if effect == [0; 9] {
                found.push(vec![first]);
                continue;
            }
            let disjoint = |&&second: &&Signed| units(first) & units(second) == 0u32;
            for &second in class[..at].iter().filter(disjoint) {
                found.push(vec![first, (second.0, second.1 != matches!(blend, Blend::Sum))]);
            }
        }
    }
    found
}

/// `scale` multiplies the number of boards.
pub fn boards(scale: usize, rng: &mut Rng) -> Vec<Grid> {
    let mut boards = Vec::new();
    let both_blends = |pool| [Blend::Sum, Blend::Xor].map(|blend| cancelling(pool, blend));
    for options in POOLS.into_iter().flat_map(both_blends).filter(|options| !options.is_empty()) {
        for _ in 0..6 * scale {
            boards.extend(planted(rng, |plant, rng| {
                let digits = digits(rng);
                for &(index, reversed) in rng.pick(&options) {
                    let (a, b) = (digits[usize::from(reversed)], digits[usize::from(!reversed)]);
                    plant.alternate(&cycles::all()[index].cells(rng), a, b);
                }
            }));
        }
    }
    for _ in 0..3 * scale {
        boards.extend(balanced(rng));
        boards.extend(balanced(rng).map(|grid| grid.transposed()));
    }
    boards
}

/// Two digits change places in one row and change back in another, over the same distance. Only
/// columns break, and each digit's column numbers still add up.
fn balanced(rng: &mut Rng) -> Option<Grid> {
    planted(rng, |plant, rng| {
        let (digits, stacks, step) = (digits(rng), rng.shuffled(0..3), 1 + rng.below(2));
        let [there, back] = [0, 1].map(|n| rng.below(9) * 9 + stacks[n] * 3 + rng.below(3 - step));
        plant.alternate(&[there, there + step, back + step, back], digits[0], digits[1]);
    })
}
