//! Reads boards in whatever format they come, recognised by content, a line at a time.

mod barred;
mod cells;
mod content;
mod killer;
mod labels;
mod lines;
mod literal;
mod rows;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Board, Grid, Shape};
pub use content::Malformed;
use content::{Content, RawCage};
use literal::Literal;
use rows::Rows;

/// A found board remembers where it stood in the text.
#[derive(Debug)]
pub struct Found {
    pub line: usize,
    /// This is the last title or variable name above the board.
    pub title: Arc<str>,
    pub board: Board,
}

/// Reads every board in `text`. `size` is needed only where the text could be read in two ways.
pub fn read(text: &str, size: Option<Shape>) -> Result<Vec<Found>, Malformed> {
    let mut reader = Reader::new(size);
    text.lines().try_for_each(|line| reader.feed(line))?;
    reader.finish()?;
    Ok(reader.found)
}

#[derive(Default)]
pub struct Reader {
    size: Option<Shape>,
    line: usize,
    title: Arc<str>,
    /// Tells whether this section of a `.sdk` file is to be passed over.
    skipping: bool,
    /// Tells whether the text starts as the text or CSV of `cases` does.
    may_be_export: bool,
    literal: Literal,
    rows: Rows,
    last: Option<Open>,
    contents: Vec<Content>,
    /// These boards are finished. The caller may take them at any time.
    pub found: Vec<Found>,
}

/// An open board may yet be given cages or diagonals.
struct Open {
    line: usize,
    /// The board's last row or cage is on this line.
    end: usize,
    title: Arc<str>,
    /// A killer that is only a list of cages has no grid.
    grid: Option<Grid>,
    diagonal: bool,
    cages: Vec<RawCage>,
}

impl Reader {
    pub fn new(size: Option<Shape>) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn feed(&mut self, line: &str) -> Result<(), Malformed> {
        self.line += 1;
        self.may_be_export = match self.line {
            1 => line.starts_with("winning,family,r1c1,") || line.trim().parse::<u32>().is_ok(),
            2 => self.may_be_export && lines::is_exported_case(line),
            _ => self.may_be_export,
        };
        self.read_line(line).map_err(|fault| self.explained(fault))
    }

    /// An export of `cases` is in none of the formats of boards, whichever it comes nearest to.
    fn explained(&self, fault: Malformed) -> Malformed {
        let cause = "this looks like the text or CSV that `cases` writes for other languages, which \
                     is not read back. Use `cases --format json` instead.";
        if self.may_be_export && self.line > 1 { Malformed::at(1, cause) } else { fault }
    }

    fn read_line(&mut self, line: &str) -> Result<(), Malformed> {
        let mut contents = std::mem::take(&mut self.contents);
        let failed = |cause| Malformed { line: self.line, cause };
        let may_be_plain = !self.literal.is_open() && !self.skipping;
        if let Some(grid) = cells::plain_line(line).filter(|_| may_be_plain) {
            contents.extend([Content::Grid(grid, self.line), Content::End]);
        } else if let Some(heading) = lines::heading(line, self.line).map_err(failed)? {
            contents.push(heading);
        } else if self.skipping {
            return Ok(());
        } else if self.literal.is_open() || literal::opens(line) {
            self.literal.feed(line, self.line, &mut contents)?;
        } else {
            lines::classify(line, self.line, self.size, &mut contents).map_err(failed)?;
        }
        let has_no_puzzle = |title: &str| {
            let title = title.to_lowercase();
            let column = |name| title.split(' ').position(|word| word.starts_with(name));
            let puzzle =
                column("puzzle").or(column("quiz")).filter(|_| column("solution").is_some());
            puzzle.is_some_and(|at| line.split([',', ';']).nth(at) == Some(""))
        };
        let has_grid = matches!(contents.first(), Some(Content::Grid(..)));
        if has_grid && line.len() > 81 && has_no_puzzle(&self.title) {
            let cause = "the puzzle's column is empty here. Fill it in, or remove the row.";
            return Err(Malformed::at(self.line, cause));
        }
        let taken = contents.drain(..).try_for_each(|content| self.take(content));
        self.contents = contents;
        taken
    }

    pub fn finish(&mut self) -> Result<(), Malformed> {
        if let Some(line) = self.literal.opened_on() {
            let cause = "the bracket that opens here is never closed. Is the file cut off?";
            return Err(Malformed::at(line, cause));
        }
        self.take(Content::End).map_err(|fault| self.explained(fault))
    }

    fn take(&mut self, content: Content) -> Result<(), Malformed> {
        let finished = match &content {
            Content::Gap => self.rows.gap(self.size)?,
            Content::EmptyRow => self.rows.empty_row(self.size)?,
            Content::Row(row) => self.rows.push(row.clone(), self.size)?,
            _ => self.rows.end(self.size)?,
        };
        for (grid, line) in finished {
            self.open(Some(grid), line)?;
        }
        match content {
            Content::Gap | Content::EmptyRow | Content::Row(_) => {}
            Content::Title(title) => self.title = title.into(),
            Content::Section(is_puzzle) => self.skipping = !is_puzzle,
            Content::Grid(grid, line) => self.open(Some(grid), line)?,
            Content::Cages(cages) => self.board_above()?.cages.extend(cages),
            Content::Diagonals => self.board_above()?.diagonal = true,
            Content::CageList(cages) => {
                let carries_on = |last: &Open| {
                    last.end + 1 >= self.line && !killer::share_a_cell(&last.cages, &cages)
                };
                if !self.last.as_ref().is_some_and(carries_on) {
                    self.open(None, self.line)?;
                }
                self.board_above()?.cages.extend(cages);
            }
            Content::End => self.close()?,
        }
        Ok(())
    }

    fn board_above(&mut self) -> Result<&mut Open, Malformed> {
        let cause = "cages and diagonals belong to the board above, and there is none. Move them \
                     below its rows.";
        let last = self.last.as_mut().ok_or(Malformed::at(self.line, cause))?;
        last.end = self.line;
        Ok(last)
    }

    fn open(&mut self, grid: Option<Grid>, line: usize) -> Result<(), Malformed> {
        self.close()?;
        let (end, title) = (self.line, self.title.clone());
        self.last = Some(Open { line, end, title, grid, diagonal: false, cages: Vec::new() });
        Ok(())
    }

    fn close(&mut self) -> Result<(), Malformed> {
        let Some(Open { line, title, grid, diagonal, cages, .. }) = self.last.take() else {
            return Ok(());
        };
        let grid = grid.unwrap_or_else(|| Grid::blank(self.size.unwrap_or(killer::shape(&cages))));
        if let Some(wanted) = self.size.filter(|&wanted| wanted != grid.shape()) {
            let (is, wanted) = (grid.shape().size(), wanted.size());
            let cause = format!("this board is {is}x{is}, where {wanted}x{wanted} is wanted.");
            return Err(Malformed::at(line, cause + " Keep it in another file."));
        }
        let cages = killer::checked(cages, grid.shape())?;
        self.found.push(Found { line, title, board: Board { grid, diagonal, cages } });
        Ok(())
    }
}
