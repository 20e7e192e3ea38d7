//! Tests the engines against each other, against brute force, and against the explanations.

use super::*;
use crate::model::Rng;
use crate::sudoku::explain::{Pad, Technique};
use crate::sudoku::generate::{Made, Request, Symmetry};
use crate::sudoku::{Board, Difficulty, Shape, Variant, digits, read};

fn plenty() -> Effort {
    Effort::millions(20)
}

fn solve(board: &Board) -> Solutions {
    Solver::new(&board.rules()).solve(&board.grid, &mut plenty())
}

fn made(size: usize, variant: Variant, index: usize, change: impl Fn(&mut Request)) -> Made {
    let mut request = Request::new(Shape::of_size(size).unwrap(), variant);
    change(&mut request);
    request.make_nth(5, index, request.usual_effort()).unwrap()
}

/// Finds up to two solutions by trying every digit and asking only the validator.
fn brute_force(rules: &Rules, grid: &Grid) -> usize {
    if !rules.violations(grid).allowing_blanks(grid).is_empty() {
        return 0;
    }
    let Some(cell) = grid.cells().iter().position(|&value| value == 0) else { return 1 };
    (1..=grid.shape().size() as i32).fold(0, |found, digit| match found {
        0 | 1 => (found + brute_force(rules, &grid.with(cell, digit))).min(2),
        _ => found,
    })
}

/// Returns the puzzle with a few cells emptied or overwritten.
fn spoilt(puzzle: &Grid, rng: &mut Rng) -> Grid {
    (0..rng.below(4)).fold(puzzle.clone(), |grid, _| {
        let digit = rng.below(2) * (1 + rng.below(grid.shape().size()));
        grid.with(rng.below(grid.cells().len()), digit as i32)
    })
}

