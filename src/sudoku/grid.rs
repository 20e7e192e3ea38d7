//! Defines a board and its proportions.

use super::digits;
use crate::model::Value;

/// A shape gives the proportions of a board by those of one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub box_height: usize,
    pub box_width: usize,
}

impl Shape {
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };

    /// The engine knows these sizes.
    pub const SIZES: [usize; 4] = [4, 6, 9, 16];

    pub fn of_size(size: usize) -> Option<Self> {
        let box_height = size.isqrt();
        Self::SIZES.contains(&size).then(|| Self { box_height, box_width: size / box_height })
    }

    /// Finds the shape of a board with this many cells.
    pub fn of_cells(cells: usize) -> Option<Self> {
        Self::of_size(cells.isqrt()).filter(|shape| shape.cells() == cells)
    }

    /// Counts the cells along one side, which is also the highest digit.
    pub fn size(self) -> usize {
        self.box_height * self.box_width
    }

    pub fn cells(self) -> usize {
        self.size() * self.size()
    }

    pub fn row_sum(self) -> usize {
        self.size() * (self.size() + 1) / 2
    }

    /// Locates a cell, counting from 0.
    pub fn row_and_column(self, cell: usize) -> [usize; 2] {
        [cell / self.size(), cell % self.size()]
    }

    /// Names a cell as in "r2c5".
    pub fn name(self, cell: usize) -> String {
        let [row, column] = self.row_and_column(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// Names a cell as in "row 2, column 5".
    pub fn place(self, cell: usize) -> String {
        let [row, column] = self.row_and_column(cell);
        format!("row {}, column {}", row + 1, column + 1)
    }

    /// Finds the cell that many rows down and columns to the right, if it is on the board.
    pub fn step(self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let moved = |at: usize, by| at.checked_add_signed(by).filter(|&to| to < self.size());
        Some(moved(cell / self.size(), down)? * self.size() + moved(cell % self.size(), right)?)
    }

    /// Finds the cell at `position` in box `number`. Both count from 0 in reading order.
    pub fn box_cell(self, number: usize, position: usize) -> usize {
        let row = number / self.box_height * self.box_height + position / self.box_width;
        let column = number % self.box_height * self.box_width + position % self.box_width;
        row * self.size() + column
    }
}

/// A grid holds a board's cells in reading order. A cell may hold any integer; 0 is a blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    cells: Vec<i32>,
}

impl Grid {
    /// Fills each cell from its row and column.
    pub fn from_fn(shape: Shape, mut cell: impl FnMut(usize, usize) -> i32) -> Self {
        let size = shape.size();
        Self { shape, cells: (0..shape.cells()).map(|at| cell(at / size, at % size)).collect() }
    }

    pub fn blank(shape: Shape) -> Self {
        Self { shape, cells: vec![0; shape.cells()] }
    }

    /// Returns `None` unless there are as many cells as the shape has.
    pub fn from_cells(shape: Shape, cells: Vec<i32>) -> Option<Self> {
        (cells.len() == shape.cells()).then_some(Self { shape, cells })
    }

    /// Reads a list of rows.
    pub fn from_value(shape: Shape, value: &Value) -> Option<Self> {
        let mut cells = Vec::with_capacity(shape.cells());
        for row in value.sequence()? {
            for cell in row.sequence().filter(|row| row.len() == shape.size())? {
                let Value::Int(number) = cell else { return None };
                cells.push(i32::try_from(*number).ok()?);
            }
        }
        Self::from_cells(shape, cells)
    }

    pub fn to_value(&self) -> Value {
        let row = |row: &[i32]| Value::List(row.iter().map(|&n| Value::Int(n.into())).collect());
        Value::List(self.rows().map(row).collect())
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn cells(&self) -> &[i32] {
        &self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i32]> {
        self.cells.chunks(self.shape.size())
    }

    pub fn is_digit(&self, value: i32) -> bool {
        (1..=self.shape.size() as i32).contains(&value)
    }

    /// Tells whether every cell holds a digit of this size of board.
    pub fn only_digits(&self) -> bool {
        self.cells.iter().all(|&value| self.is_digit(value))
    }

    /// Returns the set of digits that these cells hold.
    pub fn digits_at(&self, cells: &[usize]) -> u32 {
        let values = cells.iter().map(|&cell| self[cell]);
        values.filter(|&value| self.is_digit(value)).fold(0, |set, digit| set | digits::bit(digit))
    }

    pub fn holes(&self) -> usize {
        self.cells.iter().filter(|&&value| value == 0).count()
    }

    pub fn map(&self, change: impl FnMut(i32) -> i32) -> Self {
        Self { shape: self.shape, cells: self.cells.iter().copied().map(change).collect() }
    }

    /// Returns a copy with one cell changed.
    pub fn with(&self, cell: usize, value: i32) -> Self {
        let mut copy = self.clone();
        copy[cell] = value;
        copy
    }

    /// Returns a copy with two cells exchanged.
    pub fn swapped(&self, first: usize, second: usize) -> Self {
        let mut copy = self.clone();
        copy.cells.swap(first, second);
        copy
    }

    pub fn transposed(&self) -> Self {
        let shape = Shape { box_height: self.shape.box_width, box_width: self.shape.box_height };
        Self::from_fn(shape, |row, column| self[column * shape.size() + row])
    }
}

impl std::ops::Index<usize> for Grid {
    type Output = i32;

    fn index(&self, cell: usize) -> &i32 {
        &self.cells[cell]
    }
}

impl std::ops::IndexMut<usize> for Grid {
    fn index_mut(&mut self, cell: usize) -> &mut i32 {
        &mut self.cells[cell]
    }
}
