//! Defines the `values` key of a checker question.

/// This says what the cells of a board may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    #[default]
    Integers,
    Digits,
}
