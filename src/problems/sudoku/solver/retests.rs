//! Makes further boards for a solver that has passed the suite, in case it was only lucky.
//!
//! A solver that tries its digits at random misses a decoy half of the time, so one in four gets past a
//! pair. With these rounds too, fewer than one in a million does.

use super::backtracking::tree;
use crate::model::Rng;
use crate::sudoku::Board;

const ROUNDS: usize = 10;
/// A killer gets up to this many more holes, which may make its search tree this large.
const MOST_NEW_HOLES: usize = 4;
const LARGEST_TREE: usize = 3_000;

/// Yields a variation of each board in every round. The order changes, since a solver's random numbers
/// start again in each child.
pub fn of<'a>(boards: &[(&'a str, Board)]) -> impl Iterator<Item = (&'a str, Board)> {
    // The boards are secret already, so every suite can use the same random stream.
    let mut rng = Rng::new(0, "retests");
    let rounds = Vec::from_iter((0..ROUNDS).flat_map(|_| rng.shuffled(boards)));
    rounds.into_iter().map(move |(family, board)| (*family, varied(board, &mut rng)))
}

/// Changes a board, but not its number of solutions. A solver that remembers boards, or that seeds its
/// random numbers at every call, would otherwise only repeat its luck.
fn varied(board: &Board, rng: &mut Rng) -> Board {
    let (shape, mut grid) = (board.grid.shape(), board.grid.clone());
    if board.cages.is_empty() {
        let names = [vec![0], rng.shuffled(1..=shape.size() as i32)].concat();
        return board.with_grid(grid.map(|digit| names[digit as usize]));
    }
    // A killer's decoy rests on its sums, so its digits stay, and a few more cells are emptied instead.
    let rules = board.rules();
    for _ in 0..=rng.below(MOST_NEW_HOLES) {
        let tried = grid.with(rng.below(shape.cells()), 0);
        if tree(&rules, &tried, LARGEST_TREE) == Some(1) {
            grid = tried;
        }
    }
    board.with_grid(grid)
}

#[cfg(test)]
mod tests {
    use super::super::puzzles;
    use super::*;
    use crate::problems::sudoku::board_rules::BoardRules;
    use crate::sudoku::{Effort, Shape, Solver, Variant};

    #[test]
    fn a_retest_has_one_solution_and_is_seldom_a_board_of_the_suite() {
        for variant in [Variant::Classic, Variant::Diagonal, Variant::Killer] {
            let asked = BoardRules { shape: Shape::of_size(6).unwrap(), variant };
            let mut boards = puzzles::all(asked, &[], &mut Rng::new(7, "test"));
            boards.retain(|(family, _)| puzzles::is_chancy(asked, family));
            let mut new = 0;
            for (_, board) in of(&boards) {
                let found =
                    Solver::new(&board.rules()).solve(&board.grid, &mut Effort::millions(5));
                assert_eq!(found.name(), "one", "{board:?}");
                new += usize::from(boards.iter().all(|(_, old)| old.grid != board.grid));
            }
            assert!(new > boards.len() * ROUNDS * 3 / 4, "{variant}: {new}");
        }
    }
}
