//! Says what the Python API asks of the engine.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files;
use crate::grade::{measure, presence};
use crate::model::{Cell, Document, Error, LengthRule, Result, text};
use crate::problems::{Context, Target};
use crate::rubric::Question;
use crate::runner::Interpreter;
use crate::source::Presence;
use crate::sudoku::Variant;
use crate::sudoku::crib::Crib;
use crate::sudoku::generate::{Made, Request};
use crate::sudoku::print::{self, Figure};
use crate::sudoku::write::json_rows;
use crate::sudoku::{self, Board, Difficulty, Effort, Shape, Solutions, Solver, digits, explain};
use crate::{rubric, submissions};

/// A board is given as text in any format, perhaps with cages after it.
#[derive(Deserialize)]
struct Given {
    text: String,
    variant: Variant,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Asked {
    Validate(Given),
    Solve(Given),
    Draw {
        board: Given,
        solution: Option<Given>,
        marked: Vec<[usize; 2]>,
    },
    Generate {
        seed: u64,
        size: usize,
        variant: Variant,
        holes: Option<usize>,
        minimal: bool,
        difficulty: Option<String>,
        symmetry: String,
    },
    Cages {
        size: usize,
        cells: Option<usize>,
        total: Option<usize>,
        including: Vec<usize>,
        excluding: Vec<usize>,
    },
    Length {
        source: String,
        function: String,
        rule: LengthRule,
    },
    /// This asks for the questions, and which of them a notebook cell holds.
    Questions(String),
}

impl Given {
    fn board(&self) -> Result<Board> {
        let found = sudoku::read(&files::decode(self.text.as_bytes()), None);
        let found = found.map_err(|bad| Error::Input(bad.cause))?;
        let advice = "Give one, as a list of rows or as 81 characters.";
        let not_one = |all: Vec<_>| Error::Input(format!("found {} boards. {advice}", all.len()));
        let [sudoku::Found { mut board, .. }] = <[_; 1]>::try_from(found).map_err(not_one)?;
        board.diagonal |= self.variant == Variant::Diagonal;
        match self.variant == Variant::Killer && board.cages.is_empty() {
            true => Err(Error::Input("a killer needs its cages. Pass them as `cages`.".into())),
            false => Ok(board),
        }
    }
}

fn shape(size: usize) -> Result<Shape> {
    Shape::of_size(size).ok_or(Error::Input("the sizes are 4, 6, 9 and 16".into()))
}

fn choice<T: ValueEnum>(name: &str) -> Result<T> {
    let values = Vec::from_iter(T::value_variants().iter().filter_map(T::to_possible_value));
    let names = text::list(values.iter().map(|value| value.get_name()));
    T::from_str(name, false).map_err(|_| Error::Input(format!("`{name}` is none of {names}")))
}

fn described(board: &Board) -> Value {
    let size = board.grid.shape().size();
    let cage = |cage: &sudoku::Cage| {
        json!([cage.sum, Vec::from_iter(cage.cells.iter().map(|c| [c / size, c % size]))])
    };
    json!({"rows": json_rows(&board.grid), "diagonal": board.diagonal, "cages": Vec::from_iter(board.cages.iter().map(cage))})
}

pub fn answer(request: &str, stop: Arc<AtomicBool>) -> Result<String> {
    // Errors that come from a parsed value carry no line, which would mean nothing to the caller.
    let asked = serde_json::from_str(request).and_then(serde_json::from_value);
    let asked = asked.map_err(|error| Error::Input(error.to_string()))?;
    let reply = match asked {
        Asked::Validate(given) => {
            let board = given.board()?;
            let (grid, rules, size) = (&board.grid, board.rules(), board.grid.shape().size());
            let faults = rules.violations(grid).allowing_blanks(grid);
            let cells =
                Vec::from_iter(faults.cells().iter().map(|cell| [cell / size, cell % size]));
            let (status, reason) = (faults.standing(grid).name(), faults.clauses(grid).join("; "));
            json!({"board": described(&board), "status": status, "reason": reason, "cells": cells})
        }
        Asked::Solve(given) => {
            let board = given.board()?;
            let solutions = Solver::new(&board.rules())
                .solve(&board.grid, &mut Effort::millions(500).until(stop));
            let grids = match &solutions {
                Solutions::One(only) => vec![json_rows(only)],
                Solutions::Several(first, second) => vec![json_rows(first), json_rows(second)],
                _ => Vec::new(),
            };
            json!({"board": described(&board), "status": solutions.name(), "solutions": grids})
        }
        Asked::Draw { board, solution, marked } => {
            let (board, solution) =
                (board.board()?, solution.map(|given| given.board()).transpose()?);
            let shape = board.grid.shape();
            let solution = solution.map(|board| board.grid).filter(|grid| grid.shape() == shape);
            let marked = marked.iter().map(|[row, column]| row * shape.size() + column).collect();
            print::svg(&[Figure { board, solution, marked, caption: String::new() }], "").into()
        }
        Asked::Generate { seed, size, variant, holes, minimal, difficulty, symmetry } => {
            let difficulty = difficulty.as_deref().map(choice).transpose()?;
            let (shape, symmetry) = (shape(size)?, choice(&symmetry)?);
            let request = Request { shape, variant, holes, minimal, difficulty, symmetry };
            request.impossible().map_or(Ok(()), |reason| Err(Error::Input(reason)))?;
            let made = request.make_nth(seed, 0, request.usual_effort().until(stop));
            let Made { puzzle, solution } =
                made.ok_or_else(|| Error::Input(request.out_of_reach(0)))?;
            let level =
                explain::hardest(&puzzle.rules(), &puzzle.grid, Difficulty::Fiendish).difficulty();
            json!({"board": described(&puzzle), "solution": json_rows(&solution), "difficulty": level.to_string()})
        }
        Asked::Cages { size, cells, total, including, excluding } => {
            let (shape, cells, sum) = (shape(size)?, cells.zip(cells), total.zip(total));
            let found = Crib { shape, cells, sum, with: including, without: excluding }.list();
            let found = found.map_err(Error::Input)?;
            found.iter().map(|one| Value::from_iter(digits::each(one.set))).collect()
        }
        Asked::Length { source, function, rule } => {
            let files = submissions::open_text("answer.py", source.into_bytes());
            let context = Context::new(&Interpreter::find(None)?);
            let cause = format!("the source has no function `{function}` that compiles");
            let asked = crate::source::Asked { function, ..Default::default() };
            let lengths = files.documents.first().map(|file| measure(&context, file, &asked, rule));
            lengths.transpose()?.into_iter().flatten().next().ok_or(Error::Input(cause))?.into()
        }
        Asked::Questions(cell) => {
            let course = rubric::usual().map_or_else(rubric::built_in, rubric::load)?;
            let context = Context::new(&Interpreter::find(None)?);
            let cells = vec![Cell::of_code(Some(1), cell)];
            let document = Document { cells, ..Document::default() };
            let describe = |question: &Question| {
                let (id, function) = (&question.id, question.function());
                let presence = presence(&context, question, &document)?;
                Ok(json!({
                    "id": id, "function": function, "is_program": matches!(question.definition.target, Target::Program { .. }), "bonus": question.bonus, "length": question.length,
                    "is_mentioned": presence >= Presence::Mentioned, "is_packed": presence == Presence::Packed,
                }))
            };
            course.rubric.questions.iter().map(describe).collect::<Result<_>>()?
        }
    };
    Ok(reply.to_string())
}
