//! Tells that two records mean the same student.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The system that a download came from says what kind of id its students have.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lms {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
    Gradescope,
    Nbgrader,
}

/// Strips an id of the decoration that gradebooks and spreadsheets add or take away.
pub fn id_key(id: &str) -> String {
    let id = id.trim().trim_start_matches(['#', '\'', '=']).trim_matches('"').to_lowercase();
    let number = id.strip_prefix("participant ").unwrap_or(&id);
    let number = number.strip_suffix(".0").unwrap_or(number);
    match number.parse::<u128>() {
        Ok(number) => number.to_string(),
        Err(_) => id,
    }
}

/// Sorts a name's words, so that "Example, Ada" is "Ada Example".
pub fn name_key(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words: Vec<&str> =
        name.split([' ', ',', '\u{a0}']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// An index knows which rows hold each key.
#[derive(Default)]
pub struct Index(BTreeMap<String, Vec<usize>>);

impl Index {
    /// Indexes keys, each of which comes with its row.
    pub fn of(keys: impl IntoIterator<Item = (String, usize)>) -> Self {
        let mut index = Self::default();
        for (key, row) in keys.into_iter().filter(|(key, _)| !key.is_empty()) {
            index.0.entry(key).or_default().push(row);
        }
        index
    }

    /// Gives the different rows that hold any of the keys.
    pub fn rows(&self, keys: impl IntoIterator<Item = String>) -> Vec<usize> {
        let mut rows: Vec<usize> =
            keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().copied().collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }
}
