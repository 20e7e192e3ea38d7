//! Lays out a contest's entries as a folder of submissions.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::store::{ContestEntry, Store};
use crate::files;
use crate::model::{Error, Result, fingerprint};
use crate::report::grades::write_csv;

/// This file in the folder has the golfers' names. Its dot keeps it from being taken for an entry.
pub const ROSTER: &str = ".roster.csv";

pub struct Export {
    pub entries: Vec<(PathBuf, Vec<u8>)>,
    pub roster: Option<(PathBuf, Vec<u8>)>,
    /// This many entries were left out, as the teacher removed them or their golfers.
    pub removed: usize,
}

/// Gives `all` entries, or else each golfer's best for each hole (the latest if none is correct).
pub fn of(store: &Store, all: bool) -> Result<Export> {
    let (members, mut entries) = (store.members()?, store.entries()?);
    let gone = BTreeSet::from_iter(members.iter().filter(|it| it.removed).map(|it| &it.id));
    let removed = entries.extract_if(.., |it| it.removed || gone.contains(&it.golfer)).count();
    let mut by_hole: BTreeMap<_, Vec<&ContestEntry>> = BTreeMap::new();
    for entry in &entries {
        by_hole.entry((folder(&entry.golfer), &entry.question)).or_default().push(entry);
    }
    let mut files = Vec::new();
    for ((folder, question), own) in &by_hole {
        let best_in =
            |unit| own.iter().filter(|it| it.score(unit).is_some()).min_by_key(|it| it.score(unit));
        let [best, other] =
            [best_in(0).or(own.last()), best_in(1)].map(|it| it.map(|it| it.number));
        for entry in own.iter().filter(|it| all || [best, other].contains(&Some(it.number))) {
            let number = if all || Some(entry.number) != best {
                format!(".{}", entry.number)
            } else {
                String::new()
            };
            files.push((
                PathBuf::from(folder).join(format!("{question}{number}.py")),
                entry.source.clone().into(),
            ));
        }
    }
    // Everybody is listed, since pseudonyms must hide the names of those who did not play too.
    let mut rows = vec![vec!["id".into(), "name".into()]];
    rows.extend(members.iter().map(|it| vec![folder(&it.id), it.name.clone().unwrap_or_default()]));
    let mut csv = Vec::new();
    write_csv(rows, &mut csv).map_err(|cause| Error::Grader(cause.to_string()))?;
    let roster = members.iter().any(|it| it.name.is_some()).then_some((ROSTER.into(), csv));
    Ok(Export { entries: files, roster, removed })
}

/// Names a golfer's folder by their id, or by its hash if the id is no safe name for one.
fn folder(id: &str) -> String {
    match id.len() > 100 || !files::is_legal_everywhere(id) || files::is_litter(id) {
        true => format!("id-{}", &fingerprint(&[id.as_bytes()])[..12]),
        false => id.into(),
    }
}
