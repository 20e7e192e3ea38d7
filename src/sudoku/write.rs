//! Writes boards as text, in the forms that `read` takes back.

use std::collections::{BTreeSet, VecDeque};

use super::{Board, Cage, Grid, draw};

/// These characters stand for the sums 0 to 45 in the short killer format.
pub const SHORT_SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
pub const ARROWS: [(char, (isize, isize)); 4] =
    [('<', (0, -1)), ('^', (-1, 0)), ('>', (0, 1)), ('v', (1, 0))];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Text {
    Grid,
    Line,
    Python,
    Json,
    Csv,
}

/// An annotated board carries what there is to say about it.
pub struct AnnotatedBoard {
    pub board: Board,
    /// The remark is printed as a comment.
    pub remark: Option<String>,
    /// JSON output includes these further fields.
    pub fields: Vec<(&'static str, serde_json::Value)>,
    /// A drawn grid marks these cells.
    pub marked: BTreeSet<usize>,
}

impl From<Board> for AnnotatedBoard {
    fn from(board: Board) -> Self {
        Self { board, remark: None, fields: Vec::new(), marked: BTreeSet::new() }
    }
}

impl Text {
    pub fn head(self) -> &'static str {
        match self {
            Self::Python => "BOARDS = [\n",
            Self::Json => "{\"format\": 1, \"boards\": [",
            _ => "",
        }
    }

