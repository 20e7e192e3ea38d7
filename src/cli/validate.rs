//! Runs `ninehole validate`.

use super::boards::{self, Input, Jobs, Read};
use super::{DONE, WRONG, output};
use crate::model::{Result, text};
use crate::sudoku::{Standing, write};

/// Say whether each board is winning, incomplete or broken
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole validate cases/example.txt")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let judge = |batch: Vec<Read>| -> (Vec<bool>, String) {
            batch.iter().map(|read| self.judge(read)).unzip()
        };
        let mut all_win = true;
        boards::in_order(&self.jobs, self.input.batches(), judge, |(wins, text)| {
            all_win &= !wins.contains(&false);
            output::stream(text.as_bytes())
        })?;
        Ok(if all_win { DONE } else { WRONG })
    }

    fn judge(&self, read: &Read) -> (bool, String) {
        let (grid, rules) = (&read.board.grid, read.board.rules());
        let faults = rules.violations(grid).allowing_blanks(grid);
        let (standing, reason) = (faults.standing(grid), faults.clauses(grid).join("; "));
        let (place, shape) = (read.place(), grid.shape());
        let shown = match standing {
            _ if self.json => {
                let cells = Vec::from_iter(faults.cells().iter().map(|&c| shape.row_and_column(c)));
                let object = serde_json::json!({
                    "file": read.file.to_string_lossy(), "line": read.line, "status": standing.name(),
                    "blanks": grid.holes(), "reason": reason, "cells": cells,
                });
                format!("{object}\n")
            }
            Standing::Winning => format!("{place}: winning\n"),
            Standing::Incomplete => {
                let blanks = text::count(grid.holes(), "blank");
                format!("{place}: incomplete: {blanks} and no clash\n")
            }
            Standing::Broken => {
                format!("{place}: broken: {reason}\n{}", write::drawn(&read.board, &faults.cells()))
            }
        };
        (standing == Standing::Winning, shown)
    }
}
