//! Reshapes the cages of a killer until it needs an X-wing, and nothing harder.
//!
//! Growing cages almost never gives such a puzzle. So cages change at random, among puzzles that the
//! hard techniques half solve, until an X-wing applies where those stall. From then on the changes
//! must keep an X-wing, and bring the puzzle nearer to being solved with it.

use super::cages::{cages, join};
use super::{Attempt, Symmetry};
use crate::model::Rng;
use crate::sudoku::{Board, Cage, Difficulty, Grid, Rules, digits, explain};

/// This many changes are tried to find an X-wing, and then this many to make it enough.
const TRIES_TO_FIND: usize = 3000;
const TRIES_TO_FINISH: usize = 400;
/// The distance to the goal is counted in candidates. A puzzle with no X-wing is at least this far.
const NO_X_WING: i32 = 1_000_000;
const COST_OF_A_STRAY: i32 = 60;
/// A change for the worse may be kept, so that the search does not stick.
const LARGEST_SETBACK: usize = 45;
const LARGEST_CAGE: usize = 7;

impl Attempt<'_> {
    /// Returns an expert killer, if one is found near `puzzle`, whose cages have these `leaders`.
    pub fn reshape(
        &mut self,
        mut puzzle: Board,
        mut leaders: Vec<usize>,
        borders: &[(usize, usize)],
        rng: &mut Rng,
    ) -> Option<Option<Board>> {
        let (solution, cells) = (self.solution, self.solution.cells().len() as u64);
        let count = |open: &Vec<u32>| open.iter().map(|set| set.count_ones() as i32).sum::<i32>();
        let uncaged = Rules::standard(solution.shape(), false);
        let all = count(&explain::candidates_left(uncaged, &puzzle.grid, [Difficulty::Easy])[0]);
        let (mut distance, mut tries_left) = (i32::MAX, TRIES_TO_FIND);
        while tries_left > 0 {
            self.effort.spend(cells / 4)?;
            let changed = self.changed(&leaders, borders, rng);
            let tried = Board::killer(puzzle.grid.clone(), cages(&changed, solution));
            if changed == leaders || !is_fair(&tried.cages, &puzzle.cages, solution) {
                continue;
            }
            tries_left -= 1;
            self.effort.spend(cells * cells / 8)?;
            let limits = [Difficulty::Hard, Difficulty::Expert];
            let left = explain::candidates_left(&tried.rules(), &tried.grid, limits);
            let new_distance = match left.each_ref().map(count) {
                [hard, 0] if hard > 0 => return Some(Some(tried)),
                // The fewer candidates are left, and the more of them the X-wing strikes, the better.
                [hard, expert] if expert < hard => expert - (hard - expert),
                [hard, _] => {
                    let off_course = hard.abs_diff(hard.clamp(all * 4 / 9, all * 7 / 9)) as i32;
                    // With not even a rectangle left, the puzzle is too easy, and needs fewer cages.
                    let too_easy = (solution.shape().size() + tried.cages.len()) as i32;
                    let strays = strays(&left[0], solution).unwrap_or(too_easy);
                    NO_X_WING + COST_OF_A_STRAY * strays + off_course
                }
            };
            if new_distance - rng.below(LARGEST_SETBACK) as i32 <= distance {
                if new_distance < NO_X_WING && distance >= NO_X_WING {
                    tries_left = TRIES_TO_FINISH;
                }
                (distance, leaders, puzzle) = (new_distance, changed, tried);
            }
        }
        Some(None)
    }

    /// Puts two neighbours into one cage. Each brings its own cage along, or leaves it behind.
    fn changed(&self, leaders: &[usize], borders: &[(usize, usize)], rng: &mut Rng) -> Vec<usize> {
        let (shape, symmetry) = (self.request.shape, self.request.symmetry);
        let (a, b) = *rng.pick(borders);
        let images = |cell| std::iter::successors(Some(cell), |&c| Some(symmetry.image(shape, c)));
        let leavers = [a, b].into_iter().filter(|_| rng.below(3) > 0);
        let leavers = Vec::from_iter(leavers.flat_map(|cell| images(cell).take(4)));
        // A cage may fall into parts, so all are put together again from their cells.
        let mut parts = Vec::from_iter(0..shape.cells());
        for &(x, y) in borders {
            let stay = !leavers.contains(&x) && !leavers.contains(&y);
            if stay && leaders[x] == leaders[y] && parts[x] != parts[y] {
                parts = join(Symmetry::None, shape, &parts, (x, y));
            }
        }
        join(symmetry, shape, &parts, (a, b))
    }
}

/// Tells whether no cage has a digit twice or has grown too large, and no more cells are alone.
fn is_fair(cages: &[Cage], before: &[Cage], solution: &Grid) -> bool {
    let lone = |cages: &[Cage]| cages.iter().filter(|cage| cage.cells.len() == 1).count();
    let is_sound = |Cage { cells, .. }: &Cage| {
        cells.len() <= LARGEST_CAGE
            && solution.digits_at(cells).count_ones() as usize == cells.len()
    };
    lone(cages) <= lone(before) && cages.iter().all(is_sound)
}

/// Counts the fewest candidates that would have to go for an X-wing to apply.
///
/// The corners of an X-wing are two cells that the solution gives one digit, and the two that make
/// a rectangle with them. The digit has other places in their rows or their columns, but not both.
fn strays(open: &[u32], solution: &Grid) -> Option<i32> {
    let (shape, size) = (solution.shape(), solution.shape().size());
    let mut fewest = None::<i32>;
    for digit in 1..=size as i32 {
        let has = |row: usize, column: usize| open[row * size + column] & digits::bit(digit) != 0;
        let (mut in_row, mut in_column, mut homes) = ([0; 16], [0; 16], Vec::new());
        for [row, column] in (0..open.len()).map(|cell| shape.row_and_column(cell)) {
            if has(row, column) {
                in_row[row] += 1;
                in_column[column] += 1;
                homes.extend((solution[row * size + column] == digit).then_some((row, column)));
            }
        }
        for (at, &(top, left)) in homes.iter().enumerate() {
            for &(bottom, right) in &homes[at + 1..] {
                // Within one band or stack, pointing would do the X-wing's work.
                let are_apart = top / shape.box_height != bottom / shape.box_height
                    && left / shape.box_width != right / shape.box_width;
                if are_apart && has(top, right) && has(bottom, left) {
                    let across = in_row[top] + in_row[bottom] - 4;
                    let down = in_column[left] + in_column[right] - 4;
                    let strays = (across + down > 0).then_some(across.min(down));
                    fewest = fewest.into_iter().chain(strays).min();
                }
            }
        }
    }
    fewest
}
