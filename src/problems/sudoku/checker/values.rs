//! Defines the `values` key of a checker question.

/// This says what the cells of a board may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Values {
    #[default]
    Integers,
    Digits,
    DigitsOrBlank,
}

impl Values {
    /// Tells whether cells may hold all of these, on a board of this size.
    pub fn allows(self, cells: &[i32], size: usize) -> bool {
        let least = i32::from(self == Self::Digits);
        self == Self::Integers || cells.iter().all(|cell| (least..=size as i32).contains(cell))
    }
}
