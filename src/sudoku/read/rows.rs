//! Joins rows into boards.

use super::content::{Malformed, Row};
use super::{cells, labels};
use crate::sudoku::{Grid, Shape};

/// Each finished board comes with the line on which it starts.
type Finished = Result<Vec<(Grid, usize)>, Malformed>;

/// At most this many rows are held back to see whether the first of them is a header.
const MOST_HELD: usize = 720;

/// Collects the rows of the board being read.
#[derive(Default)]
pub struct Rows {
    /// Each row comes with the number of empty spreadsheet rows before it.
    rows: Vec<(usize, Row)>,
    /// Counts the empty spreadsheet rows since the last row.
    empty: usize,
    /// Tells whether a blank line followed the first row, as in double-spaced text.
    spaced: bool,
}

impl Rows {
    pub fn empty_row(&mut self, size: Option<Shape>) -> Finished {
        let finished = if self.is_full() { self.end(size)? } else { Vec::new() };
        self.empty += 1;
        Ok(finished)
    }

    pub fn gap(&mut self, size: Option<Shape>) -> Finished {
        let Some(shape) = self.shape() else { return self.end(size) };
        self.spaced |= self.rows.len() == 1;
        let has_empty_rows = self.empty > 0 || self.rows.iter().any(|(empty, _)| *empty > 0);
        let into_band = self.rows.len() % shape.box_height;
        let between_bands =
            (into_band == 0 || into_band == 1 && self.may_have_header()) && !has_empty_rows;
        if !self.is_full() && (self.spaced || between_bands) {
            Ok(Vec::new())
        } else {
            self.end(size)
        }
    }

    pub fn push(&mut self, row: Row, size: Option<Shape>) -> Finished {
        let (width, line) = (row.cells.len(), row.line);
        let whole = row.as_board().filter(|_| width > 16 || size == Shape::of_size(4));
        let mut finished = Vec::new();
        // A header has an empty corner above the labels.
        if self.rows.is_empty()
            && row.cells.first() == Some(&0)
            && labels::count_up(&row.cells[1..])
        {
            return Ok(finished);
        } else if row.label.is_some() && self.rows.len() == 1 && self.may_have_header() {
            *self = Self::default();
        }
        let due = self.rows.last().map(|(_, last)| last.label.map(|label| label + 1));
        if due.map_or(row.label > Some(1), |due| due != row.label) {
            let cause = "this board's rows seem to have labels, but not in order. Mend or remove them, and see that each row has all its cells and no more.";
            return Err(Malformed::at(line, cause));
        }
        match self.shape() {
            Some(shape) if width == shape.size() => {}
            Some(_) if self.is_full() => finished = self.end(size)?,
            Some(_) if width > 5 && self.is_year() => self.rows.clear(),
            Some(shape) if whole.is_none() && !self.are_small_boards() => {
                let (size, first) = (shape.size(), self.rows[0].1.line);
                let cause = format!(
                    "found {width} cells, but the row on line {first} has {size}. Write a blank as 0."
                );
                return Err(Malformed { line, cause });
            }
            Some(_) => finished = self.end(size)?,
            None => {}
        }
        if whole.is_some() {
            finished.extend(whole);
        } else if Shape::of_size(width).is_some() {
            self.rows.push((std::mem::take(&mut self.empty), row));
            if self.rows.len() == if self.may_have_header() { MOST_HELD } else { width } {
                finished.extend(self.end(size)?);
            }
        } else {
            let cause = format!(
                "found {width} cells, but a row has 9 (or 4, 6 or 16) and a board on one line has \
                 81. Write a blank as 0, and remove any empty columns around the board."
            );
            return Err(Malformed { line, cause });
        }
        Ok(finished)
    }

    /// Ends the boards that are held. Only now does the number of rows tell if some were headers.
    pub fn end(&mut self, size: Option<Shape>) -> Finished {
        let Some(width) = self.shape().map(Shape::size).filter(|&it| it < self.rows.len()) else {
            return self.end_board(size);
        };
        let (rows, mut finished) = (std::mem::take(&mut self.rows), Vec::new());
        let has_header =
            |board: &[(usize, Row)]| board.len() > width && labels::count_up(&board[0].1.cells);
        let boards = match rows.chunks(width + 1).all(has_header) {
            true => Vec::from_iter(rows.chunks(width + 1).map(|board| &board[1..])),
            false => rows[usize::from(rows.len() % width == 1)..].chunks(width).collect(),
        };
        for board in boards {
            self.rows = board.into();
            finished.extend(self.end_board(size)?);
        }
        Ok(finished)
    }

