//! Each technique finds its first step that changes anything.

use super::difficulty::{Difficulty, Technique};
use super::pad::{Pad, Step};
use crate::sudoku::digits::{self, is_settled};
use crate::sudoku::{Grid, Rules, UnitKind};

type Finder = fn(&Pad) -> Option<Step>;

const FINDERS: [(Technique, Finder); 8] = [
    (Technique::Elimination, elimination),
    (Technique::CageCombinations, cage_combinations),
    (Technique::OnlyChoice, only_choice),
    (Technique::NakedTwins, naked_twins),
    (Technique::HiddenPair, hidden_pair),
    (Technique::Pointing, pointing),
    (Technique::RuleOf45, rule_of_45),
    (Technique::XWing, x_wing),
];

impl Pad<'_> {
    /// Finds the easiest step that is no harder than `limit` and is no guess.
    pub fn deduce(&self, limit: Difficulty) -> Option<Step> {
        let mut allowed = FINDERS.iter().take_while(|(kind, _)| kind.difficulty() <= limit);
        allowed.find_map(|(_, find)| find(self))
    }
}

fn elimination(pad: &Pad) -> Option<Step> {
    let cell = pad.open.iter().position(|&set| set != 0 && is_settled(set))?;
    Some(Step::placing(Technique::Elimination, cell, pad.open[cell], Vec::new()))
}

fn only_choice(pad: &Pad) -> Option<Step> {
    pad.rules.houses().iter().enumerate().find_map(|(index, house)| {
        let (once, twice) = digits::once_and_twice(house.cells.iter().map(|&cell| pad.open[cell]));
        let digit = digits::bit(digits::each(once & !twice).next()?);
        let cell = *house.cells.iter().find(|&&cell| pad.open[cell] & digit != 0)?;
        Some(Step::placing(Technique::OnlyChoice, cell, digit, vec![index]))
    })
}

fn naked_twins(pad: &Pad) -> Option<Step> {
    pad.rules.units().iter().enumerate().find_map(|(index, unit)| {
        let pairs = unit.cells.iter().filter(|&&cell| pad.open[cell].count_ones() == 2);
        pairs.clone().find_map(|&first| {
            let &second = pairs.clone().find(|&&c| c > first && pad.open[c] == pad.open[first])?;
            let (cells, digits) = (vec![first, second], pad.open[first]);
            let others = unit.cells.iter().filter(|cell| !cells.contains(cell));
            let removed = losses(pad, others.map(|&cell| (cell, digits)))?;
            Some(Step::new(Technique::NakedTwins, cells, digits, vec![index], removed))
        })
    })
}

fn hidden_pair(pad: &Pad) -> Option<Step> {
    pad.rules.houses().iter().enumerate().find_map(|(index, house)| {
        let places = places(pad, &house.cells);
        (0..16).filter(|&digit| places[digit].count_ones() == 2).find_map(|first| {
            let second = (first + 1..16).find(|&digit| places[digit] == places[first])?;
            let (digits, cells) = (1 << first | 1 << second, pick(&house.cells, places[first]));
            let removed = losses(pad, cells.iter().map(|&cell| (cell, !digits)))?;
            Some(Step::new(Technique::HiddenPair, cells, digits, vec![index], removed))
        })
    })
}

/// A digit that a unit needs goes from every cell that sees all its places there.
fn pointing(pad: &Pad) -> Option<Step> {
    pad.rules.units().iter().enumerate().find_map(|(index, unit)| {
        let needed = match unit.sum {
            Some(sum) => fit(pad, &unit.cells, sum)?.needed,
            None => digits::all(unit.cells.len()),
        };
        let places = places(pad, &unit.cells);
        digits::each(needed).find_map(|digit| {
            let set = places[digit as usize - 1];
            let few =
                unit.sum.is_some() || set.count_ones() as usize <= pad.rules.shape().box_width;
            let cells = (set != 0 && few).then(|| pick(&unit.cells, set))?;
            let (digits, peers) = (digits::bit(digit), |cell| pad.rules.peers(cell));
            let near = peers(cells[0]).iter().filter(|&&peer| pad.open[peer] & digits != 0);
            let seeing = near.filter(|peer| cells[1..].iter().all(|&c| peers(c).contains(peer)));
            let removed = losses(pad, seeing.map(|&peer| (peer, digits)))?;
            Some(Step::new(Technique::Pointing, cells, digits, vec![index], removed))
        })
    })
}

