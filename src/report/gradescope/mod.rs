//! Makes Gradescope's autograder, and the results that it reports.

pub mod bundle;

use serde_json::{Value, json};

use super::answer::counterexample;
use super::feedback::{AnswerFeedback, StudentFeedback};
use crate::model::{Status, text};

const NOT_GRADED: &str = "This submission could not be graded, through no fault of yours. This is not a zero: please tell your teacher.";

/// Makes the content of Gradescope's `results.json`. Without a total it has no score at all, which
/// Gradescope shows as a failure of the autograder.
pub fn results(feedback: &StudentFeedback) -> Value {
    let Some(total) = feedback.total else {
        return json!({ "output": NOT_GRADED, "output_format": "text", "stdout_visibility": "hidden" });
    };
    let entry = |answer: &AnswerFeedback| {
        let only = (feedback.answers.len() == 1).then(|| "Length".into());
        let name = only.unwrap_or(format!("{} length", answer.question));
        let length = answer.length.filter(|_| answer.status == Status::Correct)?;
        Some(json!({ "name": name, "value": length, "order": "asc" }))
    };
    json!({
        "score": total,
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": Vec::from_iter(feedback.answers.iter().zip(1..).map(test)),
        "leaderboard": Vec::from_iter(feedback.answers.iter().filter_map(entry)),
    })
}

fn test((answer, number): (&AnswerFeedback, usize)) -> Value {
    let mut lines = vec![format!("Status: {}.", answer.status)];
    lines.extend(answer.explanation.iter().cloned());
    lines.extend(answer.length.map(|n| format!("Length: {}.", text::count(n, answer.unit))));
    lines.extend(answer.override_reason.map(|why| format!("Your teacher set this mark: {why}")));
    lines.extend(answer.notes.iter().map(|note| format!("Note: {note}.")));
    lines.extend(answer.example.map(|example| counterexample(example, answer.function)));
    json!({
        "name": answer.question,
        "number": number.to_string(),
        "score": answer.mark,
        "max_score": answer.most,
        "status": if answer.status == Status::Correct { "passed" } else { "failed" },
        "output": lines.join("\n"),
        "output_format": "text",
        "visibility": "visible",
    })
}
