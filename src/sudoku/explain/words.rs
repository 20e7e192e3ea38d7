//! Steps and candidates as text.

use super::difficulty::Technique::*;
use super::pad::{Pad, Step};
use crate::model::text;
use crate::sudoku::digits::{self, Combinations};
use crate::sudoku::{Unit, draw, fit::fit};

/// More combinations than this are counted, not listed.
const COMBINATIONS_SHOWN: usize = 6;

impl Pad<'_> {
    /// Words the reasoning of a step that has not been taken yet.
    pub fn say(&self, step: &Step) -> String {
        let shape = self.rules.shape();
        let units: Vec<&Unit> = step.units.iter().map(|&unit| &self.rules.units()[unit]).collect();
        let place = self.rules.name_all(&units, "the ");
        let cells = text::list(step.cells.iter().map(|&cell| shape.name(cell)));
        let digits = text::list(digits::each(step.digits));
        let chosen = format!("{cells} = {digits}, of {}", digits::spell(self.open[step.cells[0]]));
        let reason = match step.technique {
            Elimination => format!("{cells} = {digits}, its only candidate"),
            OnlyChoice => format!("{chosen}: the only place for {digits} in {place}"),
            Guess => format!("{chosen}: a search rules out the rest"),
            NakedTwins => format!("{cells} in {place} can hold only {digits}"),
            HiddenPair => format!("in {place}, {digits} fit only {cells}"),
            Pointing => format!("{place} needs {digits}, which fits only {cells}"),
            XWing => {
                let [lines, across] =
                    [&units[..2], &units[2..]].map(|u| self.rules.name_all(u, "the "));
                format!("in {lines}, {digits} fits only {across}")
            }
            CageCombinations => format!("{place} {}", self.ways(&step.cells, step.sum)),
            RuleOf45 => {
                let (sum, ways) = (step.sum, self.ways(&step.cells, step.sum));
                let whole = format!("the {} of {place}", units.len() * shape.row_sum());
                format!("{whole}, against the cages, leaves {sum} for {cells}, which {ways}")
            }
        };
        let losses = step.removed.iter().map(|&(cell, lost)| {
            let left = digits::spell(self.open[cell] & !lost);
            let left = if left.is_empty() { "nothing" } else { &left };
            format!("{} loses {} (leaving {left})", shape.name(cell), digits::spell(lost))
        });
        let so = match step.technique {
            _ if step.removed.is_empty() => "",
            CageCombinations | RuleOf45 => "; on trying each in the cells, ",
            _ => ", so ",
        };
        format!("{}: {reason}{so}{}", step.technique, text::list(losses))
    }

    /// Words the combinations that are left, as in "can only be 1 4 or 2 3".
    fn ways(&self, cells: &[usize], sum: usize) -> String {
        let candidates: Vec<u32> = cells.iter().map(|&cell| self.candidates(cell)).collect();
        let sets = digits::combinations(self.rules.shape().size(), cells.len(), sum).sets();
        let fitting = sets.filter(|&set| fit(&Combinations::only(set), &candidates, 0).is_some());
        let ways: Vec<String> = fitting.map(digits::spell).collect();
        match ways.len() {
            0 => "has no combination left".into(),
            1..=COMBINATIONS_SHOWN => format!("can only be {}", ways.join(" or ")),
            count => format!("has {count} combinations left"),
        }
    }
}

/// Draws the board with every cell's candidates.
pub fn candidates(pad: &Pad) -> String {
    let spell = |cell| digits::each(pad.candidates(cell)).map(draw::symbol).collect::<String>();
    let width = (0..pad.open.len()).map(|cell| spell(cell).len()).max().unwrap_or(1);
    draw::framed(pad.rules.shape(), |cell| format!(" {:^width$} ", spell(cell)))
}
