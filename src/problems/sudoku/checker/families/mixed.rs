//! Makes boards for checkers that test some kinds of unit properly and others weakly.
//!
//! Two or three exchanges run along the same cycle, so that each broken unit trades one set of
//! digits for another with, say, the same sum. The other kinds of unit stay perfect.

use std::collections::BTreeMap;

use super::cycles::{self, Cycle};
use super::multisets::{DIGITS, likeness, most_alike};
use super::planting::planted;
use crate::model::Rng;
use crate::sudoku::Grid;

/// A trade lists pairs of digits to exchange.
type Trade = Vec<(i32, i32)>;

/// Finds the trades that keep the most statistics in both directions.
fn trades() -> Vec<Vec<Trade>> {
    let likeness = likeness();
    let members = |set: u32| DIGITS.into_iter().filter(move |digit| set >> (digit - 1) & 1 == 1);
    let after = |lost: u32, gained: u32| {
        let mut values = DIGITS;
        members(lost).zip(members(gained)).for_each(|(from, to)| values[from as usize - 1] = to);
        values.sort_unstable();
        likeness(&values)
    };
    let mut classes: BTreeMap<u32, Vec<Trade>> = BTreeMap::new();
    for a in (1..512u32).filter(|set| set.count_ones() <= 3) {
        for b in (a..512).filter(|b| a & b == 0 && b.count_ones() == a.count_ones()) {
            let trade = members(a).zip(members(b)).collect();
            classes.entry(after(a, b) & after(b, a)).or_default().push(trade);
        }
    }
    most_alike(classes)
}

/// Plants every trade on every shortest cycle of rows alone, columns alone or boxes alone.
pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let trades = trades();
    let of_one_kind =
        |cycle: &&Cycle| cycle.boxes.len() == if cycle.lines.is_some() { 0 } else { 4 };
    let mut boards = Vec::new();
    for cycle in cycles::all().iter().filter(of_one_kind) {
        for class in &trades {
            boards.extend(planted(rng, |plant, rng| {
                for &(a, b) in rng.pick(class) {
                    plant.alternate(&cycle.cells(rng), a, b);
                }
            }));
        }
    }
    boards
}
