//! Turns a change to some answers into rows of the marker's own file.

use serde::Deserialize;

use super::edit::Edit;
use super::queue::Position;
use super::state::Desk;
use crate::files;
use crate::model::{Error, Points, Result, text};
use crate::score::by_hand::{Action, Entry, Mark, Placed, Whom, parse_points};
use crate::score::roll::Roll;

const LONGEST_TEXT: usize = 2000;

/// A change is to the answer on show and the rest of its group, unless it says otherwise.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    /// Sets the whole mark. Without points, the text is a comment alone.
    Give {
        points: String,
        text: String,
    },
    FullMarks,
    /// Keeps the mark as it stands.
    Keep,
    /// Goes back to the automatic mark.
    Clear,
    /// Settles a clash in favour of the row at this index among the answer's rows.
    Choose(usize),
    /// Comments on a line of the one answer.
    CommentOnLine {
        line: String,
        text: String,
    },
    /// Removes the comment at this index among the answer's rows.
    RemoveComment(usize),
    ToggleItem(String),
    /// Changes an item, of which the marker's page shows this version.
    EditItem {
        name: String,
        version: String,
        points: String,
        text: String,
    },
    /// Makes an item, and applies it.
    DefineItem {
        points: String,
        text: String,
    },
    DeleteItem(String),
    /// Takes the one answer out of its group, or puts it back.
    ToggleApart,
}

/// A draft gathers the rows of one action.
pub struct Draft<'a> {
    desk: &'a Desk,
    marker: &'a str,
    /// This is the marker's name as a file and an item can have it.
    slug: String,
    time: String,
    pub edit: Edit,
}

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Input(message.into()))
}

/// Makes one line of what a marker typed.
fn typed(words: &str) -> Result<String> {
    match words.chars().count() > LONGEST_TEXT {
        true => refuse(format!(
            "A comment may have at most {LONGEST_TEXT} characters. Split it in two."
        )),
        false => Ok(text::one_line(words, LONGEST_TEXT * 10).trim().into()),
    }
}

impl<'a> Draft<'a> {
    pub fn new(desk: &'a Desk, marker: &'a str) -> Result<Self> {
        let words = marker.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let slug = Vec::from_iter(words).join("-").to_lowercase();
        if slug.is_empty()
            || marker.chars().count() > 50
            || marker != text::one_line(marker, 50).trim()
        {
            return refuse(
                "Give your name as a marker, with some letters and in at most 50 characters.",
            );
        }
        // Con is a name, but Windows would take con.csv for its console.
        let suffix = if files::is_legal_everywhere(&slug) { "" } else { "-marks" };
        let usual = desk.class.adjustments.paths.markers.join(format!("{slug}{suffix}.csv"));
        let mut paths = desk.book.sheets.iter().map(|sheet| &sheet.path);
        let path = paths
            .find(|path| path.as_os_str().eq_ignore_ascii_case(&usual))
            .cloned()
            .unwrap_or(usual);
        let time = format!("{:.3}", jiff::Timestamp::now());
        Ok(Self {
            desk,
            marker,
            slug,
            time,
            edit: Edit { path, removed: Vec::new(), added: Vec::new() },
        })
    }

    pub fn add(&mut self, entry: Entry) {
        self.edit.added.push(Entry {
            marker: self.marker.into(),
            time: self.time.clone(),
            ..entry
        });
    }

    /// Takes a row out of force. Only what the desk wrote in this marker's own file is ever deleted.
    pub fn retire(&mut self, row: Placed) {
        match row.path == self.edit.path && !row.entry.is_typed() {
            true => self.edit.removed.push(row.entry.clone()),
            false => self.add(row.entry.withdrawal()),
        }
    }

