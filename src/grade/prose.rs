//! Finds the answer to a question that is marked by hand. When in doubt, it shows more.

use super::{naming, sections};
use crate::model::{Cause, Cell, Document, Excerpt, Verdict, fingerprint, text};
use crate::submissions::SubmittedFiles;

const MOST_BYTES: usize = 40_000;

/// The answer is the part with this `label`, or else the file of that name or of the name `file`.
pub fn find(file: Option<&str>, label: &str, files: &SubmittedFiles) -> Verdict {
    if files.is_absent {
        return Verdict::new(Cause::NoFile, []);
    }
    let all = Vec::from_iter(files.documents.iter().chain(&files.markdown));
    let file = file.unwrap_or(label);
    let is_called = |it: &Document| naming::is_called(&it.name, file);
    let is_in_place = |it: &Document| is_called(it) && naming::is_in_folder_of(&it.name, file);
    let is_named =
        |it: &Document| is_in_place(it) || is_called(it) && !all.iter().any(|it| is_in_place(it));
    let gather = |pick: &dyn Fn(&Document) -> Vec<Cell>| {
        let parts = all.iter().map(|&document| document.with_cells(pick(document)));
        Some(Vec::from_iter(parts.filter(|part| !part.cells.is_empty())))
            .filter(|it| !it.is_empty())
    };
    let whole =
        |is_taken: bool, it: &Document| if is_taken { it.cells.clone() } else { Vec::new() };
    let marked =
        |it: &Document| if it.is_script() { Vec::new() } else { sections::labelled(it, label) };
    let sure = gather(&|it| if is_named(it) { marked(it) } else { Vec::new() })
        .or_else(|| gather(&|it| whole(is_named(it), it)))
        .or_else(|| gather(&|it| sections::labelled(it, label)));
    let mut verdict = Verdict::new(Cause::ForTheTeacher, []);
    if sure.is_none() {
        let others =
            files.others.iter().filter(|name| files.markdown.iter().all(|it| it.name != **name));
        let others = Vec::from_iter(others.take(5).map(|name| text::one_line(name, 80)));
        verdict.notes.push(format!("no cell, heading or file is named `{label}`, so all the prose that was handed in is shown"));
        verdict.notes.extend(
            (!others.is_empty()).then(|| format!("{} cannot be shown here", text::list(others))),
        );
    }
    verdict
        .notes
        .extend(files.rejected.iter().take(5).map(|unread| format!("the file {}", unread.reason)));
    let is_prose = |it: &Document, cell: &Cell| !cell.code || !it.is_notebook() && !it.is_script();
    let prose =
        |it: &Document| it.cells.iter().filter(|cell| is_prose(it, cell)).cloned().collect();
    // An answer in a script is among its comments.
    let parts = sure
        .or_else(|| gather(&prose))
        .or_else(|| gather(&|it| whole(true, it)))
        .unwrap_or_default();

    let cells = parts.iter().flat_map(|part| part.cells.iter().map(move |cell| (part, cell)));
    let texts = Vec::from_iter(cells.clone().map(|(_, cell)| cell.text.as_bytes()));
    verdict.fingerprint = Some(fingerprint(&texts)[..12].into());
    verdict.file = parts.first().map(|part| text::one_line(&part.name, 200));
    let mut room = MOST_BYTES;
    for (part, cell) in cells {
        let whole = without_pictures(&cell.text);
        let fits = &whole[..whole.floor_char_boundary(room)];
        let file = Some(text::one_line(&part.name, 200))
            .filter(|name| Some(name) != verdict.file.as_ref());
        let text = format!("{}\n", text::printable(fits.trim_end()));
        verdict.code.push(Excerpt {
            file,
            cell: cell.number,
            line: 1,
            text,
            counted: false,
            prose: is_prose(part, cell),
        });
        room -= fits.len();
        if fits.len() < whole.len() {
            verdict.notes.push("only the start is shown, so open the file for the rest".into());
            break;
        }
    }
    verdict
}

/// Colab puts a pasted picture into the text itself, where it would leave no room for the words.
fn without_pictures(text: &str) -> String {
    let mut parts = text.split(";base64,");
    let first = parts.next().unwrap_or_default().to_owned();
    let is_data = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    parts.fold(first, |kept, part| kept + ";base64,…" + part.trim_start_matches(is_data))
}
