//! Makes the killer crib sheet: which digits can fill a cage.

use super::{Shape, digits};

/// A crib asks for the combinations that meet some conditions. Its ranges include both ends.
pub struct Crib {
    pub shape: Shape,
    pub cells: Option<(usize, usize)>,
    pub sum: Option<(usize, usize)>,
    pub with: Vec<usize>,
    pub without: Vec<usize>,
}

pub struct Combination {
    pub cells: usize,
    pub sum: usize,
    pub set: u32,
}

impl Crib {
    /// Lists the combinations by cells, then sum, then digits, or says what is wrong with the crib.
    pub fn list(&self) -> Result<Vec<Combination>, String> {
        let size = self.shape.size();
        if let Some(bad) = self.with.iter().chain(&self.without).find(|d| !(1..=size).contains(d)) {
            return Err(format!("{bad} is no digit from 1 to {size}. Give each digit by itself."));
        }
        let (fewest, most) = self.cells.unwrap_or((2, size));
        if fewest == 0 || most > size {
            return Err(format!("a cage has 1 to {size} cells. Ask for a number in that range."));
        }
        let set = |list: &[usize]| list.iter().fold(0, |set, &d| set | digits::bit(d as i32));
        let (with, without) = (set(&self.with), set(&self.without));
        let (least, greatest) = self.sum.unwrap_or((1, usize::MAX));
        let mut found = Vec::new();
        for cells in fewest..=most {
            for sum in least.max(1)..=greatest.min(self.shape.row_sum()) {
                let sets = digits::combinations(size, cells, sum).sets();
                let fitting = sets.filter(|set| set & with == with && set & without == 0);
                found.extend(fitting.map(|set| Combination { cells, sum, set }));
            }
        }
        Ok(found)
    }
}
