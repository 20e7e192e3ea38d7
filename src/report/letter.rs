//! Puts one student's feedback into plain text, for places that cannot show a page.

use super::answer;
use super::feedback::{AnswerFeedback, StudentFeedback};
use crate::model::{Comment, text};

/// Says all that the student's page does, but for their own code.
pub fn in_full(feedback: &StudentFeedback) -> String {
    let name = text::one_line(feedback.name.unwrap_or(feedback.id), 300);
    let title = if feedback.title.is_empty() { "Feedback" } else { feedback.title };
    let mut parts = vec![format!("{title}: {name}\n{}", total(feedback))];
    let of_one = |answer: &AnswerFeedback| {
        format!("{}\n{}", mark(answer), details(answer).join("\n").trim_end())
    };
    parts.extend(feedback.answers.iter().map(of_one));
    text::printable(&parts.join("\n\n")).into_owned() + "\n"
}

/// Gives a line for the total, and one for each question's mark with what people said of it.
pub fn in_brief(feedback: &StudentFeedback) -> Vec<String> {
    let of_one = |answer: &AnswerFeedback| {
        let why = answer.explanation.iter().filter(|_| answer.mark != Some(answer.most));
        let words = [mark(answer)].into_iter().chain(why.cloned()).chain(remarks(answer));
        text::one_line(&Vec::from_iter(words).join(" "), usize::MAX)
    };
    [total(feedback)].into_iter().chain(feedback.answers.iter().map(of_one)).collect()
}

/// Lists all that is said of one answer.
pub fn details(answer: &AnswerFeedback) -> Vec<String> {
    let mut lines = vec![format!("Status: {}.", answer.status)];
    lines.extend(answer.explanation.iter().cloned());
    lines.extend(answer.length.map(|n| format!("Length: {}.", text::count(n, answer.unit))));
    lines.extend(remarks(answer));
    lines.extend(answer.notes.iter().map(|note| format!("Note: {note}.")));
    lines.extend(answer.example.map(|example| answer::counterexample(example, answer.function)));
    lines.extend((!answer.tests.is_empty()).then(|| answer::tests(&answer.tests)));
    lines
}

fn total(feedback: &StudentFeedback) -> String {
    let total = feedback
        .total
        .map_or("No total yet.".into(), |it| format!("Total: {it} of {}.", feedback.most));
    format!("{total} {}", feedback.lateness).trim_end().into()
}

fn mark(answer: &AnswerFeedback) -> String {
    let mark =
        answer.mark.map_or("no mark yet".into(), |mark| format!("{mark} of {}", answer.most));
    format!("{}: {mark}.", answer.question)
}

fn remarks(answer: &AnswerFeedback) -> Vec<String> {
    let comment = |Comment { text, line, .. }: &Comment| {
        let about = if line.is_empty() { String::new() } else { format!(" on {line}") };
        super::feedback::with_full_stop(format!("Comment{about}: {text}"))
    };
    answer.by_hand.iter().cloned().chain(answer.comments.iter().map(comment)).collect()
}
