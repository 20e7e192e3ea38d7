//! Reads one file of marks, and adds and removes its rows.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::{Action, Entry, Whom, parse_points};
use crate::files;
use crate::files::sheet::{self, Row, Sheet, guarded, key, unguarded};
use crate::model::identity::id_key;
use crate::model::{Error, Points, Result, text};
use crate::rubric::Rubric;

/// The markers' files are in this folder of the course.
pub const FOLDER: &str = "overrides";

const HEADINGS: [&str; 10] =
    ["id", "question", "points", "reason", "marker", "items", "line", "seen", "time", "action"];
/// In `overrides.csv`, only this many of those headings have a meaning.
const IN_MAIN_FILE: usize = 5;
const QUESTION: &[&str] = &["question", "questionid", "q"];
const POINTS: &[&str] = &["points", "mark", "grade", "marks", "score"];
const REASON: &[&str] = &["reason", "comment", "comments", "note", "notes"];

pub struct MarkSheet {
    pub path: PathBuf,
    /// Each entry comes with its line in the file.
    pub entries: Vec<(usize, Entry)>,
    /// The columns with these headings hold something, and are not used.
    pub unread: Vec<String>,
    bytes: Vec<u8>,
    sheet: Sheet,
    columns: [Option<usize>; 10],
}

impl MarkSheet {
    /// Reads the course's `main` file and every marker's. Of the `known` ones, those that have not
    /// changed are not parsed again.
    pub fn read_all(
        main: &Path,
        folder: &Path,
        rubric: &Rubric,
        known: &[Arc<Self>],
    ) -> Result<Vec<Arc<Self>>> {
        let mut markers = if folder.is_dir() { files::files_in(folder)? } else { Vec::new() };
        markers.retain(|path| Self::is_a_markers(folder, path));
        let read = |path: &Path| {
            let bytes = files::read_file(path, sheet::LIMIT_MB)?;
            match known.iter().find(|old| old.path == path && old.bytes == bytes) {
                Some(old) => Ok(old.clone()),
                None => Self::parse(path, bytes, rubric, path == main).map(Arc::new),
            }
        };
        let existing = main.exists().then_some(main);
        existing.into_iter().chain(markers.iter().map(PathBuf::as_path)).map(read).collect()
    }

    /// Tells whether a file in the markers' `folder` is read. One in a folder within it is not.
    pub fn is_a_markers(folder: &Path, path: &Path) -> bool {
        path.parent() == Some(folder) && sheet::ENDINGS.contains(&&*files::ending(path))
    }

    /// Makes a marker's file that has no rows, and is not on the disk yet.
    pub fn empty(path: &Path, rubric: &Rubric) -> Result<Self> {
        Self::parse(path, (HEADINGS.join(",") + "\n").into(), rubric, false)
    }

    fn parse(path: &Path, bytes: Vec<u8>, rubric: &Rubric, is_main: bool) -> Result<Self> {
        let is_header = |row: &Row| row.student_column().is_some() && row.find(POINTS).is_some();
        let wanted = "the columns id, question, points and reason";
        let sheet = Sheet::parse(path, &bytes, wanted, is_header)?;
        let header = &sheet.header;
        let columns: [_; 10] = std::array::from_fn(|at| match HEADINGS[at] {
            "id" => header.student_column(),
            "question" => header.find(QUESTION),
            "points" => header.find(POINTS),
            "reason" => header.find(REASON),
            heading => header.find(&[heading]).filter(|_| !is_main || at < IN_MAIN_FILE),
        });
        let mut unread = header.columns(|it| !key(it).ends_with("name") && key(it) != "student");
        unread.retain(|&at| !columns.contains(&Some(at)));
        unread.retain(|&at| sheet.rows.iter().any(|row| !row.get(at).is_empty()));
        let unread = unread.iter().map(|&at| text::one_line(header.get(at), 60)).collect();

        let owner = path.file_stem().filter(|_| !is_main).unwrap_or_default().to_string_lossy();
        let (mut entries, mut marked) = (Vec::new(), BTreeMap::new());
        for row in sheet.rows.iter().filter(|row| !row.is_comment()) {
            let fail = |cause: &str| Error::at_line(path, row.line, cause);
            sheet.check(row)?;
            let cells = columns.map(|column| column.map_or("", |column| row.get(column)));
            let mut entry = entry(cells, rubric).map_err(|cause| fail(&cause))?;
            if entry.marker.is_empty() {
                entry.marker = owner.to_string();
            }
            if entry.is_typed()
                && entry.is_mark()
                && let Some(line) = marked.insert((id_key(cells[0]), entry.question), row.line)
            {
                return Err(fail(&format!("line {line} overrides the same mark. Remove one.")));
            }
            entries.push((row.line, entry));
        }
        Ok(Self { path: path.to_owned(), entries, unread, bytes, sheet, columns })
    }

