//! Makes decoys for a solver that does not see one place of every row, of every column or of every box.
//!
//! A fault in one such house is never alone, as the others then lack a digit. So the decoy repeats a
//! clue at that place in two rows, in two columns or in four boxes, which ordinary puzzles seldom allow.

use super::plan::{Plan, Repeat};
use super::searching;
use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::{Board, Cage, Grid, Shape, Unit, UnitKind, Variant, fill};

/// Each lapse gets this many tries on a board. On a diagonal one, few of them fit.
const TRIES: usize = 400;

/// A lapse names the place that a solver does not see.
#[derive(Clone, Copy)]
enum Lapse {
    Rows(Place),
    Columns(Place),
    /// This is a row and a column within the box.
    Boxes([usize; 2]),
}

#[derive(Clone, Copy)]
enum Place {
    First,
    Last,
    /// A solver that mistakes its cell's row for its column passes over the main diagonal.
    OnDiagonal,
}

/// Puts as many decoys in each puzzle as fit, so that a slow solver has few more boards to solve.
pub fn all(asked: BoardRules, most: usize, rng: &mut Rng) -> Vec<Board> {
    let (shape, places) = (asked.shape, [Place::First, Place::Last, Place::OnDiagonal]);
    let (bottom, right) = (shape.box_height - 1, shape.box_width - 1);
    let mut lapses =
        Vec::from([[0, 0], [0, right], [bottom, 0], [bottom, right]].map(Lapse::Boxes));
    lapses.extend(places.map(Lapse::Rows).into_iter().chain(places.map(Lapse::Columns)));
    let mut boards = Vec::new();
    loop {
        let (mut sketch, mut twins) = (Sketch::new(shape), None);
        let digits = rng.shuffled(1..=shape.size() as i32);
        lapses.retain(|lapse| {
            let Some(&pair) = digits.as_chunks().0.get(sketch.pairs.len()) else { return true };
            let found = (0..TRIES).find_map(|_| {
                let larger = sketch.with(asked, &lapse.draw(shape, rng), pair)?;
                Some((larger.plan(asked, rng)?.twins(most)?, larger))
            });
            let Some((puzzles, larger)) = found else { return true };
            (twins, sketch) = (Some(puzzles), larger);
            false
        });
        let Some(twins) = twins else { break };
        boards.extend(twins);
    }
    for lapse in lapses.into_iter().filter(|_| asked.variant == Variant::Diagonal) {
        let mut plans = searching::plans(asked, |unit, at| lapse.hides(shape, unit, at), rng);
        boards.extend(plans.find_map(|plan| plan.twins(most)).into_iter().flatten());
    }
    boards
}

impl Place {
    fn on(self, line: usize, size: usize) -> usize {
        match self {
            Self::First => 0,
            Self::Last => size - 1,
            Self::OnDiagonal => line,
        }
    }
}

impl Lapse {
    /// Tells whether the solver does not see this place of a unit. On a small diagonal board a box's
    /// corner alone does no harm, so it stands for the whole side that runs clockwise from it.
    fn hides(self, shape: Shape, unit: &Unit, at: usize) -> bool {
        match (self, unit.kind) {
            (Self::Rows(place), UnitKind::Row) | (Self::Columns(place), UnitKind::Column) => {
                at == place.on(unit.number, shape.size())
            }
            (Self::Boxes([row, column]), UnitKind::Box) if (row == 0) == (column == 0) => {
                at / shape.box_width == row
            }
            (Self::Boxes([_, column]), UnitKind::Box) => at % shape.box_width == column,
            _ => false,
        }
    }

    /// Picks the cells of a decoy. Each two holes share a line, and the decoy exchanges their digits.
    fn draw(self, shape: Shape, rng: &mut Rng) -> Vec<Repeat> {
        let (size, height, width) = (shape.size(), shape.box_height, shape.box_width);
        let cell = |row: usize, column: usize| row * size + column;
        match self {
            Self::Rows(place) => in_lines(place, size, height, rng, cell),
            Self::Columns(place) => in_lines(place, size, width, rng, |a, b| cell(b, a)),
            Self::Boxes([row, column]) => {
                let (band, stack) = (rng.below(width - 1), rng.below(height - 1));
                let mut lines = |first: usize, step: usize, place: usize| {
                    [first, first + 1].map(|at| [rng.below(step), place].map(|it| at * step + it))
                };
                let (rows, columns) = (lines(band, height, row), lines(stack, width, column));
                let repeat = |(down, across): (usize, usize)| Repeat {
                    hole: cell(rows[down][0], columns[across][0]),
                    clue: cell(rows[down][1], columns[across][1]),
                };
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(repeat).into()
            }
        }
    }
}

/// Picks two neighbouring lines within one group of `across`, which is a band or a stack. `cell` takes a
/// line and a place on it.
fn in_lines(
    place: Place,
    size: usize,
    across: usize,
    rng: &mut Rng,
    cell: impl Fn(usize, usize) -> usize,
) -> Vec<Repeat> {
    let (first, hole) =
        (rng.below(size / across) * across + rng.below(across - 1), rng.below(size));
    [first, first + 1]
        .map(|at| Repeat { hole: cell(at, hole), clue: cell(at, place.on(at, size)) })
        .into()
}

/// A sketch has the cells that its decoys fix, and leaves the rest of the board open.
#[derive(Clone)]
struct Sketch {
    given: Grid,
    holes: Vec<usize>,
    pairs: Vec<[i32; 2]>,
}

impl Sketch {
    fn new(shape: Shape) -> Self {
        Self { given: Grid::blank(shape), holes: Vec::new(), pairs: Vec::new() }
    }

    /// Adds a decoy, unless one of its cells is taken or a diagonal would give it away.
    fn with(&self, asked: BoardRules, repeats: &[Repeat], pair: [i32; 2]) -> Option<Self> {
        let diagonals = asked.rules().units().iter().filter(|it| it.kind == UnitKind::Diagonal);
        let mut larger = self.clone();
        for (turn, &Repeat { hole, clue }) in repeats.iter().enumerate() {
            let is_free = hole != clue && larger.given[hole] == 0 && larger.given[clue] == 0;
            if !is_free || diagonals.clone().any(|unit| unit.cells.contains(&hole)) {
                return None;
            }
            (larger.given[hole], larger.given[clue]) = (pair[turn % 2], pair[1 - turn % 2]);
            larger.holes.push(hole);
        }
        larger.pairs.push(pair);
        Some(larger)
    }

    /// Fills the rest of the board. In a killer, one cage runs between each two holes that are
    /// exchanged, so that the decoy keeps its sum.
    fn plan(&self, asked: BoardRules, rng: &mut Rng) -> Option<Plan> {
        let mut full = asked.uncaged(fill(asked.rules(), &self.given, rng)?);
        if asked.variant == Variant::Killer {
            let (size, mut taken) = (asked.shape.size(), Vec::new());
            for &[a, b] in self.holes.as_chunks().0 {
                let step = if a / size == b / size { 1 } else { size };
                let cells = Vec::from_iter((a.min(b)..=a.max(b)).step_by(step));
                if cells.iter().any(|cell| taken.contains(cell)) {
                    return None;
                }
                taken.extend(&cells);
                full.cages.push(Cage::around(&full.grid, cells));
            }
            full.cages.extend(caging::drawn_without(&full.grid, &taken, rng));
            full.cages.sort();
        }
        Some(Plan { full, holes: self.holes.clone(), pairs: self.pairs.clone() })
    }
}
