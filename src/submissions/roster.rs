//! Reads the teacher's list of students, which says who is absent and which ids belong together.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Class, Submission};
use crate::files;
use crate::files::sheet::{self, Row, Sheet};
use crate::model::identity::{Index, Lms, id_key, name_key};
use crate::model::{Error, Result, text};

pub struct Roster {
    sheet: Sheet,
    ids: Vec<usize>,
    /// The rows on these lines have a name and no id.
    without_id: Vec<usize>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &files::read_file(path, sheet::LIMIT_MB)?)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let wanted = "a column called `id`, `Username`, `Student No.` or the like";
        let mut sheet = Sheet::parse(path, bytes, wanted, |row| !row.id_columns().is_empty())?;
        let ids = sheet.header.id_columns();
        // A row without an id is no student, but a total or Canvas's "Points Possible".
        let has_id = |row: &Row| ids.iter().any(|&column| !row.get(column).is_empty());
        let is_person = |name: String| !["total", "pointspossible"].contains(&&*sheet::key(&name));
        let lacking = sheet
            .rows
            .iter()
            .filter(|row| !has_id(row) && sheet.name_of(row).is_some_and(is_person));
        let without_id = lacking.map(|row| row.line).collect();
        sheet.rows.retain(has_id);
        let rounded = |id: &str| id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok();
        if let Some(row) = sheet.rows.iter().find(|row| ids.iter().any(|&at| rounded(row.get(at))))
        {
            let cause = "a spreadsheet has rounded this id. Format the column as text and enter the ids again.";
            return Err(Error::at_line(path, row.line, cause));
        }
        Ok(Self { sheet, ids, without_id })
    }

    pub fn path(&self) -> &Path {
        &self.sheet.path
    }

    fn ids_of<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = String> + 'a {
        let plain = |id: &str| {
            id.trim_start_matches(['#', '\'']).trim_start_matches("Participant ").to_owned()
        };
        self.ids.iter().map(move |&column| plain(row.get(column))).filter(|id| !id.is_empty())
    }

    fn name_of(&self, row: &Row) -> Option<String> {
        self.sheet.name_of(row).map(|name| name.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Gives each submission its other ids and its name, and adds the students who have none.
    pub fn apply(&self, class: &mut Class) {
        let (path, rows) = (self.sheet.path.display(), &self.sheet.rows);
        class.notes.extend(
            self.without_id.iter().map(|line| format!("{path}:{line}: left out, as it has no id")),
        );
        let index = |&at: &usize| (at, self.sheet.index(|row| Some(id_key(row.get(at)))));
        let institutional = self.sheet.header.find(&["orgdefinedid"]);
        let mut columns: Vec<(usize, Index)> = self.ids.iter().map(index).collect();
        // One number can be two students' in different columns. The column that fits most wins.
        let fits = |index: &Index| {
            class.submissions.iter().filter(|s| !index.rows([id_key(&s.id)]).is_empty()).count()
        };
        columns.sort_by_cached_key(|(_, index)| std::cmp::Reverse(fits(index)));
        let names = self.sheet.index(|row| Some(name_key(&self.name_of(row)?)));
        let named = class.submissions.iter().zip(0..);
        let namesakes =
            Index::of(named.filter_map(|(s, at)| Some((name_key(s.name.as_ref()?), at))));

        let mut present = vec![false; rows.len()];
        for submission in &mut class.submissions {
            let keys =
                || [&submission.id].into_iter().chain(&submission.aliases).map(|id| id_key(id));
            let usable =
                |column| submission.lms != Some(Lms::Brightspace) || Some(column) != institutional;
            let usable = columns.iter().filter(|(column, _)| usable(*column));
            let by_id = usable.map(|(_, index)| index.rows(keys())).find(|rows| !rows.is_empty());
            // Brightspace and Moodle number their downloads in a way that no roster shows.
            let name = submission.name.as_deref().map(name_key).filter(|name| {
                matches!(submission.lms, Some(Lms::Brightspace | Lms::Moodle))
                    && namesakes.rows([name.clone()]).len() == 1
            });
            let by_name = names.rows(name.clone());
            // So there a number may match by chance, and is believed only if the names agree.
            let agrees = |&at: &usize| match (&name, self.name_of(&rows[at])) {
                (Some(name), Some(theirs)) if by_name.is_empty() => {
                    name_key(&theirs).split(' ').any(|word| name.split(' ').any(|own| own == word))
                }
                _ => by_name.is_empty() || by_name.contains(&at),
            };
            let by_id = by_id.filter(|found| found.iter().all(agrees));
            let found = by_id.clone().unwrap_or(by_name);
            found.iter().for_each(|&at| present[at] = true);
            let id = text::one_line(&submission.id, 60);
            match found[..] {
                [] => class.notes.push(format!("{id} is not in {path}")),
                [at] => {
                    let is_numbered =
                        matches!(submission.lms, Some(Lms::Brightspace | Lms::Moodle));
                    submission.unconfirmed = is_numbered && self.name_of(&rows[at]).is_none();
                    submission.aliases.extend(self.ids_of(&rows[at]));
                    submission.aliases.retain(|alias| *alias != submission.id);
                    submission.aliases.dedup();
                    submission.name = self.name_of(&rows[at]).or(submission.name.take());
                    let by_name = by_id.is_none().then_some("found in the roster by name");
                    submission.notes.extend(by_name.map(String::from));
                }
                _ => {
                    let lines = text::list(found.iter().map(|&at| rows[at].line));
                    let note =
                        format!("{id} could be any of lines {lines} of {path}, so none was used");
                    class.notes.push(note);
                }
            }
        }
        if class.submissions.iter().any(|submission| submission.unconfirmed) {
            let cause = "has no names, and the download's numbers could match its ids by chance";
            class.notes.push(format!("{path} {cause}. Add a column of names"));
        }
        let usual = columns.iter().map(|(at, _)| *at).find(|&at| Some(at) != institutional);
        let absent = rows.iter().zip(present).filter(|(_, present)| !present);
        self.add_absent(class, absent.map(|(row, _)| row).collect(), usual);
    }

    /// Adds a student for each row, by the id in the `usual` column unless that is taken.
    fn add_absent(&self, class: &mut Class, rows: Vec<&Row>, usual: Option<usize>) {
        let mut taken: BTreeSet<String> = class.submissions.iter().map(|s| s.id.clone()).collect();
        for row in rows {
            let preferred = usual.map(|column| id_key(row.get(column)));
            let mut ids: Vec<String> = self.ids_of(row).collect();
            ids.sort_by_key(|id| (taken.contains(id), Some(id_key(id)) != preferred));
            let Some((id, aliases)) = ids.split_first() else { continue };
            if taken.insert(id.clone()) {
                let (id, aliases, name) = (id.clone(), aliases.to_vec(), self.name_of(row));
                let student = Submission { id, aliases, name, absent: true, ..Default::default() };
                class.submissions.push(student);
            } else {
                let place = format!("{}:{}", self.sheet.path.display(), row.line);
                class.notes.push(format!("{place}: left out, as its id is somebody's already"));
            }
        }
        class.submissions.sort_by(|a, b| a.id.cmp(&b.id));
    }
}
