//! Searches for a decoy where none of a simple form fits, as on a small diagonal board.

use super::plan::Plan;
use crate::model::Rng;
use crate::problems::sudoku::board_rules::BoardRules;
use crate::sudoku::{Cage, Effort, Grid, Solutions, Solver, Unit, digits, fill};

/// Some lapses do no harm on a small board, so the search gives up after this many grids.
const GRIDS: usize = 1_000;

/// Yields plans without cages, for a solver that does not see some places of some units.
pub fn plans(
    asked: BoardRules,
    is_unseen: impl Fn(&Unit, usize) -> bool,
    rng: &mut Rng,
) -> impl Iterator<Item = Plan> {
    let (rules, shape) = (asked.rules(), asked.shape);
    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    for unit in rules.units() {
        let cell = |at: usize| unit.cells[at];
        let (hidden, shown): (Vec<_>, Vec<_>) =
            (0..shape.size()).partition(|&at| is_unseen(unit, at));
        seen.push(Cage { cells: shown.into_iter().map(cell).collect(), sum: 0 });
        unseen.push(Vec::from_iter(hidden.into_iter().map(cell)));
    }
    let (lax, solver) = (rules.without(|_| true).with_cages(&seen), Solver::new(rules));
    (0..GRIDS).filter_map(move |_| {
        let decoy = fill(&lax, &Grid::blank(shape), rng).filter(|grid| !rules.is_winning(grid))?;
        // A repeat is overlooked only if its unseen cell is a clue.
        let mut puzzle = Grid::blank(shape);
        for (unseen, seen) in unseen.iter().zip(&seen) {
            let held = decoy.digits_at(&seen.cells);
            let repeats = unseen.iter().filter(|&&cell| held & digits::bit(decoy[cell]) != 0);
            repeats.for_each(|&cell| puzzle[cell] = decoy[cell]);
        }
        let solve = |grid: &Grid| match solver.solve(grid, &mut Effort::millions(1)) {
            Solutions::One(found) | Solutions::Several(found, _) => Some(found),
            Solutions::None | Solutions::Undecided => None,
        };
        // The puzzle then takes as much more of the decoy as leaves it a true solution.
        let mut solution = solve(&puzzle)?;
        for cell in rng.shuffled(0..shape.cells()) {
            let tried = puzzle.with(cell, decoy[cell]);
            if let Some(found) = solve(&tried) {
                (puzzle, solution) = (tried, found);
            }
        }
        let holes = (0..shape.cells()).filter(|&cell| puzzle[cell] == 0).collect();
        // More than two digits may differ, so the twin has them all in reverse.
        let size = shape.size() as i32;
        let pairs = (1..=size / 2).map(|digit| [digit, size + 1 - digit]).collect();
        Some(Plan { full: asked.uncaged(solution), holes, pairs })
    })
}