    pub fn make(&mut self, at: Position, change: Change) -> Result<()> {
        let desk = self.desk;
        let (asked, marking) = (&desk.results().questions[at.question], desk.marking(at));
        let own = Vec::from_iter(desk.book.rows(at.question, Some(at.student)));
        let row_at = |index: usize| {
            own.get(index).map_or_else(
                || refuse("That is for everybody, so change it in its file."),
                |row| Ok(row.entry),
            )
        };
        let mut standing =
            own.iter().map(|row| row.entry).find(|it| it.is_mark()).cloned().unwrap_or_default();
        let is_unclear = matches!(marking.mark, Mark::Unclear);
        let (group, alone) = (&desk.members(at)[..], &[at.student][..]);
        match change {
            Change::Give { points, text } if points.trim().is_empty() => {
                self.comment(at, group, "", &text)
            }
            Change::Give { points, text } => {
                let (points, is_negative) = parse_points(points.trim()).map_err(Error::Input)?;
                if is_negative || points > asked.most() {
                    return refuse(format!(
                        "Give the whole mark, from 0 to {}. To take points off, make an item.",
                        asked.most()
                    ));
                }
                self.give(at, group, points, Entry { reason: typed(&text)?, ..standing })
            }
            Change::FullMarks => {
                let points = asked.points.max(desk.answer(at).mark().unwrap_or_default());
                self.give(at, group, points, Entry { reason: String::new(), ..standing })
            }
            Change::Clear => self.replace_mark(at, group, Entry::default()),
            Change::Choose(index) => self.replace_mark(at, group, row_at(index)?.clone()),
            _ if is_unclear
                && matches!(
                    change,
                    Change::Keep | Change::ToggleItem(_) | Change::DefineItem { .. }
                ) =>
            {
                refuse("Settle the mark first: choose one of those given, or type one.")
            }
            Change::Keep if marking.points(desk.answer(at)).is_none() => {
                refuse("This answer has no mark to keep. Give it one.")
            }
            Change::Keep => {
                // A mark for everybody is confirmed by giving it to these students themselves.
                let is_for_all = !standing.is_mark() && matches!(marking.mark, Mark::Given { .. });
                standing.points = standing.points.or(marking
                    .points(desk.answer(at))
                    .filter(|_| is_for_all && !marking.flags.is_empty()));
                self.replace_mark(at, group, standing.clone())?;
                group.iter().try_for_each(|&student| self.confirm_comments(at, student))?;
                if standing.is_mark() { Ok(()) } else { self.add_for(at, group, &Entry::default()) }
            }
            Change::CommentOnLine { line, text } => self.comment(at, alone, &line, &text),
            Change::RemoveComment(index) => {
                let comment = row_at(index)?;
                let members = if comment.line.is_empty() { group } else { alone };
                self.retire_for(at, members, |it| {
                    it.is_comment() && (&it.reason, &it.line) == (&comment.reason, &comment.line)
                });
                Ok(())
            }
            Change::ToggleItem(name) if standing.items.contains(&name) => {
                standing.items.retain(|other| *other != name);
                self.replace_mark(at, group, standing)
            }
            Change::ToggleItem(name) => {
                let item = self.item(at, &name)?.clone();
                self.apply_item(at, group, standing, &item)
            }
            Change::DefineItem { points, text } => {
                let name = format!("{}#{}", self.slug, desk.book.next_item_number(at.question));
                let item = self.define(at, name, &points, &text)?;
                self.apply_item(at, group, standing, &item)
            }
            Change::EditItem { name, version, points, text } => {
                self.edit_item(at, name, &version, &points, &text)
            }
            Change::DeleteItem(name) => match desk.book.holders(at.question, &name) {
                0 => {
                    self.retire_item(at, &name);
                    Ok(())
                }
                count => refuse(format!(
                    "That item is still on {}. Take it off first.",
                    text::count(count, "answer")
                )),
            },
            Change::ToggleApart if own.iter().any(|row| row.entry.action == Action::TakesOut) => {
                self.retire_for(at, alone, |it| it.action == Action::TakesOut);
                Ok(())
            }
            Change::ToggleApart if group.len() == 1 => refuse("This answer is by itself already."),
            Change::ToggleApart => {
                self.add_for(at, alone, &Entry { action: Action::TakesOut, ..Entry::default() })
            }
        }
    }

    /// Adds a row like this one for each of the `students`.
    fn add_for(&mut self, at: Position, students: &[usize], like: &Entry) -> Result<()> {
        let results = self.desk.results();
        let roll = Roll::of(&results.students);
        for &position in students {
            let student = &results.students[position];
            if roll.find(student.id.trim()) != Some(position) {
                let id = text::one_line(&student.id, 60);
                return refuse(format!(
                    "The id `{id}` differs from another only in spaces. Rename its file or folder, and grade again."
                ));
            }
            let seen = self.desk.book.seen(results, at.question, position);
            self.add(Entry {
                whom: Whom::Student(student.id.trim().into()),
                question: at.question,
                seen,
                ..like.clone()
            });
        }
        Ok(())
    }

    /// Writes again each comment that was made on an earlier answer of the student's.
    fn confirm_comments(&mut self, at: Position, student: usize) -> Result<()> {
        let (book, results) = (&self.desk.book, self.desk.results());
        let now = book.seen(results, at.question, student);
        for row in book.rows(at.question, Some(student)) {
            if row.entry.is_comment() && row.entry.is_for_other_code(&now) {
                self.retire(row);
                self.add_for(at, &[student], row.entry)?;
            }
        }
        Ok(())
    }

