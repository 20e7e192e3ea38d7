//! Rules as a list of units: groups of cells that must hold different digits.
//!
//! Nothing else in the engine knows of rows, columns or boxes, so another size or variant is
//! another list.

use std::sync::LazyLock;

use super::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnitKind {
    Row,
    Column,
    Box,
    Diagonal,
}

impl UnitKind {
    pub fn singular(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Diagonal => "diagonal",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Row => "rows",
            Self::Column => "columns",
            Self::Box => "boxes",
            Self::Diagonal => "diagonals",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub kind: UnitKind,
    /// Its number among those of its kind, from 0.
    pub number: usize,
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    shape: Shape,
    units: Vec<Unit>,
    peers: Vec<Vec<usize>>,
}

impl Rules {
    /// Rows, then columns, then boxes.
    pub fn new(shape: Shape) -> Self {
        let size = shape.size();
        let mut rules = Self { shape, units: Vec::new(), peers: vec![Vec::new(); shape.cells()] };
        rules.add_all(UnitKind::Row, size, |row, at| row * size + at);
        rules.add_all(UnitKind::Column, size, |column, at| at * size + column);
        rules.add_all(UnitKind::Box, size, |number, at| shape.box_cell(number, at));
        rules
    }

    /// The rules of the usual 9x9 board.
    pub fn classic() -> &'static Self {
        static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::new(Shape::CLASSIC));
        &CLASSIC
    }

    pub fn with_diagonals(mut self) -> Self {
        let size = self.shape.size();
        self.add_all(UnitKind::Diagonal, 2, |number, row| {
            row * size + if number == 0 { row } else { size - 1 - row }
        });
        self
    }

    fn add_all(&mut self, kind: UnitKind, count: usize, cell: impl Fn(usize, usize) -> usize) {
        for number in 0..count {
            let cells = (0..self.shape.size()).map(|at| cell(number, at)).collect();
            self.add(Unit { kind, number, cells });
        }
    }

    fn add(&mut self, unit: Unit) {
        for &cell in &unit.cells {
            for &other in &unit.cells {
                if other != cell && !self.peers[cell].contains(&other) {
                    self.peers[cell].push(other);
                }
            }
        }
        self.units.push(unit);
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The cells that share a unit with `cell`.
    pub fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }
}
