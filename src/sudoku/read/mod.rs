//! Reads boards in whatever format they come, recognised by content.

mod lines;
mod literal;

use super::{Grid, Shape};
use lines::Content;
use literal::Literal;

const SHAPE: Shape = Shape::CLASSIC;

/// A board and where it was found.
#[derive(Debug)]
pub struct Found {
    pub line: usize,
    /// The last title or variable name above it.
    pub title: String,
    pub grid: Grid,
}

#[derive(Debug, PartialEq)]
pub struct Malformed {
    pub line: usize,
    pub cause: String,
}

/// Every board in `text`.
pub fn read(text: &str) -> Result<Vec<Found>, Malformed> {
    let mut reader = Reader::default();
    for (index, line) in text.lines().enumerate() {
        reader.line = index + 1;
        reader.feed(line)?;
    }
    if reader.literal.is_open() {
        return Err(reader.fail("the file ends before its brackets close. Is it cut off?".into()));
    }
    reader.end_board()?;
    Ok(reader.found)
}

#[derive(Default)]
struct Reader {
    line: usize,
    title: String,
    literal: Literal,
    /// The rows of the board being read, and the line of its first.
    rows: Vec<Vec<i32>>,
    first_line: usize,
    /// Whether a blank line followed the board's first row, as in double-spaced text.
    spaced: bool,
    found: Vec<Found>,
}

impl Reader {
    fn feed(&mut self, line: &str) -> Result<(), Malformed> {
        let contents = match self.literal.is_open() || literal::opens(line) {
            true => self.literal.feed(line),
            false => lines::classify(line).map(|content| vec![content]),
        };
        for content in contents.map_err(|cause| self.fail(cause))? {
            self.take(content)?;
        }
        Ok(())
    }

    fn take(&mut self, content: Content) -> Result<(), Malformed> {
        match content {
            Content::Nothing => {}
            Content::Gap => {
                self.spaced |= self.rows.len() == 1;
                if !self.spaced && !self.rows.len().is_multiple_of(SHAPE.box_height) {
                    self.end_board()?;
                }
            }
            Content::End => self.end_board()?,
            Content::Title(title) => {
                self.end_board()?;
                self.title = title;
            }
            Content::Cells(cells) if cells.len() == SHAPE.cells() => {
                self.end_board()?;
                self.keep(self.line, cells);
            }
            Content::Cells(cells) if cells.len() == SHAPE.size() => {
                if self.rows.is_empty() {
                    (self.first_line, self.spaced) = (self.line, false);
                }
                self.rows.push(cells);
                if self.rows.len() == SHAPE.size() {
                    let cells = std::mem::take(&mut self.rows).concat();
                    self.keep(self.first_line, cells);
                }
            }
            Content::Cells(cells) => {
                let count = cells.len();
                return Err(self.fail(format!(
                    "found {count} cells, but a row has 9 and a board on one line has 81. Write a \
                     blank as 0."
                )));
            }
        }
        Ok(())
    }

    fn keep(&mut self, line: usize, cells: Vec<i32>) {
        let found = |grid| Found { line, title: self.title.clone(), grid };
        self.found.extend(Grid::from_cells(SHAPE, cells).map(found));
    }

    fn end_board(&self) -> Result<(), Malformed> {
        match self.rows.len() {
            0 => Ok(()),
            rows => Err(Malformed {
                line: self.first_line,
                cause: format!(
                    "the board that starts here has {rows} of its 9 rows. Add the rest."
                ),
            }),
        }
    }

    fn fail(&self, cause: String) -> Malformed {
        Malformed { line: self.line, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::draw;

    fn board() -> Grid {
        Grid::from_fn(SHAPE, |r, c| ((r * 3 + r / 3 + c) % 9 + 1) as i32).with(4, 0)
    }

    fn joined(between_cells: &str, between_rows: &str) -> String {
        let row =
            |row: &[i32]| row.iter().map(i32::to_string).collect::<Vec<_>>().join(between_cells);
        board().rows().map(row).collect::<Vec<_>>().join(between_rows)
    }

    #[test]
    fn every_format_gives_the_same_board() {
        for text in [
            joined("", "") + "  hard one",
            format!("Grid 01\n{}", joined("", "\n").replace('0', ".")),
            format!("# 2 notes\n{}\n\n", joined(" ", "\n\n")),
            format!("Week 3;;;;;;;;\n;;;;;;;;\n{}\n;;;;;;;;", joined(";", "\n").replace('0', "")),
            format!("id,puzzle\n7,\"{}\"", joined("", "")),
            format!("B2 = [\n [{}],  # row 9\n]", joined(", ", "],\n\n [")),
            format!("({})", joined(", ", ")\n(")),
            format!("{{\"format\": 1, \"args\": [[[\"{}\"]]]}}", joined("\",\"", "\"],[\"")),
            draw(&board(), &[0, 1].into()),
        ] {
            let grids: Vec<Grid> = read(&text).unwrap().into_iter().map(|f| f.grid).collect();
            assert_eq!(grids, [board()], "{text}");
        }
    }

    #[test]
    fn a_short_board_is_never_joined_to_the_next() {
        let rows = joined(" ", "\n");
        let eight = rows.rsplit_once('\n').unwrap().0;
        let error = read(&format!("title\n{eight}\n\n{rows}\n1 2 3 4 5 6 7 8 9")).unwrap_err();
        assert_eq!((error.line, error.cause.contains("8 of its 9 rows")), (2, true));
    }
}
