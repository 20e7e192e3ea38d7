//! Works out how a folder or a zip is laid out, and so whose each file is.
//!
//! Only the names at the top of a download say whose a file is. What a student calls their own
//! files and folders can never move their work into somebody else's row.

use std::collections::BTreeSet;

use super::file::SubmittedFile;
use super::lms::{self, part};
use super::{Submission, archive};

/// Limits how many folders or zips may be wrapped around a download.
const DEEPEST_WRAPPING: usize = 3;

/// Makes a part of a submission from each entry. `zipped` says that they are a zip's content.
pub fn identify(entries: Vec<SubmittedFile>, zipped: bool) -> Vec<Submission> {
    if let Some(parts) = download(&entries, DEEPEST_WRAPPING) {
        return parts;
    }
    // A zipped folder has that folder's name in front of everything.
    let inside = only_item(&entries).filter(|_| zipped).and_then(inside);
    let entries = inside
        .filter(|inside| inside.iter().any(|entry| entry.path.len() > 1) || inside.len() > 1)
        .unwrap_or(entries);
    let own_ids: BTreeSet<String> = items(&entries).map(|item| plain(item[0].clone()).id).collect();
    let parts_of = |item: &[SubmittedFile]| {
        // A download that was dropped in among other files is a class, not a student.
        let is_class = |parts: &Vec<Submission>| {
            parts.iter().any(|part| part.id != parts[0].id)
                && !parts.iter().any(|part| own_ids.contains(&part.id))
        };
        let class = self::inside(item).and_then(|inside| download(&inside, 1)).filter(is_class);
        class.unwrap_or_else(|| item.iter().cloned().map(plain).collect())
    };
    items(&entries).flat_map(parts_of).collect()
}

/// Groups the entries, which are sorted by path, by the file or folder at the top.
fn items(entries: &[SubmittedFile]) -> impl Iterator<Item = &[SubmittedFile]> {
    entries.chunk_by(|a, b| a.path[0] == b.path[0])
}

fn is_container(item: &[SubmittedFile]) -> bool {
    item[0].is_zip() || item[0].is_folder_or_in_one()
}

/// Returns the one folder or zip, if nothing beside it is code.
fn only_item(entries: &[SubmittedFile]) -> Option<&[SubmittedFile]> {
    let mut work = items(entries)
        .filter(|item| is_container(item) || item[0].name().to_lowercase().contains("py"));
    work.next().filter(|item| is_container(item) && work.next().is_none())
}

/// Lists what a folder or a zip at the top holds.
fn inside(item: &[SubmittedFile]) -> Option<Vec<SubmittedFile>> {
    if item.len() == 1 && item[0].path.len() == 1 && item[0].is_zip() {
        return archive::download(&item[0]).ok();
    }
    let below = item.iter().filter(|entry| entry.path.len() > 1);
    let below = below.map(|file| SubmittedFile { path: file.path[1..].to_vec(), ..file.clone() });
    is_container(item).then(|| below.collect())
}

/// Returns the submissions, if one system's naming fits at least half of what is at the top.
fn download(entries: &[SubmittedFile], wrapping: usize) -> Option<Vec<Submission>> {
    for (system, take) in lms::SYSTEMS {
        let mut rest = entries.to_vec();
        let taken = take(&mut rest);
        rest.retain(|entry| !lms::BOOKKEEPING.contains(&&*entry.path[0]));
        if !taken.is_empty() && 2 * items(&rest).count() <= items(entries).count() {
            let taken = taken.into_iter().map(|part| Submission { lms: Some(system), ..part });
            return Some(taken.chain(rest.into_iter().map(plain)).collect());
        }
    }
    download(&inside(only_item(entries)?)?, wrapping.checked_sub(1)?)
}

/// Outside a download, a file's stem or a folder's name is the id.
fn plain(entry: SubmittedFile) -> Submission {
    let first = entry.path[0].clone();
    if entry.is_folder_or_in_one() {
        return part(first, entry, 1, "");
    }
    // Windows hides endings, so students save `ada.py.txt` and `ada.py.py`.
    let mut stem = first.rsplit_once('.').map_or(&*first, |(stem, _)| stem);
    let is_code = |(_, ending): &(&str, &str)| ["py", "ipynb"].contains(&&*ending.to_lowercase());
    while let Some((shorter, _)) = stem.rsplit_once('.').filter(is_code) {
        stem = shorter;
    }
    part(stem.to_owned(), entry, 0, "")
}
