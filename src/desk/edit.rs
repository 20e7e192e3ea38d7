//! Saves rows in a marker's file, and works out how to undo that.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::state::Desk;
use crate::model::{Error, Result};
use crate::score::by_hand::{Action, Entry, MarkSheet};

/// An edit is what one action does to one file.
#[derive(Clone)]
pub struct Edit {
    pub path: PathBuf,
    pub removed: Vec<Entry>,
    pub added: Vec<Entry>,
}

impl Edit {
    pub fn save(&self, desk: &Desk) -> Result<()> {
        let rubric = &desk.class.course.rubric;
        match desk.book.sheets.iter().find(|sheet| sheet.path == self.path) {
            Some(sheet) => sheet.save(rubric, &self.removed, &self.added),
            None => MarkSheet::empty(&self.path, rubric)?.save(rubric, &[], &self.added),
        }
    }

    /// Gives the edit that undoes this one, unless somebody has built on it since.
    pub fn inverse(&self, desk: &Desk) -> Result<Self> {
        let entries =
            desk.book.sheets.iter().flat_map(|sheet| &sheet.entries).map(|(_, entry)| entry);
        let (present, mut withdrawals) = (BTreeSet::from_iter(entries.clone()), BTreeSet::new());
        withdrawals.extend(
            entries
                .clone()
                .filter(|it| matches!(it.action, Action::Withdraws(_)))
                .map(Entry::unsigned),
        );
        let own = BTreeSet::from_iter(&self.added);
        let is_new_item = |it: &Entry| {
            it.action == Action::DefinesItem
                && self.removed.is_empty()
                && own.iter().all(|it| !matches!(it.action, Action::Withdraws(_)))
        };
        let is_used = |item: &Entry| {
            entries.clone().any(|it| {
                it.is_mark()
                    && it.question == item.question
                    && it.items.contains(&item.items[0])
                    && !own.contains(it)
            })
        };
        let is_built_on = |it: &Entry| {
            !present.contains(it)
                || withdrawals.contains(&it.withdrawal())
                || is_new_item(it) && is_used(it)
        };
        if self.added.iter().any(is_built_on) {
            return Err(Error::Input(
                "That cannot be undone, as somebody has changed or used it since.".into(),
            ));
        }
        Ok(Self {
            path: self.path.clone(),
            removed: self.added.clone(),
            added: self.removed.clone(),
        })
    }
}
