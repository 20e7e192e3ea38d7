//! Names a checker's mistake from the pattern of its verdicts.
//!
//! Each statement is tested against every board of the suite, and made only if none contradicts it.

use super::Checker;
use crate::model::{Outcome, Skill, Trial, Value, text};
use crate::problems::Assessment;
use crate::sudoku::{Grid, Rules, UnitKind};

const KINDS: [(UnitKind, Skill); 5] = [
    (UnitKind::Row, Skill::Rows),
    (UnitKind::Column, Skill::Columns),
    (UnitKind::Box, Skill::Boxes),
    (UnitKind::Diagonal, Skill::Diagonals),
    (UnitKind::Cage, Skill::Cages),
];

/// One board, and what the answer said of it.
struct Seen {
    grid: Grid,
    digits: bool,
    /// Nine bits for each kind of unit. On the classic board, one for each broken unit.
    broken: u64,
    /// None if it raised, or returned no verdict.
    said: Option<bool>,
    passed: bool,
}

impl Seen {
    fn accepted(&self) -> bool {
        self.said == Some(true)
    }
}

/// The bits of the units of the kind at `index` in `KINDS`.
fn of_kind(index: usize) -> u64 {
    0x1ff << (9 * index)
}

pub fn assess(checker: &Checker, trials: &[Trial], complete: bool) -> Assessment {
    let mut assessment = Assessment::default();
    if !complete {
        return assessment;
    }
    let look = |trial: &Trial| {
        let board = checker.setting.board(trial.case);
        let rules = board.rules();
        let broken = rules.units().iter().filter(|unit| !rules.is_whole(&board.grid, unit));
        let broken =
            broken.fold(0, |bits, unit| bits | 1 << (9 * unit.kind as usize + unit.number % 9));
        let grid = board.grid;
        let said = returned(trial).and_then(|got| checker.verdict(got));
        Seen { digits: grid.only_digits(), grid, broken, said, passed: trial.passed }
    };
    let seen: Vec<Seen> = trials.iter().map(look).collect();
    assessment.skills = skills(&seen);

    let size = checker.setting.shape.size();
    let loosely_right =
        |t: &Trial| returned(t).is_some_and(|got| got.truthy() == t.case.expected.truthy());
    assessment.diagnosis = if trials.iter().all(loosely_right) {
        let flag =
            "would pass if values such as 1, 0 or None counted as booleans (`returns: truthy`)";
        assessment.flags.push(flag.into());
        Some("returns other values in place of True and False".into())
    } else if seen.iter().all(|board| board.passed || !board.digits) {
        let words = format!("fails only on values outside 1..{size}");
        assessment.flags.push(format!("{words}, and would pass with `values: digits`"));
        Some(words)
    } else if trials.iter().zip(&seen).all(|(trial, board)| loosely_right(trial) || !board.digits) {
        assessment.flags.push(format!(
            "would pass if 1, 0 or None counted as booleans and no value were outside 1..{size}"
        ));
        Some("returns other values in place of True and False".into())
    } else if trials.iter().all(|trial| returned(trial) == Some(&Value::None)) {
        Some("never returns anything".into())
    } else {
        diagnose(
            &seen.iter().filter(|board| board.digits).collect::<Vec<_>>(),
            checker.is_classic(),
        )
    };
    assessment
}

fn returned<'a>(trial: &Trial<'a>) -> Option<&'a Value> {
    match trial.outcome {
        Outcome::Returned(value) => Some(value),
        Outcome::Raised(_) => None,
    }
}

/// A skill is to reject every board with that fault. It counts only if every winning board is
/// accepted, or rejecting everything would have them all.
fn skills(seen: &[Seen]) -> Vec<Skill> {
    let masters = |applies: &dyn Fn(&Seen) -> bool| {
        let mut boards = seen.iter().filter(|board| applies(board)).peekable();
        boards.peek().is_some() && boards.all(|board| board.passed)
    };
    if !masters(&|board| board.broken == 0) {
        return Vec::new();
    }
    let units = (0..5).filter(|&kind| masters(&|b| b.digits && b.broken & of_kind(kind) != 0));
    units.map(|kind| KINDS[kind].1).chain(masters(&|b| !b.digits).then_some(Skill::Range)).collect()
}

