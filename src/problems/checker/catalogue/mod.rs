//! Checkers that are known to be wrong, or right though they may not look it.
//!
//! Each public function of a module is an entry, and its docstring says what it does.

use crate::model::Values;
use crate::problems::Known;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Right,
    Wrong,
    /// Right on every board of digits.
    WrongOutOfRange,
    /// Wrong only after other calls.
    WrongLater,
}

const MODULES: [(Label, &str); 12] = [
    (Label::Wrong, include_str!("wrong/skipping.py")),
    (Label::Wrong, include_str!("wrong/indices.py")),
    (Label::Wrong, include_str!("wrong/weak_tests.py")),
    (Label::Wrong, include_str!("wrong/mixed_strength.py")),
    (Label::Wrong, include_str!("wrong/pooling.py")),
    (Label::Wrong, include_str!("wrong/pairs.py")),
    (Label::Wrong, include_str!("wrong/logic.py")),
    (Label::Wrong, include_str!("wrong/rejects_winners.py")),
    (Label::WrongOutOfRange, include_str!("wrong/range.py")),
    (Label::WrongLater, include_str!("wrong/history.py")),
    (Label::Right, include_str!("right/plain.py")),
    (Label::Right, include_str!("right/surprising.py")),
];

pub fn entries(values: Values) -> Vec<Known> {
    let mut found = Vec::new();
    for (label, source) in MODULES {
        let right =
            label == Label::Right || label == Label::WrongOutOfRange && values == Values::Digits;
        for definition in source.split("\ndef ").skip(1).filter(|text| !text.starts_with('_')) {
            let name = definition.split('(').next().unwrap_or_default();
            let summary = definition.split("\"\"\"").nth(1).unwrap_or_default();
            found.push(Known {
                name,
                summary,
                source,
                right,
                stateful: label == Label::WrongLater,
            });
        }
    }
    found
}
