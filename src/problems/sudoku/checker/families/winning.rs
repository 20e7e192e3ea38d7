//! Makes winning boards, many and unlike, for checkers that reject some.

use super::planting::{Plant, digits, planted, random_grid};
use crate::model::Rng;
use crate::sudoku::{Grid, Rules, Shape, fill};

pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let mut boards: Vec<Grid> = (0..330).map(|_| random_grid(rng)).collect();
    let rules = Rules::classic();
    let diagonal = Rules::standard(Shape::CLASSIC, true);
    let blank = Grid::blank(Shape::CLASSIC);
    boards.extend((0..100).filter_map(|_| fill(diagonal, &blank, rng)).take(6));

    // Write each unit and diagonal in order, and in reverse order.
    for unit in diagonal.units() {
        for digits in [[1, 2, 3, 4, 5, 6, 7, 8, 9], [9, 8, 7, 6, 5, 4, 3, 2, 1]] {
            boards.extend(planted(rng, |plant, _| write(plant, &unit.cells, &digits)));
        }
    }
    // Make two units read alike, forwards or backwards, for each choice of kinds.
    for (first, second) in [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)] {
        for round in 0..8 {
            let backwards = round >= 6 || (first == second && first < 2);
            boards.extend(planted(rng, |plant, rng| {
                let numbers = [rng.below(9), rng.below(9)];
                let other = numbers[usize::from(round % 2 == 1 || first == second)];
                let a = &rules.units()[first * 9 + numbers[0]].cells;
                let mut b = rules.units()[second * 9 + other].cells.clone();
                if backwards {
                    b.reverse();
                }
                alike(plant, a, &b, &digits(rng));
            }));
        }
    }
    for _ in 0..3 {
        // Three equal boxes leave only three digits on the diagonal.
        boards.extend(planted(rng, |plant, rng| {
            let digits = digits(rng);
            [18, 22, 26].iter().for_each(|&unit| write(plant, &rules.units()[unit].cells, &digits));
        }));
        // Cells opposite each other hold the same digit: the corners, and then further in.
        for cells in [2, 4, 6].map(|pairs| &[0, 8, 10, 16, 20, 24][..pairs]) {
            boards.extend(planted(rng, |plant, rng| {
                for (&cell, digit) in cells.iter().zip(digits(rng)) {
                    write(plant, &[cell, 80 - cell], &[digit; 2]);
                }
            }));
        }
        // The middle box is a magic square.
        let magic = [4, 9, 2, 3, 5, 7, 8, 1, 6];
        boards.extend(planted(rng, |plant, _| write(plant, &rules.units()[22].cells, &magic)));
    }
    boards
}

fn write(plant: &mut Plant, cells: &[usize], digits: &[i32]) {
    cells.iter().zip(digits).for_each(|(&cell, &digit)| plant.keep(cell, digit));
}

/// Writes the same digits into two units. Where they cross, the plant grows only if they agree.
fn alike(plant: &mut Plant, a: &[usize], b: &[usize], digits: &[i32]) {
    write(plant, a, digits);
    (0..9).filter(|&at| a[at] != b[at]).for_each(|at| plant.keep(b[at], digits[at]));
}