fn diagnose(seen: &[&Seen], classic: bool) -> Option<String> {
    let (winning, losing): (Vec<&Seen>, Vec<&Seen>) =
        seen.iter().partition(|board| board.broken == 0);
    let all_say = |boards: &[&Seen], said| boards.iter().all(|board| board.said == Some(said));
    let plain = match (all_say(&winning, true), all_say(&winning, false)) {
        (true, _) if all_say(&losing, true) => "accepts every board",
        (true, _) => return too_lenient(&losing, classic),
        (_, true) if all_say(&losing, true) => "has True and False the wrong way round",
        (_, true) if all_say(&losing, false) => "rejects every board",
        (_, true) => "rejects every winning board",
        _ if winning.iter().any(|board| board.said == Some(false)) => "rejects some winning boards",
        _ => return None,
    };
    Some(plain.into())
}

/// For an answer that accepts every winning board, and some losing ones.
fn too_lenient(losing: &[&Seen], classic: bool) -> Option<String> {
    let accepted: Vec<&Seen> = losing.iter().copied().filter(|board| board.accepted()).collect();
    if accepted.is_empty() {
        return None;
    }
    let blind_to = |units: u64| losing.iter().all(|b| b.accepted() || b.broken & !units != 0);
    let ever_missed = accepted.iter().fold(0, |all, board| all | board.broken);
    let occurs =
        |kind| kind < 3 && classic || losing.iter().any(|b| b.broken & !of_kind(kind) == 0);
    let blind: Vec<usize> =
        (0..5).filter(|&kind| occurs(kind) && blind_to(of_kind(kind))).collect();
    let together = blind.iter().fold(0, |all, &kind| all | of_kind(kind));
    if !blind.is_empty() && blind_to(together) {
        return Some(format!("never rejects a board whose only faults are in {}", kinds(&blind)));
    }
    if !classic {
        let weak: Vec<usize> = (0..5).filter(|&kind| ever_missed & of_kind(kind) != 0).collect();
        return (weak.len() < 3).then(|| format!("misses some faults in {}", kinds(&weak)));
    }
    if blind_to(ever_missed) {
        let units =
            Rules::classic().units().iter().zip(0..).filter(|(_, at)| ever_missed >> at & 1 == 1);
        let units = Rules::classic().name_all(&units.map(|(unit, _)| unit).collect::<Vec<_>>());
        return Some(format!("never rejects a board whose only faults are in {units}"));
    }
    let weak: Vec<usize> = (0..3).filter(|&kind| ever_missed & of_kind(kind) != 0).collect();
    let within = if weak.len() == 3 { String::new() } else { format!(", in {}", kinds(&weak)) };
    for (name, test) in WEAK_TESTS {
        let predicted = |board: &Seen| {
            let mut broken = Rules::classic()
                .units()
                .iter()
                .zip(0..)
                .filter(|(_, at)| board.broken >> at & 1 == 1);
            broken.all(|(unit, at)| {
                weak.contains(&(at / 9)) && test(&mut unit.cells.iter().map(|&c| board.grid[c]))
            })
        };
        if losing.iter().all(|board| board.accepted() == predicted(board)) {
            return Some(format!("checks {name}, not digits{within}"));
        }
    }
    // Sound on a single wrong cell and on two rows or two columns, but not on faults of two kinds.
    let kinds_broken =
        |board: &Seen| (0..3).filter(|&kind| board.broken & of_kind(kind) != 0).count();
    let combined = |board: &&Seen| board.broken.count_ones() > 3 && kinds_broken(board) > 1;
    let local = |board: &&Seen| board.broken.count_ones() < 9;
    if accepted.iter().all(combined) && accepted.iter().any(local) {
        return Some("misses faults only where several units have them at once".into());
    }
    (weak.len() < 3).then(|| format!("misses some repeats in {}", kinds(&weak)))
}

type WeakTest = fn(&mut dyn Iterator<Item = i32>) -> bool;

const WEAK_TESTS: [(&str, WeakTest); 5] = [
    ("sums", |unit| unit.sum::<i32>() == 45),
    ("products", |unit| unit.product::<i32>() == 362_880),
    ("sums of squares", |unit| unit.map(|n| n * n).sum::<i32>() == 285),
    ("sums and products", |unit| unit.fold((0, 1), |(s, p), n| (s + n, p * n)) == (45, 362_880)),
    ("sums and squares", |unit| unit.fold((0, 0), |(s, q), n| (s + n, q + n * n)) == (45, 285)),
];

fn kinds(indices: &[usize]) -> String {
    text::list(indices.iter().map(|&kind| KINDS[kind].0.plural()))
}
