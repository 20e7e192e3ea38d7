//! Makes boards that vary where equal digits sit and which they are, for loops that miss some
//! pairs.

use super::planting::{digits, planted};
use crate::model::Rng;
use crate::sudoku::{Grid, Shape};

/// Yields the 36 pairs of different numbers below 9.
fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..9).flat_map(|a| (a + 1..9).map(move |b| (a, b)))
}

/// Makes a board whose every clash is between two given positions of a unit, with two given digits.
type Maker = fn((usize, usize), (i32, i32), &mut Rng) -> Option<Grid>;

pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let mut boards = single_changes(rng);
    let in_columns: Maker = |at, digits, rng| Some(in_rows(at, digits, rng)?.transposed());
    for maker in [in_rows, in_columns, in_boxes] {
        // Match the pairs of positions with the pairs of digits at random.
        for (at, (a, b)) in pairs().zip(rng.shuffled(pairs())) {
            boards.extend(maker(at, (a as i32 + 1, b as i32 + 1), rng));
        }
    }
    // Two of a row's three cells in one box also clash in that box, at the same positions or,
    // where the box is read down its columns, at others.
    for at in pairs().filter(|(p, q)| p / 3 == q / 3) {
        let digits = digits(rng);
        boards.extend(in_rows(at, (digits[0], digits[1]), rng));
        boards.extend(in_columns(at, (digits[2], digits[3]), rng));
    }
    boards
}

/// Changes each cell once, and each digit into each other.
fn single_changes(rng: &mut Rng) -> Vec<Grid> {
    let changes = rng.shuffled(pairs().flat_map(|(a, b)| [(a, b), (b, a)]));
    let changed = |(cell, &(from, to)): (usize, &(usize, usize))| {
        planted(rng, |plant, _| plant.change(cell, from as i32 + 1, to as i32 + 1))
    };
    (0..81).zip(changes.iter().cycle()).filter_map(changed).collect()
}

/// Gives two rows twins in columns `p` and `q`. The columns stay perfect, and so do the boxes
/// unless `p` and `q` share a stack.
fn in_rows((p, q): (usize, usize), (a, b): (i32, i32), rng: &mut Rng) -> Option<Grid> {
    planted(rng, |plant, rng| {
        let (order, band) = (rng.shuffled(0..3), rng.below(3));
        let row = |n: usize| if p / 3 == q / 3 { n * 3 + p / 3 } else { band * 3 + n };
        let [first, second] = [order[0], order[1]].map(row);
        plant.alternate(&[first * 9 + p, second * 9 + p], a, b);
        plant.keep(first * 9 + q, b);
        plant.keep(second * 9 + q, a);
    })
}

/// Gives boxes twins at positions `p` and `q`. Rows and columns stay perfect unless the twins share
/// one, and then only those lines break.
fn in_boxes((p, q): (usize, usize), (a, b): (i32, i32), rng: &mut Rng) -> Option<Grid> {
    planted(rng, |plant, rng| {
        let (bands, stacks) = (rng.shuffled(0..3), rng.shuffled(0..3));
        let corners: &[(usize, usize)] = match (p / 3 == q / 3, p % 3 == q % 3) {
            (true, _) => &[(0, 0), (1, 0)],
            (_, true) => &[(0, 0), (0, 1)],
            _ => &[(0, 0), (0, 1), (1, 1), (1, 0)],
        };
        for (&(band, stack), (from, to)) in corners.iter().zip([(a, b), (b, a), (a, b), (b, a)]) {
            let number = bands[band] * 3 + stacks[stack];
            plant.change(Shape::CLASSIC.box_cell(number, p), from, to);
            plant.keep(Shape::CLASSIC.box_cell(number, q), to);
        }
    })
}
