//! Builds boards around wrong contents that a unit's own tests let through, such as nine numbers with
//! the right checksum. A SAT solver is slow to find those.

use super::deduce::Deduction;
use super::diagram::{ALWAYS, Diagram, Diagrams, NEVER};
use super::effort::{Bounded, Effort};
use super::facts::{Facts, Workbench};
use super::formula::Term;
use super::search;
use super::units::{self, ALL_UNITS, DIGITS, LOWEST};

/// A content is the states of a unit's nine cells, in ascending order.
type Content = [usize; 9];
const SOUND: Content = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/// Two positions that follow each other here share no line in a box.
const APART: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];
const MOST_RELABELLED: usize = 20;
/// Only this many contents are combined with each other, those with the most different digits first.
const MOST_COMBINED: usize = 200;
/// This many boards are planted in each set of units, and each has this many steps to be completed.
const MOST_PLANTED: usize = 4;
const STEPS_TO_COMPLETE: u64 = 400_000;

/// Gives a losing board on which the deduction's `condition` holds, if one is found so.
pub fn board(
    bench: &mut Workbench,
    deduction: &Deduction,
    condition: Term,
) -> Bounded<Option<Vec<i32>>> {
    let open = ALL_UNITS & !deduction.facts.sound_units;
    let fools = |bench: &mut Workbench, cells: &[i32]| {
        bench.diagrams.effort.spend(bench.formula.size())?;
        Ok(bench.formula.evaluate([condition], cells) == [1])
    };
    if open == ALL_UNITS {
        let contents = wrong_contents(&mut bench.diagrams, deduction, 0)?;
        for cells in contents.iter().step_by(contents.len() / MOST_RELABELLED + 1).map(relabelled) {
            if fools(bench, &cells)? {
                return Ok(Some(cells));
            }
        }
    }
    let lines = (0..18).step_by(3).find(|first| open >> first & 0b111 == 0b111);
    let boxes = Some(18).filter(|_| open >> 18 & 0b11_011 == 0b11_011);
    for unit in lines.into_iter().chain(boxes) {
        let contents = wrong_contents(&mut bench.diagrams, deduction, unit)?;
        let starts =
            if unit < 18 { in_three_lines(&contents, unit) } else { in_four_boxes(&contents) };
        for facts in starts {
            if let Some(cells) = completed(bench, &facts)?
                && fools(bench, &cells)?
            {
                return Ok(Some(cells));
            }
        }
    }
    Ok(None)
}

/// Lists, in order, the contents other than the nine digits that pass a unit's tests.
fn wrong_contents(
    diagrams: &mut Diagrams,
    deduction: &Deduction,
    unit: usize,
) -> Bounded<Vec<Content>> {
    let mut found: Vec<(Content, Diagram)> = vec![([0; 9], deduction.unit_tests[unit])];
    for (position, domain) in deduction.facts.view(unit).domains.into_iter().enumerate() {
        let mut longer = Vec::new();
        for (mut content, rest) in found {
            let least = content[position.saturating_sub(1)];
            for state in units::states(domain).filter(|&state| state >= least) {
                content[position] = state;
                let next = diagrams.after(rest, position, state);
                longer.extend((next != NEVER).then_some((content, next)));
            }
        }
        diagrams.effort.spend(2 * longer.len())?;
        found = longer;
    }
    found.retain(|&(content, rest)| rest == ALWAYS && content != SOUND);
    Ok(found.into_iter().map(|(content, _)| content).collect())
}

/// Gives a winning board whose digits are replaced by the content, which every unit then holds.
fn relabelled(content: &Content) -> Vec<i32> {
    let digit = |cell: usize| (cell / 9 * 3 + cell / 27 + cell) % 9;
    (0..81).map(|cell| content[digit(cell)] as i32 + LOWEST).collect()
}

/// Gives the content with which two others hold every digit three times, if there is such.
fn third(others: [&Content; 2]) -> Option<Content> {
    let count = |state: usize| others.into_iter().flatten().filter(|&&it| it == state).count();
    let copies = |state| std::iter::repeat_n(state, 3_usize.saturating_sub(count(state)));
    Vec::from_iter(units::states(DIGITS).flat_map(copies)).try_into().ok()
}

/// What the first box has too often, the boxes beside and below it must lack.
fn in_four_boxes(contents: &[Content]) -> Vec<Facts> {
    let has_partner = |content: &&Content| {
        third([content, &SOUND]).is_some_and(|it| contents.binary_search(&it).is_ok())
    };
    let start = |content: &Content| {
        let mut facts = Facts { sound_units: ALL_UNITS & !(0b11_011 << 18), ..Facts::WINNING };
        APART
            .into_iter()
            .zip(content)
            .for_each(|(at, state)| facts.domains[units::cells(18)[at]] = 1 << state);
        facts
    };
    contents.iter().filter(has_partner).take(MOST_PLANTED).map(start).collect()
}

/// Three lines that cross sound boxes hold every digit three times between them.
fn in_three_lines(contents: &[Content], first: usize) -> Vec<Facts> {
    let mut few = Vec::from_iter(
        contents.iter().filter(|content| content.iter().all(|it| SOUND.contains(it))),
    );
    few.sort_by_key(|content| content.windows(2).filter(|pair| pair[0] == pair[1]).count());
    few.truncate(MOST_COMBINED);
    let pairs = [&SOUND]
        .into_iter()
        .chain(few.clone())
        .flat_map(|one| few.iter().map(move |&other| [one, other]));
    let trios = pairs.filter_map(|[one, other]| {
        third([one, other])
            .filter(|it| contents.binary_search(it).is_ok())
            .map(|last| [*one, *other, last])
    });
    let start = |trio: [Content; 3]| {
        let mut copies =
            Vec::from_iter((0..3).flat_map(|line| trio[line].map(|state| (state, first + line))));
        copies.sort_unstable();
        let mut facts = Facts { sound_units: ALL_UNITS & !(0b111 << first), ..Facts::WINNING };
        place(&copies, &mut facts, 0).then_some(facts)
    };
    trios.take(MOST_PLANTED).filter_map(start).collect()
}

/// Puts each copy of a digit into a free cell of its line. The copies of one digit follow each other,
/// and go into different boxes, of which those that are `taken` have a bit.
fn place(copies: &[(usize, usize)], facts: &mut Facts, taken: u8) -> bool {
    let Some((&(state, line), rest)) = copies.split_first() else { return true };
    for (at, cells) in
        units::cells(line).chunks(3).enumerate().filter(|(at, _)| taken >> at & 1 == 0)
    {
        let Some(&cell) = cells.iter().find(|&&cell| facts.domains[cell] == DIGITS) else {
            continue;
        };
        facts.domains[cell] = 1 << state;
        if place(rest, facts, (taken | 1 << at) % 0b111) {
            return true;
        }
        facts.domains[cell] = DIGITS;
    }
    false
}

fn completed(bench: &mut Workbench, facts: &Facts) -> Bounded<Option<Vec<i32>>> {
    bench.diagrams.effort.spend(STEPS_TO_COMPLETE as usize)?;
    let rest = std::mem::replace(&mut bench.diagrams.effort, Effort(STEPS_TO_COMPLETE));
    let found = search::board(bench, facts, &[], false);
    bench.diagrams.effort = rest;
    Ok(found.unwrap_or(None))
}
