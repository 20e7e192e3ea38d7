//! Names a checker's mistake from the pattern of its verdicts.
//!
//! Each statement is tested against every board of the suite, and made only if none contradicts it.

use super::values::Values;
use crate::model::{Value, text};
use crate::problems::sudoku::board_rules::BoardRules;
use crate::problems::{Findings, Returns, Trial};
use crate::sudoku::{Grid, Rules, Unit, UnitKind};

/// The plural of each is also the name of a part, which is to reject every board that breaks one.
const KINDS: [UnitKind; 5] =
    [UnitKind::Row, UnitKind::Column, UnitKind::Box, UnitKind::Diagonal, UnitKind::Cage];

/// This is one board, and what the answer said of it.
struct JudgedBoard {
    grid: Grid,
    digits: bool,
    /// Each kind of unit has nine bits. On the classic board, each broken unit sets one.
    broken: u64,
    /// This is None if the answer raised, or returned no verdict.
    said: Option<bool>,
    passed: bool,
}

impl JudgedBoard {
    fn accepted(&self) -> bool {
        self.said == Some(true)
    }
}

/// Gives the bits of the units of the kind at `index` in `KINDS`.
fn of_kind(index: usize) -> u64 {
    0x1ff << (9 * index)
}

/// Lists the units of the classic board whose bits are set.
fn classic_units(bits: u64) -> impl Iterator<Item = &'static Unit> {
    let units = Rules::classic().units().iter().zip(0..);
    units.filter(move |(_, at)| bits >> at & 1 == 1).map(|(unit, _)| unit)
}

pub fn findings(
    board_rules: BoardRules,
    allows_blanks: bool,
    returns: Returns,
    trials: &[Trial],
) -> Findings {
    if trials.iter().all(Trial::passed) {
        return Findings::default();
    }
    let look = |trial: &Trial| {
        let board = board_rules.board(trial.run.case);
        let rules = board.rules();
        let is_allowed = |value: i32| board.grid.is_digit(value) || allows_blanks && value == 0;
        let digits = board.grid.cells().iter().all(|&value| is_allowed(value));
        let is_sound = |unit: &Unit| match allows_blanks {
            true => {
                rules.digits_in(&board.grid, unit)
                    == unit.cells.iter().filter(|&&at| board.grid[at] != 0).count()
            }
            false => rules.is_whole(&board.grid, unit),
        };
        let broken = rules.units().iter().filter(|unit| !is_sound(unit));
        let broken =
            broken.fold(0, |bits, unit| bits | 1 << (9 * unit.kind as usize + unit.number % 9));
        let (grid, said) = (board.grid, trial.run.returned().and_then(|got| returns.truth(got)));
        JudgedBoard { digits, grid, broken, said, passed: trial.passed() }
    };
    let seen: Vec<JudgedBoard> = trials.iter().map(look).collect();
    let (mut flags, size) = (Vec::new(), board_rules.shape.size());
    let loosely_right = |Trial { run, .. }: &Trial| {
        run.returned().is_some_and(|got| got.truthy() == run.case.expected_value().truthy())
    };
    let diagnosis = if trials.iter().all(loosely_right) {
        let flag = "would pass if values such as 1, 0 or None counted as booleans";
        flags.push(format!("{flag} (`returns: truthy`)"));
        Some("returns other values in place of True and False".into())
    } else if seen.iter().all(|board| board.passed || !board.digits) {
        let words = format!("fails only on values outside 1..{size}");
        let rejects_blanks = |board: &JudgedBoard| {
            board.passed || !Values::DigitsOrBlank.allows(board.grid.cells(), size)
        };
        let setting = if seen.iter().all(rejects_blanks) { "digits-or-blank" } else { "digits" };
        flags.push(format!("{words}, and would pass with `values: {setting}`"));
        Some(words)
    } else if trials.iter().zip(&seen).all(|(trial, board)| loosely_right(trial) || !board.digits) {
        let flag = "would pass if 1, 0 or None counted as booleans";
        flags.push(format!("{flag} and no value were outside 1..{size}"));
        Some("returns other values in place of True and False".into())
    } else if trials.iter().all(|trial| trial.run.returned() == Some(&Value::None)) {
        Some("never returns anything".into())
    } else if allows_blanks
        && seen.iter().all(|it| it.passed || it.broken == 0 && it.grid.holes() > 0)
    {
        Some("rejects some boards that have blanks and no clash".into())
    } else {
        let of_digits = Vec::from_iter(seen.iter().filter(|board| board.digits));
        diagnose(&of_digits, board_rules == BoardRules::CLASSIC && !allows_blanks)
    };
    Findings { diagnosis, flags, parts: parts(&seen), share: 0.0 }
}

