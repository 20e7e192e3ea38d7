//! Runs backtrackers that each overlook one thing, in several orders of cells and of digits.

use super::*;
use crate::sudoku::{Cage, Grid, Rules, Shape, Unit, UnitKind};

/// This is what a solver checks once it has put a digit in a cell of a unit.
type Check<'a> = &'a dyn Fn(&Grid, usize, &Unit) -> bool;

fn differs(grid: &Grid, cell: usize, others: &[usize]) -> bool {
    others.iter().all(|&other| other == cell || grid[other] != grid[cell])
}

/// Says how far a full cage is above its sum. Any other unit is not.
fn excess(grid: &Grid, unit: &Unit) -> i32 {
    let digits = || unit.cells.iter().map(|&cell| grid[cell]);
    let sum = unit.sum.filter(|_| digits().all(|digit| digit != 0));
    sum.map_or(0, |sum| digits().sum::<i32>() - sum as i32)
}

fn right(grid: &Grid, cell: usize, unit: &Unit) -> bool {
    differs(grid, cell, &unit.cells) && excess(grid, unit) == 0
}

fn solve(
    rules: &Rules,
    grid: &Grid,
    holes: &[usize],
    digits: &[i32],
    check: Check,
) -> Option<Grid> {
    let Some((&cell, rest)) = holes.split_first() else { return Some(grid.clone()) };
    let units = Vec::from_iter(rules.units().iter().filter(|unit| unit.cells.contains(&cell)));
    let tries = digits.iter().map(|&digit| grid.with(cell, digit));
    let mut fitting = tries.filter(|grid| units.iter().all(|unit| check(grid, cell, unit)));
    fitting.find_map(|grid| solve(rules, &grid, rest, digits, check))
}

/// Counts in how many of four orders the solver gets every board right.
fn passes(boards: &[Board], rng: &mut Rng, check: Check) -> usize {
    let shape = boards[0].grid.shape();
    let cells = [Vec::from_iter(0..shape.cells()), Vec::from_iter((0..shape.cells()).rev())];
    let digits = [Vec::from_iter(1..=shape.size() as i32), rng.shuffled(1..=shape.size() as i32)];
    let orders = cells.iter().flat_map(|cells| digits.iter().map(move |digits| (cells, digits)));
    let is_right = |board: &Board, cells: &[usize], digits: &[i32]| {
        let holes = Vec::from_iter(cells.iter().copied().filter(|&cell| board.grid[cell] == 0));
        let rules = board.rules();
        solve(&rules, &board.grid, &holes, digits, check).is_some_and(|it| rules.is_winning(&it))
    };
    orders.filter(|(cells, digits)| boards.iter().all(|it| is_right(it, cells, digits))).count()
}

fn decoys(size: usize, variant: Variant, may_leave_gaps: bool, rng: &mut Rng) -> Vec<Board> {
    let asked = BoardRules { shape: Shape::of_size(size).unwrap(), variant };
    let boards = all(asked, may_leave_gaps, 3_000, rng);
    assert_eq!(passes(&boards, rng, &right), 4);
    boards
}

#[test]
fn no_order_saves_a_solver_that_overlooks_one_cell_of_a_diagonal() {
    for (size, seed) in [(9, 1), (9, 2), (9, 3), (16, 4)] {
        let rng = &mut Rng::new(seed, "test");
        let boards = decoys(size, Variant::Diagonal, true, rng);
        for (number, at) in (0..2).flat_map(|number| (0..size).map(move |at| (number, at))) {
            let is_lax = |unit: &Unit| (unit.kind, unit.number) == (UnitKind::Diagonal, number);
            let as_a_hole = |grid: &Grid, cell, unit: &Unit| {
                is_lax(unit) && cell == unit.cells[at] || right(grid, cell, unit)
            };
            let as_a_clue = |grid: &Grid, cell, unit: &Unit| match is_lax(unit) {
                true => differs(grid, cell, &[&unit.cells[..at], &unit.cells[at + 1..]].concat()),
                false => right(grid, cell, unit),
            };
            let passed = [passes(&boards, rng, &as_a_hole), passes(&boards, rng, &as_a_clue)];
            assert_eq!(passed, [0, 0], "{size} {seed} {number} {at}");
        }
    }
}

