//! Lists the keys that a rubric may have, gathered from every kind of question.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::Rubric;
use super::question::CommonKeys;
use crate::problems::{CodeKeys, KINDS, KeyGroup};

/// Gives the JSON Schema of `rubric.yaml`.
pub fn schema() -> Schema {
    schemars::schema_for!(Rubric<AnyQuestion>)
}

/// Lists the keys that a question may have if its kind has these groups.
pub fn key_names(groups: &[KeyGroup]) -> Vec<String> {
    properties(groups, &mut SchemaGenerator::default()).into_iter().map(|(name, _)| name).collect()
}

pub fn every_group() -> Vec<KeyGroup> {
    KINDS.iter().flat_map(|kind| kind.keys).copied().collect()
}

fn properties(groups: &[KeyGroup], generator: &mut SchemaGenerator) -> Map<String, Value> {
    let groups =
        groups.iter().copied().chain([CommonKeys::json_schema as KeyGroup, CodeKeys::json_schema]);
    let of_group = |group: KeyGroup| group(generator).get("properties")?.as_object().cloned();
    groups.filter_map(of_group).flatten().collect()
}

struct AnyQuestion;

impl JsonSchema for AnyQuestion {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Question".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = properties(&every_group(), generator);
        let kinds = KINDS.iter().map(|kind| json!({"const": kind.name, "description": kind.about}));
        properties.insert("problem".into(), json!({"oneOf": Vec::from_iter(kinds)}));
        json_schema!({
            "type": "object",
            "properties": properties,
            "required": ["id", "problem", "points"],
            "additionalProperties": false,
        })
    }
}
