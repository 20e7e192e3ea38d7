//! Checkers that are known to be wrong, or right though they may not look it.

use crate::problems::sudoku::checker::values::Values;
use crate::problems::{BoardRules, KnownAnswer, catalogue};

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
    (Label::Right, include_str!("right/plain.py")),
    (Label::Right, include_str!("right/surprising.py")),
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
];

pub fn entries(setting: BoardRules, values: Values) -> Vec<KnownAnswer> {
    if setting != BoardRules::CLASSIC {
        let modules = [include_str!("variants/right.py"), include_str!("variants/wrong.py")];
        return catalogue::both(
            modules,
            setting,
            if values == Values::Integers { &["integers"] } else { &[] },
        );
    }
    let of_module = |(label, source)| {
        let right =
            label == Label::Right || label == Label::WrongOutOfRange && values == Values::Digits;
        let entries = catalogue::entries(source, right, setting, &[]).into_iter();
        entries.map(move |known| KnownAnswer { stateful: label == Label::WrongLater, ..known })
    };
    MODULES.into_iter().flat_map(of_module).collect()
}
