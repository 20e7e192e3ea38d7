//! Turns a verdict into the `Answer` that results and contests store.

use super::wording;
use crate::model::{Answer, Cause, Points, Verdict, text};

/// Gives the verdict's reason, with the number of calls that must come before the failing one.
pub fn reason(verdict: &Verdict) -> String {
    let reason = wording::reason(&verdict.cause);
    match verdict.counterexample.as_ref().map_or(0, |example| example.after.len()) {
        0 => reason,
        calls => format!("{reason}, after {}", text::count(calls, "earlier call")),
    }
}

/// `marks` are the points and the bonus, unless the answer is ungraded.
pub fn answer(question: &str, verdict: Verdict, marks: Option<(Points, Points)>) -> Answer {
    let diagnosis = verdict.diagnosis.as_ref().map(|found| wording::diagnosis(found).to_owned());
    let summary = wording::summary(&verdict.cause);
    Answer {
        question: question.into(),
        status: verdict.status(),
        points: marks.map(|(points, _)| points),
        bonus: marks.map(|(_, bonus)| bonus),
        length: verdict.length,
        other_length: verdict.other_length,
        reason: reason(&verdict),
        counterexample: verdict.counterexample,
        flags: verdict.flags.iter().map(wording::flag).collect(),
        diagnosis_in_reason: diagnosis.is_none() && summary.is_some(),
        diagnosis: diagnosis.or(summary),
        parts: verdict.parts,
        tests: verdict.tests,
        speed: if let Cause::Passed { speed, .. } = verdict.cause { speed } else { None },
        notes: verdict.notes,
        overridden: None,
        comments: Vec::new(),
        reviewed: false,
        file: verdict.file,
        shape: verdict.shape,
        fingerprint: verdict.fingerprint,
        code: verdict.code,
        output: verdict.output,
        group: verdict.group,
        fix: verdict.fix,
        proof: verdict.proof,
    }
}
