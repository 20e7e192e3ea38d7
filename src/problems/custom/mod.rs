//! Defines the teacher's own question, which is a reference function, a case generator and perhaps
//! a judge.

mod compare;
mod effects;
mod growth;
mod problem;
mod reference;
mod stand_in;

use include_dir::include_dir;
use regex_lite::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CallKeys, Definition, Keys, Kind, OneOrMore, ReferenceKeys, RubricError};
use crate::model::EXAMPLES;
use crate::runner::{Capture, Job};
use reference::{Aspect, MAX_RESULT_BYTES, Reference};

pub static KIND: Kind = Kind {
    name: "custom",
    about: "Any function, judged by a reference of yours",
    case_noun: "case",
    takes_loose_cases: false,
    keys: &[CallKeys::json_schema, ReferenceKeys::json_schema, CustomKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/custom/starter")],
    read,
};

#[derive(Deserialize, Serialize, JsonSchema)]
struct CustomKeys {
    /// These must agree with the reference's call. The default is the result alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    compare: Option<OneOrMore<Aspect>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Order>,
}

/// This says whether the items of a result may come in any order.
#[derive(PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Order {
    Same,
    Any,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let ReferenceKeys { reference, tolerance } = ReferenceKeys::read(keys)?;
    let CustomKeys { compare, order } = keys.read()?;
    let (function, returns) = CallKeys::read(keys, "mean")?;
    let cause = "a custom question needs `reference: FILE.py` and `function: NAME`. Add them.";
    let path = reference.ok_or(RubricError::lacking("reference", cause))?;
    let source = keys.private_file("reference", &path)?;
    keys.read::<CallKeys>()?.function.ok_or(RubricError::lacking("function", cause))?;
    let aspects = compare.map_or(vec![Aspect::Result], OneOrMore::into_vec);
    let cause = "`compare` is empty, so any answer would pass. Add `result`.";
    aspects.first().ok_or(RubricError::lacking("compare", cause))?;

    let groups = Regex::new(r"(?m)^(?:def +)?cases_(\w+) *[(=]").ok();
    let groups = groups.iter().flat_map(|group| group.captures_iter(&source));
    let mut parts = Vec::from_iter(groups.map(|found| found[1].to_owned()));
    parts.extend(source.contains("def examples(").then(|| EXAMPLES.into()));
    let capture = Capture {
        ignore_result: !aspects.contains(&Aspect::Result),
        printed: aspects.contains(&Aspect::Printed),
        arguments_after: aspects.contains(&Aspect::Arguments),
        stop_after_raises: if aspects.contains(&Aspect::Raised) { usize::MAX } else { 60 },
        ..Capture::with_subclasses(MAX_RESULT_BYTES)
    };
    let job = Job {
        adapter: None,
        is_main: false,
        ..keys.surround(Job::new(&source, &[&function], capture))
    };
    let (limits, traits) = (keys.limits_for_reference(), Default::default());
    let reference = Reference { path, function: function.clone(), job, aspects, limits, traits };
    let problem =
        problem::Custom { reference, tolerance, returns, is_unordered: order == Some(Order::Any) };
    Ok(Definition { parts, ..Definition::function(problem, function, "*args", capture) })
}