    fn end_board(&mut self, size: Option<Shape>) -> Finished {
        let Some(shape) = self.shape() else {
            self.empty = 0;
            return Ok(Vec::new());
        };
        let small = size.is_none() && self.are_small_boards();
        let Self { rows, empty, .. } = std::mem::take(self);
        let failed = |cause: String| Malformed { line: rows[0].1.line, cause };
        if small {
            if rows.len() == 16 && !rows.iter().any(|(_, row)| repeats(row)) {
                let cause =
                    "this could be one 16x16 board or sixteen 4x4 ones. Say which with --size.";
                return Err(failed(cause.into()));
            }
            return Ok(rows.iter().filter_map(|(_, row)| row.as_board()).collect());
        }
        let mut cells = Vec::with_capacity(shape.cells());
        let blank_rows = blank_rows(&rows, empty, shape).map_err(failed)?;
        for (blank, (_, row)) in blank_rows.into_iter().zip(&rows) {
            cells.resize(cells.len() + blank * shape.size(), 0);
            cells.extend(&row.cells);
        }
        cells.resize(shape.cells(), 0);
        let any = |has: fn(&Row) -> bool| rows.iter().any(|(_, row)| has(row));
        cells::check_not_hexadecimal(&cells, any(|r| r.letters), any(|r| r.zero))
            .map_err(failed)?;
        Ok(Vec::from_iter(Grid::from_cells(shape, cells).map(|grid| (grid, rows[0].1.line))))
    }

    fn shape(&self) -> Option<Shape> {
        Shape::of_size(self.rows.first()?.1.cells.len())
    }

    fn is_full(&self) -> bool {
        self.shape().is_some_and(|shape| shape.size() <= self.rows.len())
    }

    /// Tells whether the first row could be the numbers of the columns.
    fn may_have_header(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|(_, row)| row.label.is_none() && labels::count_up(&row.cells))
    }

    /// Tells whether the only row so far is really a title such as "2018".
    fn is_year(&self) -> bool {
        matches!(&self.rows[..], [(_, row)] if matches!(row.cells[..], [2, 0, _, _]))
    }

    fn are_small_boards(&self) -> bool {
        // A broken 4x4 board may hold a few larger values.
        let large = |row: &Row| row.cells.iter().filter(|&&cell| cell > 4).count();
        let small =
            |row: &Row| row.cells.len() == 16 && large(row) <= if repeats(row) { 4 } else { 0 };
        self.rows.iter().all(|(_, row)| row.flat && small(row))
    }
}

/// Tells whether a digit from 1 to 4 comes twice, as it cannot in a sound row of a 16x16 board.
fn repeats(row: &Row) -> bool {
    (1..=4).any(|digit| row.cells.iter().filter(|&&cell| cell == digit).count() > 1)
}

/// Decides how many of the empty spreadsheet rows before each row are rows of the board.
fn blank_rows(rows: &[(usize, Row)], after: usize, shape: Shape) -> Result<Vec<usize>, String> {
    const UNSURE: &str = "it is unclear which empty rows belong to the board that starts here. \
                          Write a 0 in each row of it that is all blank.";
    let mut blank: Vec<usize> = rows.iter().map(|(empty, _)| *empty).collect();
    let before = std::mem::take(&mut blank[0]);
    if rows.len() == shape.size() {
        let every = |step: usize| (1..rows.len()).all(|at| (blank[at] > 0) == (at % step == 0));
        let mere_spacing = [1, shape.box_height, shape.size()].into_iter().any(every);
        return if mere_spacing { Ok(vec![0; rows.len()]) } else { Err(UNSURE.into()) };
    }
    let missing = shape.size().checked_sub(rows.len() + blank.iter().sum::<usize>());
    match missing.ok_or(UNSURE)? {
        0 => {}
        missing if before + after < missing => {
            let (has, needs) = (shape.size() - missing, shape.size());
            return Err(format!(
                "the board that starts here has {has} of its {needs} rows. Add the rest."
            ));
        }
        missing if before + after == missing || before == 0 || after == 0 => {
            blank[0] = before.min(missing);
        }
        _ => return Err(UNSURE.into()),
    }
    Ok(blank)
}
