//! `solve(b)` gives a solution that keeps the clues, or None or False where there is none.

mod backtracking;
mod dead_ends;
mod decoys;
mod digging;
mod problem;
mod puzzles;
mod retests;
mod traps;

use include_dir::include_dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board_rules::BoardKeys;
use crate::model::Speed;
use crate::problems::{CallKeys, Definition, Keys, Kind, RubricError};
use crate::runner::Capture;
use crate::sudoku::{Shape, Variant};
use problem::{BoardAs, Solving};
use puzzles::{SpecialPuzzle, TIERS};

pub static KIND: Kind = Kind {
    name: "solver",
    about: "solve(b): fill in the blanks",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[CallKeys::json_schema, BoardKeys::json_schema, SolverKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/solver/starter")],
    read,
};

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct SolverKeys {
    board: BoardAs,
    /// A solver's suite leaves out these kinds of board.
    omit: Vec<SpecialPuzzle>,
    /// A solver can earn these bonuses for speed.
    speed: Vec<Speed>,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let (function, returns) = CallKeys::read(keys, "solve")?;
    let SolverKeys { board: board_as, omit, speed } = keys.read()?;
    let variants = [Variant::Diagonal, Variant::Killer];
    let rules = match (board_as, keys.read::<BoardKeys>()?.variant) {
        (BoardAs::String, _) => BoardKeys::read(keys, &[9], &[Variant::Diagonal])?,
        (_, Variant::Killer) => BoardKeys::read(keys, &[4, 6, 9], &variants)?,
        _ => BoardKeys::read(keys, &Shape::SIZES, &variants)?,
    };
    let is_sound = |bonus: &Speed| bonus.within > 0.0 && bonus.within.is_finite();
    RubricError::unless(speed.iter().all(is_sound), "speed", "`within` must be above 0.")?;
    let capture = Capture { arguments_after: true, ..Capture::with_iterators(6000) };
    let problem = Solving { function: function.clone(), rules, board_as, omit, returns };
    let definition = Definition::function(problem, function, rules.parameters(), capture);
    Ok(Definition { parts: TIERS.map(|tier| tier.name.into()).into(), speed, ..definition })
}
