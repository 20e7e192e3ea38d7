//! Chooses which of a student's files answers a question.

use super::{Cache, Lane, Task, answer};
use crate::model::{Answer, Document, Question, Status, text};
use crate::score;
use crate::submissions::SubmittedFiles;

/// How many files that mention the function are graded, at most.
const MOST_CANDIDATES: usize = 6;

/// The scored answer of one student to one question.
pub fn grade_question(
    lane: &mut Lane,
    task: &Task,
    cache: &Cache,
    handed: &SubmittedFiles,
) -> Answer {
    let mut graded: Vec<Answer> = Vec::new();
    for document in candidates(handed, task) {
        let others = handed.documents.iter().filter(|other| other.name != document.name);
        let siblings: Vec<String> = others
            .filter_map(|other| {
                Some(other.name.rsplit('/').next()?.strip_suffix(".py")?.to_owned())
            })
            .collect();
        let mut answer = cache.get_or_grade(task, document, &siblings, || {
            lane.retrying(|lane| answer::grade(lane, task, document, &siblings)).map_or_else(
                |fault| Answer::new(Status::Ungraded, fault.to_string()),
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
            let status = if rejected.ours { Status::Ungraded } else { Status::Error };
            chosen = Answer::new(status, &rejected.reason);
            chosen.flags.push("a file could not be read, and may have held an answer".into());
        } else {
            chosen.flags.push(format!("was graded without another file: {}", rejected.reason));
        }
    }
    chosen.flags.truncate(12);
    score::award(&task.question, &mut chosen);
    chosen
}

/// Whether a file is named after a question, as a contest's are: `q1.py` or `q1.7.py`.
fn is_named(document: &Document, id: &str) -> bool {
    let rest = document.name.strip_prefix(id).and_then(|rest| rest.strip_suffix(".py"));
    rest.is_some_and(|rest| {
        rest.is_empty() || rest.strip_prefix('.').is_some_and(|n| n.parse::<u64>().is_ok())
    })
}

/// All but the files that are named after another question about the same function.
fn files_for<'a>(handed: &'a SubmittedFiles, task: &'a Task) -> impl Iterator<Item = &'a Document> {
    handed
        .documents
        .iter()
        .filter(|document| !task.namesakes.iter().any(|id| is_named(document, id)))
}

fn mentions(document: &Document, question: &Question) -> bool {
    document.cells.iter().any(|cell| cell.text.contains(question.function()))
}

/// The files that are each a golf entry. Packed code may not show the function's name.
pub fn entries<'a>(
    handed: &'a SubmittedFiles,
    task: &'a Task,
) -> impl Iterator<Item = &'a Document> {
    let is_packed =
        |document: &Document| document.cells.iter().any(|cell| cell.text.contains("exec"));
    files_for(handed, task)
        .filter(move |document| mentions(document, &task.question) || is_packed(document))
}

/// The files that define the function; failing those, the ones that mention it; or else any.
/// Those that are named after the question come first.
fn candidates<'a>(handed: &'a SubmittedFiles, task: &'a Task) -> Vec<&'a Document> {
    let (function, files) = (task.question.function(), Vec::from_iter(files_for(handed, task)));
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
    let mut found =
        Vec::from_iter(files.into_iter().filter(|document| Some(rank(document)) == best));
    found.sort_by_key(|document| !is_named(document, &task.question.id));
    found.truncate(MOST_CANDIDATES);
    found
}

fn nothing(handed: &SubmittedFiles) -> Answer {
    if handed.others.is_empty() {
        return Answer::new(Status::Missing, "no file was handed in");
    }
    let names = text::list(handed.others.iter().take(3).map(|name| text::one_line(name, 80)));
    let mut answer =
        Answer::new(Status::Missing, format!("no .py or .ipynb file was handed in, only {names}"));
    answer.flags.push("may have answered in a file that cannot be run".into());
    answer
}
