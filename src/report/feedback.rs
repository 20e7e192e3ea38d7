//! Holds what one student may see. Student-facing formats get this type and nothing else, so they
//! cannot show the seed, the suite or a classmate.

use super::wording;
use crate::model::{
    Answer, Bonus, Comment, Counterexample, Excerpt, Feedback, Points, QuestionRecord,
};
use crate::model::{Lateness, Results, Status, Student, TestResult};

/// More earlier calls than this would be a slice of the suite.
const EARLIER_CALLS_SHOWN: usize = 1;

pub struct StudentFeedback<'a> {
    pub title: &'a str,
    pub id: &'a str,
    pub name: Option<&'a str>,
    pub total: Option<Points>,
    pub most: Points,
    /// These sentences say whether the work was late, and what that cost.
    pub lateness: String,
    pub answers: Vec<AnswerFeedback<'a>>,
}

pub struct AnswerFeedback<'a> {
    pub question: &'a str,
    pub function: &'a str,
    pub status: Status,
    pub mark: Option<Points>,
    pub most: Points,
    pub length: Option<usize>,
    pub unit: &'static str,
    pub bonuses: &'a [Bonus],
    /// These sentences say as much of why as the rubric allows.
    pub explanation: Vec<String>,
    pub example: Option<&'a Counterexample>,
    pub tests: Vec<TestResult>,
    /// This sentence says that a person set the mark, and why.
    pub by_hand: Option<String>,
    /// A student is not told which marker wrote a comment.
    pub comments: Vec<Comment>,
    pub notes: &'a [String],
    pub code: &'a [Excerpt],
}

pub fn of<'a>(results: &'a Results, student: &'a Student) -> StudentFeedback<'a> {
    let redacted = |(question, answer)| redact(question, answer, results.feedback);
    let answers = results.questions.iter().zip(&student.answers).map(redacted).collect();
    let (title, id, name) = (&results.title, &student.id, student.name.as_deref());
    StudentFeedback {
        title,
        id,
        name,
        total: student.total,
        most: results.most(),
        lateness: lateness(student),
        answers,
    }
}

/// Says whether the work was late, and what that cost.
pub fn lateness(student: &Student) -> String {
    let Some(Lateness { percent, reason, .. }) = &student.lateness else { return String::new() };
    match student.penalty.zip(student.total) {
        _ if *percent == 0.0 => reason.clone(),
        Some((penalty, total)) => format!(
            "{reason} The late penalty of {percent}% takes {penalty} off the {} earned.",
            total + penalty
        ),
        None => format!("{reason} A late penalty of {percent}% will be taken off the total."),
    }
}

pub fn redact<'a>(
    question: &'a QuestionRecord,
    answer: &'a Answer,
    level: Feedback,
) -> AnswerFeedback<'a> {
    let example = answer.counterexample.as_ref();
    let example = example
        .filter(|e| level == Feedback::Counterexample && e.after.len() <= EARLIER_CALLS_SHOWN);
    let diagnosis = answer.diagnosis.as_deref().filter(|_| level >= Feedback::Diagnosis);
    // An exception's message is the student's own text, and could hold any board that their code
    // has seen. It is shown only where the code saw nothing but the counterexample.
    let (shows_reason, instead) = match answer.status {
        Status::Ungraded => {
            (false, Some("could not be graded, through no fault of yours; this is not a zero"))
        }
        Status::Correct => (false, Some("passes every test")),
        Status::Unmarked => (false, Some("has yet to be marked by hand; this is not a zero")),
        Status::Marked => (false, None),
        _ if answer.length.is_none() => (true, None),
        _ if level == Feedback::Verdict => (false, None),
        Status::Timeout | Status::Memory => (true, None),
        // With no case to it, a wrong answer has failed named tests or broken a rule.
        Status::Wrong if answer.counterexample.is_none() => (true, None),
        _ if example.is_some() || answer.counterexample.is_none() && diagnosis.is_none() => {
            (true, None)
        }
        Status::Wrong if diagnosis.is_none() => {
            (false, Some("gives the wrong result in some cases"))
        }
        _ => (false, None),
    };
    let reason = shows_reason.then(|| reason_as_sentence(answer)).or(instead.map(sentence));
    let diagnosis = diagnosis.filter(|_| !(shows_reason && answer.diagnosis_in_reason));
    // The edit itself would be the answer.
    let fix = answer.fix.as_ref().filter(|_| level >= Feedback::Diagnosis);
    let hint = fix.map(|fix| format!("One small change at {} would make it pass.", fix.place()));
    let proof = answer.proof.as_ref().map(wording::proof);
    AnswerFeedback {
        question: &question.id,
        function: &question.function,
        status: answer.status,
        mark: answer.mark(),
        most: question.most(),
        length: answer.length,
        unit: question.length.unit.singular(),
        bonuses: &question.bonus,
        explanation: reason
            .into_iter()
            .chain(diagnosis.map(sentence))
            .chain(hint)
            .chain(proof)
            .collect(),
        example,
        tests: public_tests(&answer.tests, level),
        by_hand: answer.overridden.as_ref().map(|set| match &*set.reason {
            "" => "Your teacher set this mark.".into(),
            reason => with_full_stop(format!("Your teacher set this mark: {reason}")),
        }),
        comments: answer
            .comments
            .iter()
            .map(|it| Comment { marker: String::new(), ..it.clone() })
            .collect(),
        notes: &answer.notes,
        code: &answer.code,
    }
}

/// Leaves out the hidden tests, and any reason that could quote one.
fn public_tests(tests: &[TestResult], level: Feedback) -> Vec<TestResult> {
    let shown = |test: &TestResult| match level == Feedback::Counterexample && !test.after_hidden {
        true => test.clone(),
        false => TestResult { reason: String::new(), ..test.clone() },
    };
    tests.iter().filter(|it| !it.hidden && level > Feedback::Verdict).map(shown).collect()
}

/// Makes a sentence of words that are about an answer, such as "accepts a board".
pub fn sentence(words: &str) -> String {
    with_full_stop(format!("It {words}"))
}

/// The reason for an answer that was not found is a whole clause, such as "the file is empty".
pub fn reason_as_sentence(answer: &Answer) -> String {
    let mut letters = answer.reason.chars();
    match letters.next().filter(|_| !answer.was_found()) {
        Some(first) => with_full_stop(first.to_uppercase().chain(letters).collect()),
        None => sentence(&answer.reason),
    }
}

pub fn with_full_stop(text: String) -> String {
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}
