//! Makes decoys for a killer. All have these nine cells, in the first two columns, the first column of
//! the next box, and the last column:
//!
//! ```text
//! above    . y | . .
//! upper    x u | y v      x + u = y + v
//! lower    y v | x u
//! ```
//!
//! Those in the upper and the lower row are emptied. A decoy exchanges x with y, or u with v, or both.

use super::plan::Plan;
use crate::model::Rng;
use crate::problems::sudoku::{board_rules::BoardRules, caging};
use crate::sudoku::{Board, Cage, Grid, fill};

/// A lapse is what a solver must overlook to take the decoy.
#[derive(Clone, Copy, PartialEq)]
enum Lapse {
    Boxes,
    /// It goes by the cages alone. Two of the cells stay as clues.
    Clues,
    LoneCells,
    /// It allows a repeat of the cell above, which is the first cell of the first cage in the list.
    RepeatOfFirst,
    /// The picture is upside down, so the repeat is of the last cell of the last cage.
    RepeatOfLast,
    /// The cell above is a hole too, and is a v over the x. So the repeat is of no clue, and is between
    /// the first and the last cell that a solver fills in the cage.
    RepeatOfHole,
    /// It takes a sum that is too low, or one that is too high. Cages that cover the board would rule
    /// that out by their total, so only two holes have one. Those two are as large as they can be.
    Sums {
        are_upper: bool,
    },
}

pub fn all(asked: BoardRules, may_leave_gaps: bool, most: usize, rng: &mut Rng) -> Vec<Board> {
    let mut lapses = vec![Lapse::Boxes, Lapse::Clues, Lapse::LoneCells];
    lapses.extend([Lapse::RepeatOfFirst, Lapse::RepeatOfLast, Lapse::RepeatOfHole]);
    if may_leave_gaps {
        lapses.extend([true, false].map(|are_upper| Lapse::Sums { are_upper }));
    }
    // The two boards for sums meet every order of digits only if they have the same digits.
    let mut draws = std::iter::repeat_with(|| rng.shuffled(1..=asked.shape.size() as i32));
    let balances = |[x, u, y, v]: &[i32; 4]| x + u == y + v;
    let digits = draws.find_map(|it| it.first_chunk().copied().filter(balances));
    let twins = |lapse| (0..100).find_map(|_| plan(asked, lapse, digits?, rng)?.twins(most));
    lapses.into_iter().filter_map(twins).flatten().collect()
}

fn plan(asked: BoardRules, lapse: Lapse, [x, u, y, v]: [i32; 4], rng: &mut Rng) -> Option<Plan> {
    let (shape, size) = (asked.shape, asked.shape.size());
    // An exchange breaks the boxes only if the two rows are in different ones.
    let row = shape.box_height - usize::from(lapse == Lapse::Boxes);
    let is_turned = lapse == Lapse::RepeatOfLast;
    let cell = |row: usize, column: usize| match is_turned {
        true => shape.cells() - 1 - (row * size + column),
        false => row * size + column,
    };
    let columns = [0, 1, shape.box_width, size - 1];
    let [upper, lower] = [row, row + 1].map(|row| columns.map(|column| cell(row, column)));
    let (above, repeated) = match lapse {
        Lapse::RepeatOfHole => (cell(row - 1, 0), v),
        _ => (cell(row - 1, 1), y),
    };
    let (mut holes, mut given) =
        ([upper, lower].concat(), Grid::blank(shape).with(above, repeated));
    holes.iter().zip([x, u, y, v, y, v, x, u]).for_each(|(&cell, digit)| given[cell] = digit);
    let grid = fill(asked.rules(), &given, rng)?;

    let domino = |at: usize| vec![upper[at], lower[at]];
    let deciding = match lapse {
        Lapse::Boxes | Lapse::Clues => (0..4).map(domino).collect(),
        Lapse::LoneCells => {
            let lone = upper[..2].iter().chain(&lower[..2]).map(|&cell| vec![cell]);
            lone.chain([domino(2), domino(3)]).collect()
        }
        Lapse::RepeatOfFirst | Lapse::RepeatOfLast | Lapse::RepeatOfHole => {
            vec![vec![above, upper[0], upper[1]], lower[..2].into(), domino(2), domino(3)]
        }
        Lapse::Sums { are_upper } => {
            let row = if are_upper { upper } else { lower };
            let mut cages: Vec<Vec<usize>> = Vec::new();
            for at in 0..2 {
                // A cage with the decoy's digit in it would give the decoy away as a repeat.
                let (pair, taken) = ([grid[upper[at]], grid[lower[at]]], cages.concat());
                let is_free = |cell| {
                    !holes.contains(&cell) && !taken.contains(&cell) && !pair.contains(&grid[cell])
                };
                cages.push(caging::grown(&grid, row[at], 200, is_free, rng));
            }
            // The lower cells have too little room on a small board.
            (!are_upper || cages[0].len() == size - 1).then_some(cages)?
        }
    };
    let others = caging::drawn_without(&grid, &[deciding.concat(), holes.clone()].concat(), rng);
    let mut cages = Vec::from_iter(deciding.into_iter().map(|cells| Cage::around(&grid, cells)));
    cages.extend(others);
    match lapse {
        Lapse::Clues => holes.retain(|hole| !upper[..2].contains(hole)),
        Lapse::RepeatOfLast => cages.reverse(),
        Lapse::RepeatOfHole => holes.push(above),
        _ => {}
    }
    Some(Plan { full: Board::killer(grid, cages), holes, pairs: vec![[x, y], [u, v]] })
}
