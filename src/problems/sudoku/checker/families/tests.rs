//! Tests what the docs promise of the suite, checked without the generator's own machinery.

use std::collections::HashSet;

use super::all;
use crate::model::Rng;
use crate::problems::sudoku::checker::values::Values;
use crate::sudoku::Grid;

fn boards(seed: u64, values: Values) -> Vec<Grid> {
    all(values, &mut Rng::new(seed, "test")).into_iter().flat_map(|(_, grids)| grids).collect()
}

/// Lists the rows, then the columns, then the boxes.
fn units(grid: &Grid) -> Vec<Vec<i32>> {
    let mut units = vec![Vec::new(); 27];
    for (cell, &value) in grid.cells().iter().enumerate() {
        let (row, column) = (cell / 9, cell % 9);
        for unit in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
            units[unit].push(value);
        }
    }
    units
}

/// Sets one bit for each unit that is not 1..9.
fn broken(grid: &Grid) -> u32 {
    let is_broken = |unit: &Vec<i32>| (1..=9).any(|digit| !unit.contains(&digit));
    units(grid).iter().zip(0..).map(|(unit, at)| u32::from(is_broken(unit)) << at).sum()
}

/// Finds by brute force the sets of up to seven units that, as edges, are connected and meet each
/// of their vertices twice.
fn cycles() -> Vec<u32> {
    fn ends(unit: usize) -> [usize; 2] {
        if unit < 18 { [unit / 3, 6] } else { [(unit - 18) / 3, 3 + unit % 3] }
    }
    fn choose(next: usize, chosen: u32, degrees: [u8; 7], found: &mut Vec<u32>) {
        if chosen != 0 && degrees.iter().all(|degree| degree % 2 == 0) {
            let edges = || (0..27).filter(|unit| chosen >> unit & 1 == 1).map(ends);
            let mut reached = HashSet::from(edges().next().unwrap());
            for edge in (0..7).flat_map(|_| edges()) {
                if edge.iter().any(|vertex| reached.contains(vertex)) {
                    reached.extend(edge);
                }
            }
            found.extend((reached.len() == edges().count()).then_some(chosen));
            return;
        }
        for unit in (next..27).filter(|&unit| ends(unit).iter().all(|&v| degrees[v] < 2)) {
            let mut degrees = degrees;
            ends(unit).iter().for_each(|&vertex| degrees[vertex] += 1);
            choose(unit + 1, chosen | 1 << unit, degrees, found);
        }
    }
    let mut found = Vec::new();
    choose(0, 0, [0; 7], &mut found);
    found
}

#[test]
fn each_of_the_1248_cycles_is_broken_alone_by_a_board_of_digits() {
    let cycles = cycles();
    assert_eq!(cycles.len(), 1248);
    let suites = [(1, Values::Integers), (2, Values::Digits), (u64::MAX, Values::Integers)];
    for (seed, values) in suites {
        let boards = Vec::from_iter(boards(seed, values).into_iter().filter(Grid::only_digits));
        let sets: HashSet<u32> = boards.iter().map(broken).collect();
        assert_eq!(cycles.iter().find(|cycle| !sets.contains(cycle)), None, "seed {seed}");
        let adds_up = |grid: &&Grid| units(grid).iter().all(|unit| unit.iter().sum::<i32>() == 45);
        let even: HashSet<u32> = boards.iter().filter(adds_up).map(broken).collect();
        assert_eq!(cycles.iter().find(|cycle| !even.contains(cycle)), None, "seed {seed}");
        // This is the other half of the argument: whatever a board breaks holds a cycle.
        assert!(sets.iter().all(|set| *set == 0 || cycles.iter().any(|c| set & c == *c)));
    }
}

#[test]
fn each_kind_of_unit_alone_is_broken_with_its_sums_or_products_kept() {
    let boards = boards(3, Values::Digits);
    let tests: [fn(&Vec<i32>) -> bool; 3] = [
        |unit| unit.iter().sum::<i32>() == 45,
        |unit| unit.iter().product::<i32>() == 362_880,
        |unit| unit.iter().sum::<i32>() == 45 && unit.iter().map(|n| n * n).sum::<i32>() == 285,
    ];
    for (kind, test) in (0..3).flat_map(|kind| tests.map(|test| (kind, test))) {
        let only_this_kind =
            |grid: &&Grid| broken(grid) != 0 && broken(grid) & !(0x1ff << (9 * kind)) == 0;
        assert!(boards.iter().filter(only_this_kind).any(|grid| units(grid).iter().all(test)));
    }
}

#[test]
fn a_seed_fixes_at_most_4000_boards_and_shares_few_with_another() {
    let first = boards(1, Values::Integers);
    assert_eq!(first, boards(1, Values::Integers));
    assert!(first.len() <= 4000, "{}", first.len());
    let known: HashSet<&Grid> = first.iter().collect();
    let shared = boards(2, Values::Integers).iter().filter(|grid| known.contains(grid)).count();
    assert!(shared * 100 < first.len(), "{shared}");
}

#[test]
fn a_digits_suite_holds_only_digits() {
    assert!(boards(4, Values::Digits).iter().all(Grid::only_digits));
}
