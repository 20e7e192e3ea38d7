//! Lists checkers that are known to be wrong, or right though they may not look it.

use super::values::Values;
use crate::problems::KnownAnswers;
use crate::problems::sudoku::board_rules::BoardRules;

pub fn all(rules: BoardRules, values: Values, allows_blanks: bool) -> Vec<KnownAnswers> {
    let mut known = rules.known_answers(match values {
        Values::Integers => &["integers", "blanks", "settled"],
        Values::DigitsOrBlank => &["blanks"],
        Values::Digits => &["settled"],
    });
    if allows_blanks {
        return known
            .right_and_wrong([include_str!("blanks/right.py"), include_str!("blanks/wrong.py")]);
    } else if rules != BoardRules::CLASSIC {
        let sources = [include_str!("variants/right.py"), include_str!("variants/wrong.py")];
        return known.right_and_wrong(sources);
    }
    let helpers = include_str!("../../helpers/known_classic.py");
    known.modules = [("known_classic".into(), helpers.into())].into();
    let wrong = |source| KnownAnswers { source, ..known.clone() };
    let right = |source| KnownAnswers { are_right: true, ..wrong(source) };
    vec![
        right(include_str!("right/plain.py")),
        right(include_str!("right/surprising.py")),
        wrong(include_str!("wrong/skipping.py")),
        wrong(include_str!("wrong/indices.py")),
        wrong(include_str!("wrong/weak_tests.py")),
        wrong(include_str!("wrong/mixed_strength.py")),
        wrong(include_str!("wrong/pooling.py")),
        wrong(include_str!("wrong/pairs.py")),
        wrong(include_str!("wrong/logic.py")),
        wrong(include_str!("wrong/rejects_winners.py")),
        // These are right on every board that holds only digits. Those tagged `settled` are left
        // out where a cell can be blank but nothing worse, as some of them are right there too.
        KnownAnswers {
            are_right: values == Values::Digits,
            ..wrong(include_str!("wrong/range.py"))
        },
        KnownAnswers { are_stateful: true, ..wrong(include_str!("wrong/history.py")) },
    ]
}
