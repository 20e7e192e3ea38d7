//! Finds the rows that are in force, and whose answer each is about.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::entry::{Action, Entry, Whom};
use super::lock::OverrideLock;
use super::sheet::MarkSheet;
use crate::model::earlier::EarlierResults;
use crate::model::{Results, fingerprint, text};
use crate::score::roll::Roll;

/// A book holds every file of marks, as it bears on one class.
pub struct Book {
    pub sheets: Vec<Arc<MarkSheet>>,
    pub warnings: Vec<String>,
    /// The rows are found by their question and by the student's position, if they are about one.
    rows: BTreeMap<(usize, Option<usize>), Vec<Address>>,
}

#[derive(Clone, Copy)]
struct Address {
    sheet: usize,
    row: usize,
    has_changed: bool,
}

/// This is an entry, with where it stands.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub entry: &'a Entry,
    pub path: &'a Path,
    pub line: usize,
    /// The row was typed for code that has changed since.
    pub has_changed: bool,
}

impl Placed<'_> {
    /// Says who wrote the row, and where.
    pub fn source(&self) -> String {
        let place = format!("{}:{}", self.path.display(), self.line);
        match &*self.entry.marker {
            "" => place,
            marker => format!("{marker} ({place})"),
        }
    }
}

/// An item is a remark, with any points, that many answers to a question can share.
pub struct Item<'a> {
    pub name: &'a str,
    /// It has more than one definition if markers changed it without seeing each other's change.
    pub definitions: Vec<Placed<'a>>,
}

impl<'a> Item<'a> {
    /// Gives a hash of what the item says, by which a marker's page can be told to be out of date.
    pub fn version(&self) -> String {
        let entries = Vec::from_iter(self.definitions.iter().map(|row| row.entry));
        fingerprint(&[format!("{entries:?}").as_bytes()])
    }

    /// Gives None if its definitions clash.
    pub fn agreed(&self) -> Option<&'a Entry> {
        let first = self.definitions.first()?.entry;
        let is_alike = |other: &Placed| {
            (other.entry.points, other.entry.is_deduction, &other.entry.reason)
                == (first.points, first.is_deduction, &first.reason)
        };
        self.definitions.iter().all(is_alike).then_some(first)
    }
}

impl Book {
    /// `results` are the automatic ones. Typed marks that are new are added to the `lock`.
    pub fn new(
        sheets: Vec<Arc<MarkSheet>>,
        results: &Results,
        lock: &mut OverrideLock,
        last: Option<&EarlierResults>,
    ) -> Self {
        let is_withdrawal = |entry: &&Entry| matches!(entry.action, Action::Withdraws(_));
        let entries = sheets.iter().flat_map(|sheet| &sheet.entries).map(|(_, entry)| entry);
        let (roll, mut warnings) = (Roll::of(&results.students), Vec::new());
        // A spreadsheet may have respelt an id since its row was withdrawn, so the student is what counts.
        let mut withdrawals: BTreeMap<_, BTreeMap<Entry, &str>> = BTreeMap::new();
        for entry in entries.filter(is_withdrawal) {
            let at = if let Whom::Student(id) = &entry.whom { roll.find(id) } else { None };
            let own = withdrawals.entry((entry.question, at)).or_default();
            own.insert(Entry { whom: Whom::Nobody, ..entry.unsigned() }, &entry.marker);
        }
        let mut rows: BTreeMap<_, Vec<Address>> = BTreeMap::new();
        for (number, sheet) in sheets.iter().enumerate() {
            let path = sheet.path.display();
            let unread = |heading| format!("{path}: the column `{heading}` was not read");
            warnings.extend(sheet.unread.iter().map(unread));
            for (row, (line, entry)) in sheet.entries.iter().enumerate() {
                if is_withdrawal(&entry) {
                    continue;
                }
                let at = match &entry.whom {
                    Whom::Student(id) => {
                        let Some(at) = roll.find(id) else {
                            warnings.push(format!("{path}:{line}: {}", roll.not_found(id)));
                            continue;
                        };
                        Some(at)
                    }
                    Whom::Everybody | Whom::Nobody => None,
                };
                let own = withdrawals.get(&(entry.question, at));
                if let Some(marker) =
                    own.and_then(|own| own.get(&Entry { whom: Whom::Nobody, ..entry.withdrawal() }))
                {
                    let advice = "Delete the row, or reword it to give it again";
                    let warning = format!(
                        "{path}:{line}: not applied, as {marker} has withdrawn it at the desk. {advice}"
                    );
                    warnings.extend(entry.is_typed().then_some(warning));
                    continue;
                }
                let typed = at.zip(entry.points).filter(|_| entry.is_typed() && entry.is_mark());
                let has_changed = typed.is_some_and(|(at, points)| {
                    let (student, asked) =
                        (&results.students[at], &results.questions[entry.question]);
                    let key = format!("{}, {}, {points}, {}", student.id, asked.id, entry.reason);
                    lock.has_changed(key, student, entry.question, last)
                });
                let address = Address { sheet: number, row, has_changed };
                rows.entry((entry.question, at)).or_default().push(address);
            }
        }
        Self { sheets, warnings, rows }
    }

    /// Lists the rows about one student's answer, or with None those about the question as a whole.
    pub fn rows(
        &self,
        question: usize,
        student: Option<usize>,
    ) -> impl Iterator<Item = Placed<'_>> {
        self.rows.get(&(question, student)).into_iter().flatten().map(|address| {
            let sheet = &self.sheets[address.sheet];
            let (line, entry) = &sheet.entries[address.row];
            Placed { entry, path: &sheet.path, line: *line, has_changed: address.has_changed }
        })
    }

    /// Lists a question's items in the order of their numbers, which follow the `#` in their names.
    pub fn items(&self, question: usize) -> Vec<Item<'_>> {
        let mut by_name: BTreeMap<_, Vec<Placed>> = BTreeMap::new();
        for row in self.rows(question, None).filter(|row| row.entry.action == Action::DefinesItem) {
            for name in &row.entry.items {
                by_name.entry((number_of(name), name)).or_default().push(row);
            }
        }
        by_name.into_iter().map(|((_, name), definitions)| Item { name, definitions }).collect()
    }

    /// Counts the answers that have an item.
    pub fn holders(&self, question: usize, name: &str) -> usize {
        let students = self.rows.range((question, Some(0))..(question + 1, None));
        let has_it =
            |row: Placed| row.entry.is_mark() && row.entry.items.iter().any(|it| it == name);
        students.filter(|((_, student), _)| self.rows(question, *student).any(has_it)).count()
    }

    /// Lists the rows that reject a proposed case.
    pub fn rejections(&self, question: usize, case: &str) -> impl Iterator<Item = Placed<'_>> {
        let case = text::one_line(case, usize::MAX);
        self.rows(question, None)
            .filter(move |row| row.entry.action == Action::RejectsCase && row.entry.reason == case)
    }

    /// Gives a number that no item of the question has had.
    pub fn next_item_number(&self, question: usize) -> u64 {
        let entries = self.sheets.iter().flat_map(|sheet| &sheet.entries);
        let names = entries.filter(|(_, it)| it.question == question).flat_map(|(_, it)| &it.items);
        names.map(|name| u64::from(number_of(name))).max().unwrap_or(0) + 1
    }
}

fn number_of(name: &str) -> u32 {
    name.rsplit_once('#').and_then(|(_, number)| number.parse().ok()).unwrap_or(0)
}
