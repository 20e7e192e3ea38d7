//! Groups a list of files into the items at its top: files, folders and zips.

use super::{archive, file::SubmittedFile};

/// Groups the entries, which are sorted by path, by the file or folder at the top.
pub fn items(entries: &[SubmittedFile]) -> impl Iterator<Item = &[SubmittedFile]> {
    entries.chunk_by(|a, b| a.path[0] == b.path[0])
}

pub fn is_container(item: &[SubmittedFile]) -> bool {
    item[0].is_zip() || item[0].is_folder_or_in_one()
}

/// Tells whether an item may hold code, as a picture or a list of names cannot.
pub fn is_work(item: &[SubmittedFile]) -> bool {
    let name = item[0].name().to_lowercase();
    is_container(item) || name.contains(".py") || name.contains(".ipynb")
}

/// Returns the one folder or zip, if nothing beside it is code.
pub fn only_container(entries: &[SubmittedFile]) -> Option<&[SubmittedFile]> {
    let mut work = items(entries).filter(|item| is_work(item));
    work.next().filter(|item| is_container(item) && work.next().is_none())
}

/// Lists what a folder or a zip at the top holds.
pub fn inside(item: &[SubmittedFile]) -> Option<Vec<SubmittedFile>> {
    if item.len() == 1 && item[0].path.len() == 1 && item[0].is_zip() {
        return archive::download(&item[0]).ok();
    }
    let below = item.iter().filter(|entry| entry.path.len() > 1);
    let below = below.map(|file| SubmittedFile { path: file.path[1..].to_vec(), ..file.clone() });
    is_container(item).then(|| below.collect())
}