    pub fn tail(self) -> &'static str {
        match self {
            Self::Python => "]\n",
            Self::Json => "\n]}\n",
            _ => "",
        }
    }

    pub fn write(self, entry: &AnnotatedBoard, is_first: bool, out: &mut String) {
        let board = &entry.board;
        let remark =
            |indent| entry.remark.iter().map(|r| format!("{indent}# {r}\n")).collect::<String>();
        match self {
            Self::Line => {
                line(board, out);
                out.extend(entry.remark.iter().flat_map(|remark| [" # ", remark]));
                out.push('\n');
            }
            Self::Grid | Self::Csv => {
                out.extend((!is_first).then_some('\n'));
                *out += &remark("");
                *out += &match self {
                    Self::Grid => drawn(board, &entry.marked),
                    _ => board.grid.rows().map(|row| joined(row, ",") + "\n").collect(),
                };
                *out += &rules(board);
            }
            Self::Python => *out += &(remark("    ") + &python(board)),
            Self::Json => out.extend([if is_first { "\n  " } else { ",\n  " }, &json(entry)]),
        }
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// Writes one character for each cell, or numbers with spaces if some cell is out of range.
fn cells(grid: &Grid, out: &mut String) {
    let size = grid.shape().size() as u32;
    if grid.cells().iter().fold(0, |most, &value| most.max(value as u32)) <= size.max(9) {
        out.extend(grid.cells().iter().map(|&value| draw::symbol(value)));
    } else {
        *out += &joined(grid.cells(), " ");
    }
}

fn line(board: &Board, out: &mut String) {
    if board.cages.is_empty() {
        return cells(&board.grid, out);
    }
    let shape = board.grid.shape();
    let symbol = |mark: Mark| match mark {
        Mark::Free => Some('0'),
        Mark::Sum(sum) => SHORT_SUMS.chars().nth(sum),
        Mark::Arrow(arrow) => Some(arrow),
        Mark::Apart => None,
    };
    let short: Option<String> = marks(board).into_iter().map(symbol).collect();
    match short.filter(|short| short.len() == 81 && short.contains(['<', '^'])) {
        Some(short) if board.grid.holes() == 81 => *out += &short,
        _ => {
            cells(&board.grid, out);
            out.push(' ');
            for Cage { cells, sum } in &board.cages {
                let names = cells.iter().map(|&cell| shape.name(cell).to_uppercase());
                *out += &format!(".Cage~{sum}~{}", joined(names, "~"));
            }
        }
    }
    out.extend(board.diagonal.then_some(" with diagonals"));
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// The cell is in no cage.
    Free,
    /// The cell is the first of its cage, and shows the sum.
    Sum(usize),
    /// The cell points the way to the first cell of its cage.
    Arrow(char),
    /// The cell's cage is in pieces, so no arrow leads from it to the first cell.
    Apart,
}

fn marks(board: &Board) -> Vec<Mark> {
    let shape = board.grid.shape();
    let mut marks = vec![Mark::Free; shape.cells()];
    for Cage { cells, sum } in &board.cages {
        cells.iter().for_each(|&cell| marks[cell] = Mark::Apart);
        marks[cells[0]] = Mark::Sum(*sum);
        let mut reached = VecDeque::from([cells[0]]);
        while let Some(cell) = reached.pop_front() {
            for (arrow, (down, right)) in ARROWS {
                let from = shape.step(cell, (-down, -right));
                if let Some(from) = from.filter(|c| cells.contains(c) && marks[*c] == Mark::Apart) {
                    marks[from] = Mark::Arrow(arrow);
                    reached.push_back(from);
                }
            }
        }
    }
    marks
}

/// Draws the grid, with a map of its cages beside it.
pub fn drawn(board: &Board, marked: &BTreeSet<usize>) -> String {
    let grid = draw(&board.grid, marked);
    if board.cages.is_empty() {
        return grid;
    }
    let marks = marks(board);
    let map = draw::framed(board.grid.shape(), |cell| match marks[cell] {
        Mark::Free => "    ".into(),
        Mark::Sum(0) => "  - ".into(),
        Mark::Sum(sum) => format!("{sum:>3} "),
        Mark::Arrow(arrow) => format!("{arrow:>3} "),
        Mark::Apart => "  ? ".into(),
    });
    grid.lines().zip(map.lines()).map(|(grid, map)| format!("{grid}  # {map}\n")).collect()
}

/// Writes the lines that follow a board's rows.
pub fn rules(board: &Board) -> String {
    let cage = |Cage { cells, sum }: &Cage| {
        format!("cage {sum}: {}\n", joined(cells.iter().map(|&c| board.grid.shape().name(c)), " "))
    };
    let diagonals = board.diagonal.then(|| "with diagonals\n".into());
    diagonals.into_iter().chain(board.cages.iter().map(cage)).collect()
}

/// Writes a list of rows. A killer's is paired with a list of `(sum, [(row, column), ...])`.
fn python(board: &Board) -> String {
    let size = board.grid.shape().size();
    let list = |items: Vec<String>| format!("[\n        {},\n    ]", items.join(",\n        "));
    let rows = list(board.grid.rows().map(|row| format!("[{}]", joined(row, ", "))).collect());
    let cage = |Cage { cells, sum }: &Cage| {
        let cells = cells.iter().map(|cell| format!("({}, {})", cell / size, cell % size));
        format!("({sum}, [{}])", joined(cells, ", "))
    };
    let diagonals = if board.diagonal { "    # with diagonals\n" } else { "" };
    if board.cages.is_empty() {
        return format!("    {rows},\n{diagonals}");
    }
    format!("    ({rows}, {}),\n{diagonals}", list(board.cages.iter().map(cage).collect()))
}

pub fn json_rows(grid: &Grid) -> serde_json::Value {
    grid.rows().map(Vec::from).collect()
}

fn json(entry: &AnnotatedBoard) -> String {
    let (board, shape) = (&entry.board, entry.board.grid.shape());
    let mut fields = entry.fields.clone();
    fields.push(("variant", board.variant().to_string().into()));
    fields.push(("board", json_rows(&board.grid)));
    if !board.cages.is_empty() {
        let cage = |Cage { cells, sum }: &Cage| {
            let cells: Vec<_> = cells.iter().map(|&cell| shape.row_and_column(cell)).collect();
            serde_json::json!({ "sum": sum, "cells": cells })
        };
        fields.push(("diagonal", board.diagonal.into()));
        fields.push(("cages", board.cages.iter().map(cage).collect()));
    }
    format!("{{{}}}", joined(fields.iter().map(|(key, value)| format!("\"{key}\": {value}")), ", "))
}
