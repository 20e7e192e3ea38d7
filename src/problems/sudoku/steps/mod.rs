//! Defines the steps of constraint propagation, on candidate dicts. The four kinds are judged
//! alike.

mod bounds;
pub mod dict;
mod grids;
mod judge;
mod problem;

use include_dir::{Dir, include_dir};
use schemars::JsonSchema;

use super::board_rules::BoardKeys;
use crate::problems::{CallKeys, Definition, Keys, Kind, RubricError};
use crate::runner::Capture;
use crate::sudoku::Variant;
use bounds::Technique;

const UTILS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/steps/starter");

pub static ELIMINATE: Kind = Kind {
    name: "eliminate",
    about: "eliminate(values): remove solved cells' digits from their peers",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[CallKeys::json_schema, BoardKeys::json_schema],
    starter: &[
        UTILS,
        include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/steps/eliminate/starter"),
    ],
    read: |keys| read(keys, Technique::Eliminate, "eliminate"),
};

pub static ONLY_CHOICE: Kind = Kind {
    name: "only-choice",
    about: "only_choice(values): fix digits that fit one cell of a unit",
    starter: &[
        UTILS,
        include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/steps/only_choice/starter"),
    ],
    read: |keys| read(keys, Technique::OnlyChoice, "only_choice"),
    ..ELIMINATE
};

pub static NAKED_TWINS: Kind = Kind {
    name: "naked-twins",
    about: "naked_twins(values): remove the digits of equal pairs from their peers",
    starter: &[
        UTILS,
        include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/steps/naked_twins/starter"),
    ],
    read: |keys| read(keys, Technique::NakedTwins, "naked_twins"),
    ..ELIMINATE
};

pub static REDUCE: Kind = Kind {
    name: "reduce",
    about: "reduce_puzzle(values): repeat eliminate and only_choice",
    starter: &[UTILS, include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/steps/reduce/starter")],
    read: |keys| read(keys, Technique::Reduce, "reduce_puzzle"),
    ..ELIMINATE
};

fn read(keys: &mut Keys, technique: Technique, usual: &str) -> Result<Definition, RubricError> {
    let (function, returns) = CallKeys::read(keys, usual)?;
    let rules = BoardKeys::read(keys, &[9], &[Variant::Diagonal])?;
    let problem = problem::Propagation { function: function.clone(), technique, rules, returns };
    Ok(Definition::function(problem, function, "values", Capture::with_subclasses(4000)))
}