    /// Saves the file without some entries and with some more.
    pub fn save(&self, rubric: &Rubric, removed: &[Entry], added: &[Entry]) -> Result<()> {
        let (mut editor, removed) = (self.sheet.editor()?, BTreeSet::from_iter(removed));
        let going = self.entries.iter().filter(|(_, entry)| removed.contains(entry));
        going.for_each(|&(line, _)| editor.remove(line));
        let columns: [_; 10] =
            std::array::from_fn(|at| editor.column(self.columns[at], HEADINGS[at]));
        for entry in added {
            editor.add(columns.into_iter().zip(cells(entry, rubric)).collect());
        }
        editor.save()
    }
}

fn entry(cells: [&str; 10], rubric: &Rubric) -> Result<Entry, String> {
    let [id, question, points, reason, marker, items, line, seen, time, action] = cells;
    let question = question_index(&unguarded(question), rubric)?;
    let points = (!points.is_empty()).then(|| parse_points(points)).transpose()?;
    let unknown =
        || format!("`{action}` is no action that this ninehole knows. Empty the cell, or upgrade.");
    let entry = Entry {
        whom: match id {
            "" => Whom::Nobody,
            "*" => Whom::Everybody,
            _ => Whom::Student(unguarded(id)),
        },
        question,
        points: points.map(|(points, _)| points),
        is_deduction: points.is_some_and(|(_, is_negative)| is_negative),
        reason: unguarded(reason),
        marker: unguarded(marker),
        items: items.split_whitespace().map(String::from).collect(),
        line: if line.parse::<usize>().is_ok() { format!("line {line}") } else { unguarded(line) },
        seen: seen.into(),
        time: time.parse().map_or(time.into(), |time: jiff::Timestamp| format!("{time:.3}")),
        action: Action::parse(&unguarded(action)).ok_or_else(unknown)?,
    };
    let lacks_reason = entry.is_typed() && reason.is_empty() && items.is_empty();
    let cause = match entry.action {
        Action::Marks if id.is_empty() || lacks_reason => {
            "an override needs an id and a reason. Add what is missing."
        }
        Action::Marks if entry.is_deduction && entry.points != Some(Points::ZERO) => {
            "points cannot be negative. Give the whole mark for the question."
        }
        Action::DefinesItem if entry.items.len() != 1 => "an item needs one name, under `items`.",
        _ => return Ok(entry),
    };
    Err(cause.into())
}

fn cells(entry: &Entry, rubric: &Rubric) -> [String; 10] {
    let id = match &entry.whom {
        Whom::Nobody => String::new(),
        Whom::Everybody => "*".into(),
        Whom::Student(id) => guarded(id),
    };
    [
        id,
        guarded(&rubric.questions[entry.question].id),
        entry.signed_points().trim_start_matches('+').into(),
        guarded(&entry.reason),
        guarded(&entry.marker),
        entry.items.join(" "),
        guarded(&entry.line),
        entry.seen.clone(),
        entry.time.clone(),
        guarded(&entry.action.to_string()),
    ]
}

fn question_index(id: &str, rubric: &Rubric) -> Result<usize, String> {
    let ids = || rubric.questions.iter().map(|question| question.id.as_str());
    let exact = ids().position(|other| other == id);
    let found = exact.or_else(|| ids().position(|other| other.eq_ignore_ascii_case(id)));
    let only = (id.is_empty() && rubric.questions.len() == 1).then_some(0);
    let unknown = || format!("`{id}` is not a question. The rubric has {}.", text::list(ids()));
    found.or(only).ok_or_else(unknown)
}
