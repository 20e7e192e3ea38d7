//! The rule of 45: sums that follow from the cages, since every row, column and box adds up alike.

use std::collections::HashSet;

use super::Rules;

/// Longer sums say too little to be worth their time.
const MOST_CELLS: usize = 9;

/// The digits in `plus`, less those in `minus`, come to `total`.
pub struct Sum {
    pub plus: Vec<usize>,
    pub minus: Vec<usize>,
    pub total: i32,
    /// The units whose sum it follows from.
    pub region: Vec<usize>,
}

impl Sum {
    /// Whether it is a cage in all but name.
    pub fn is_cage(&self, rules: &Rules) -> bool {
        let apart = |(at, &cell): (usize, &usize)| {
            self.plus[..at].iter().all(|other| rules.peers(cell).contains(other))
        };
        self.minus.is_empty() && self.total > 0 && self.plus.iter().enumerate().all(apart)
    }
}

/// The sums of the cells that are left in, or stick out of, each region once whole cages are taken.
pub fn implied(rules: &Rules) -> Vec<Sum> {
    let shape = rules.shape();
    let cages: Vec<_> = rules.cages().iter().filter(|cage| cage.sum > Some(0)).collect();
    let (mut sums, mut seen) = (Vec::new(), HashSet::new());
    for region in if cages.is_empty() { Vec::new() } else { regions(rules) } {
        let mut inside = vec![false; shape.cells()];
        region.iter().flat_map(|&unit| &rules.units()[unit].cells).for_each(|&c| inside[c] = true);
        let within: Vec<usize> =
            cages.iter().map(|cage| cage.cells.iter().filter(|&&c| inside[c]).count()).collect();
        // Take the cages that are wholly inside; or mostly; or at all.
        for share in [|i, all| i == all, |i, all| 2 * i > all, |i, _| i > 0] {
            let mut weight: Vec<i8> = inside.iter().map(|&inside| inside.into()).collect();
            let mut total = (region.len() * shape.row_sum()) as i32;
            for (cage, _) in cages.iter().zip(&within).filter(|(c, i)| share(**i, c.cells.len())) {
                cage.cells.iter().for_each(|&cell| weight[cell] -= 1);
                total -= cage.sum.unwrap_or_default() as i32;
            }
            let left = weight.iter().filter(|&&weight| weight != 0).count();
            if left > MOST_CELLS || (left, total) == (0, 0) || total.abs() == whole(rules, left) {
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

/// The total that would merely restate a unit's own sum, if `cells` are as many as a unit has.
fn whole(rules: &Rules, cells: usize) -> i32 {
    if cells == rules.shape().size() { rules.shape().row_sum() as i32 } else { -1 }
}

/// Runs of rows, runs of columns and rectangles of boxes, the smallest first.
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
