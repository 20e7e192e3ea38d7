//! Defines the teacher's own question, which is a reference function, a case generator and perhaps
//! a judge.

mod compare;
mod problem;
mod reference;

use std::path::PathBuf;

use include_dir::include_dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CallKeys, Definition, Keys, Kind, RubricError};
use crate::model::Limits;
use crate::runner::Capture;
use reference::{MAX_RESULT_BYTES, Reference};

pub static KIND: Kind = Kind {
    name: "custom",
    about: "Any function, judged by a reference of yours",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[CallKeys::json_schema, CustomKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/custom/starter")],
    read,
};

#[derive(Deserialize, Serialize, JsonSchema)]
struct CustomKeys {
    /// A custom question is judged by this Python file of the teacher's.
    reference: Option<PathBuf>,
    /// A float must be this near to the reference's.
    tolerance: Option<f64>,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let CustomKeys { reference, tolerance } = keys.read()?;
    let (Some(path), Some(_)) = (reference, keys.read::<CallKeys>()?.function) else {
        let cause = "a custom question needs `reference: FILE.py` and `function: NAME`. Add them.";
        return Err(RubricError::at("problem", cause));
    };
    let (function, returns) = CallKeys::read(keys, "mean")?;
    let cause = "`tolerance` must be at least 0 and below 1.";
    RubricError::unless(tolerance.is_none_or(|it| (0.0..1.0).contains(&it)), "tolerance", cause)?;
    let reference = Reference {
        source: keys.private_file("reference", &path)?,
        path,
        function: function.clone(),
        modules: keys.modules.clone(),
        limits: Limits { cpu_seconds: 3.0 * keys.limits.cpu_seconds, ..keys.limits },
        traits: Default::default(),
    };
    let problem = problem::Custom { reference, tolerance, returns };
    Ok(Definition::function(problem, function, "*args", Capture::with_subclasses(MAX_RESULT_BYTES)))
}
