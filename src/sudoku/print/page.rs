//! Defines a page as a list of marks, in points from its top left corner.

use crate::sudoku::{Board, Cage, Grid};

pub type Point = (f32, f32);

/// A digit in Helvetica or Arial is this many ems wide.
const DIGIT_WIDTH: f32 = 0.556;

/// A figure is a puzzle, with its solution written in if it belongs to an answer key.
#[derive(Clone)]
pub struct Figure {
    pub board: Board,
    pub solution: Option<Grid>,
    /// These cells are shaded.
    pub marked: std::collections::BTreeSet<usize>,
    pub caption: String,
}

/// Greys run from 0 for black to 1 for white. A text's `at` is the start of its baseline.
pub enum Mark {
    Line { from: Point, to: Point, width: f32, grey: f32, dotted: bool },
    Patch { corner: Point, size: Point, grey: f32 },
    Text { at: Point, size: f32, grey: f32, bold: bool, text: String },
}

pub struct Page {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

impl Page {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, marks: Vec::new() }
    }

    pub fn label(&mut self, at: Point, size: f32, text: &str) {
        let label = Mark::Text { at, size, grey: 0.0, bold: false, text: text.into() };
        self.marks.extend((!text.is_empty()).then_some(label));
    }

    pub fn board(&mut self, figure: &Figure, (x, y): Point, side: f32) {
        let (board, shape) = (&figure.board, figure.board.grid.shape());
        let (size, pitch) = (shape.size(), side / shape.size() as f32);
        let corner =
            |cell: usize| (x + (cell % size) as f32 * pitch, y + (cell / size) as f32 * pitch);
        let on_diagonal = |cell: usize| {
            let [row, column] = shape.row_and_column(cell);
            board.diagonal && (row == column || row + column == size - 1)
        };
        let ground = |cell| match figure.marked.contains(&cell) {
            true => 0.68,
            false if on_diagonal(cell) => 0.88,
            false => 1.0,
        };
        for cell in (0..shape.cells()).filter(|&cell| ground(cell) < 1.0) {
            let (corner, grey) = (corner(cell), ground(cell));
            self.marks.push(Mark::Patch { corner, size: (pitch, pitch), grey });
        }
        for thick in [false, true] {
            let (width, grey) = if thick { ((pitch * 0.055).min(2.4), 0.0) } else { (0.5, 0.55) };
            for at in 0..=size {
                let (offset, over) = (at as f32 * pitch, width / 2.0);
                let across = ((x - over, y + offset), (x + side + over, y + offset));
                let down = ((x + offset, y - over), (x + offset, y + side + over));
                for ((from, to), step) in [(across, shape.box_height), (down, shape.box_width)] {
                    if (at % step == 0) == thick {
                        self.marks.push(Mark::Line { from, to, width, grey, dotted: false });
                    }
                }
            }
        }
        for cage in &board.cages {
            self.outline(board, cage, corner, pitch);
            if cage.sum == 0 {
                continue;
            }
            let (text, em) = (cage.sum.to_string(), pitch * 0.25);
            let (x, y) = corner(cage.cells[0]);
            let corner = (x + pitch * 0.05, y + pitch * 0.05);
            let width = DIGIT_WIDTH * text.len() as f32;
            let (size, grey) = ((em * (width + 0.2), em * 0.95), ground(cage.cells[0]));
            self.marks.push(Mark::Patch { corner, size, grey });
            self.label((corner.0 + em * 0.08, corner.1 + em * 0.82), em, &text);
        }
        let shown = figure.solution.as_ref().unwrap_or(&board.grid);
        let (scale, drop) = if board.cages.is_empty() { (0.6, 0.5) } else { (0.48, 0.55) };
        for cell in (0..shape.cells()).filter(|&cell| shown[cell] != 0) {
            let (text, size, (x, y)) = (shown[cell].to_string(), pitch * scale, corner(cell));
            let width = size * DIGIT_WIDTH * text.len() as f32;
            let at = (x + (pitch - width) / 2.0, y + pitch * drop + size * 0.355);
            let given = board.grid[cell] != 0;
            let (grey, bold) = (if given { 0.0 } else { 0.35 }, given && figure.solution.is_some());
            self.marks.push(Mark::Text { at, size, grey, bold, text });
        }
    }

    /// Draws a dotted line just inside the edge of a cage.
    fn outline(&mut self, board: &Board, cage: &Cage, corner: impl Fn(usize) -> Point, pitch: f32) {
        const INSET: f32 = 0.1;
        let shape = board.grid.shape();
        for &cell in &cage.cells {
            let inside = |way| shape.step(cell, way).is_some_and(|next| cage.cells.contains(&next));
            let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
            for (down, right) in sides.into_iter().filter(|&way| !inside(way)) {
                let end = |sign: isize| {
                    let along = (sign * right.abs(), sign * down.abs());
                    let reach = match (inside(along), inside((along.0 + down, along.1 + right))) {
                        (false, _) => 0.5 - INSET,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + INSET,
                    };
                    let offset = |out: isize, on: isize| {
                        0.5 + out as f32 * (0.5 - INSET) + on as f32 * reach
                    };
                    let (x, y) = corner(cell);
                    (x + pitch * offset(right, along.1), y + pitch * offset(down, along.0))
                };
                let (from, to, width) = (end(-1), end(1), pitch * 0.025);
                self.marks.push(Mark::Line { from, to, width, grey: 0.0, dotted: true });
            }
        }
    }
}
