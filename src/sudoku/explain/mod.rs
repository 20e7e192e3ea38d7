//! Solves as a person would: always by the easiest technique that gets anywhere.

mod story;
mod techniques;
mod words;

use super::digits::{self, is_settled};
use super::sums::{self, Sum};
use super::{Grid, Rules};
pub use story::tell;

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    Elimination,
    CageCombinations,
    OnlyChoice,
    NakedTwins,
    HiddenPair,
    Pointing,
    RuleOf45,
    XWing,
    Guess,
}

/// The hardest technique that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Difficulty {
    /// Elimination and cage combinations
    Easy,
    /// Only choice
    Medium,
    /// Naked twins, hidden pairs, pointing or the rule of 45
    Hard,
    /// X-wing
    Expert,
    /// A guess
    Fiendish,
}

impl Technique {
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::Elimination | Self::CageCombinations => Difficulty::Easy,
            Self::OnlyChoice => Difficulty::Medium,
            Self::NakedTwins | Self::HiddenPair | Self::Pointing | Self::RuleOf45 => {
                Difficulty::Hard
            }
            Self::XWing => Difficulty::Expert,
            Self::Guess => Difficulty::Fiendish,
        }
    }
}

#[derive(Debug)]
pub struct Step {
    pub technique: Technique,
    /// The cells that the reasoning rests on. The first gets the digit, if one is placed.
    pub cells: Vec<usize>,
    /// The digits that it is about.
    pub digits: u32,
    /// The units that it speaks of.
    units: Vec<usize>,
    /// Cells, each with the candidates that it loses. Empty if the step places a digit.
    pub removed: Vec<(usize, u32)>,
}

/// A puzzle with its candidates pencilled in.
pub struct Pad<'a> {
    rules: &'a Rules,
    grid: Grid,
    /// Empty for a filled cell.
    open: Vec<u32>,
    /// The short sums of different digits that the rule of 45 gives.
    sums: std::cell::OnceCell<Vec<Sum>>,
}

impl<'a> Pad<'a> {
    /// `puzzle` must hold only digits and blanks.
    pub fn new(rules: &'a Rules, puzzle: &Grid) -> Self {
        let shape = rules.shape();
        let open = vec![digits::all(shape.size()); shape.cells()];
        let mut pad = Self { rules, grid: Grid::blank(shape), open, sums: Default::default() };
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|(_, digit)| **digit != 0) {
            pad.place(cell, digit);
        }
        pad
    }

    pub fn is_full(&self) -> bool {
        self.grid.holes() == 0
    }

    /// A blank cell that has no candidate left.
    pub fn dead_end(&self) -> Option<usize> {
        (0..self.open.len()).find(|&cell| self.candidates(cell) == 0)
    }

    /// A filled cell's candidate is its digit.
    fn candidates(&self, cell: usize) -> u32 {
        if self.grid[cell] == 0 { self.open[cell] } else { digits::bit(self.grid[cell]) }
    }

    fn sums(&self) -> &[Sum] {
        let short = |sum: &Sum| (1..=4).contains(&sum.plus.len()) && sum.is_cage(self.rules);
        self.sums.get_or_init(|| sums::implied(self.rules).into_iter().filter(short).collect())
    }

    fn place(&mut self, cell: usize, digit: i32) {
        (self.grid[cell], self.open[cell]) = (digit, 0);
        self.rules.peers(cell).iter().for_each(|&peer| self.open[peer] &= !digits::bit(digit));
    }

    /// The easiest step that is no harder than `limit` and is no guess.
    pub fn deduce(&self, limit: Difficulty) -> Option<Step> {
        let allowed = techniques::ALL.iter().take_while(|(kind, _)| kind.difficulty() <= limit);
        allowed.into_iter().find_map(|(_, find)| find(self))
    }

    /// Puts the digit of `solution` into a cell with the fewest candidates.
    pub fn guess(&self, solution: &Grid) -> Option<Step> {
        let open = (0..self.open.len()).filter(|&cell| !is_settled(self.open[cell]));
        let cell = open.min_by_key(|&cell| self.open[cell].count_ones())?;
        Some(Step::placing(Technique::Guess, cell, digits::bit(solution[cell]), Vec::new()))
    }

    pub fn take(&mut self, step: &Step) {
        if step.removed.is_empty() {
            self.place(step.cells[0], digits::lowest(step.digits));
        }
        step.removed.iter().for_each(|&(cell, lost)| self.open[cell] &= !lost);
    }
}

impl Step {
    fn placing(technique: Technique, cell: usize, digit: u32, units: Vec<usize>) -> Self {
        Self { technique, cells: vec![cell], digits: digit, units, removed: Vec::new() }
    }
}

/// The hardest technique that a puzzle with one solution needs. If that is harder than `limit`,
/// the answer is a guess.
pub fn hardest(rules: &Rules, puzzle: &Grid, limit: Difficulty) -> Technique {
    let (mut pad, mut hardest) = (Pad::new(rules, puzzle), Technique::Elimination);
    while let Some(step) = pad.deduce(limit) {
        hardest = hardest.max(step.technique);
        pad.take(&step);
    }
    if pad.is_full() { hardest } else { Technique::Guess }
}
