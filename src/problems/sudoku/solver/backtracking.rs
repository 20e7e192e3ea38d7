//! Measures the search that a student's plain backtracker would make.

use crate::sudoku::{Grid, Rules, UnitKind, digits};

/// Counts the ways in which a plain backtracker fills the board, if it places at most `most` digits
/// in each of three orders. It looks at a cage's sum only when the cage is full.
pub fn tree(rules: &Rules, puzzle: &Grid, most: usize) -> Option<usize> {
    let size = puzzle.shape().size();
    let mut holes = vec![Hole::default(); size * size];
    // Digits that are too large for the board count as taken.
    let empty = Filling { digits: !digits::all(size), sum_left: 0, holes: 0 };
    let mut units = vec![empty; rules.units().len()];
    for (index, (unit, filling)) in rules.units().iter().zip(&mut units).enumerate() {
        filling.sum_left = unit.sum.unwrap_or(0) as i32;
        for &cell in &unit.cells {
            if puzzle[cell] != 0 {
                filling.digits |= digits::bit(puzzle[cell]);
                filling.sum_left -= puzzle[cell];
                continue;
            }
            let hole = &mut holes[cell];
            filling.holes += 1;
            hole.cage = hole.cage.or((unit.kind == UnitKind::Cage).then_some(index));
            hole.units[hole.count] = index;
            hole.count += 1;
        }
    }

    let along = Vec::from_iter((0..size * size).filter(|&cell| puzzle[cell] == 0));
    let (mut down, mut backwards) = (along.clone(), along.clone());
    down.sort_by_key(|cell| cell % size);
    backwards.reverse();
    // Each step costs a student more on a larger board, and more again with cages.
    let most = most * 81 / (size * size).max(81) / if rules.cages().is_empty() { 1 } else { 3 };
    let mut count = |order: &[usize]| descend(&holes, order, &mut units, &mut { most });
    count(&along).and_then(|_| count(&down)).and_then(|_| count(&backwards))
}

#[derive(Clone, Default)]
struct Hole {
    /// The first `count` of these are its row, column and box, and any diagonals and cage.
    units: [usize; 6],
    count: usize,
    cage: Option<usize>,
}

/// This is what a unit holds so far. Only in a cage does the sum matter.
#[derive(Clone)]
struct Filling {
    digits: u32,
    sum_left: i32,
    holes: i32,
}

/// Fills the cells of `order` in turn. Gives None if that takes more digits than are `left`.
fn descend(
    holes: &[Hole],
    order: &[usize],
    units: &mut [Filling],
    left: &mut usize,
) -> Option<usize> {
    let Some((&cell, rest)) = order.split_first() else { return Some(1) };
    let (hole, mut ways) = (&holes[cell], 0);
    let own = &hole.units[..hole.count];
    let seen = own.iter().fold(0, |seen, &unit| seen | units[unit].digits);
    for digit in digits::each(!seen) {
        *left = left.checked_sub(1)?;
        let cage = hole.cage.map(|cage| &units[cage]);
        if cage.is_some_and(|cage| cage.holes == 1 && cage.sum_left != digit) {
            continue;
        }
        let place = |units: &mut [Filling], sign: i32| {
            for &unit in own {
                units[unit].digits ^= digits::bit(digit);
                units[unit].sum_left -= sign * digit;
                units[unit].holes -= sign;
            }
        };
        place(units, 1);
        ways += descend(holes, rest, units, left)?;
        place(units, -1);
    }
    Some(ways)
}
