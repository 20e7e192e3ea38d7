//! `ninehole print`

use std::path::PathBuf;

use super::boards::{self, Input, Jobs, Output, Read, Sink};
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
        let mut sink = self.output.open()?;
        let mut key =
            self.key.as_deref().map(|path| self.output.open_key(path, &sink)).transpose()?;
        let (blank, blank_key) = (sink.piece(), key.as_ref().map(Sink::piece));
        let write = |batch: Vec<Read>| {
            let (mut piece, mut answers) =
                (blank.another(), blank_key.as_ref().map(|key| key.another()));
            let mut troubles = Vec::new();
            for read in batch {
                piece.add(read.board.clone().into(), None, read.index);
                if let Some(answers) = &mut answers {
                    let solutions = self.effort.solve(&read.board);
                    troubles.extend(solve::add(answers, read, solutions, Vec::new()));
                }
            }
            (piece, answers, troubles)
        };
        let mut troubles = Troubles::default();
        boards::in_order(&self.jobs, self.input.batches(), write, |(piece, answers, more)| {
            troubles.tell(more);
            key.as_mut().zip(answers).map(|(key, answers)| key.take(answers)).transpose()?;
            sink.take(piece)
        })?;
        Sink::finish([sink].into_iter().chain(key))?;
        Ok(troubles.sum_up())
    }
}
