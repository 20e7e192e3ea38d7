//! Remembers which code each override was made for, to notice when that code changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::Student;
use crate::model::earlier::EarlierResults;

pub const FORMAT: u32 = 1;

/// An override is found here by its student, question, points and reason. So editing one renews it.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub struct OverrideLock {
    pub format: u32,
    /// These are the fingerprints of whole submissions.
    pub submissions: BTreeMap<String, Option<String>>,
    /// These are the fingerprints of the answers alone, where they are known.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, String>,
}

impl OverrideLock {
    /// Tells whether the student's answer at `question` has changed since the override with this `key`
    /// was made. A new override was made for the code in the `last` run.
    pub fn has_changed(
        &mut self,
        key: String,
        student: &Student,
        question: usize,
        last: Option<&EarlierResults>,
    ) -> bool {
        let answer = &student.answers[question];
        let seen = last.and_then(|last| last.students.get(&student.id));
        let first = seen.map_or(&student.submission, |seen| &seen.submission);
        let then = self.submissions.entry(key.clone()).or_insert(first.clone());
        // The answer's fingerprint can be had from any run of the submission that was locked.
        let seen = seen.filter(|seen| seen.submission == *then);
        let seen = seen.and_then(|seen| seen.answer(&answer.question));
        let is_same = *then == student.submission;
        let known =
            if is_same { Some(&answer.fingerprint) } else { seen.map(|it| &it.fingerprint) };
        self.answers.extend(known.cloned().flatten().map(|known| (key.clone(), known)));
        !is_same
            && (answer.fingerprint.is_none()
                || self.answers.get(&key) != answer.fingerprint.as_ref())
    }
}
