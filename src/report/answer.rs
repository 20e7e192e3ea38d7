//! Shows one answer in full, for the terminal.

use super::table::colour;
use super::{board, wording};
use crate::model::{Answer, Bonus, Counterexample, Passage, Status, TestResult, text};
use crate::rubric::Question;

/// `next` is the nearest bonus that the answer misses.
pub fn render(answer: &Answer, question: &Question, next: Option<Bonus>) -> String {
    let (style, unit) = (colour(answer.status).on_default(), question.length.unit.singular());
    let mut out =
        format!("{}: {style}{}{style:#}: {}\n", question.id, answer.status, answer.reason);
    out.extend(answer.proof.as_ref().map(|proof| wording::proof(proof) + "\n"));
    if let Some(diagnosis) = answer.further_diagnosis() {
        out += &format!("Diagnosis: {diagnosis}.\n");
    }
    if let Some(example) = &answer.counterexample {
        out += &format!("\n{}", counterexample(example, question.function()));
    }
    if let Some(fix) = &answer.fix {
        out += &format!("\nIt passes after this edit at {}:\n", fix.place());
        for (sign, lines) in [('-', &fix.from), ('+', &fix.to)] {
            out.extend(text::printable(lines).lines().map(|line| format!("    {sign} | {line}\n")));
        }
    }
    if answer.status != Status::Correct && !answer.tests.is_empty() {
        out += &format!("\n{}", tests(&answer.tests));
    }
    if let Some(length) = answer.length {
        out += &format!("\nCounted, {}:\n", text::count(length, unit));
    }
    let mut file = &None;
    for excerpt in answer.code.iter().filter(|it| it.counted || question.is_marked_by_hand()) {
        if std::mem::replace(&mut file, &excerpt.file) != file {
            out.extend(file.as_ref().map(|name| format!("In {name}:\n")));
        }
        for (line, number) in excerpt.text.lines().zip(excerpt.line..) {
            let place = excerpt.cell.map_or(number.to_string(), |cell| format!("{cell}:{number}"));
            out += &format!("{place:>5} | {line}\n");
        }
    }
    if !answer.output.is_empty() {
        out += "\nIt printed:\n";
        for line in answer.output.lines().take(10) {
            out += &format!("      | {}\n", text::one_line(line, 200));
        }
    }
    out.push('\n');
    if let Some((points, bonus)) = answer.points.zip(answer.bonus) {
        out += &format!("Points: {points} of {}, and {bonus} in bonus.\n", question.points);
    }
    if !answer.parts.is_empty() {
        out += &format!("Right so far: {}.\n", text::list(&answer.parts));
    }
    if let Some(length) = answer.length.filter(|_| answer.status == Status::Correct) {
        out += &match next {
            Some(Bonus { under, points }) => {
                let excess = text::count(length + 1 - under, unit);
                format!("Next bonus: {points} more for under {under}. Cut {excess}.\n")
            }
            None if question.bonus.is_empty() => String::new(),
            None => "Every bonus is earned.\n".into(),
        };
    }
    answer.flags.iter().for_each(|flag| out += &format!("Flag: {flag}.\n"));
    answer.notes.iter().for_each(|note| out += &format!("Note: {note}.\n"));
    out
}

pub fn counterexample(example: &Counterexample, function: &str) -> String {
    let mut out = board::of(example).map(|picture| picture.text()).unwrap_or_default();
    for Passage { label, text } in &example.texts {
        out += &format!("{label}:{}\n", if text.is_empty() { " nothing" } else { "" });
        out.extend(text.lines().map(|line| format!("      | {line}\n")));
    }
    if let Some(command) = &example.command {
        return format!("Run as: {command}\n{out}");
    }
    let expected = board::wanted(example);
    out += &format!("Expected {expected}, but it {}. To see for yourself:\n", example.outcome);
    out + &board::calls(function, example)
}

/// Lists tests, one to a line.
pub fn tests(tests: &[TestResult]) -> String {
    let line = |TestResult { name, passed, hidden, reason, .. }: &TestResult| {
        let (word, hidden) =
            (if *passed { "pass" } else { "FAIL" }, if *hidden { " (hidden)" } else { "" });
        format!("  {word}  {name}{hidden}{}{reason}\n", if reason.is_empty() { "" } else { ": " })
    };
    tests.iter().map(line).collect()
}
