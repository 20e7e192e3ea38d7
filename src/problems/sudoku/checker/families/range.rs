//! Makes boards with values outside 1..9.
//!
//! No value is large: `2 ** x` and `1 << x` are right answers, and must stay cheap.

use super::multisets::{DIGITS, Multiset, relabelled};
use super::planting::{planted, random_grid};
use crate::model::Rng;
use crate::sudoku::Grid;

/// Yields values that pass for `digit` as a negative index, a remainder, a magnitude or a string.
fn disguises(digit: i32) -> impl Iterator<Item = i32> {
    let shifted = [-10, -9, 9, 10, 16, 32, 64].map(|shift| digit + shift);
    shifted.into_iter().chain([-digit, digit * 10, digit * 11])
}

pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let mut boards = Vec::new();
    // Give each cell a value too low and one too high, in place of the digit each is most like.
    for cell in 0..81 {
        let low = *rng.pick(&[(9, 0), (9, 0), (1, 0), (1, 0), (5, 0), (9, -1), (1, -1)]);
        let high = *rng.pick(&[(9, 10), (1, 10)]);
        for (from, to) in [low, high] {
            boards.extend(planted(rng, |plant, _| plant.change(cell, from, to)));
        }
    }
    let mut sets: Vec<Multiset> = Vec::new();
    for digit in 1..=9 {
        let replaced = |value| DIGITS.map(|other| if other == digit { value } else { other });
        sets.extend([-1, 0, 10, 11].map(replaced));
        for value in disguises(digit) {
            let cell = rng.below(81);
            boards.extend(planted(rng, |plant, _| plant.change(cell, digit, value)));
        }
    }
    sets.extend([-1, 1, 9, 10, -10].map(|shift| DIGITS.map(|digit| digit + shift)));
    sets.extend([-1, 0, 2, 10, 11].map(|factor| DIGITS.map(|digit| digit * factor)));
    sets.extend([[-1; 9], [10; 9], [-1, -2, 3, 4, 5, 6, 7, 8, 9], [45, 0, 0, 0, 0, 0, 0, 0, 0]]);
    sets.push([-2, 1, 3, 4, 5, 6, 7, 9, 12]);
    sets.push([12, 3, 4, 5, 6, 7, 8, 9, 9]);
    sets.push([-3, 2, 1, 4, 5, 6, 7, 8, 15]);
    // These nine different values have the sum and the product of 1..9.
    sets.push([-20, -3, -2, -1, 1, 2, 3, 9, 56]);
    boards.extend(sets.iter().map(|values| relabelled(values, rng)));

    // Put one value too low and one too high in each broken unit, so that every sum holds.
    for _ in 0..6 {
        boards.extend(planted(rng, |plant, rng| {
            let (band, stacks) = (rng.below(3), rng.shuffled(0..3));
            let rows = rng.shuffled(band * 3..band * 3 + 3);
            let [left, right] = [0, 1].map(|n| stacks[n] * 3 + rng.below(3));
            for (row, low, high) in [(rows[0], left, right), (rows[1], right, left)] {
                plant.change(row * 9 + low, 1, 0);
                plant.change(row * 9 + high, 9, 10);
            }
        }));
    }
    // Add puzzles with blanks, which a checker of partly filled boards accepts.
    for blanks in [2, 5, 9, 20, 40, 55, 64, 80] {
        let mut grid = random_grid(rng);
        rng.shuffled(0..81)[..blanks].iter().for_each(|&cell| grid[cell] = 0);
        boards.push(grid);
    }
    boards
}
