//! Chooses which of a student's files answers a question.

use super::{Cache, Lane, Task, answer};
use crate::model::{Answer, Document, Question, Status, text};
use crate::score;
use crate::submissions::Handed;

/// How many files that mention the function are graded, at most.
const MOST_CANDIDATES: usize = 6;

/// The scored answer of one student to one question.
pub fn grade_question(lane: &mut Lane, task: &Task, cache: &Cache, handed: &Handed) -> Answer {
    let mut graded: Vec<Answer> = Vec::new();
    for document in candidates(handed, &task.question) {
        let others = handed.documents.iter().filter(|other| other.name != document.name);
        let siblings: Vec<String> = others
            .filter_map(|other| {
                Some(other.name.rsplit('/').next()?.strip_suffix(".py")?.to_owned())
            })
            .collect();
        let mut answer = cache.get_or_grade(task, document, &siblings, || {
            lane.retrying(|lane| answer::grade(lane, task, document, &siblings)).map_or_else(
                |fault| Answer::new(Status::Ungraded, format!("{fault}. Grade again")),
                |graded| graded.answer,
            )
        });
        answer.file = Some(text::one_line(&document.name, 200));
        graded.push(answer);
    }
    // Stable, so the order of preference holds within each rank.
    graded.sort_by_key(|answer| {
        (
            answer.status == Status::Missing,
            answer.status == Status::Missing && answer.flags.is_empty(),
        )
    });
    let mut graded = graded.into_iter();
    let mut chosen = graded.next().unwrap_or_else(|| nothing(handed));
    for other in graded.filter(|other| other.status != Status::Missing) {
        let [this, that] = [&chosen, &other].map(|answer| answer.file.clone().unwrap_or_default());
        if (&other.shape, other.length, other.status)
            == (&chosen.shape, chosen.length, chosen.status)
        {
            chosen.notes.push(format!("{that} holds the same answer"));
        } else {
            let length =
                other.length.map(|length| format!(", length {length}")).unwrap_or_default();
            chosen.flags.push(format!(
                "{this} was graded, but {that} also holds an answer ({}{length})",
                other.status
            ));
        }
    }
    for rejected in &handed.rejected {
        if chosen.status == Status::Missing {
            chosen = Answer::new(rejected.status, &rejected.reason);
            chosen.flags.push("a file could not be read, and may have held an answer".into());
        } else {
            chosen.flags.push(format!("was graded without another file: {}", rejected.reason));
        }
    }
    chosen.flags.truncate(12);
    score::award(&task.question, &mut chosen);
    chosen
}

/// The files that are named after the question, as a contest's are; or else all.
fn files_for<'a>(handed: &'a Handed, question: &Question) -> Vec<&'a Document> {
    let prefix = format!("{}.", question.id);
    let is_named = |document: &&Document| {
        let rest = document.name.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix("py"));
        rest.is_some_and(|number| number.chars().all(|c| c.is_ascii_digit() || c == '.'))
            && mentions(document, question)
    };
    let named: Vec<&Document> = handed.documents.iter().filter(is_named).collect();
    if named.is_empty() { handed.documents.iter().collect() } else { named }
}

fn mentions(document: &Document, question: &Question) -> bool {
    document.cells.iter().any(|cell| cell.text.contains(question.function()))
}

/// The files that are each a golf entry. Packed code may not show the function's name.
pub fn entries<'a>(
    handed: &'a Handed,
    question: &'a Question,
) -> impl Iterator<Item = &'a Document> {
    let is_packed =
        |document: &Document| document.cells.iter().any(|cell| cell.text.contains("exec"));
    handed
        .documents
        .iter()
        .filter(move |document| mentions(document, question) || is_packed(document))
}

/// The files that define the function; failing those, the ones that mention it; or else any.
fn candidates<'a>(handed: &'a Handed, question: &Question) -> Vec<&'a Document> {
    let (function, files) = (question.function(), files_for(handed, question));
    let rank = |document: &Document| {
        let defines = |line: &str| {
            let line = line.trim_start_matches(['#', ' ', '\t']);
            let after =
                line.strip_prefix("def ").unwrap_or(line).trim_start().strip_prefix(function);
            after.is_some_and(|rest| {
                rest.trim_start().starts_with(if line.starts_with("def ") { '(' } else { '=' })
            })
        };
        let cells = || document.cells.iter().filter(|cell| cell.text.contains(function));
        u8::from(cells().next().is_some())
            + u8::from(cells().any(|cell| cell.text.lines().any(defines)))
    };
    let best = files.iter().map(|document| rank(document)).max();
    files
        .into_iter()
        .filter(|document| Some(rank(document)) == best)
        .take(MOST_CANDIDATES)
        .collect()
}

fn nothing(handed: &Handed) -> Answer {
    if handed.others.is_empty() {
        return Answer::new(Status::Missing, "no file was handed in");
    }
    let names = text::list(handed.others.iter().take(3).map(|name| text::one_line(name, 80)));
    let mut answer =
        Answer::new(Status::Missing, format!("no .py or .ipynb file was handed in, only {names}"));
    answer.flags.push("may have answered in a file that cannot be run".into());
    answer
}
