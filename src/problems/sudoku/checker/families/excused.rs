//! Makes Latin squares whose broken boxes each have an excuse.
//!
//! Breaking boxes alone takes four at once. A checker that misses a broken box only under some
//! coincidence needs that coincidence four times over, which chance rarely supplies.

use super::planting::{Plant, digits, planted};
use crate::model::Rng;
use crate::sudoku::{Grid, Shape};

/// Each lists four boxes in order around a rectangle, at the top left or the bottom right.
const RECTANGLES: [[usize; 4]; 2] = [[0, 1, 4, 3], [4, 5, 8, 7]];

/// Exchanges `a` and `b` at one position of each box. The first box ends up without `a`.
fn break_boxes(plant: &mut Plant, boxes: [usize; 4], position: usize, a: i32, b: i32) {
    plant.alternate(&boxes.map(|number| Shape::CLASSIC.box_cell(number, position)), a, b);
}

pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let mut boards = Vec::new();
    for (boxes, forwards) in RECTANGLES.into_iter().zip([true, false]) {
        for _ in 0..2 {
            boards.extend(missing_digit_next_door(boxes, forwards, rng));
            boards.extend(missing_digit_next_door(boxes, forwards, rng).map(|g| g.transposed()));
        }
        boards.extend((0..9).filter_map(|position| sharing_a_cell(boxes, position, rng)));
    }
    boards
}

/// Fools a checker that cuts boxes one column too wide: each finds its missing digit there.
fn missing_digit_next_door(boxes: [usize; 4], to_the_right: bool, rng: &mut Rng) -> Option<Grid> {
    planted(rng, |plant, rng| {
        let (digits, row) = (digits(rng), rng.below(3));
        break_boxes(plant, boxes, row * 3 + 1, digits[0], digits[1]);
        for (index, number) in boxes.into_iter().enumerate() {
            let (neighbour, column) = if to_the_right { (number + 1, 0) } else { (number - 1, 2) };
            let position = (row + 1 + rng.below(2)) % 3 * 3 + column;
            plant.keep(Shape::CLASSIC.box_cell(neighbour, position), digits[index % 2]);
        }
    })
}

/// Fools a checker that files boxes under one of their cells: each has a sound namesake.
fn sharing_a_cell(boxes: [usize; 4], position: usize, rng: &mut Rng) -> Option<Grid> {
    planted(rng, |plant, rng| {
        let digits = digits(rng);
        break_boxes(plant, boxes, (position + 1 + rng.below(8)) % 9, digits[3], digits[4]);
        for number in 0..9 {
            let name = digits[(number / 3 + 2 * (number % 3)) % 3];
            plant.keep(Shape::CLASSIC.box_cell(number, position), name);
        }
    })
}
