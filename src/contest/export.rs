//! Lays out a contest's entries as a folder of submissions.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::store::{ContestEntry, Store};
use crate::files;
use crate::model::{Result, fingerprint};

/// Returns `all` entries, or else each golfer's best for each hole (the latest if none is correct).
pub fn files(store: &Store, all: bool) -> Result<Vec<(PathBuf, String)>> {
    let mut chosen: BTreeMap<PathBuf, ContestEntry> = BTreeMap::new();
    for entry in store.entries()? {
        let number = if all { format!(".{}", entry.number) } else { String::new() };
        let name = format!("{}{number}.py", entry.question);
        let path = PathBuf::from(folder(&entry.golfer)).join(name);
        let best = chosen.get(&path).and_then(ContestEntry::score);
        if best.is_none_or(|best| entry.score().is_some_and(|score| score < best)) {
            chosen.insert(path, entry);
        }
    }
    Ok(chosen.into_iter().map(|(path, entry)| (path, entry.source)).collect())
}

/// Names a golfer's folder by their id, or by its hash if the id is no safe name for one.
fn folder(id: &str) -> String {
    let is_unsafe = |c: char| c == '/' || c == '\\' || c.is_control();
    match id.len() > 100 || id.contains(is_unsafe) || files::is_litter(id) {
        true => format!("id-{}", &fingerprint(&[id.as_bytes()])[..12]),
        false => id.into(),
    }
}
