//! The marks and the flags that solvers get.

use serde_json::json;

use crate::course::{answer, assert_has};
use crate::problems::{asking, starter};

#[test]
fn tiers_earn_points_alone() {
    let course = asking(&["solver, partial: {easy: 1, very-hard: 2}"]);
    let right = starter("solver/submissions/example-right.py");
    let clue = "\nfirst = solve\ndef solve(b):\n    return first(b) if all(map(all, b)) else first([[0] * 9 for _ in b])\n";
    course
        .submit("right", &right)
        .submit("singles", SINGLES)
        .submit("ignores", format!("{right}{clue}"));
    let results = course.grade();
    let marks = |id| ["status", "points", "bonus"].map(|field| answer(&results, id)[field].clone());
    assert_eq!(marks("singles"), [json!("wrong"), json!(1), json!(0)]);
    assert_eq!(marks("ignores"), [json!("wrong"), json!(0), json!(0)]);
    assert_has(&answer(&results, "ignores")["reason"], "changes the clue at row");
    assert_eq!(marks("right"), [json!("correct"), json!(4), json!(0)]);
}

/// The answers take about 1 and 45 times the baseline's time, the start of a process included. The
/// threshold is so far from both that no load on the machine moves either across it.
#[test]
fn only_the_faster_answer_earns_the_bonus_for_speed() {
    let course = asking(&["solver, size: 4, speed: [{within: 6, points: 1}]"]);
    let repeats = "
def solve(b):
    for _ in range(60):
        once([row[:] for row in b])
    return once(b)
";
    let slow = BACKTRACKER.replace("solve", "once") + repeats;
    course.submit("plain", BACKTRACKER).submit("slow", slow);
    let results = course.grade();
    for (id, bonus) in [("plain", 1), ("slow", 0)] {
        let answer = answer(&results, id);
        let marks = ["status", "points", "bonus"].map(|field| answer[field].clone());
        assert_eq!(marks, [json!("correct"), json!(4), json!(bonus)], "{answer}");
        assert_eq!(answer["speed"].as_f64().unwrap() <= 6.0, bonus == 1, "{answer}");
    }
}

pub const BACKTRACKER: &str = "
def solve(b):
    boxes = [b[r][c:c + 2] + b[r + 1][c:c + 2] for r in (0, 2) for c in (0, 2)]
    if any(unit.count(n) > 1 for unit in [*b, *zip(*b), *boxes] for n in unit if n):
        return None
    for row in b:
        if 0 in row:
            c = row.index(0)
            for row[c] in range(1, 5):
                if solve(b):
                    return b
            row[c] = 0
            return None
    return b
";

