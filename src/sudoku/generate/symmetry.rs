//! Lists the symmetries that a pattern of holes or cages can have.

use crate::sudoku::Shape;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Symmetry {
    None,
    /// The same upside down
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// Left and right alike
    Mirror,
    /// Top and bottom alike
    Flip,
    /// Alike on both sides of the main diagonal
    Diagonal,
}

impl Symmetry {
    pub fn image(self, shape: Shape, cell: usize) -> usize {
        let ([row, column], last) = (shape.row_and_column(cell), shape.size() - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        row * shape.size() + column
    }

    /// Lists the sets of cells that are all holes or all clues.
    pub fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |first: usize| -> Vec<usize> {
            let next = |&cell: &usize| Some(self.image(shape, cell)).filter(|&next| next != first);
            std::iter::successors(Some(first), next).collect()
        };
        (0..shape.cells()).map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }
}

/// Tells whether some of the orbits have `cells` cells in all.
pub fn can_total<'a>(orbits: impl Iterator<Item = &'a Vec<usize>>, cells: usize) -> bool {
    let mut counts = [0; 5];
    orbits.for_each(|orbit| counts[orbit.len()] += 1);
    // Each size divides the larger ones, so taking the largest first is never wrong.
    [4, 2, 1].iter().fold(cells, |left, &size| left - size * counts[size].min(left / size)) == 0
}