#[test]
fn the_fast_engine_agrees_with_the_general_one() {
    let (network, mut rng, mut seen) =
        (Network::new(Rules::classic()), Rng::new(1, "test"), [0; 3]);
    for index in 0..600 {
        let puzzle = made(9, Variant::Classic, index, |request| request.minimal = true).puzzle;
        let grid = spoilt(&puzzle.grid, &mut rng);
        let query = Query { grid: &grid, barred: None, wanted: 2 };
        let fast = bands::find(query, &mut plenty()).unwrap();
        let general = search::find(&network, query, &mut plenty()).unwrap();
        assert_eq!(fast.len(), general.len(), "{grid:?}");
        assert!(fast.len() == 2 && fast[0] != fast[1] || fast == general);
        for solution in fast.iter().chain(&general) {
            assert!(Rules::classic().is_winning(solution));
            assert!((0..81).all(|cell| grid[cell] == 0 || grid[cell] == solution[cell]));
        }
        seen[fast.len()] += 1;
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn small_boards_agree_with_brute_force() {
    let mut rng = Rng::new(2, "test");
    for variant in [Variant::Classic, Variant::Diagonal, Variant::Killer] {
        for (index, size) in (0..60).map(|index| (index, if index < 50 { 4 } else { 6 })) {
            let mut board = made(size, variant, index, |request| request.minimal = true).puzzle;
            assert_eq!(brute_force(&board.rules(), &board.grid), 1, "{board:?}");
            board.grid = spoilt(&board.grid, &mut rng);
            board.cages.truncate(board.cages.len().saturating_sub(rng.below(3)));
            if let Some(cage) = board.cages.first_mut() {
                cage.sum = [0, cage.sum, cage.sum + 1][rng.below(3)];
            }
            let expected = ["none", "one", "several"][brute_force(&board.rules(), &board.grid)];
            assert_eq!(solve(&board).name(), expected, "{board:?}");
        }
    }
}

/// Small boards are solved without the rule of 45, so this puts that to the test.
#[test]
fn a_killer_keeps_its_solution_whatever_sums_it_loses() {
    let (mut rng, mut seen) = (Rng::new(3, "test"), [0; 2]);
    for index in 0..12 {
        let Made { mut puzzle, solution } =
            made(9, Variant::Killer, index, |r| r.difficulty = Some(Difficulty::Fiendish));
        for _ in 0..5 {
            match solve(&puzzle) {
                Solutions::One(only) => {
                    assert_eq!(only, solution);
                    seen[0] += 1;
                }
                Solutions::Several(a, b) => {
                    assert!(a != b && [a, b].iter().all(|grid| puzzle.rules().is_winning(grid)));
                    seen[1] += 1;
                }
                other => panic!("{other:?} for {puzzle:?}"),
            }
            let cage = rng.below(puzzle.cages.len());
            puzzle.cages[cage].sum = 0;
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn sparse_and_contradictory_grids_are_settled_quickly() {
    for shape in Shape::SIZES.map(|size| Shape::of_size(size).unwrap()) {
        for diagonal in [false, true] {
            let empty = Board { diagonal, ..Board::plain(Grid::blank(shape)) };
            assert_eq!(solve(&empty).name(), "several");
        }
    }
    // Three digits of the middle column have two cells between them, far down the search.
    let hidden =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    assert_eq!(solve(&read(hidden, None).unwrap()[0].board), Solutions::None);
    // Twelve cells of the last row can hold only eleven digits.
    let shape = Shape::of_size(16).unwrap();
    let mut grid = Grid::blank(shape);
    for (stack, at) in (0..3).flat_map(|stack| (0..5).map(move |at| (stack, at))) {
        let position = (at + 4 * stack) % 12;
        grid[shape.box_cell(12 + stack, position)] = 12 + at as i32;
    }
    assert_eq!(solve(&Board::plain(grid)), Solutions::None);
}

#[test]
fn puzzles_are_what_was_asked_for() {
    for index in 0..10 {
        let Made { puzzle, solution } = made(9, Variant::Classic, index, |r| r.minimal = true);
        assert_eq!(solve(&puzzle), Solutions::One(solution));
        for clue in (0..81).filter(|&cell| puzzle.grid[cell] != 0) {
            assert_eq!(solve(&puzzle.with_grid(puzzle.grid.with(clue, 0))).name(), "several");
        }
    }
    let asked = [(9, Variant::Diagonal, 53), (6, Variant::Killer, 32), (16, Variant::Classic, 120)];
    for (index, &symmetry) in <Symmetry as clap::ValueEnum>::value_variants().iter().enumerate() {
        for (size, variant, holes) in asked {
            let ask = |r: &mut Request| (r.holes, r.symmetry) = (Some(holes), symmetry);
            let Made { puzzle, solution } = made(size, variant, index, ask);
            let is_hole = |cell| puzzle.grid[cell] == 0;
            let image = |cell| symmetry.image(solution.shape(), cell);
            assert!((0..size * size).all(|cell| is_hole(cell) == is_hole(image(cell))));
            assert_eq!((puzzle.grid.holes(), solve(&puzzle)), (holes, Solutions::One(solution)));
        }
    }
}

#[test]
fn every_step_agrees_with_the_solution_and_the_hardest_is_the_difficulty() {
    let mut used = std::collections::BTreeSet::new();
    for &level in <Difficulty as clap::ValueEnum>::value_variants() {
        let classic = (0..8).map(|index| (index, 9, Variant::Classic));
        let others = [(0, 9, Variant::Diagonal), (0, 9, Variant::Killer), (1, 6, Variant::Killer)];
        for (index, size, variant) in classic.chain(others) {
            let Made { puzzle, solution } =
                made(size, variant, index, |r| r.difficulty = Some(level));
            let rules = puzzle.rules();
            let (mut pad, mut hardest) = (Pad::new(&rules, &puzzle.grid), Technique::Elimination);
            while let Some(step) = pad.deduce(Difficulty::Expert).or_else(|| pad.guess(&solution)) {
                let right = |cell: usize| digits::bit(solution[cell]);
                let words = pad.say(&step);
                let is_wrong = |&(cell, lost): &(usize, u32)| lost & right(cell) != 0;
                assert!(!step.removed.iter().any(is_wrong), "{words}");
                assert!(!step.removed.is_empty() || step.digits == right(step.cells[0]), "{words}");
                hardest = hardest.max(step.technique);
                used.insert(step.technique);
                pad.take(&step);
            }
            assert!(pad.is_full());
            assert_eq!(hardest.difficulty(), level);
        }
    }
    assert_eq!(used.len(), 9, "{used:?}");
}
