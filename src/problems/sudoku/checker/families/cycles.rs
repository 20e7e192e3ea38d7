//! Makes one board for each smallest set of units that can be broken alone.
//!
//! Take three bands, three stacks and a hub as vertices. A row joins its band to the hub, a column
//! its stack to the hub, and a box its band to its stack. Counting any digit in a band or stack by
//! lines and by boxes must agree, so the broken units of a board of digits always hold a cycle.
//! A checker that skips units is therefore wrong only if it skips a whole cycle, and then the
//! board that breaks just that cycle shows it.

use std::sync::LazyLock;

use super::planting::{digits, planted};
use crate::model::Rng;
use crate::sudoku::Grid;

/// Units are numbered as in `Rules::classic`: rows from 0, columns from 9, boxes from 18.
pub const COLUMNS: usize = 9;
pub const BOXES: usize = 18;

pub struct Cycle {
    /// A cycle that passes through the hub leaves and rejoins it by these two rows or columns.
    pub lines: Option<[usize; 2]>,
    /// The boxes are in order, and numbered from 0.
    pub boxes: Vec<usize>,
}

/// Returns all 1,248 cycles.
pub fn all() -> &'static [Cycle] {
    static ALL: LazyLock<Vec<Cycle>> = LazyLock::new(|| {
        let mut found = Vec::new();
        (0..6).for_each(|start| extend(&mut vec![start], &mut found));
        found
    });
    &ALL
}

/// Walks between bands (0..3) and stacks (3..6). Line `n` meets vertex `n / 3`.
fn extend(path: &mut Vec<usize>, found: &mut Vec<Cycle>) {
    let (first, last) = (path[0], path[path.len() - 1]);
    let between = |a: usize, b: usize| a.min(b) * 3 + a.max(b) - 3;
    let boxes: Vec<usize> = path.windows(2).map(|step| between(step[0], step[1])).collect();
    for from in 3 * first..3 * first + 3 {
        for to in (3 * last..3 * last + 3).filter(|&to| from < to) {
            found.push(Cycle { lines: Some([from, to]), boxes: boxes.clone() });
        }
    }
    // A closed walk is kept once: from its lowest vertex, in one direction.
    if matches!(path.len(), 4 | 6) && path.iter().all(|&v| v >= first) && path[1] < last {
        found.push(Cycle { lines: None, boxes: [boxes, vec![between(last, first)]].concat() });
    }
    for next in if last < 3 { 3..6 } else { 0..3 } {
        if !path.contains(&next) {
            path.push(next);
            extend(path, found);
            path.pop();
        }
    }
}

impl Cycle {
    /// Lists each broken unit, with whether it ends up short of the first digit or of the second
    /// when two digits are exchanged along `cells`.
    pub fn units(&self) -> Vec<(usize, bool)> {
        let mut units: Vec<_> =
            (self.boxes.iter().zip(0..)).map(|(b, i)| (BOXES + b, i % 2 == 0)).collect();
        if let Some([from, to]) = self.lines {
            units.extend([(from, true), (to, self.boxes.len() % 2 == 1)]);
        }
        units
    }

    /// Picks cells along which exchanging two digits breaks exactly these units: one in each box,
    /// with neighbours on a common line so that their changes cancel there.
    pub fn cells(&self, rng: &mut Rng) -> Vec<usize> {
        // One line is used in each band and stack.
        let mut used: [usize; 6] = std::array::from_fn(|vertex| 3 * vertex + rng.below(3));
        let cell = |a: usize, b: usize| a.min(b) * 9 + a.max(b) - COLUMNS;
        if let Some([from, to]) = self.lines {
            if self.boxes.is_empty() {
                let across = used[rng.below(3) + if from < COLUMNS { 3 } else { 0 }];
                return vec![cell(from, across), cell(to, across)];
            }
            // Only one cell is on both lines, so a second exchange goes round by another band.
            let (row, column) = (rng.below(9), used[to / 3]);
            if self.boxes.len() == 1 && row / 3 != from / 3 && column != to {
                return vec![cell(from, column), cell(row, column), cell(row, to)];
            }
            (used[from / 3], used[to / 3]) = (from, to);
        }
        self.boxes.iter().map(|number| cell(used[number / 3], used[3 + number % 3])).collect()
    }
}

/// Exchanging the first pair and then the second keeps a unit's sum, xor, least and greatest.
const EVEN_TRADES: [[(i32, i32); 2]; 3] = [[(2, 3), (5, 4)], [(2, 3), (7, 6)], [(4, 5), (7, 6)]];

/// Makes, for every cycle, a board that breaks just its units and keeps their sums, so that a unit
/// which is only added up counts as skipped. The short cycles also get their plainest board.
pub fn boards(rng: &mut Rng) -> Vec<Grid> {
    let mut boards = Vec::new();
    for cycle in all() {
        boards.extend(planted(rng, |plant, rng| {
            for &(a, b) in rng.pick(&EVEN_TRADES) {
                plant.alternate(&cycle.cells(rng), a, b);
            }
        }));
        if cycle.boxes.is_empty() || cycle.boxes.len() == 2 || cycle.lines.is_none() {
            boards.extend(planted(rng, |plant, rng| {
                let digits = digits(rng);
                plant.alternate(&cycle.cells(rng), digits[0], digits[1]);
            }));
        }
    }
    boards
}
