//! Implements the rule of 45: sums that follow from the cages, since every row, column and box adds
//! up alike.

use std::sync::OnceLock;

use super::{Rules, Shape};

/// The digits in `plus`, less those in `minus`, come to `total`.
pub struct Sum {
    pub plus: Vec<usize>,
    pub minus: Vec<usize>,
    pub total: i32,
    /// The sum follows from the sum of these units.
    pub region: &'static [usize],
}

impl Sum {
    /// Tells whether the cells must hold different digits, as those of a cage do.
    pub fn is_cage(&self, rules: &Rules) -> bool {
        let apart = |(at, &cell): (usize, &usize)| {
            self.plus[..at].iter().all(|other| rules.peers(cell).contains(other))
        };
        self.minus.is_empty() && self.total > 0 && self.plus.iter().enumerate().all(apart)
    }
}

/// Finds the sums of the cells that are left in, or stick out of, each region once whole cages are
/// taken, if they are no more than `most_cells`.
pub fn implied(rules: &Rules, most_cells: usize) -> Vec<Sum> {
    let shape = rules.shape();
    let cages: Vec<_> = rules.cage_sums().filter(|&(_, sum)| sum > 0).collect();
    let (mut sums, mut within) = (Vec::<Sum>::new(), Vec::new());
    for Region { units, cells, inside } in if cages.is_empty() { &[] } else { regions(shape) } {
        within.clear();
        within.extend(cages.iter().map(|(cage, _)| cage.iter().filter(|&&c| inside[c]).count()));
        // Take the cages that are wholly inside, then those mostly inside, then all that touch.
        let (mut total, mut left) =
            ([units.len() * shape.row_sum(); 3].map(|n| n as i32), [cells.len() as i32; 3]);
        let takes = |within: usize, all: usize| [within == all, 2 * within > all, within > 0];
        for (&(cage, sum), &within) in cages.iter().zip(&within) {
            for (way, is_taken) in takes(within, cage.len()).into_iter().enumerate() {
                total[way] -= i32::from(is_taken) * sum as i32;
                left[way] += i32::from(is_taken) * (cage.len() as i32 - 2 * within as i32);
            }
        }
        for (way, (total, left)) in total.into_iter().zip(left.map(|n| n as usize)).enumerate() {
            // A sum over a whole unit's worth of cells would merely restate that unit's own sum.
            let trivial = left == shape.size() && total.abs() == shape.row_sum() as i32;
            if left > most_cells || (left, total) == (0, 0) || trivial {
                continue;
            }
            let mut is_taken = [false; 256];
            for ((cage, _), &within) in cages.iter().zip(&within) {
                cage.iter().for_each(|&cell| is_taken[cell] = takes(within, cage.len())[way]);
            }
            let left_in = cells.iter().copied().filter(|&cell| !is_taken[cell]).collect();
            let sticking_out = (0..shape.cells()).filter(|&c| is_taken[c] & !inside[c]).collect();
            let mut sum = Sum { plus: left_in, minus: sticking_out, total, region: units };
            if sum.plus.is_empty() {
                sum = Sum { plus: sum.minus, minus: sum.plus, total: -total, ..sum };
            }
            let is_same = |old: &Sum| {
                (old.total, &old.plus, &old.minus) == (sum.total, &sum.plus, &sum.minus)
            };
            if !sums.iter().any(is_same) {
                sums.push(sum);
            }
        }
    }
    sums
}

/// A region is some rows, some columns or some boxes.
struct Region {
    units: Vec<usize>,
    /// These are its cells, in reading order.
    cells: Vec<usize>,
    /// This tells of each cell of the board whether it is one of them.
    inside: Vec<bool>,
}

/// Lists the runs of rows, runs of columns and rectangles of boxes, the smallest first.
fn regions(shape: Shape) -> &'static [Region] {
    static KNOWN: [OnceLock<Vec<Region>>; 17] = [const { OnceLock::new() }; 17];
    KNOWN[shape.size()].get_or_init(|| {
        let (size, across, down) = (shape.size(), shape.box_height, shape.box_width);
        let runs = |count: usize| (0..count).flat_map(move |a| (a..count).map(move |b| a..=b));
        let mut regions: Vec<Vec<usize>> = Vec::new();
        for run in runs(size) {
            regions.extend([run.clone().collect(), run.map(|column| size + column).collect()]);
        }
        for (bands, stacks) in runs(down).flat_map(|a| runs(across).map(move |b| (a.clone(), b))) {
            let boxes = |band| stacks.clone().map(move |stack| 2 * size + band * across + stack);
            regions.push(bands.flat_map(boxes).collect());
        }
        regions.sort_by_key(Vec::len);

        let all = Rules::standard(shape, false).units();
        let region = |units: Vec<usize>| {
            let mut cells = Vec::from_iter(units.iter().flat_map(|&unit| all[unit].cells.clone()));
            cells.sort_unstable();
            let inside = (0..shape.cells()).map(|cell| cells.contains(&cell)).collect();
            Region { units, cells, inside }
        };
        regions.into_iter().map(region).collect()
    })
}
