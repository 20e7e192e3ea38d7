//! Implements the rule of 45: sums that follow from the cages, since every row, column and box adds
//! up alike.

use std::collections::HashSet;

use super::Rules;

/// Longer sums say too little to be worth their time.
const MOST_CELLS: usize = 9;

/// The digits in `plus`, less those in `minus`, come to `total`.
pub struct Sum {
    pub plus: Vec<usize>,
    pub minus: Vec<usize>,
    pub total: i32,
    /// The sum follows from the sum of these units.
    pub region: Vec<usize>,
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

/// Finds the sums of the cells that are left in, or stick out of, each region once whole
/// cages are taken.
pub fn implied(rules: &Rules) -> Vec<Sum> {
    let shape = rules.shape();
    let cages: Vec<_> = rules.cage_sums().filter(|&(_, sum)| sum > 0).collect();
    let (mut sums, mut seen) = (Vec::new(), HashSet::new());
    for region in if cages.is_empty() { Vec::new() } else { regions(rules) } {
        let mut inside = vec![false; shape.cells()];
        region.iter().flat_map(|&unit| &rules.units()[unit].cells).for_each(|&c| inside[c] = true);
        let within: Vec<usize> =
            cages.iter().map(|(cells, _)| cells.iter().filter(|&&c| inside[c]).count()).collect();
        // Take the cages that are wholly inside, then those mostly inside, then all that touch.
        for share in [|i, all| i == all, |i, all| 2 * i > all, |i, _| i > 0] {
            let mut weight: Vec<i8> = inside.iter().map(|&inside| inside.into()).collect();
            let mut total = (region.len() * shape.row_sum()) as i32;
            let taken = cages.iter().zip(&within).filter(|((cells, _), i)| share(**i, cells.len()));
            for (&(cells, sum), _) in taken {
                cells.iter().for_each(|&cell| weight[cell] -= 1);
                total -= sum as i32;
            }
            let left = weight.iter().filter(|&&weight| weight != 0).count();
            // A sum over a whole unit's worth of cells would merely restate that unit's own sum.
            let trivial = left == shape.size() && total.abs() == shape.row_sum() as i32;
            if left > MOST_CELLS || (left, total) == (0, 0) || trivial {
                continue;
            }
            let sign = if weight.contains(&1) { 1 } else { -1 };
            let signed = |sign| (0..shape.cells()).filter(|&c| weight[c] == sign).collect();
            let (plus, minus): (Vec<usize>, Vec<usize>) = (signed(sign), signed(-sign));
            let total = total * i32::from(sign);
            if seen.insert((plus.clone(), minus.clone(), total)) {
                sums.push(Sum { plus, minus, total, region: region.clone() });
            }
        }
    }
    sums
}

/// Lists the runs of rows, runs of columns and rectangles of boxes, the smallest first.
fn regions(rules: &Rules) -> Vec<Vec<usize>> {
    let shape = rules.shape();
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
    regions
}