const SINGLES: &str = "
def solve(b):
    for _ in range(81):
        for r, c in ((r, c) for r in range(9) for c in range(9) if not b[r][c]):
            box = [n for row in b[r // 3 * 3:][:3] for n in row[c // 3 * 3:][:3]]
            left = set(range(1, 10)) - {*b[r], *box, *(row[c] for row in b)}
            b[r][c] = left.pop() if len(left) == 1 else 0
    return b
";

#[test]
fn a_solver_that_trusts_its_clues_is_flagged_and_one_that_only_prints_is_told_so() {
    let course = asking(&["solver"]);
    let right = starter("solver/submissions/example-right.py");
    let prints = "\nfirst = solve\ndef solve(b):\n    for row in first([r[:] for r in b]) or []: print(*row)\n";
    course.submit("right", &right).submit("prints", format!("{right}{prints}"));
    let results = course.submit("trusts", right.replace("clues_agree and ", "")).grade();
    assert_eq!(answer(&results, "right")["flags"], json!([]));
    assert_eq!(answer(&results, "trusts")["status"], "correct");
    assert_has(&answer(&results, "trusts")["flags"], "does not check its clues");
    assert_has(&answer(&results, "prints")["reason"], "though it prints the right result");
}

#[test]
fn a_solver_that_counts_on_cages_everywhere_is_flagged_or_else_passes_with_omit() {
    let solver = "\
def solve(b, cages):
    cage_of = {cell: (total, cells) for total, cells in cages for cell in cells}
    def fits(r, c):
        total, cells = cage_of[r, c]
        cage = [b[y][x] for y, x in cells]
        box = [b[r // 2 * 2 + y][c // 2 * 2 + x] for y in (0, 1) for x in (0, 1)]
        units = b[r], [row[c] for row in b], box, cage
        return all(it.count(b[r][c]) == 1 for it in units) and (0 in cage or sum(cage) == total)
    for r, c in [(r, c) for r in range(4) for c in range(4) if not b[r][c]][:1]:
        for b[r][c] in (1, 2, 3, 4):
            if fits(r, c) and solve(b, cages):
                return b
        b[r][c] = 0
        return None
    return b
";
    let graded = |keys: &str| {
        let course = asking(&[&format!("solver, variant: killer, size: 4{keys}")]);
        answer(&course.submit("a", solver).grade(), "a").clone()
    };
    let strict = graded("");
    assert_eq!(strict["status"], "error");
    assert_has(&strict["flags"], "`omit` leaves out the ambiguous cases");
    assert_eq!(graded(", omit: [ambiguous]")["status"], "correct");
}

#[test]
fn a_solver_that_never_comes_back_from_an_unsolvable_board_is_flagged() {
    let solver = |giving_up: &str, result: &str| {
        let outer = "def solve(b):\n    found = search(b)\n    while not found:";
        let search = BACKTRACKER.replace("solve", "search");
        let spin = "def spin():\n    end = time.process_time() + 0.45\n    while time.process_time() < end: pass\n    raise ValueError\n";
        format!("import os, time\n{spin}{search}{outer} {giving_up}\n    return {result}\n")
    };
    let course = asking(&["solver, size: 4, limits: {cpu_seconds: 1}"]);
    let ways = [
        ("hangs", "pass"),
        ("exits", "os._exit(1)"),
        ("raises", "raise ValueError"),
        ("sleeps", "time.sleep(1)"),
        ("tries", "spin()"),
    ];
    for (id, giving_up) in ways {
        course.submit(id, solver(giving_up, "found"));
        course.submit(&format!("{id}-and-wrong"), solver(giving_up, "found[::-1]"));
    }
    let results = course.grade();
    for (id, _) in ways {
        assert_eq!(answer(&results, id)["points"], 0);
        assert_has(&answer(&results, id)["flags"], "passes if `omit` leaves out");
        assert_has(&answer(&results, id)["flags"], "unsolvable cases");
        let flags = answer(&results, &format!("{id}-and-wrong"))["flags"].to_string();
        assert!(!flags.contains("omit"), "{id}: {flags}");
    }
}

/// This solver compares a digit with only the first `SEEN` cells of its row.
const SHUFFLER: &str = "
import random
SHARED = random.Random(SEED)
def solve(b):
    chance = CHANCE
    def fill():
        for r, c in [(r, c) for r in range(4) for c in range(4) if not b[r][c]][:1]:
            box = [b[r // 2 * 2 + y][c // 2 * 2 + x] for y in (0, 1) for x in (0, 1)]
            for digit in chance.sample(range(1, 5), 4):
                if digit not in b[r][:SEEN] + [row[c] for row in b] + box:
                    b[r][c] = digit
                    if fill():
                        return True
                    b[r][c] = 0
            return False
        return True
    return fill()
";

#[test]
fn luck_does_not_save_a_solver_that_shuffles_its_digits() {
    let course = asking(&["solver, size: 4, omit: [unsolvable, ambiguous]"]);
    let mut ids = Vec::new();
    for (style, chance) in [("shared", "SHARED"), ("afresh", "random.Random(SEED)")] {
        for seed in 0..20 {
            let source = SHUFFLER.replace("CHANCE", chance).replace("SEED", &seed.to_string());
            let id = format!("{style}{seed}");
            course.submit(&format!("right-{id}"), source.replace("SEEN", "4"));
            course.submit(&format!("lax-{id}"), source.replace("SEEN", "3"));
            ids.push(id);
        }
    }
    let (results, mut lucky) = (course.grade(), 0);
    for id in ids {
        let [right, lax] = ["right", "lax"].map(|kind| answer(&results, &format!("{kind}-{id}")));
        assert_eq!([&right["status"], &lax["status"]], ["correct", "wrong"], "{id}");
        assert_eq!(right["flags"], json!([]));
        assert_ne!(lax["diagnosis"], "fails only after an earlier call", "{id}");
        lucky += usize::from(lax["flags"].to_string().contains("fails a retest"));
    }
    assert!(lucky > 0, "no solver got as far as the retests");
}

#[test]
fn a_retest_asks_no_more_than_the_suite_and_any_failure_in_one_counts() {
    // Only in a retest are the first eight boards all nearly full.
    let watcher = "
import os, time
holes = []
def solve(b):
    holes.append(sum(row.count(0) for row in b))
    if len(holes) == 8 and max(holes) <= 8:
        IN_A_RETEST
    assert len(holes) <= 40, 'it has no more room'
    return search(b)
";
    let course =
        asking(&["solver, size: 4, omit: [unsolvable, ambiguous], limits: {cpu_seconds: 1}"]);
    let expected = [
        ("leaks", "pass", "correct", ""),
        ("sleeps", "time.sleep(99)", "correct", "ran out of time in its retests"),
        ("hangs", "while True: pass", "timeout", "fails a retest"),
        ("exits", "os._exit(1)", "error", "fails a retest"),
    ];
    for (id, action, ..) in expected {
        let watcher = watcher.replace("IN_A_RETEST", action);
        course.submit(id, BACKTRACKER.replace("solve", "search") + &watcher);
    }
    let results = course.grade();
    for (id, _, status, flag) in expected {
        let answer = answer(&results, id);
        assert_eq!(answer["status"], status, "{id}");
        assert_eq!(answer["flags"] == json!([]), flag.is_empty(), "{id}");
        assert_has(&answer["flags"], flag);
    }
}
