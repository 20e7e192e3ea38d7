//! Defines the question that a person marks. Nothing of its answer is run.

use std::sync::Arc;

use include_dir::include_dir;
use schemars::JsonSchema;

use super::{AnswerKeys, Check, Context, Definition, Exhibit, Handout, Keys, Kind, Problem};
use super::{RubricError, Run, Target};
use crate::model::{Case, GraderError, Rng};

pub static KIND: Kind = Kind {
    name: "manual",
    about: "A written answer, which you mark by hand",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[AnswerKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/manual/starter")],
    read,
};

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    for key in ["forbid", "require", "prelude", "adapter", "files", "bonus"] {
        let value = keys.values.get(key);
        let is_unset = value.is_none_or(|it| it.as_sequence().is_some_and(Vec::is_empty));
        let cause = format!("`{key}` is for a question that runs code, not manual. Remove it.");
        RubricError::unless(is_unset, key, cause)?;
    }
    let AnswerKeys { file, cell } = keys.read()?;
    let target = Target::Prose { file, cell: cell.unwrap_or(keys.id.clone()) };
    Ok(Definition::new(Arc::new(Manual), target, Default::default()))
}

/// Gives the handout of a question that has no public case. Students see it as one marked by hand.
pub fn without_practice(advice: &'static str) -> Handout {
    let edits = [("problem".into(), KIND.name.into())].into_iter().collect();
    Handout {
        edits,
        only_keeps: Some(&["id", "points", "file"]),
        warning: Some(advice),
        ..Handout::default()
    }
}

struct Manual;

impl Problem for Manual {
    fn cases(&self, _: &Context, _: &mut Rng) -> Result<Vec<Vec<Case>>, GraderError> {
        Ok(Vec::new())
    }

    fn cases_if_none(&self, _: &Context) -> super::Cases {
        Ok(Vec::new())
    }

    fn judge(&self, _: &Context, _: &[Run]) -> Result<Vec<Check>, GraderError> {
        Ok(Vec::new())
    }

    fn describe(&self, _: &Case) -> Exhibit {
        Exhibit::default()
    }
}
