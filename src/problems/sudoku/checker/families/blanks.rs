//! Makes partly filled boards, for a checker that is asked only whether any digits clash.

use super::Group;
use crate::model::Rng;
use crate::sudoku::{Grid, Rules, fill};

/// Only the 16x16 board has more pairs of cells that can clash, and gets a sample of them.
const MOST_PAIRS: usize = 1100;

/// `full` are boards without blanks, winning and losing, some of which are thinned out.
pub fn boards(rules: &Rules, full: &[Grid], rng: &mut Rng) -> Vec<Group> {
    let (shape, empty) = (rules.shape(), Grid::blank(rules.shape()));
    let solved = Vec::from_iter((0..400).filter_map(|_| fill(rules, &empty, rng)).take(40));
    if solved.is_empty() || full.is_empty() {
        return Vec::new();
    }
    let (mut lone, mut sound) = (Vec::new(), vec![empty.clone()]);
    for (turn, (a, b)) in pairs(rules, rng).into_iter().enumerate() {
        let digit = (turn % shape.size() + 1) as i32;
        lone.push(empty.with(a, digit).with(b, digit));
        // Every other cell that holds the digit and can see either of the two is cleared.
        let mut crowded = thinned(rng.pick(&solved), [0, 0, 20, 50][turn % 4], rng);
        let digit = (rng.below(shape.size()) + 1) as i32;
        for &peer in rules.peers(a).iter().chain(rules.peers(b)) {
            crowded[peer] *= i32::from(crowded[peer] != digit);
        }
        sound.extend((turn % 3 == 0).then(|| crowded.with(a, digit)));
        lone.push(crowded.with(a, digit).with(b, digit));
    }
    // A test by parity or by bits misses a digit that stands three or four times.
    let mut several = Vec::new();
    for (unit, count) in rules.units().iter().flat_map(|unit| [(unit, 3), (unit, 4)]) {
        let digit = (rng.below(shape.size()) + 1) as i32;
        let cells = rng.shuffled(unit.cells.iter().copied());
        several
            .push(cells[..count].iter().fold(empty.clone(), |grid, &cell| grid.with(cell, digit)));
    }
    for cell in 0..shape.cells() {
        let grid = rng.pick(&solved).clone();
        sound.extend([
            grid.with(cell, 0),
            empty.with(cell, grid[cell]),
            thinned(&grid, cell % 90 + 5, rng),
        ]);
    }
    sound.extend((1..=shape.size() as i32).flat_map(|digit| {
        let grid = rng.pick(&solved);
        [true, false].map(|keeps| grid.map(|value| value * i32::from((value == digit) == keeps)))
    }));
    let stuck = (0..100).map(|_| filled_until_stuck(rules, rng)).collect();
    let thin = (0..400).map(|turn| thinned(rng.pick(full), turn % 60 + 2, rng)).collect();
    vec![
        ("one-clash", lone),
        ("repeated-clash", several),
        ("no-clash", sound),
        ("dead-ends", stuck),
        ("thinned", thin),
    ]
}

/// Lists the pairs of cells that share a unit, unit by unit.
fn pairs(rules: &Rules, rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut all = Vec::new();
    for unit in rules.units() {
        let cells = || unit.cells.iter().copied();
        let own = cells().flat_map(|a| cells().filter(move |&b| a < b).map(move |b| (a, b)));
        all.extend(rng.shuffled(own).into_iter().take(MOST_PAIRS / rules.units().len()));
    }
    all
}

fn thinned(grid: &Grid, percent: usize, rng: &mut Rng) -> Grid {
    grid.map(|value| if rng.below(100) < percent { 0 } else { value })
}

/// Makes a board that has no clash, and whose blanks no digit fits.
fn filled_until_stuck(rules: &Rules, rng: &mut Rng) -> Grid {
    let mut grid = Grid::blank(rules.shape());
    for cell in rng.shuffled(0..rules.shape().cells()) {
        let digits = rng.shuffled(1..=rules.shape().size() as i32);
        let fits = |digit: &i32| rules.peers(cell).iter().all(|&peer| grid[peer] != *digit);
        grid[cell] = digits.into_iter().find(fits).unwrap_or(0);
    }
    grid
}
