//! Defines the question that asks for a whole program, which is judged by what it prints.

mod case_files;
mod judging;
mod problem;
mod tokens;

use std::path::PathBuf;
use std::sync::Arc;

use include_dir::include_dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::output::Match;
use super::{AnswerKeys, Definition, Keys, Kind, ReferenceKeys, RubricError, Target};
use crate::runner::{Capture, Job, Mode};

pub static KIND: Kind = Kind {
    name: "program",
    about: "A whole program, judged by what it prints",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[AnswerKeys::json_schema, ReferenceKeys::json_schema, ProgramKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/program/starter")],
    read,
};

#[derive(Deserialize, Serialize, JsonSchema)]
struct ProgramKeys {
    /// This Python file's `cases(rng)` yields the input and the arguments of each run.
    inputs: Option<PathBuf>,
    #[serde(default, rename = "match")]
    matching: Match,
    #[serde(default)]
    prompts: Prompts,
}

/// This says whether what is passed to `input()` counts as output.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Prompts {
    #[default]
    Ignore,
    Keep,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let ProgramKeys { inputs, matching, prompts } = keys.read()?;
    let ReferenceKeys { reference, tolerance } = ReferenceKeys::read(keys)?;
    let (file, cell) = AnswerKeys::read(keys)?;
    let cause = "`tolerance` is for `match: tokens`. Add that, or remove this.";
    RubricError::unless(tolerance.is_none() || matching == Match::Tokens, "tolerance", cause)?;
    if inputs.is_some() && reference.is_none() {
        let cause = "`inputs` needs a `reference: FILE.py` to give their output. Add it.";
        return Err(RubricError::lacking("reference", cause));
    }
    let reference = reference.map(|path| keys.private_file("reference", &path)).transpose()?;
    let inputs = inputs.map(|path| keys.private_file("inputs", &path)).transpose()?;

    let name = file.rsplit('/').next().unwrap_or(&file);
    let settings = serde_json::json!({"file": name, "keeps_prompts": prompts == Prompts::Keep});
    let job = Job {
        driver: &[("_ninehole_driver", include_str!("running.py"))],
        settings: settings.to_string(),
        ..Job::new("", &[judging::RUN], Capture { mode: Mode::Programs, ..Capture::exact(200) })
    };
    let problem = judging::Program {
        id: keys.id.clone(),
        file: name.into(),
        job: keys.surround(job.clone()),
        limits: keys.limits_for_reference(),
        reference,
        inputs,
        matching,
        tolerance: tolerance.unwrap_or(1e-9),
    };
    Ok(Definition::new(Arc::new(problem), Target::Program { file, cell }, job))
}
