//! Says what is asked of the generator.

use super::symmetry::{self, Symmetry};
use crate::model::text;
use crate::sudoku::{Difficulty, Effort, Shape, Variant};

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub shape: Shape,
    pub variant: Variant,
    /// The puzzle has exactly this many holes. Without a number it has as many as can be made, or
    /// none at all if no other field asks for a puzzle.
    pub holes: Option<usize>,
    pub minimal: bool,
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
}

impl Request {
    /// Asks for a full grid, or a killer without given digits.
    pub fn new(shape: Shape, variant: Variant) -> Self {
        let symmetry = Symmetry::None;
        Self { shape, variant, holes: None, minimal: false, difficulty: None, symmetry }
    }

    /// Says why no puzzle can meet the request, where that is known without a search.
    pub fn impossible(&self) -> Option<String> {
        let (size, cells, holes) = (self.shape.size(), self.shape.cells(), self.holes?);
        let fewest_clues = match (self.variant, size) {
            (Variant::Killer, _) => 0,
            // Exhaustive searches proved these; McGuire, Tugemann and Civario did 9x9 in 2012.
            (Variant::Classic, 4) => 4,
            (Variant::Classic, 6) => 8,
            (Variant::Classic, 9) => 17,
            // Two digits that are not given could change places.
            _ => size - 1,
        };
        let most = cells - fewest_clues;
        let advice = format!("Ask for at most {most} holes");
        if holes > cells {
            Some(format!("a {size}x{size} board has only {cells} cells. {advice}"))
        } else if holes > most {
            let sparse = format!("{size}x{size} puzzle with fewer than {fewest_clues} clues");
            Some(format!("no {sparse} has just one solution. {advice}"))
        } else if !symmetry::can_total(self.symmetry.orbits(self.shape).iter(), holes) {
            Some(format!("{holes} holes cannot have that symmetry. Try a number next to it"))
        } else if holes < 4 && self.difficulty > Some(Difficulty::Easy) {
            Some("a puzzle with fewer than 4 holes is always easy. Ask for more holes".into())
        } else {
            None
        }
    }

    /// Allows a few seconds of search, or a minute for the largest board.
    pub fn usual_effort(&self) -> Effort {
        Effort::millions(if self.shape.size() > 9 { 300 } else { 25 })
    }

    /// Words the error for when `make_nth` gives up.
    pub fn out_of_reach(&self, index: usize) -> String {
        let wishes = [
            self.holes.map(|holes| format!("{holes} holes")),
            self.minimal.then(|| "no clue to spare".into()),
            self.difficulty.map(|level| format!("the difficulty {level}")),
            (self.symmetry != Symmetry::None).then(|| "that symmetry".into()),
            Some("one solution".into()),
        ];
        let (number, size, variant) = (index + 1, self.shape.size(), self.variant);
        let wishes = text::list(wishes.into_iter().flatten());
        format!(
            "gave up on puzzle {number}: the search found no {size}x{size} {variant} puzzle with \
             {wishes}. They are rare, or there are none. Ask for less, or allow more effort."
        )
    }
}
