//! Carries out what a marker asks for, and undoes it.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use serde::Deserialize;

use super::draft::{Change, Draft};
use super::edit::Edit;
use super::proposals::Proposals;
use super::queue::Position;
use super::state::Desk;
use crate::model::{Error, Result, text};
use crate::platform;
use crate::score::by_hand::{Action, Entry};
use crate::score::extensions::Extension;
use crate::web::{Reply, refuse};

const CHANGED_MEANWHILE: &str = "Nothing was saved, as somebody else had just changed this. Look at it again, and repeat your action if it still holds.";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// The version is that of the answers as the marker's page shows them.
    Change {
        at: Position,
        version: String,
        change: Change,
    },
    /// Grants an extension as its two cells would be typed, or takes it back. Without an id, it is for
    /// everybody else. The version is that of the extensions as the marker's page shows them.
    Extend {
        id: Option<String>,
        version: String,
        cells: Option<(String, String)>,
    },
    /// Accepts the proposed case that is spelt so, or takes it back.
    ToggleCase {
        question: usize,
        case: String,
    },
    ToggleRejection {
        question: usize,
        case: String,
    },
    Undo,
    Grow,
    GradeAgain,
    WriteReports,
}

/// This is work that is too slow to be done while other markers wait.
#[derive(Clone, Copy, PartialEq)]
pub enum SlowWork {
    Grow,
    Grade { writes_reports: bool },
}

enum Undo {
    Edit(Edit, Option<Position>),
    Extension { id: Option<String>, old: Option<Extension>, new: Option<Extension> },
    Case(usize, String),
}

/// An outcome says what was done, and where the marker should look.
#[derive(Default)]
pub struct Outcome {
    pub said: String,
    pub at: Option<Position>,
    pub slow_work: Option<SlowWork>,
}

/// A session is the desk, with what lasts only as long as the server runs.
pub struct Session {
    pub desk: Desk,
    pub proposals: Option<Proposals>,
    undo: BTreeMap<String, Vec<Undo>>,
}

fn said(words: impl Into<String>) -> Outcome {
    Outcome { said: words.into(), ..Outcome::default() }
}

impl Session {
    pub fn new(desk: Desk) -> Self {
        Self { desk, proposals: None, undo: BTreeMap::new() }
    }

    /// Goes on with a class that has been graded again.
    pub fn adopt(&mut self, desk: Desk) {
        let (old, new) = (self.desk.results(), desk.results());
        if old.rubric_hash != new.rubric_hash {
            self.proposals = None;
            self.undo.clear();
        }
        self.desk = desk;
    }

    pub fn can_undo(&self, marker: &str) -> bool {
        self.undo.get(marker).is_some_and(|steps| !steps.is_empty())
    }

    pub fn carry_out(&mut self, marker: &str, command: Command) -> Reply<Outcome> {
        // Another desk may be serving the same course.
        let folder = &self.desk.class.course.folder;
        let _lock = platform::lock_folder(folder, || ())
            .map_err(|cause| Error::unwritable(folder, &cause))?;
        self.desk.refresh()?;
        let slowly = |work, words: &str| Outcome { slow_work: Some(work), ..said(words) };
        let (outcome, undo) = match command {
            Command::Change { at, version, change } => {
                if !self.desk.has(at) || self.desk.version(at) != version {
                    return refuse(StatusCode::CONFLICT, CHANGED_MEANWHILE);
                }
                let edit = self.edit(marker, |draft| draft.make(at, change))?;
                let path = edit.path.display().to_string();
                (said(format!("Saved in {path}.")), Undo::Edit(edit, Some(at)))
            }
            Command::Extend { id, version, cells } => {
                if self.desk.version_of_extensions() != version {
                    return refuse(StatusCode::CONFLICT, CHANGED_MEANWHILE);
                }
                let policy = self.desk.class.course.rubric.late.as_ref().ok_or_else(no_policy)?;
                let new =
                    cells.map(|(due, days)| Extension::parse(due.trim(), days.trim(), policy));
                let new = new.transpose().map_err(Error::Input)?;
                let old = self.extend(marker, id.as_deref(), new.as_ref(), |_| true)?;
                (said("Saved in the extensions."), Undo::Extension { id, old, new })
            }
            Command::ToggleCase { question, case } => {
                (self.toggle_case(question, &case)?, Undo::Case(question, case))
            }
            Command::ToggleRejection { question, case } => {
                (said("Saved."), self.toggle_rejection(marker, question, case)?)
            }
            Command::Undo => return Ok(self.undo(marker)?),
            Command::Grow => return Ok(slowly(SlowWork::Grow, "The search is done.")),
            Command::GradeAgain => {
                return Ok(slowly(
                    SlowWork::Grade { writes_reports: false },
                    "The class is graded again.",
                ));
            }
            Command::WriteReports => {
                return Ok(slowly(
                    SlowWork::Grade { writes_reports: true },
                    "The reports are written.",
                ));
            }
        };
        self.undo.entry(marker.into()).or_default().push(undo);
        Ok(outcome)
    }