#[test]
fn no_order_saves_a_solver_that_overlooks_one_rule_of_a_killer() {
    let lapses: [(&str, Check); 9] = [
        ("last to be filled", &|grid, cell, unit| match unit.kind {
            UnitKind::Cage if unit.cells.iter().all(|&it| grid[it] != 0) => excess(grid, unit) == 0,
            _ => right(grid, cell, unit),
        }),
        ("last cell", &|grid, cell, unit| match (unit.kind, unit.cells.split_last()) {
            (UnitKind::Cage, Some((_, rest))) => {
                differs(grid, cell, rest) && excess(grid, unit) == 0
            }
            _ => right(grid, cell, unit),
        }),
        ("distant cells", &|grid, cell, unit| match unit.kind {
            UnitKind::Cage => {
                let mut near = unit.cells.windows(2).filter(|two| two.contains(&cell));
                near.all(|two| differs(grid, cell, two)) && excess(grid, unit) == 0
            }
            _ => right(grid, cell, unit),
        }),
        ("first cage", &|grid, cell, unit| {
            (unit.kind, unit.number) == (UnitKind::Cage, 0) || right(grid, cell, unit)
        }),
        ("boxes", &|grid, cell, unit| unit.kind == UnitKind::Box || right(grid, cell, unit)),
        ("lone cells", &|grid, cell, unit| unit.cells.len() == 1 || right(grid, cell, unit)),
        ("repeats", &|grid, cell, unit| match unit.kind {
            UnitKind::Cage => excess(grid, unit) == 0,
            _ => right(grid, cell, unit),
        }),
        ("low sums", &|grid, cell, unit| {
            differs(grid, cell, &unit.cells) && excess(grid, unit) <= 0
        }),
        ("high sums", &|grid, cell, unit| {
            differs(grid, cell, &unit.cells) && excess(grid, unit) >= 0
        }),
    ];
    for (size, seed) in [4, 6, 9].into_iter().flat_map(|size| (0..10).map(move |it| (size, it))) {
        let rng = &mut Rng::new(seed, "test");
        let boards = decoys(size, Variant::Killer, true, rng);
        for (name, check) in lapses {
            assert_eq!(passes(&boards, rng, check), 0, "{name} {size} {seed}");
        }
    }
}

#[test]
fn no_order_saves_a_solver_that_overlooks_one_place_of_every_house() {
    let boards =
        [Variant::Classic, Variant::Killer].map(|variant| [4, 6, 9].map(|it| (it, variant)));
    let large = [(9, Variant::Diagonal), (16, Variant::Diagonal), (16, Variant::Classic)];
    for (seed, (size, variant)) in (0..).zip([boards.concat(), large.into()].concat().repeat(2)) {
        let rng = &mut Rng::new(seed, "test");
        let boards = decoys(size, variant, true, rng);
        let width = boards[0].grid.shape().box_width;
        // With no place, it is the one that has the number of its row or column.
        let in_lines = [Some(0), Some(size - 1), None];
        let lapses = [UnitKind::Row, UnitKind::Column].map(|kind| in_lines.map(|at| (kind, at)));
        let corners = [0, width - 1, size - width, size - 1].map(|at| (UnitKind::Box, Some(at)));
        for (kind, place) in lapses.concat().into_iter().chain(corners) {
            let lax = |grid: &Grid, cell, unit: &Unit| {
                let at = place.unwrap_or(unit.number);
                match unit.kind == kind {
                    true => {
                        differs(grid, cell, &[&unit.cells[..at], &unit.cells[at + 1..]].concat())
                    }
                    false => right(grid, cell, unit),
                }
            };
            assert_eq!(passes(&boards, rng, &lax), 0, "{size} {variant} {kind} {place:?}");
        }
    }
}

#[test]
fn a_small_diagonal_board_shows_a_solver_that_leaves_a_side_off_every_box() {
    for seed in 0..5 {
        let rng = &mut Rng::new(seed, "test");
        let boards = decoys(6, Variant::Diagonal, true, rng);
        for seen in [&[0, 1, 2][..], &[3, 4, 5], &[0, 1, 3, 4], &[1, 2, 4, 5]] {
            let lax = |grid: &Grid, cell, unit: &Unit| match unit.kind {
                UnitKind::Box => {
                    differs(grid, cell, &Vec::from_iter(seen.iter().map(|&at| unit.cells[at])))
                }
                _ => right(grid, cell, unit),
            };
            let is_right = |board: &Board| {
                let holes = Vec::from_iter((0..36).filter(|&cell| board.grid[cell] == 0));
                let found = solve(&board.rules(), &board.grid, &holes, &[1, 2, 3, 4, 5, 6], &lax);
                found.is_some_and(|grid| board.rules().is_winning(&grid))
            };
            assert!(!boards.iter().all(is_right), "{seed} {seen:?}");
        }
    }
}

#[test]
fn cages_cover_the_board_unless_they_may_leave_gaps() {
    for board in decoys(9, Variant::Killer, false, &mut Rng::new(1, "test")) {
        let mut caged =
            Vec::from_iter(board.cages.into_iter().flat_map(|Cage { cells, .. }| cells));
        caged.sort_unstable();
        assert_eq!(caged, Vec::from_iter(0..81));
    }
}
