//! Reaches the verdict where no file defines the function, and says if it may be there after all.

use crate::model::{Absence, Cause, Document, Flag, Verdict, text};
use crate::source::Missing;
use crate::submissions::SubmittedFiles;
use crate::suite::Suite;

/// Judges a file without the function. It goes unflagged only if it plainly answers other questions.
pub fn in_file(suite: &Suite, file: &Document, missing: Missing) -> Verdict {
    let Missing { name, elsewhere, functions, unused } = missing;
    if file.cells.iter().all(|cell| cell.text.trim().is_empty()) {
        return Verdict::new(Cause::EmptyFile, [Flag::EmptyFile]);
    }
    let is_spare = |function: &&String| !suite.other_functions.contains(function);
    let misspelt = text::closest(&name, functions.iter().filter(is_spare).map(String::as_str));
    let absence = elsewhere.or(misspelt.map(|other| Absence::MisspeltAs(other.into())));
    let spare = unused.iter().find(is_spare).map(|other| text::one_line(other, 60));
    let flag = match spare {
        _ if absence.is_some() => Some(Flag::AnswerCannotRun),
        // Where another question has tests, it is not known which functions answer that one.
        _ if suite.other_functions.iter().any(String::is_empty) && !functions.is_empty() => None,
        Some(other) => Some(Flag::MayHaveOtherName(other)),
        None => functions.iter().all(|other| is_spare(&other)).then_some(Flag::AnswersNothing),
    };
    let only = <[_; 1]>::try_from(functions).ok().map(|[only]| Absence::OnlyFunction(only));
    Verdict::new(Cause::NoFunction(name, absence.or(only)), flag)
}

/// Judges a student who has no file that could hold the answer.
pub fn without_file(files: &SubmittedFiles) -> Verdict {
    let names = Vec::from_iter(files.others.iter().take(3).map(|name| text::one_line(name, 80)));
    let is_unexplained = files.documents.is_empty() && !files.is_absent;
    match names.is_empty() {
        true => Verdict::new(Cause::NoFile, is_unexplained.then_some(Flag::NoFileFound)),
        false => Verdict::new(Cause::NoCodeFile(names), []),
    }
}
