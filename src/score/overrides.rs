//! Reads marks that the teacher sets by hand in `overrides.csv`.

use std::path::{Path, PathBuf};

use super::lock::{LastRun, OverrideLock};
use crate::files::sheet::{Row, Sheet, key};
use crate::model::identity::{Index, id_key};
use crate::model::{Error, Flag, Override, Points, Result, Results, Status, text};
use crate::rubric::Rubric;

const QUESTION: &[&str] = &["question", "questionid", "q"];
const POINTS: &[&str] = &["points", "mark", "grade", "marks", "score"];
const REASON: &[&str] = &["reason", "comment", "comments", "note", "notes"];

pub struct Overrides {
    pub path: PathBuf,
    entries: Vec<OverrideRow>,
    /// The columns with these headings hold something, and are not used.
    unread: Vec<String>,
}

struct OverrideRow {
    line: usize,
    id: String,
    question: usize,
    points: Points,
    reason: String,
}

impl Overrides {
    pub fn read(path: &Path, rubric: &Rubric) -> Result<Self> {
        let id = |row: &Row| row.id_columns().first().copied().or(row.find(&["student"]));
        let is_header = |row: &Row| id(row).is_some() && row.find(POINTS).is_some();
        let wanted = "the columns id, question, points and reason";
        let sheet = Sheet::read(path, wanted, is_header)?;
        let usual = ["id", "studentid", "studentno", "studentnumber", "student"];
        let id = sheet.header.find(&usual).or(id(&sheet.header));
        let [question, points, reason] =
            [QUESTION, POINTS, REASON].map(|names| sheet.header.find(names));
        let width = sheet.header.iter().count();
        let mut unread =
            sheet.header.columns(|it| !key(it).ends_with("name") && key(it) != "student");
        unread.retain(|&at| ![id, question, points, reason].contains(&Some(at)));
        unread.retain(|&at| sheet.rows.iter().any(|row| !row.get(at).is_empty()));
        let unread = unread.iter().map(|&at| text::one_line(sheet.header.get(at), 60)).collect();
        let mut entries: Vec<OverrideRow> = Vec::new();
        for row in &sheet.rows {
            let get = |column: Option<usize>| column.map_or("", |column| row.get(column));
            let fail = |cause: &str| Error::at_line(path, row.line, cause);
            if row.get(0).starts_with("# ") {
                continue;
            }
            // `1,5` without quotes would otherwise be 1 point, for the reason "5".
            if row.iter().skip(width).any(|cell| !cell.is_empty()) {
                let advice = "Put quotes around a cell that holds a comma.";
                return Err(fail(&format!("this row has more cells than the header. {advice}")));
            }
            let entry = OverrideRow {
                line: row.line,
                id: get(id).to_owned(),
                question: question_index(get(question), rubric).map_err(|cause| fail(&cause))?,
                points: parse_points(get(points)).map_err(|cause| fail(&cause))?,
                reason: get(reason).to_owned(),
            };
            if entry.id.is_empty() || entry.reason.is_empty() {
                return Err(fail("an override needs an id and a reason. Add what is missing."));
            }
            let mark = |row: &OverrideRow| (id_key(&row.id), row.question);
            if let Some(twin) = entries.iter().find(|other| mark(other) == mark(&entry)) {
                let line = twin.line;
                return Err(fail(&format!("line {line} overrides the same mark. Remove one.")));
            }
            entries.push(entry);
        }
        Ok(Self { path: path.to_owned(), entries, unread })
    }

    /// Sets the marks, and adds to `lock` the overrides that are new. `word` words a flag.
    pub fn apply(
        &self,
        results: &mut Results,
        lock: &mut OverrideLock,
        last: &LastRun,
        word: fn(&Flag) -> String,
    ) {
        let unread =
            |heading| format!("{}: the column `{heading}` was not read", self.path.display());
        results.notes.extend(self.unread.iter().map(unread));
        let students = || results.students.iter().zip(0..);
        let exact = Index::of(students().map(|(student, at)| (student.id.clone(), at)));
        let loose = Index::of(students().flat_map(|(s, at)| {
            [&s.id].into_iter().chain(&s.aliases).map(move |id| (id_key(id), at))
        }));
        for OverrideRow { line, id, question, points, reason } in &self.entries {
            let found = Some(exact.rows([id.clone()])).filter(|rows| !rows.is_empty());
            let [at] = found.unwrap_or_else(|| loose.rows([id_key(id)]))[..] else {
                let ids = results.students.iter().map(|student| student.id.as_str());
                let hint = text::closest(id, ids).map(|id| format!("; did you mean `{id}`?"));
                let (path, hint) = (self.path.display(), hint.unwrap_or_default());
                let note = format!("not applied, as no one student has the id `{id}`{hint}");
                results.notes.push(format!("{path}:{line}: {note}"));
                continue;
            };
            let student = &mut results.students[at];
            let asked = &results.questions[*question];
            let key = format!("{}, {}, {points}, {reason}", student.id, asked.id);
            let has_changed = lock.has_changed(key, student, *question, last);
            let answer = &mut student.answers[*question];
            let was = answer.overridden.take().map_or(answer.mark(), |earlier| earlier.was);
            let flags = [
                has_changed.then_some(Flag::ChangedSinceOverride),
                (*points > asked.most()).then_some(Flag::OverrideAboveMaximum),
                was.filter(|was| was > points).map(Flag::OverrideBelowMark),
            ];
            answer.flags.extend(flags.iter().flatten().map(word));
            answer.overridden = Some(Override { reason: text::one_line(reason, 1000), was });
            (answer.points, answer.bonus) = (Some(*points), Some(Points::ZERO));
            if answer.status == Status::Unmarked {
                answer.status = Status::Marked;
            }
            student.total = super::total(&student.answers);
        }
    }
}

fn question_index(id: &str, rubric: &Rubric) -> Result<usize, String> {
    let ids = || rubric.questions.iter().map(|question| question.id.as_str());
    let exact = ids().position(|other| other == id);
    let found = exact.or(ids().position(|other| other.eq_ignore_ascii_case(id)));
    let only = (id.is_empty() && rubric.questions.len() == 1).then_some(0);
    let unknown = || format!("`{id}` is not a question. The rubric has {}.", text::list(ids()));
    found.or(only).ok_or_else(unknown)
}

fn parse_points(cell: &str) -> Result<Points, String> {
    let unclear = || format!("`{cell}` is not a clear number of points. Write it as 2 or 1.5.");
    // Three digits after a comma or a point may be thousands.
    if cell.split_once([',', '.']).is_some_and(|(_, fraction)| fraction.len() == 3) {
        return Err(unclear());
    }
    let number = cell.trim_start_matches('\'').replace(',', ".").parse().map_err(|_| unclear())?;
    Points::from_number(number).map_err(|cause| cause + ".")
}
