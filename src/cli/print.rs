//! Runs `ninehole print`.

use std::path::PathBuf;

use super::boards::{Input, Jobs, Output};
use super::solve::{self, EffortOption};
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
        let sink = self.output.open(self.key.as_deref())?;
        solve::write_each(&self.input, &self.jobs, sink, |read, piece| {
            piece.add(read.board.clone().into(), None, read.index);
            let (key, solutions) = (piece.key.as_mut()?, self.effort.solve(&read.board));
            solve::add(key, read, solutions, Vec::new())
        })
    }
}
