//! Counts which cases and tests most students fail.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Failures, Verdict, text};
use crate::suite::Suite;

const MOST_LISTED: usize = 5;

/// Of the cases that the very same students fail, only the one with the shortest name is listed.
pub fn most_failed(suite: &Suite, verdicts: &[&Verdict]) -> Vec<Failures> {
    let (mut by_students, problem) = (BTreeMap::<_, Vec<_>>::new(), suite.question.problem());
    let failing = Vec::from_iter(verdicts.iter().filter(|verdict| !verdict.is_correct()));
    let has_tests = failing.iter().any(|verdict| !verdict.tests.is_empty());
    for (at, case) in suite.cases.iter().enumerate() {
        let (mut count, mut who) = (0, DefaultHasher::new());
        for (student, _) in failing.iter().enumerate().filter(|(_, it)| it.has_failed(at)) {
            count += 1;
            student.hash(&mut who);
        }
        let kind = (has_tests.then_some(at), who.finish());
        by_students.entry((std::cmp::Reverse(count), kind)).or_default().push(case);
    }
    let listed = by_students.into_iter().filter(|((count, _), _)| count.0 > 0).take(MOST_LISTED);
    let failures = listed.filter_map(|((count, _), cases)| {
        let names = cases.into_iter().map(|case| problem.describe(case).subject);
        Some(Failures {
            case: text::one_line(&names.min_by_key(String::len)?, 200),
            students: count.0,
        })
    });
    failures.collect()
}