    fn edit(&self, marker: &str, make: impl FnOnce(&mut Draft) -> Result<()>) -> Result<Edit> {
        let mut draft = Draft::new(&self.desk, marker)?;
        make(&mut draft)?;
        if draft.edit.added.is_empty() && draft.edit.removed.is_empty() {
            return Err(Error::Input("There was nothing to change.".into()));
        }
        draft.edit.save(&self.desk).map(|()| draft.edit)
    }

    /// Replaces an extension if it `may_go`, and gives it.
    fn extend(
        &self,
        marker: &str,
        id: Option<&str>,
        new: Option<&Extension>,
        may_go: impl Fn(&Option<Extension>) -> bool,
    ) -> Result<Option<Extension>> {
        let (students, sheet) =
            (&self.desk.results().students, self.desk.class.adjustments.extensions.as_ref());
        let at = id.map(|id| students.iter().position(|student| student.id == id));
        let at = at
            .map(|at| at.ok_or(Error::Input("That student is no longer in the class.".into())))
            .transpose()?;
        let old = self.desk.extensions.0.get(&at).cloned();
        if !may_go(&old) {
            return Err(Error::Input(
                "That cannot be undone, as somebody has changed it since.".into(),
            ));
        }
        sheet.ok_or_else(no_policy)?.set(students, at, new, marker).map(|()| old)
    }

    fn toggle_case(&mut self, question: usize, case: &str) -> Result<Outcome> {
        let mut all = self.proposals.iter_mut().flat_map(|proposals| &mut proposals.list);
        let found = all
            .find(|it| it.question == question && it.entry.python == case)
            .ok_or_else(no_proposal)?;
        found.toggle(&self.desk.class.course)?;
        let done = if found.saved.is_some() { "saved in cases/" } else { "taken back" };
        let slow_work = Some(SlowWork::Grade { writes_reports: false });
        Ok(Outcome {
            slow_work,
            ..said(format!("The case is {done}, and the class is graded again."))
        })
    }

    fn toggle_rejection(&self, marker: &str, question: usize, case: String) -> Result<Undo> {
        let mut all = self.proposals.iter().flat_map(|proposals| &proposals.list);
        all.find(|it| it.question == question && it.entry.python == case)
            .ok_or_else(no_proposal)?;
        let rejections = Vec::from_iter(self.desk.book.rejections(question, &case));
        let edit = self.edit(marker, |draft| {
            rejections.iter().for_each(|&row| draft.retire(row));
            if rejections.is_empty() {
                let reason = text::one_line(&case, usize::MAX);
                draft.add(Entry {
                    question,
                    reason,
                    action: Action::RejectsCase,
                    ..Entry::default()
                });
            }
            Ok(())
        });
        Ok(Undo::Edit(edit?, None))
    }

    fn undo(&mut self, marker: &str) -> Result<Outcome> {
        let last = self.undo.get_mut(marker).and_then(Vec::pop);
        match last.ok_or(Error::Input("You have nothing to undo.".into()))? {
            Undo::Edit(edit, at) => {
                edit.inverse(&self.desk)?.save(&self.desk)?;
                Ok(Outcome { at, ..said("Undone.") })
            }
            Undo::Extension { id, old, new } => self
                .extend(marker, id.as_deref(), old.as_ref(), |now| *now == new)
                .map(|_| said("The change to the extension is undone.")),
            Undo::Case(question, case) => self.toggle_case(question, &case),
        }
    }
}

fn no_policy() -> Error {
    Error::Input("The rubric has no `late`, so there is nothing to extend.".into())
}

fn no_proposal() -> Error {
    Error::Input("That case is no longer proposed. Search again.".into())
}
