//! Makes a killer: every cell starts as a cage, and neighbours join while the solution stays the
//! only one.

use super::symmetry::can_total;
use super::{Attempt, Request, Symmetry};
use crate::model::Rng;
use crate::sudoku::{Board, Cage, Difficulty, Grid, Shape, Solutions, Solver};

/// The proof that one join is sound may take this many steps.
const STEPS_FOR_A_JOIN: u64 = 50_000;

impl Attempt<'_> {
    /// Returns a killer that meets the request, if this solution gives one.
    pub fn grow_cages(&mut self, rng: &mut Rng) -> Option<Option<Board>> {
        let (request, solution, shape) = (self.request, self.solution, self.request.shape);
        let sides = |cell| [(0, 1), (1, 0)].map(|way| Some((cell, shape.step(cell, way)?)));
        let borders = rng.shuffled((0..shape.cells()).flat_map(sides).flatten());
        // A cell's leader is the first cell of its cage.
        let mut leaders: Vec<usize> = (0..shape.cells()).collect();
        let mut puzzle = Board::killer(givens(request, solution, rng), cages(&leaders, solution));
        // Lone cells go first, as they give their digit away. Then cages grow as far as is needed.
        for (smaller, largest) in [(1, 3), (1, 5), (2, 4), (3, 5), (4, 7)] {
            for &(a, b) in &borders {
                let size = |cell: usize| leaders.iter().filter(|&&at| at == leaders[cell]).count();
                let passed_over = largest == 4 && rng.below(2) == 0;
                if leaders[a] == leaders[b] || size(a).min(size(b)) > smaller || passed_over {
                    continue;
                }
                let joined = join(request.symmetry, request.shape, &leaders, (a, b));
                let tried = Board::killer(puzzle.grid.clone(), cages(&joined, solution));
                let fits = |cage: &Cage| cage.cells.len() <= largest.max(size(cage.cells[0]));
                if tried.cages.iter().all(fits) && self.is_sound(&tried)? {
                    (leaders, puzzle) = (joined, tried);
                }
            }
            if smaller > 1 && self.is_as_hard(&puzzle.rules(), &puzzle.grid)? {
                return Some(Some(puzzle));
            }
        }
        match request.difficulty {
            Some(Difficulty::Expert) if shape.size() > 4 => {
                self.reshape(puzzle, leaders, &borders, rng)
            }
            _ => Some(None),
        }
    }

    fn is_sound(&mut self, puzzle: &Board) -> Option<bool> {
        // Setting up the rules costs about this much.
        self.effort.spend((self.solution.cells().len().pow(2) / 4) as u64)?;
        let rules = puzzle.rules();
        if !rules.is_winning(self.solution) {
            return Some(false);
        }
        // What techniques alone can solve has one solution.
        if let Some(limit) = self.request.difficulty.filter(|&limit| limit < Difficulty::Fiendish) {
            return Some(self.rate(&rules, &puzzle.grid, limit)? <= limit);
        }
        let solve = |effort: &mut _| Solver::new(&rules).solve(&puzzle.grid, effort);
        Some(matches!(self.effort.lend(STEPS_FOR_A_JOIN, solve), Solutions::One(_)))
    }
}

/// Returns the solution with the holes that were asked for, or else with nothing but holes.
fn givens(request: &Request, solution: &Grid, rng: &mut Rng) -> Grid {
    let mut more = request.holes.unwrap_or(request.shape.cells());
    let mut orbits = rng.shuffled(request.symmetry.orbits(request.shape));
    let mut grid = solution.clone();
    while let Some(orbit) = orbits.pop() {
        if more >= orbit.len() && can_total(orbits.iter(), more - orbit.len()) {
            more -= orbit.len();
            orbit.iter().for_each(|&cell| grid[cell] = 0);
        }
    }
    grid
}

/// Joins the cages of two cells, and those of their images.
pub fn join(
    symmetry: Symmetry,
    shape: Shape,
    leaders: &[usize],
    (mut a, mut b): (usize, usize),
) -> Vec<usize> {
    let mut joined = leaders.to_vec();
    for _ in 0..4 {
        let (kept, lost) = (joined[a].min(joined[b]), joined[a].max(joined[b]));
        if kept != lost {
            joined.iter_mut().filter(|leader| **leader == lost).for_each(|leader| *leader = kept);
        }
        [a, b] = [a, b].map(|cell| symmetry.image(shape, cell));
    }
    joined
}

pub fn cages(leaders: &[usize], solution: &Grid) -> Vec<Cage> {
    let mut groups = vec![Vec::new(); leaders.len()];
    for (cell, &leader) in leaders.iter().enumerate() {
        groups[leader].push(cell);
    }
    groups.retain(|cells| !cells.is_empty());
    groups.into_iter().map(|cells| Cage::around(solution, cells)).collect()
}
