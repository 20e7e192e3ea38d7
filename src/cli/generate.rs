//! Runs `ninehole generate`.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

use super::boards::{self, Jobs, Output, Piece};
use super::{DONE, options, output};
use crate::model::{Error, Result};

use crate::sudoku::generate::{Made, Request, Symmetry};
use crate::sudoku::write::{self, AnnotatedBoard};
use crate::sudoku::{Difficulty, Effort, Shape, Variant, explain};

/// Make full grids, or puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninehole generate --count 6 --difficulty medium --out sheet.pdf --key answers.pdf"
)]
pub struct Args {
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Leave exactly this many cells blank
    #[arg(long, value_name = "N", conflicts_with = "minimal")]
    holes: Option<usize>,
    /// Leave no clue that could be spared
    #[arg(long)]
    minimal: bool,
    /// The hardest technique that is needed
    #[arg(long, value_name = "D", value_enum)]
    difficulty: Option<Difficulty>,
    /// Of the holes and the cages
    #[arg(long, value_name = "S", value_enum, default_value = "none", default_missing_value = "rotate180", num_args = 0..=1)]
    symmetry: Symmetry,
    #[arg(long, value_name = "V", value_enum, default_value = "classic")]
    variant: Variant,
    /// 4, 6, 9 or 16
    #[arg(long, value_name = "N", default_value = "9", value_parser = boards::size)]
    size: Shape,
    #[command(flatten)]
    output: Output,
    /// Write the solutions to this file
    #[arg(long, value_name = "F")]
    key: Option<PathBuf>,
    /// Give up on a puzzle after this many million steps of search [default: 25; 300 for 16x16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    effort: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let Self { size: shape, variant, holes, minimal, difficulty, symmetry, .. } = self;
        let request = Request { shape, variant, holes, minimal, difficulty, symmetry };
        if let Some(reason) = request.impossible() {
            return Err(Error::Input(format!("{reason}.")));
        }
        let mut sink = self.output.open(self.key.as_deref())?;
        let seed = self.seed.map_or_else(options::fresh_seed, Ok)?;
        if self.seed.is_none() {
            output::note(&format!("--seed {seed} makes these again"));
        }
        let effort = self.effort.map_or(request.usual_effort(), Effort::millions);
        let blank = sink.piece();
        let make = |batch: Range<usize>| {
            let mut piece = blank.clone();
            for index in batch {
                let Some(made) = request.make_nth(seed, index, effort.clone()) else {
                    return (piece, Err(Error::Input(request.out_of_reach(index))));
                };
                add(made, index, &mut piece);
            }
            (piece, Ok(()))
        };
        let is_quick = shape.size() <= 9 && variant == Variant::Classic && difficulty.is_none();
        let (count, step) = (self.count.get(), if is_quick && holes < Some(56) { 16 } else { 1 });
        let batches =
            (0..count).step_by(step).map(|first| Ok(first..count.min(first.saturating_add(step))));
        boards::in_order(&self.jobs, batches, make, |(piece, made)| {
            let flow = sink.take(piece)?;
            made.map(|()| flow)
        })?;
        sink.finish()?;
        Ok(DONE)
    }
}

fn add(Made { puzzle, solution }: Made, index: usize, piece: &mut Piece) {
    let is_rated =
        puzzle.grid.holes() > 0 && (piece.is_drawn() || piece.is_picture() || piece.is_json());
    let hardest = || explain::hardest(&puzzle.rules(), &puzzle.grid, Difficulty::Fiendish);
    let remark = is_rated.then(|| hardest().difficulty().to_string());
    let mut fields = Vec::new();
    if piece.is_json() {
        fields.push(("difficulty", remark.clone().into()));
        fields.push(("solution", write::json_rows(&solution)));
    }
    if let Some(key) = &mut piece.key {
        key.add(puzzle.clone().into(), Some(solution), index);
    }
    piece.add(AnnotatedBoard { remark, fields, ..puzzle.into() }, None, index);
}
