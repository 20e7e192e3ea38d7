//! Reads boards and cages in Python or JSON brackets, recognised by their shape. The rest is passed
//! over.

use super::cells::{cell, packed};
use super::content::{Content, Malformed, RawCage, Row};
use super::lines;
use crate::model::text;
use crate::sudoku::{Grid, Shape};

const DEEPEST: usize = 64;
/// No list that means anything is longer, so no more of one is kept.
const LONGEST: usize = 300;

/// Tells whether `line` begins a bracketed literal.
pub fn opens(line: &str) -> bool {
    let code = line.split_once('#').map_or(line, |(code, _)| code).trim();
    // A board may stand as an argument, or after `return`.
    let nested = code.split("[[").nth(1).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    if (nested || code.ends_with('[')) && !code.contains('|') {
        return true;
    }
    let value = code.split_once('=').map_or(code, |(_, value)| value.trim_start());
    // Skip the name of a call, such as `np.array(`.
    let value = value.trim_start_matches(|c: char| c.is_alphabetic() || c == '.' || c == '_');
    let inside = value.strip_prefix(['[', '(', '{']).map(str::trim_start);
    inside.is_some_and(|inside| {
        !inside.starts_with(char::is_alphabetic) || inside.starts_with("None")
    })
}

/// A frame stands for one pair of brackets that is open.
#[derive(Default)]
struct Frame {
    line: usize,
    is_dict: bool,
    /// In a dict, this is the key of the value being read.
    key: Option<String>,
    words: Vec<String>,
    /// These lists of words are directly inside. Each comes with its line.
    lists: Vec<(usize, Vec<String>)>,
    /// This list of (row, column) pairs is directly inside.
    cells: Option<Vec<(usize, usize)>>,
    /// A dict's contents wait in these fields until its other keys are known.
    puzzle: Vec<Content>,
    solution: Vec<Content>,
    rules: Vec<Content>,
}

#[derive(Default)]
pub struct Literal {
    open: Vec<Frame>,
    /// The latest word becomes a key if a colon follows.
    word: String,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn opened_on(&self) -> Option<usize> {
        self.open.first().map(|frame| frame.line)
    }

