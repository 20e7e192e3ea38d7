//! `sudoku(b)` says whether a board is a winning one.

mod catalogue;
mod diagnosis;
mod export;
mod families;
mod hunt;
mod problem;
mod proof;
mod shrink;
mod values;
mod variants;

use include_dir::include_dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board_rules::BoardKeys;
use crate::files::yaml;
use crate::problems::{CallKeys, Definition, Keys, Kind, RubricError};
use crate::runner::Capture;
use crate::sudoku::{Shape, Variant};
use problem::Checker;
use values::Values;

pub static KIND: Kind = Kind {
    name: "checker",
    about: "sudoku(b): is this a winning board?",
    case_noun: "board",
    takes_loose_cases: true,
    keys: &[CallKeys::json_schema, BoardKeys::json_schema, CheckerKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/sudoku/checker/starter")],
    read,
};

#[derive(Deserialize, Serialize, JsonSchema)]
struct CheckerKeys {
    #[serde(default)]
    values: Values,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    blanks: Option<Blanks>,
    /// With false, answers that pass the suite are not put to the proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prove: Option<bool>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Blanks {
    /// A cell may be 0, and the checker is asked only whether any digits clash.
    Allowed,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let (function, returns) = CallKeys::read(keys, "sudoku")?;
    let rules = BoardKeys::read(keys, &Shape::SIZES, &[Variant::Diagonal, Variant::Killer])?;
    let CheckerKeys { mut values, blanks, prove } = keys.read()?;
    let allows_blanks = blanks.is_some();
    if allows_blanks {
        let cause = "a killer's cages cannot be checked with blanks. Remove `blanks` or `variant`.";
        RubricError::unless(rules.variant != Variant::Killer, "blanks", cause)?;
        // A question about clashes is about the range too only if it says so.
        if yaml::read_at(keys.yaml, &format!("{}.values", keys.path)).ok() != Some(Values::Integers)
        {
            values = Values::DigitsOrBlank;
            keys.values
                .insert("values".into(), serde_yaml::to_value(values).map_err(RubricError::Yaml)?);
        }
    }
    let extra = match rules.variant {
        Variant::Classic => None,
        Variant::Diagonal => Some("diagonals"),
        Variant::Killer => Some("cages"),
    };
    let parts = ["rows", "columns", "boxes", "range"].into_iter().chain(extra).map(String::from);
    let proves = prove.unwrap_or(true);
    let problem =
        Checker { function: function.clone(), rules, values, allows_blanks, returns, proves };
    let definition =
        Definition::function(problem, function, rules.parameters(), Capture::exact(200));
    Ok(Definition { parts: parts.collect(), ..definition })
}
