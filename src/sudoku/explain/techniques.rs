//! Each technique finds its first step that changes anything.

use super::difficulty::Difficulty;
use super::difficulty::Technique::{self, *};
use super::pad::{Pad, Step};
use crate::sudoku::digits::{self, is_settled};
use crate::sudoku::fit::{self, Fit};
use crate::sudoku::{Grid, Rules, Unit, UnitKind};

type Finder = fn(&Pad) -> Option<Step>;

const FINDERS: [(Technique, Finder); 8] = [
    (Elimination, elimination),
    (CageCombinations, cage_combinations),
    (OnlyChoice, only_choice),
    (NakedTwins, naked_twins),
    (HiddenPair, hidden_pair),
    (Pointing, pointing),
    (RuleOf45, rule_of_45),
    (XWing, x_wing),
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
    Some(Step::placing(Elimination, cell, pad.open[cell], Vec::new()))
}

fn only_choice(pad: &Pad) -> Option<Step> {
    in_units(pad, OnlyChoice, pad.rules.houses(), |index, house| {
        let (once, twice) = digits::once_and_twice(house.cells.iter().map(|&cell| pad.open[cell]));
        let digit = digits::bit(digits::each(once & !twice).next()?);
        let cell = *house.cells.iter().find(|&&cell| pad.open[cell] & digit != 0)?;
        Some(Step::placing(OnlyChoice, cell, digit, vec![index]))
    })
}

fn naked_twins(pad: &Pad) -> Option<Step> {
    in_units(pad, NakedTwins, pad.rules.units(), |index, unit| {
        let pairs = unit.cells.iter().filter(|&&cell| pad.open[cell].count_ones() == 2);
        pairs.clone().find_map(|&first| {
            let &second = pairs.clone().find(|&&c| c > first && pad.open[c] == pad.open[first])?;
            let (cells, digits) = (vec![first, second], pad.open[first]);
            let others = unit.cells.iter().filter(|cell| !cells.contains(cell));
            let removed = losses(pad, others.map(|&cell| (cell, digits)))?;
            Some(Step { technique: NakedTwins, cells, digits, sum: 0, units: vec![index], removed })
        })
    })
}

fn hidden_pair(pad: &Pad) -> Option<Step> {
    in_units(pad, HiddenPair, pad.rules.houses(), |index, house| {
        let places = places(pad, &house.cells);
        (0..16).filter(|&digit| places[digit].count_ones() == 2).find_map(|first| {
            let second = (first + 1..16).find(|&digit| places[digit] == places[first])?;
            let (digits, cells) = (1 << first | 1 << second, pick(&house.cells, places[first]));
            let removed = losses(pad, cells.iter().map(|&cell| (cell, !digits)))?;
            Some(Step { technique: HiddenPair, cells, digits, sum: 0, units: vec![index], removed })
        })
    })
}

/// A digit that a unit needs goes from every cell that sees all its places there.
fn pointing(pad: &Pad) -> Option<Step> {
    in_units(pad, Pointing, pad.rules.units(), |index, unit| {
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
            Some(Step { technique: Pointing, cells, digits, sum: 0, units: vec![index], removed })
        })
    })
}

fn x_wing(pad: &Pad) -> Option<Step> {
    let (units, size) = (pad.rules.units(), pad.rules.shape().size());
    let lines: Vec<[u32; 16]> = units[..2 * size].iter().map(|u| places(pad, &u.cells)).collect();
    let mut pairs = (0..2 * size).flat_map(|a| (a + 1..(a / size + 1) * size).map(move |b| (a, b)));
    pairs.find_map(|(a, b)| {
        let twice = (0..size).filter(|&digit| lines[a][digit].count_ones() == 2);
        twice.filter(|&digit| lines[a][digit] == lines[b][digit]).find_map(|digit| {
            let cells = [a, b].map(|line| pick(&units[line].cells, lines[a][digit])).concat();
            let first_across = if units[a].kind == UnitKind::Row { size } else { 0 };
            let across = digits::each(lines[a][digit]).map(|at| first_across + at as usize - 1);
            let named: Vec<usize> = [a, b].into_iter().chain(across).collect();
            let others = named[2..].iter().flat_map(|&line| &units[line].cells);
            let others = others.filter(|cell| !cells.contains(cell));
            let digits = 1 << digit;
            let removed = losses(pad, others.map(|&cell| (cell, digits)))?;
            Some(Step { technique: XWing, cells, digits, sum: 0, units: named, removed })
        })
    })
}

fn cage_combinations(pad: &Pad) -> Option<Step> {
    let first = pad.rules.houses().len();
    in_units(pad, CageCombinations, pad.rules.cages(), |index, cage| {
        adding_up(pad, &cage.cells, cage.sum?, &[first + index])
    })
}

fn rule_of_45(pad: &Pad) -> Option<Step> {
    let sums = pad.sums();
    let step = pad.first_step(RuleOf45, sums.iter().map(|sum| &sum.plus), |index| {
        let sum = &sums[index];
        adding_up(pad, &sum.plus, sum.total.try_into().ok()?, sum.region)
    });
    Some(Step { technique: RuleOf45, ..step? })
}

/// Finds a technique's first step in any of the units.
fn in_units(
    pad: &Pad,
    technique: Technique,
    units: &[Unit],
    find: impl Fn(usize, &Unit) -> Option<Step>,
) -> Option<Step> {
    let groups = units.iter().map(|unit| &unit.cells);
    pad.first_step(technique, groups, |index| find(index, &units[index]))
}

/// Removes the candidates of `cells` that are in no combination for `sum`.
fn adding_up(pad: &Pad, cells: &[usize], sum: usize, units: &[usize]) -> Option<Step> {
    let kept = fit(pad, cells, sum).map_or([0; 16], |fit| fit.kept);
    let removed = losses(pad, cells.iter().zip(kept).map(|(&cell, kept)| (cell, !kept)))?;
    let (cells, units) = (cells.to_vec(), units.to_vec());
    Some(Step { technique: CageCombinations, cells, digits: 0, sum, units, removed })
}

fn fit(pad: &Pad, cells: &[usize], sum: usize) -> Option<Fit> {
    let mut candidates = [0; 16];
    candidates.iter_mut().zip(cells).for_each(|(own, &cell)| *own = pad.candidates(cell));
    let sets = digits::combinations(pad.rules.shape().size(), cells.len(), sum);
    fit::fit(sets, candidates.get(..cells.len())?, 0)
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
    let (mut pad, mut hardest) = (Pad::new(rules, puzzle), Elimination);
    while let Some(step) = pad.deduce(limit) {
        hardest = hardest.max(step.technique);
        pad.take(&step);
    }
    if pad.is_full() { hardest } else { Guess }
}

/// Gives the candidates of the blank cells when the techniques up to each of the `limits` stall.
pub fn candidates_left<const N: usize>(
    rules: &Rules,
    puzzle: &Grid,
    limits: [Difficulty; N],
) -> [Vec<u32>; N] {
    let mut pad = Pad::new(rules, puzzle);
    limits.map(|limit| {
        while let Some(step) = pad.deduce(limit) {
            pad.take(&step);
        }
        pad.open.clone()
    })
}