fn x_wing(pad: &Pad) -> Option<Step> {
    let (units, size) = (pad.rules.units(), pad.rules.shape().size());
    let lines: Vec<[u32; 16]> = units[..2 * size].iter().map(|u| places(pad, &u.cells)).collect();
    let mut pairs = (0..2 * size).flat_map(|a| (a + 1..(a / size + 1) * size).map(move |b| (a, b)));
    pairs.find_map(|(a, b)| {
        let same = |&digit: &usize| {
            lines[a][digit].count_ones() == 2 && lines[a][digit] == lines[b][digit]
        };
        (0..size).filter(same).find_map(|digit| {
            let cells = [a, b].map(|line| pick(&units[line].cells, lines[a][digit])).concat();
            let first_across = if units[a].kind == UnitKind::Row { size } else { 0 };
            let across = digits::each(lines[a][digit]).map(|at| first_across + at as usize - 1);
            let named: Vec<usize> = [a, b].into_iter().chain(across).collect();
            let others = named[2..].iter().flat_map(|&line| &units[line].cells);
            let others = others.filter(|cell| !cells.contains(cell));
            let digits = 1 << digit;
            let removed = losses(pad, others.map(|&cell| (cell, digits)))?;
            Some(Step::new(Technique::XWing, cells, digits, named, removed))
        })
    })
}

fn cage_combinations(pad: &Pad) -> Option<Step> {
    pad.rules.cage_sums().zip(pad.rules.houses().len()..).find_map(|((cells, sum), index)| {
        adding_up(pad, Technique::CageCombinations, cells, sum, &[index])
    })
}

fn rule_of_45(pad: &Pad) -> Option<Step> {
    pad.sums().iter().find_map(|sum| {
        adding_up(pad, Technique::RuleOf45, &sum.plus, sum.total.try_into().ok()?, &sum.region)
    })
}

/// Removes the candidates of `cells` that are in no combination for `sum`.
fn adding_up(
    pad: &Pad,
    technique: Technique,
    cells: &[usize],
    sum: usize,
    units: &[usize],
) -> Option<Step> {
    let kept = fit(pad, cells, sum).map_or([0; 16], |fit| fit.kept);
    let removed = losses(pad, cells.iter().zip(kept).map(|(&cell, kept)| (cell, !kept)))?;
    Some(Step { sum, ..Step::new(technique, cells.to_vec(), 0, units.to_vec(), removed) })
}

fn fit(pad: &Pad, cells: &[usize], sum: usize) -> Option<digits::Fit> {
    let candidates: Vec<u32> = cells.iter().map(|&cell| pad.candidates(cell)).collect();
    digits::fit(digits::combinations(pad.rules.shape().size(), cells.len(), sum), &candidates)
}

/// Keeps the struck digits that each cell still has. Returns `None` if no cell loses any.
fn losses(pad: &Pad, struck: impl Iterator<Item = (usize, u32)>) -> Option<Vec<(usize, u32)>> {
    let lost = struck.map(|(cell, digits)| (cell, pad.open[cell] & digits));
    let mut lost: Vec<_> = lost.filter(|&(_, digits)| digits != 0).collect();
    lost.sort_unstable();
    (!lost.is_empty()).then_some(lost)
}

/// Finds, for each digit, the positions in `cells` where it may go.
fn places(pad: &Pad, cells: &[usize]) -> [u32; 16] {
    let mut places = [0; 16];
    for (at, &cell) in cells.iter().enumerate().take(16) {
        digits::each(pad.open[cell]).for_each(|digit| places[digit as usize - 1] |= 1 << at);
    }
    places
}

fn pick(cells: &[usize], positions: u32) -> Vec<usize> {
    digits::each(positions).map(|at| cells[at as usize - 1]).collect()
}

/// Finds the hardest technique that a puzzle with one solution needs. If that is harder than
/// `limit`, the answer is a guess.
pub fn hardest(rules: &Rules, puzzle: &Grid, limit: Difficulty) -> Technique {
    let (mut pad, mut hardest) = (Pad::new(rules, puzzle), Technique::Elimination);
    while let Some(step) = pad.deduce(limit) {
        hardest = hardest.max(step.technique);
        pad.take(&step);
    }
    if pad.is_full() { hardest } else { Technique::Guess }
}