/// A part counts only if every winning board is accepted, or rejecting everything would earn all.
fn parts(seen: &[JudgedBoard]) -> Vec<String> {
    let masters = |applies: &dyn Fn(&JudgedBoard) -> bool| {
        let mut boards = seen.iter().filter(|board| applies(board)).peekable();
        boards.peek().is_some() && boards.all(|board| board.passed)
    };
    if !masters(&|board| board.broken == 0) {
        return Vec::new();
    }
    let units = (0..5).filter(|&kind| masters(&|b| b.digits && b.broken & of_kind(kind) != 0));
    let range = masters(&|board| !board.digits).then_some("range");
    units.map(|kind| KINDS[kind].plural()).chain(range).map(String::from).collect()
}

fn diagnose(seen: &[&JudgedBoard], classic: bool) -> Option<String> {
    let (winning, losing): (Vec<_>, Vec<_>) = seen.iter().copied().partition(|b| b.broken == 0);
    let all_say = |boards: &[&JudgedBoard], said| boards.iter().all(|b| b.said == Some(said));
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

/// Diagnoses an answer that accepts every winning board, and some losing ones.
fn too_lenient(losing: &[&JudgedBoard], classic: bool) -> Option<String> {
    let accepted = Vec::from_iter(losing.iter().copied().filter(|board| board.accepted()));
    if accepted.is_empty() {
        return None;
    }
    let blind_to = |units: u64| losing.iter().all(|b| b.accepted() || b.broken & !units != 0);
    let ever_missed = accepted.iter().fold(0, |all, board| all | board.broken);
    let occurs =
        |kind| kind < 3 && classic || losing.iter().any(|b| b.broken & !of_kind(kind) == 0);
    let blind = Vec::from_iter((0..5).filter(|&kind| occurs(kind) && blind_to(of_kind(kind))));
    let together = blind.iter().fold(0, |all, &kind| all | of_kind(kind));
    if !blind.is_empty() && blind_to(together) {
        return Some(format!("never rejects a board whose only faults are in {}", kinds(&blind)));
    }
    let weak: Vec<usize> = (0..5).filter(|&kind| ever_missed & of_kind(kind) != 0).collect();
    if !classic {
        return (weak.len() < 3).then(|| format!("misses some faults in {}", kinds(&weak)));
    }
    if blind_to(ever_missed) {
        let units = Rules::classic().name_all(&Vec::from_iter(classic_units(ever_missed)), "the ");
        return Some(format!("never rejects a board whose only faults are in {units}"));
    }
    let within = if weak.len() == 3 { String::new() } else { format!(", in {}", kinds(&weak)) };
    for (name, test) in WEAK_TESTS {
        let predicted = |board: &JudgedBoard| {
            let passes = |unit: &Unit| test(&mut unit.cells.iter().map(|&cell| board.grid[cell]));
            classic_units(board.broken)
                .all(|unit| weak.contains(&(unit.kind as usize)) && passes(unit))
        };
        if losing.iter().all(|board| board.accepted() == predicted(board)) {
            return Some(format!("checks {name}, not digits{within}"));
        }
    }
    // The answer may be sound on a single wrong cell and on two rows or two columns, but not on
    // faults of two kinds.
    let kinds_broken = |b: &JudgedBoard| (0..3).filter(|&k| b.broken & of_kind(k) != 0).count();
    let combined = |board: &&JudgedBoard| board.broken.count_ones() > 3 && kinds_broken(board) > 1;
    let local = |board: &&JudgedBoard| board.broken.count_ones() < 9;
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
    text::list(indices.iter().map(|&kind| KINDS[kind].plural()))
}