    pub fn feed(
        &mut self,
        text: &str,
        line: usize,
        out: &mut Vec<Content>,
    ) -> Result<(), Malformed> {
        let failed = |cause: &str| Malformed::at(line, cause);
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            let word = match first {
                '#' => break,
                '"' | '\'' => {
                    let mut escaped = false;
                    let ends = |c: char| !std::mem::replace(&mut escaped, c == '\\') && c == first;
                    let end = rest[1..].find(ends).map_or(rest.len(), |end| end + 1);
                    length = rest.len().min(end + 1);
                    Some(&rest[1..end])
                }
                _ if is_word(first) => {
                    length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                    Some(&rest[..length])
                }
                _ => None,
            };
            match (word, first) {
                (Some(word), _) => self.take(word, line, out).map_err(|cause| failed(&cause))?,
                (_, '[' | '(' | '{') if self.open.len() == DEEPEST => {
                    let cause = "the brackets are nested too deeply. Is it the right file?";
                    return Err(failed(cause));
                }
                (_, '[' | '(' | '{') => {
                    self.open.push(Frame { line, is_dict: first == '{', ..Frame::default() });
                }
                // This ends a call that began on a line without a board.
                (_, ')') if self.open.is_empty() => {}
                (_, ']' | ')' | '}') => {
                    let cause = "a bracket closes here that was never opened. Remove it.";
                    let frame = self.open.pop().ok_or_else(|| failed(cause))?;
                    self.close(frame, out)?;
                }
                (_, ':' | ',') => {
                    if let Some(dict) = self.open.last_mut().filter(|frame| frame.is_dict) {
                        dict.key = (first == ':').then(|| self.word.to_lowercase());
                    }
                }
                _ => {}
            }
            rest = &rest[length..];
        }
        Ok(())
    }

    fn take(&mut self, word: &str, line: usize, out: &mut Vec<Content>) -> Result<(), String> {
        let is_long = word.len() >= 24 && !word.contains(' ');
        let mut board = if is_long { lines::whole_boards(word, line)? } else { Vec::new() };
        board.retain(|content| !matches!(content, Content::End));
        if !board.is_empty() {
            self.pass_on(board, out);
            return Ok(());
        }
        word.clone_into(&mut self.word);
        let Some(frame) = self.open.last_mut() else {
            out.extend(word.contains(char::is_alphabetic).then(|| Content::Title(word.into())));
            return Ok(());
        };
        match (frame.key.as_deref(), word) {
            (Some("variant"), "diagonal") | (Some("diagonal"), "true" | "True") => {
                frame.rules.push(Content::Diagonals);
            }
            (Some("sum" | "total"), _) => frame.words.push(word.into()),
            _ if frame.is_dict || frame.words.len() == LONGEST => {}
            _ => frame.words.push(word.into()),
        }
        Ok(())
    }

    /// Gives a board to the dict that it is a value of, or else to the reader.
    fn pass_on(&mut self, board: Vec<Content>, out: &mut Vec<Content>) {
        let directly = self.open.last().is_some_and(|frame| frame.is_dict);
        let dict = self.open.iter_mut().rfind(|frame| frame.is_dict);
        let is_solution =
            |dict: &Frame| dict.key.as_ref().is_some_and(|k| k.starts_with("solution"));
        match dict {
            Some(dict) if is_solution(dict) && dict.solution.len() < LONGEST => {
                dict.solution.extend(board)
            }
            Some(dict) if directly => {
                out.append(&mut dict.puzzle);
                dict.puzzle = board;
            }
            _ => out.extend(board),
        }
    }

    fn close(&mut self, frame: Frame, out: &mut Vec<Content>) -> Result<(), Malformed> {
        let Frame { line, words, lists, cells, puzzle, solution, rules, is_dict, .. } = frame;
        if let (Some(cells), [sum]) = (&cells, &words[..]) {
            let cause =
                format!("`{}` is no cage's sum. Use a whole number.", text::one_line(sum, 20));
            let sum = sum.parse().map_err(|_| Malformed { line, cause })?;
            let cage = Content::Cages(vec![RawCage { line, sum, cells: cells.clone() }]);
            // The dict that holds the list of cages may not have had its board yet.
            match self.open.iter_mut().rev().nth(1).filter(|frame| frame.is_dict) {
                Some(dict) => dict.rules.push(cage),
                None => out.push(cage),
            }
        } else if is_dict {
            out.extend(if puzzle.is_empty() { solution } else { puzzle });
            out.extend(rules);
        } else if let Some(pairs) = pairs(&lists) {
            self.open.last_mut().into_iter().for_each(|parent| parent.cells = Some(pairs.clone()));
        } else if lists.iter().any(|(_, words)| is_row(words)) {
            let rows = lists.iter().map(|(line, words)| row(words, *line));
            let grid = board(rows.collect::<Result<_, _>>()?, line)?;
            self.pass_on(vec![Content::Grid(grid, line)], out);
        } else {
            self.close_innermost(words, line, out)?;
        }
        Ok(())
    }

    fn close_innermost(
        &mut self,
        words: Vec<String>,
        line: usize,
        out: &mut Vec<Content>,
    ) -> Result<(), Malformed> {
        let as_row = |word: &String| Some((line, packed(word).filter(|cells| cells.len() >= 4)?));
        let flat = Shape::of_cells(words.len()).filter(|shape| shape.size() > 4 && is_row(&words));
        let packed_rows = words.iter().map(as_row).collect::<Option<Vec<_>>>();
        if let Some(rows) = packed_rows.filter(|rows| rows.len() >= 4) {
            self.pass_on(vec![Content::Grid(board(rows, line)?, line)], out);
        } else if let Some(shape) = flat {
            let grid = Grid::from_cells(shape, row(&words, line)?.1);
            self.pass_on(Vec::from_iter(grid.map(|grid| Content::Grid(grid, line))), out);
        } else if let Some(parent) = self.open.last_mut() {
            if !words.is_empty() && !parent.is_dict && parent.lists.len() < LONGEST {
                parent.lists.push((line, words));
            }
        } else if is_row(&words) && !matches!(out.last(), Some(Content::Title(_))) {
            out.push(Content::Row(Row::new(line, row(&words, line)?.1, &words.join(" "), true)));
        }
        Ok(())
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || "-−._*".contains(c)
}

/// Tells whether the words are meant as cells, even if one is mistyped.
fn is_row(words: &[String]) -> bool {
    words.len() > 2
        && words.iter().filter(|word| cell(word.trim()).is_some()).count() * 2 > words.len()
}

fn row(words: &[String], line: usize) -> Result<(usize, Vec<i32>), Malformed> {
    let read = |word: &String| {
        let is_letter = word.len() == 1 && !words.len().is_multiple_of(16);
        cell(word.trim()).filter(|&value| value < 10 || !is_letter).ok_or_else(|| {
            let cause = format!("`{}` is not a cell. Use whole numbers.", text::one_line(word, 40));
            Malformed { line, cause }
        })
    };
    Ok((line, words.iter().map(read).collect::<Result<_, _>>()?))
}

fn pairs(lists: &[(usize, Vec<String>)]) -> Option<Vec<(usize, usize)>> {
    let pair = |(_, words): &(usize, Vec<String>)| match &words[..] {
        [row, column] => row.parse().ok().zip(column.parse().ok()),
        _ => None,
    };
    lists.iter().map(pair).collect::<Option<Vec<_>>>().filter(|pairs| !pairs.is_empty())
}

/// Makes a grid of rows that each come with their line.
fn board(rows: Vec<(usize, Vec<i32>)>, line: usize) -> Result<Grid, Malformed> {
    let width = rows[0].1.len();
    let shape = Shape::of_size(width).or(Shape::of_size(rows.len())).unwrap_or(Shape::CLASSIC);
    let size = shape.size();
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != size) {
        let cause = format!("a row has {} cells, not {size}. Write a blank as 0.", row.len());
        return Err(Malformed { line: *line, cause });
    }
    let cause = format!("this board has {} rows, not {size}. Mend it.", rows.len());
    let cells = rows.into_iter().flat_map(|(_, cells)| cells).collect();
    Grid::from_cells(shape, cells).ok_or(Malformed { line, cause })
}
