//! A contest's entries as a folder of submissions.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::store::{ContestEntry, Store};
use crate::files;
use crate::model::{Result, fingerprint};

/// Each golfer's best entry for each hole, or their latest if none is correct; or `all` of them.
pub fn files(store: &Store, all: bool) -> Result<Vec<(PathBuf, String)>> {
    let mut chosen: BTreeMap<PathBuf, ContestEntry> = BTreeMap::new();
    for entry in store.entries()? {
        let name = if all {
            format!("{}.{}.py", entry.question, entry.number)
        } else {
            format!("{}.py", entry.question)
        };
        let path = PathBuf::from(folder(&entry.golfer)).join(name);
        let score = |entry: &ContestEntry| entry.score().unwrap_or(usize::MAX);
        if chosen
            .get(&path)
            .is_none_or(|best| best.score().is_none() || score(&entry) < score(best))
        {
            chosen.insert(path, entry);
        }
    }
    Ok(chosen.into_iter().map(|(path, entry)| (path, entry.source)).collect())
}

/// The id itself, unless it could not be a student's folder.
fn folder(id: &str) -> String {
    match id.len() > 100
        || id.contains(['/', '\\'])
        || id.contains(char::is_control)
        || files::is_litter(id)
    {
        true => format!("id-{}", &fingerprint(&[id.as_bytes()])[..12]),
        false => id.into(),
    }
}
