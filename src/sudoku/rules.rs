//! Defines rules as a list of units: groups of cells that must hold different digits.
//!
//! Another size or variant is another list.

use std::sync::OnceLock;

use super::{Grid, Shape};
use crate::model::text;

/// A cage's cells hold different digits with a given sum.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cage {
    /// The cells are in reading order, and there is at least one.
    pub cells: Vec<usize>,
    /// A sum of 0 means that the cage has none, and only keeps its digits apart.
    pub sum: usize,
}

impl Cage {
    /// Makes a cage of these cells, with the sum that they have on the grid.
    pub fn around(grid: &Grid, mut cells: Vec<usize>) -> Self {
        cells.sort_unstable();
        let sum = cells.iter().map(|&cell| grid[cell]).sum::<i32>().max(1) as usize;
        Self { cells, sum }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum UnitKind {
    Row,
    Column,
    Box,
    Diagonal,
    Cage,
}

impl UnitKind {
    pub fn plural(self) -> &'static str {
        match self {
            Self::Row => "rows",
            Self::Column => "columns",
            Self::Box => "boxes",
            Self::Diagonal => "diagonals",
            Self::Cage => "cages",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub kind: UnitKind,
    /// The units of each kind are numbered from 0.
    pub number: usize,
    pub cells: Vec<usize>,
    /// Only a cage has a sum. Every other unit holds all the digits.
    pub sum: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    shape: Shape,
    units: Vec<Unit>,
    peers: Vec<Vec<usize>>,
}

impl Rules {
    /// Lists the rows, then the columns, then the boxes.
    fn new(shape: Shape) -> Self {
        let size = shape.size();
        let mut rules = Self { shape, units: Vec::new(), peers: vec![Vec::new(); shape.cells()] };
        rules.add_all(UnitKind::Row, size, |row, at| row * size + at);
        rules.add_all(UnitKind::Column, size, |column, at| at * size + column);
        rules.add_all(UnitKind::Box, size, |number, at| shape.box_cell(number, at));
        rules
    }

    /// Returns the rules of the usual 9x9 board.
    pub fn classic() -> &'static Self {
        Self::standard(Shape::CLASSIC, false)
    }

    /// Returns the rules of a board without cages.
    pub fn standard(shape: Shape, diagonals: bool) -> &'static Self {
        static KNOWN: [[OnceLock<Rules>; 2]; 17] = [const { [const { OnceLock::new() }; 2] }; 17];
        KNOWN[shape.size()][usize::from(diagonals)].get_or_init(|| match diagonals {
            true => Self::new(shape).with_diagonals(),
            false => Self::new(shape),
        })
    }

    pub fn with_cages(&self, cages: &[Cage]) -> Self {
        let mut rules = self.clone();
        for (number, Cage { cells, sum }) in cages.iter().enumerate() {
            rules.add(Unit { kind: UnitKind::Cage, number, cells: cells.clone(), sum: Some(*sum) });
        }
        rules
    }

    /// Copies the rules without the units that `dropped` picks.
    pub fn without(&self, dropped: impl Fn(&Unit) -> bool) -> Self {
        let peers = vec![Vec::new(); self.shape.cells()];
        let mut rules = Self { shape: self.shape, units: Vec::new(), peers };
        self.units.iter().filter(|unit| !dropped(unit)).for_each(|unit| rules.add(unit.clone()));
        rules
    }

    fn with_diagonals(mut self) -> Self {
        let size = self.shape.size();
        self.add_all(UnitKind::Diagonal, 2, |which, row| row * size + [row, size - 1 - row][which]);
        self
    }

    fn add_all(&mut self, kind: UnitKind, count: usize, cell: impl Fn(usize, usize) -> usize) {
        for number in 0..count {
            let cells = (0..self.shape.size()).map(|at| cell(number, at)).collect();
            self.add(Unit { kind, number, cells, sum: None });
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

    /// Returns the units that hold every digit: all but the cages.
    pub fn houses(&self) -> &[Unit] {
        &self.units[..self.units.partition_point(|unit| unit.sum.is_none())]
    }

    pub fn cages(&self) -> &[Unit] {
        &self.units[self.houses().len()..]
    }

    /// Yields the cells and the sum of each cage.
    pub fn cage_sums(&self) -> impl Iterator<Item = (&[usize], usize)> {
        self.cages().iter().filter_map(|unit| Some((&unit.cells[..], unit.sum?)))
    }

    pub fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && self.units.len() == 27
    }

    /// Names a unit as in "row 3" or "the 15 cage at r1c3".
    pub fn name(&self, unit: &Unit) -> String {
        self.name_all(&[unit], "the ")
    }

    /// Names units as in "rows 1 and 4, and box 2". Units of one kind must be next to each other.
    /// If the first is a cage, it gets this `article`.
    pub fn name_all(&self, units: &[&Unit], article: &str) -> String {
        let kinds = Vec::from_iter(units.chunk_by(|a, b| a.kind == b.kind));
        let is_every = |same: &[&Unit]| same.len() == self.shape.size() && same[0].sum.is_none();
        let name = |(at, &same): (usize, &&[&Unit])| {
            let (kind, the) = (same[0].kind, if at == 0 { article } else { "the " });
            let corners = || text::list(same.iter().map(|unit| self.shape.name(unit.cells[0])));
            let numbers = text::list(same.iter().map(|unit| unit.number + 1));
            match (same.len(), same[0].sum) {
                (1, Some(0)) => format!("{the}cage at {}", corners()),
                (1, Some(sum)) => format!("{the}{sum} cage at {}", corners()),
                (_, Some(_)) => format!("{the}cages at {}", corners()),
                (1, None) => format!("{kind} {numbers}"),
                (count, None) if is_every(same) => format!("{count} {}", kind.plural()),
                (_, None) => format!("{} {numbers}", kind.plural()),
            }
        };
        let names = Vec::from_iter(kinds.iter().enumerate().map(name));
        let has_list = kinds.iter().any(|same| same.len() > 1 && !is_every(same));
        match names.split_last() {
            Some((last, rest @ [_, ..])) if has_list => format!("{}, and {last}", rest.join(", ")),
            _ => text::list(names),
        }
    }

    /// Returns the cells that share a unit with `cell`.
    pub fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }
}
