//! Runs `ninehole solve`.

use std::collections::BTreeSet;

use super::boards::{self, Input, Jobs, Output, Piece, Read, Sink};
use super::{DONE, INCOMPLETE, WRONG, output};
use crate::model::{Error, Result};
use crate::sudoku::write::{self, AnnotatedBoard};
use crate::sudoku::{Board, Effort, Solutions, Solver, explain};

/// Beyond this many, puzzles without a single solution are only counted on stderr.
const WARNINGS_SHOWN: usize = 10;

/// Solve puzzles, and tell no solution, one and several apart
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole solve puzzles.txt --format line")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Show the steps as a person would take them, and the difficulty
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    effort: EffortOption,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(clap::Args)]
pub struct EffortOption {
    /// Give up on a puzzle after this many million steps of search
    #[arg(long, value_name = "N", default_value = "500", value_parser = clap::value_parser!(u64).range(1..))]
    effort: u64,
}

impl EffortOption {
    pub fn solve(&self, board: &Board) -> Solutions {
        Solver::new(&board.rules()).solve(&board.grid, &mut Effort::millions(self.effort))
    }
}

/// A trouble says what is wrong with one puzzle, and gives its exit code.
pub struct Trouble(String, u8);

/// Has `add` put each board into the output, warns of any trouble, and gives the exit code.
pub fn write_each(
    input: &Input,
    jobs: &Jobs,
    mut sink: Sink,
    add: impl Fn(Read, &mut Piece) -> Option<Trouble> + Sync,
) -> Result<u8> {
    let (blank, mut count, mut worst) = (sink.piece(), 0, DONE);
    let work = |batch: Vec<Read>| {
        let mut piece = blank.clone();
        (Vec::from_iter(batch.into_iter().filter_map(|read| add(read, &mut piece))), piece)
    };
    boards::in_order(jobs, input.batches(), work, |(troubles, piece)| {
        for Trouble(message, code) in troubles {
            (count, worst) = (count + 1, worst.max(code));
            if count <= WARNINGS_SHOWN {
                output::warn(&message);
            }
        }
        sink.take(piece)
    })?;
    sink.finish()?;
    if count > WARNINGS_SHOWN {
        output::warn(&format!("{count} puzzles in all have no single solution"));
    }
    Ok(worst)
}

/// Adds the solution, or else the puzzle as it came with the reason.
pub fn add(
    piece: &mut Piece,
    read: Read,
    solutions: Solutions,
    mut fields: Vec<(&'static str, serde_json::Value)>,
) -> Option<Trouble> {
    if piece.is_json() {
        fields.insert(0, ("status", solutions.name().into()));
    }
    let (grid, index) = (&read.board.grid, read.index);
    let mut marked = Default::default();
    let (remark, code) = match &solutions {
        Solutions::One(solution) => {
            let remark = (piece.is_picture() && grid.holes() == 0).then(|| "winning".into());
            let entry = AnnotatedBoard { fields, remark, ..read.board.into() };
            piece.add(entry, Some(solution.clone()), index);
            return None;
        }
        Solutions::None => {
            let rules = read.board.rules();
            let faults = rules.violations(grid).allowing_blanks(grid);
            marked = faults.cells();
            let causes =
                Vec::from_iter(faults.clauses(grid).into_iter().chain(read.board.wrong_total()));
            let because = if causes.is_empty() { "" } else { ": " };
            (format!("no solution{because}{}", causes.join("; ")), WRONG)
        }
        Solutions::Several(..) => ("several solutions".into(), WRONG),
        Solutions::Undecided => {
            ("undecided: the search gave up; raise --effort".into(), INCOMPLETE)
        }
    };
    let trouble = Trouble(format!("{}: {remark}", read.place()), code);
    if let Solutions::Several(first, second) = solutions {
        if piece.is_drawn() {
            let differ = (0..first.cells().len()).filter(|&cell| first[cell] != second[cell]);
            let marked = BTreeSet::from_iter(differ);
            let both = [(first, "several solutions; here is one"), (second, "and another")];
            for (index, (grid, words)) in (index..).zip(both) {
                let (board, remark) = (read.board.with_grid(grid), Some(words.into()));
                let entry = AnnotatedBoard { remark, marked: marked.clone(), ..board.into() };
                piece.add(entry, None, index);
            }
            return Some(trouble);
        }
        fields.push(("solutions", [first, second].iter().map(write::json_rows).collect()));
    }
    let entry = AnnotatedBoard { board: read.board, remark: Some(remark), fields, marked };
    piece.add(entry, None, index);
    Some(trouble)
}

impl Args {
    pub fn run(self) -> Result<u8> {
        self.input.protect(&[self.output.out.as_deref()])?;
        let sink = self.output.open(None)?;
        if self.explain && sink.piece().is_picture() {
            let cause = "--explain writes text, not pictures. Choose another --format.";
            return Err(Error::Input(cause.into()));
        }
        write_each(&self.input, &self.jobs, sink, |read, piece| self.solve(read, piece))
    }

    fn solve(&self, mut read: Read, piece: &mut Piece) -> Option<Trouble> {
        let solutions = self.effort.solve(&read.board);
        let mut fields = Vec::new();
        if self.explain
            && let Some(story) = explain::tell(&read.board, &solutions)
        {
            if piece.is_json() {
                let difficulty = story.hardest.map(|hardest| hardest.difficulty().to_string());
                fields.push(("difficulty", difficulty.into()));
                fields.push(("steps", story.steps.into()));
            } else {
                // Write the story as comments, so that the output reads back as the solutions.
                let text = format!("{}\n{}", read.place(), story.text);
                let lines =
                    text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
                let gap =
                    if std::mem::take(&mut read.index) > 0 && piece.is_drawn() { "\n" } else { "" };
                piece.add_text(&(gap.to_owned() + &lines.collect::<String>()));
            }
        }
        add(piece, read, solutions, fields)
    }
}
