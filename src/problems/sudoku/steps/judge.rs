//! Says what is wrong with the candidates that a step returned.

use super::bounds::{self, Bounds, Move, Technique};
use super::dict;
use crate::model::{Value, text};
use crate::problems::{Mismatch, Returns};
use crate::sudoku::{Effort, Grid, Rules, Shape, Solutions, Solver, digits};

pub fn mismatch(
    technique: Technique,
    rules: &Rules,
    returns: Returns,
    input: &[u32],
    got: &Value,
) -> Option<Mismatch> {
    let bounds = bounds::of(technique, rules, input);
    let gives_up = returns.truth(got) == Some(false);
    if technique == Technique::Reduce && bounds.contradictory {
        let reason =
            format!("returns {}, not False, for a grid in which a cell becomes empty", got.brief());
        let excuse = "would pass if any false value meant a contradiction (`returns: truthy`)";
        let mismatch = Mismatch::new("does not report a contradiction", reason);
        return (!gives_up).then(|| mismatch.excused_if(!got.truthy(), excuse));
    } else if technique == Technique::Reduce && gives_up {
        let reason = "returns False for a grid in which no cell becomes empty";
        return Some(Mismatch::new("gives up on sound grids", reason));
    }
    let mismatch = match dict::read(got) {
        Ok(result) => out_of_bounds(technique, rules, &bounds, input, &result)?,
        Err(found) => {
            let excuse = "returns nothing, and may have changed the dict rightly";
            let mismatch = Mismatch::new("returns no candidate dict", format!("returns {found}"));
            mismatch.excused_if(*got == Value::None, excuse)
        }
    };
    let excuse = "fails only on grids that hold a contradiction";
    Some(mismatch.excused_if(bounds.least.contains(&0), excuse))
}

fn out_of_bounds(
    technique: Technique,
    rules: &Rules,
    Bounds { moves, most, least, contradictory }: &Bounds,
    input: &[u32],
    result: &[u32],
) -> Option<Mismatch> {
    // This finds the first cell that has digits in `these` which it lacks in `those`.
    let extra = |these: &[u32], those: &[u32]| {
        let cell = (0..81).find(|&cell| these[cell] & !those[cell] != 0)?;
        Some((cell, dict::name(cell), dict::spell(these[cell] & !those[cell])))
    };
    let unmade = |step: &&Move| result[step.cell] & step.lost != 0;
    if let Some((cell, name, added)) = extra(result, input) {
        Some(marking([cell], Mismatch::new("adds candidates", format!("adds {added} to {name}"))))
    } else if let Some((cell, name, lost)) = extra(least, result) {
        let reason = format!("removes {lost} from {name}, which this step gives no reason to");
        let excuse =
            "removes more than this step does, but seemingly nothing that a solution needs";
        let mismatch = marking([cell], Mismatch::new("removes too much", reason));
        Some(mismatch.excused_if(seems_sound(rules, least, result), excuse))
    } else if extra(result, most).is_none() {
        let reason = "empties no cell, though the grid's solved cells clash";
        (*contradictory && !result.contains(&0))
            .then(|| Mismatch::new("never empties a cell", reason))
    } else if technique == Technique::Reduce {
        let moves = bounds::moves(technique, rules, result, result);
        let step = moves.iter().find(unmade)?;
        let reason = format!("stops too early: it {}", missed(rules, step, result, result));
        let mismatch = marking(cells_of(step), Mismatch::new("stops too early", reason));
        Some(Mismatch { picture: dict::picture(result), ..mismatch })
    } else {
        let step = moves.iter().find(unmade)?;
        let mismatch =
            Mismatch::new("misses what the input shows", missed(rules, step, input, result));
        let broken_up = step.from.len() == 2 && step.from.iter().any(|&c| result[c] != input[c]);
        let excuse = "misses only twins that its own earlier removals broke up";
        Some(marking(cells_of(step), mismatch).excused_if(broken_up, excuse))
    }
}

fn cells_of(step: &Move) -> impl Iterator<Item = usize> {
    step.from.iter().copied().chain([step.cell])
}

fn marking(cells: impl IntoIterator<Item = usize>, mismatch: Mismatch) -> Mismatch {
    let marked = cells.into_iter().map(|cell| Shape::CLASSIC.row_and_column(cell)).collect();
    Mismatch { marked, ..mismatch }
}

/// Says which move `sets` allowed that `result` has not made.
fn missed(rules: &Rules, step: &Move, sets: &[u32], result: &[u32]) -> String {
    let (cell, left) = (dict::name(step.cell), dict::spell(result[step.cell] & step.lost));
    let from = text::list(step.from.iter().map(|&cell| dict::name(cell)));
    match step.from[..] {
        [] => {
            let digit = dict::spell(sets[step.cell] & !step.lost);
            let unit = rules.name(&rules.units()[step.unit]);
            format!("does not set {cell} to {digit}, which fits nowhere else in {unit}")
        }
        [_] => format!("leaves {left} in {cell}, though its peer {from} is {left}"),
        [first, ..] => {
            let twins = format!("the twins {} in the input", dict::spell(sets[first]));
            format!("leaves {left} in {cell}, though its peers {from} are {twins}")
        }
    }
}

/// Tells whether every solution that a search finds for `sets` survives in `result`.
fn seems_sound(rules: &Rules, sets: &[u32], result: &[u32]) -> bool {
    let grid = Grid::from_fn(Shape::CLASSIC, |r, c| dict::solved_digit(sets[r * 9 + c]));
    let solver = Solver::new(rules);
    let is_barred = |(cell, digit)| {
        let tried = solver.solve(&grid.with(cell, digit), &mut Effort::millions(1));
        tried == Solutions::None && grid[cell] == 0
    };
    let lost = |cell: usize| digits::each(sets[cell] & !result[cell]).map(move |d| (cell, d));
    (0..81).flat_map(lost).take(30).all(is_barred)
}
