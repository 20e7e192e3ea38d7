//! Finds the part of a notebook, or of a text, that belongs to one question.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::model::{Cell, Document};
use crate::problems::Target;
use crate::rubric::Question;

/// Tells whether a notebook has a cell that is marked as the question's.
pub fn is_marked(question: &Question, document: &Document) -> bool {
    match &question.definition.target {
        Target::Program { file, cell } => !program_cells(question, file, cell, document).is_empty(),
        Target::Tested { file, cell, .. } => document
            .cells
            .iter()
            .any(|it| is_test_cell(it, cell) || is_own_cell(it, question, file)),
        Target::Function { .. } | Target::Prose { .. } => false,
    }
}

/// Gives the document as the question sees it. A script is always seen whole.
pub fn view<'a>(question: &Question, document: &'a Document) -> Cow<'a, Document> {
    let cells = match &question.definition.target {
        _ if !document.is_notebook() => Vec::new(),
        Target::Program { file, cell } => program_cells(question, file, cell, document),
        Target::Tested { file, cell, locked, .. } => {
            // The test runs where it stands in the notebook, as it did for the student.
            let end = document.cells.iter().rposition(|it| is_test_cell(it, cell));
            let before = document.cells[..end.map_or(document.cells.len(), |at| at + 1)].iter();
            let restored = |(at, own): (usize, &Cell)| {
                let original =
                    locked.iter().find(|it| it.labels.iter().any(|id| own.labels.contains(id)));
                let cell = original.map_or(as_plain(own, question, file), Cell::clone);
                Cell { number: own.number, code: cell.code && Some(at) != end, ..cell }
            };
            before.enumerate().map(restored).collect()
        }
        Target::Function { .. } | Target::Prose { .. } => Vec::new(),
    };
    if cells.is_empty() { Cow::Borrowed(document) } else { Cow::Owned(document.with_cells(cells)) }
}

/// Tells whether this is nbgrader's cell of the test, or the one in which otter runs it.
fn is_test_cell(cell: &Cell, label: &str) -> bool {
    let checks = ['"', '\''].map(|quote| format!("grader.check({quote}{label}{quote})"));
    cell.graded_as.as_deref() == Some(label)
        || cell.code && checks.contains(&cell.text.trim().into())
}

/// Tells whether a cell starts with `%%golf` and the question's id, or writes the question's file.
fn is_own_cell(cell: &Cell, question: &Question, file: &str) -> bool {
    let first = cell.text.lines().next().filter(|_| cell.code && cell.number.is_some());
    match first.and_then(|line| line.split_once(' ')) {
        Some(("%%golf", id)) => id.trim() == question.id,
        Some(("%%writefile" | "%%file", name)) => name.trim() == file,
        _ => false,
    }
}

/// Makes an ordinary cell of one that writes the question's file. Its first line is not counted.
fn as_plain(cell: &Cell, question: &Question, file: &str) -> Cell {
    let rest = cell.text.split_once('\n').map_or("", |(_, rest)| rest);
    match is_own_cell(cell, question, file) {
        true => Cell { text: format!("%%golf\n{rest}"), ..cell.clone() },
        false => cell.clone(),
    }
}

fn program_cells(question: &Question, file: &str, label: &str, document: &Document) -> Vec<Cell> {
    let own = document.cells.iter().rfind(|cell| is_own_cell(cell, question, file));
    let mut cells =
        own.map_or_else(|| labelled(document, label), |it| vec![as_plain(it, question, file)]);
    cells.retain(|cell| cell.code && document.is_notebook());
    let code = String::from_iter(cells.iter().map(|cell| &*cell.text));
    let writes_helper = |cell: &&Cell| {
        let name = cell.text.lines().next().and_then(|line| line.strip_prefix("%%writefile "));
        let module = name.and_then(|name| name.trim().strip_suffix(".py"));
        module.is_some_and(|module| super::helpers::imports(&code, module))
    };
    let helpers = document.cells.iter().filter(writes_helper).cloned();
    let mut all = Vec::from_iter(helpers.chain(definitions_for(&cells, document)).chain(cells));
    all.sort_by_key(|cell| cell.number);
    all.dedup();
    all
}

/// Lists the earlier cells that only import and define things, as far as the program names those.
fn definitions_for(program: &[Cell], document: &Document) -> Vec<Cell> {
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        BTreeSet::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
    };
    // This gives None if the cell also does something else.
    let defined = |cell: &Cell| {
        let is_top =
            |line: &&str| line.starts_with(|c: char| !c.is_whitespace() && !"#@)".contains(c));
        let names = cell.text.lines().filter(is_top).map(|line| match line.split_once(' ')? {
            ("def" | "class", rest) => Some(words(rest.split(['(', ':']).next()?)),
            ("import" | "from", _) => Some(words(line.split_once("import ")?.1)),
            _ => None,
        });
        Some(BTreeSet::from_iter(names.collect::<Option<Vec<_>>>()?.into_iter().flatten()))
    };
    let mut used = BTreeSet::from_iter(program.iter().flat_map(|cell| words(&cell.text)));
    let start = program.first().and_then(|cell| cell.number);
    let mut earlier =
        Vec::from_iter(document.cells.iter().filter(|it| it.code && it.number < start));
    let mut found = Vec::new();
    let is_used =
        |cell: &Cell, used: &_| defined(cell).is_some_and(|names| !names.is_disjoint(used));
    while let Some(at) = earlier.iter().position(|cell| is_used(cell, &used)) {
        used.extend(words(&earlier[at].text));
        found.push(earlier.remove(at).clone());
    }
    found
}

/// Gives the cells that have this label, or else all that stands under a heading which starts with it.
pub fn labelled(document: &Document, label: &str) -> Vec<Cell> {
    let tagged = document.cells.iter().filter(|cell| cell.labels.iter().any(|it| it == label));
    let mut found = Vec::from_iter(tagged.cloned());
    if !found.is_empty() {
        return found;
    }
    let mut level = None;
    for cell in &document.cells {
        let mut text = String::new();
        let has_headings = !cell.code || cell.number.is_none();
        for line in cell.text.split_inclusive('\n') {
            let title = line.trim_start_matches('#');
            let depth = Some(line.len() - title.len()).filter(|&depth| depth > 0 && has_headings);
            // In a script, every comment looks like a heading.
            let ends =
                depth.zip(level).is_some_and(|(this, own)| this <= own && !document.is_script());
            level = level.filter(|_| !ends).or(depth.filter(|_| starts_with(title, label)));
            text.extend(level.map(|_| line));
        }
        found.extend((!text.is_empty()).then(|| Cell { text, ..cell.clone() }));
    }
    found
}

/// The label must be a whole word of the title, so that `q1` is not found in `q10` or `q1.2`.
fn starts_with(title: &str, label: &str) -> bool {
    let title = title.trim_start_matches([' ', '*', '`']).to_lowercase();
    title.strip_prefix(&label.to_lowercase()).is_some_and(|rest| {
        !rest.trim_start_matches(['.', '-']).starts_with(|c: char| c.is_alphanumeric() || c == '_')
    })
}