    fn retire_for(&mut self, at: Position, students: &[usize], is_going: impl Fn(&Entry) -> bool) {
        let book = &self.desk.book;
        let rows = students.iter().flat_map(|&student| book.rows(at.question, Some(student)));
        rows.filter(|row| is_going(row.entry)).for_each(|row| self.retire(row));
    }

    /// Puts one row in the place of each student's marks, or none if it says nothing.
    fn replace_mark(&mut self, at: Position, students: &[usize], new: Entry) -> Result<()> {
        self.retire_for(at, students, |it| it.action == Action::Marks && !it.is_comment());
        if new.is_mark() || new.is_comment() { self.add_for(at, students, &new) } else { Ok(()) }
    }

    /// A mark that is typed is the whole mark, so only the items without points stay.
    fn give(
        &mut self,
        at: Position,
        students: &[usize],
        points: Points,
        mut entry: Entry,
    ) -> Result<()> {
        entry.items.retain(|name| self.item(at, name).is_ok_and(|item| !item.has_points()));
        self.replace_mark(at, students, Entry { points: Some(points), ..entry })
    }

    fn comment(&mut self, at: Position, students: &[usize], line: &str, words: &str) -> Result<()> {
        let comment = Entry { reason: typed(words)?, line: typed(line)?, ..Entry::default() };
        if comment.reason.is_empty() {
            refuse("Type a mark or a comment first.")
        } else {
            self.add_for(at, students, &comment)
        }
    }

    fn item(&self, at: Position, name: &str) -> Result<&'a Entry> {
        let agreed = self
            .desk
            .book
            .items(at.question)
            .iter()
            .find(|item| item.name == name)
            .and_then(|item| item.agreed());
        agreed.map_or_else(
            || refuse("That item is gone, or its definitions clash. Edit it first."),
            Ok,
        )
    }

    fn apply_item(
        &mut self,
        at: Position,
        students: &[usize],
        mut standing: Entry,
        item: &Entry,
    ) -> Result<()> {
        let is_opposed = |name: &String| {
            self.item(at, name)
                .is_ok_and(|other| other.has_points() && other.is_deduction != item.is_deduction)
        };
        if standing.points.is_none() && item.has_points() && standing.items.iter().any(is_opposed) {
            return refuse(
                "Deductions count down from full marks, and additions count up from the automatic mark. To use both, type a mark to start from.",
            );
        }
        standing.items.extend(item.items.iter().cloned());
        self.replace_mark(at, students, standing)
    }

    fn retire_item(&mut self, at: Position, name: &str) {
        let items = self.desk.book.items(at.question).into_iter().filter(|item| item.name == name);
        items.flat_map(|item| item.definitions).for_each(|row| self.retire(row));
    }

    fn edit_item(
        &mut self,
        at: Position,
        name: String,
        version: &str,
        points: &str,
        words: &str,
    ) -> Result<()> {
        let (book, old) = (&self.desk.book, self.item(at, &name).ok());
        if !book
            .items(at.question)
            .iter()
            .any(|item| item.name == name && item.version() == version)
        {
            return refuse(
                "Nothing was saved, as somebody has just changed this item. Cancel, and look at it again.",
            );
        }
        let is_held = book.holders(at.question, &name) > 0;
        let new = self.define(at, name, points, words)?;
        match old.filter(|old| is_held && old.has_points()) {
            Some(old) if old.is_deduction && !new.is_deduction => refuse(
                "Its holders would fall back to their automatic marks. To give them full marks, type -0.",
            ),
            Some(old) if new.is_deduction && !old.is_deduction => refuse(
                "Its holders would then count down from full marks. Make a new item instead.",
            ),
            _ => Ok(()),
        }
    }

    fn define(&mut self, at: Position, name: String, points: &str, words: &str) -> Result<Entry> {
        let (sign, most) = (points.trim(), self.desk.results().questions[at.question].most());
        let (points, is_deduction) = if sign.is_empty() {
            Default::default()
        } else {
            parse_points(sign).map_err(Error::Input)?
        };
        let reason = typed(words)?;
        if reason.is_empty() {
            return refuse("Say what the item is for. Students will read it.");
        } else if points > most || points > Points::ZERO && !is_deduction && !sign.starts_with('+')
        {
            return refuse(format!(
                "Give the item's points with a sign, from -{most} to +{most}, or leave them empty."
            ));
        }
        self.retire_item(at, &name);
        let (items, action) = (vec![name], Action::DefinesItem);
        let item = Entry {
            question: at.question,
            points: Some(points),
            is_deduction,
            reason,
            items,
            action,
            ..Entry::default()
        };
        self.add(item.clone());
        Ok(item)
    }
}
