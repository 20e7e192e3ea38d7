//! `ninehole print`

use std::path::PathBuf;

use super::boards::{self, Input, Jobs, Output, Read};
use super::solve::{self, EffortOption, Troubles};
use crate::model::Result;

/// Write boards in another format, or as a worksheet
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole print puzzles.txt --out sheet.pdf --key answers.pdf")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    /// Write the solutions to this file
    #[arg(long, value_name = "F")]
    key: Option<PathBuf>,
    #[command(flatten)]
    effort: EffortOption,
    #[command(flatten)]
    jobs: Jobs,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        self.input.protect(&[self.output.out.as_deref(), self.key.as_deref()])?;
        let mut sink = self.output.open(self.key.as_deref())?;
        let blank = sink.piece();
        let write = |batch: Vec<Read>| {
            let (mut piece, mut troubles) = (blank.clone(), Vec::new());
            for read in batch {
                piece.add(read.board.clone().into(), None, read.index);
                if let Some(key) = &mut piece.key {
                    let solutions = self.effort.solve(&read.board);
                    troubles.extend(solve::add(key, read, solutions, Vec::new()));
                }
            }
            (piece, troubles)
        };
        let mut troubles = Troubles::default();
        boards::in_order(&self.jobs, self.input.batches(), write, |(piece, more)| {
            troubles.tell(more);
            sink.take(piece)
        })?;
        sink.finish()?;
        Ok(troubles.sum_up())
    }
}
