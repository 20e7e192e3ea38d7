//! Writes a whole solution in words.

use super::difficulty::{Difficulty, Technique};
use super::pad::Pad;
use super::words::candidates;
use crate::sudoku::{Board, Solutions, write};

pub struct Story {
    pub text: String,
    /// These are the steps and stalls without the boards between them.
    pub steps: Vec<String>,
    /// Only a puzzle with one solution has a hardest technique.
    pub hardest: Option<Technique>,
}

/// Explains a puzzle. Returns `None` if the clues clash, so that there is nothing to explain.
pub fn tell(board: &Board, solutions: &Solutions) -> Option<Story> {
    let (rules, grid) = (board.rules(), &board.grid);
    if !rules.violations(grid).allowing_blanks(grid).is_empty() {
        return None;
    }
    let mut pad = Pad::new(&rules, grid);
    let mut text = write::drawn(board, &Default::default());
    text += &format!("\nThe candidates that the clues leave:\n{}\n", candidates(&pad));
    let (mut steps, mut hardest) = (Vec::new(), Technique::Elimination);
    for number in 1.. {
        let mut remark = |words: String, pad: &Pad| {
            text += &format!("\n{words}\n{}\n", candidates(pad));
            steps.push(words);
        };
        if let Some(cell) = pad.dead_end() {
            let cell = grid.shape().name(cell);
            remark(format!("Contradiction: {cell} has no candidate left."), &pad);
            break;
        } else if pad.is_full() {
            break;
        }
        let step = pad.deduce(Difficulty::Expert).or_else(|| {
            let several = "The puzzle has several solutions, so reasoning cannot finish it";
            let (next, guess) = match solutions {
                Solutions::One(solution) => ("The next step is a guess", pad.guess(solution)),
                Solutions::Several(..) => (several, None),
                Solutions::None => ("Every guess from here ends in a contradiction", None),
                Solutions::Undecided => ("The search for a right guess gave up", None),
            };
            remark(format!("Stalled: no technique applies. {next}."), &pad);
            guess
        });
        let Some(step) = step else { break };
        let words = pad.say(&step);
        text += &format!("{number:>3}. {words}\n");
        steps.push(words);
        hardest = hardest.max(step.technique);
        pad.take(&step);
    }
    let hardest = matches!(solutions, Solutions::One(_)).then_some(hardest);
    if let Some(technique) = hardest {
        let level = technique.difficulty();
        text += &format!("\nDifficulty: {level}. The hardest technique needed: {technique}.\n");
    }
    Some(Story { text, steps, hardest })
}
