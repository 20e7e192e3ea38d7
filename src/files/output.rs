//! Writes a file that the user has named, unless that would lose one of theirs.

use std::collections::BTreeSet;
use std::path::Path;

use super::ledger::{self, Ledger};
use super::{released, replace::Replacement};
use crate::model::{Error, Result};
use crate::platform;

/// Files with these endings would not open, as ninehole writes none of their formats.
const NEVER_WRITTEN: [&str; 7] = ["xlsx", "xls", "ods", "docx", "png", "jpg", "jpeg"];

pub fn open_output(path: &Path) -> Result<Replacement> {
    let ending = super::read::ending(path);
    if NEVER_WRITTEN.contains(&&*ending) {
        let cause = format!("ninehole cannot write a .{ending} file. Choose another ending.");
        return Err(Error::in_file(path, cause));
    } else if path.is_file() && released::is_report(path) {
        return Err(Error::in_file(
            path,
            "is a report, so it was left alone. Write somewhere else.",
        ));
    }
    Replacement::new(path)
}

pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = open_output(path)?;
    file.write(bytes)?;
    finish_outputs(vec![file])
}

/// Puts all of the files in place, or none if any would replace a file that is not ninehole's.
pub fn finish_outputs(files: Vec<Replacement>) -> Result<()> {
    let mut entries = Vec::new();
    for (new, place) in files.iter().filter_map(Replacement::paths) {
        let (Some(folder), Some(name)) = (place.parent(), place.file_name()) else { continue };
        let (name, hash) = (name.to_string_lossy().into_owned(), ledger::hash_of(new)?);
        let old = Ledger::of(folder).claim(&name, Some(new))?;
        entries.push((folder, name, BTreeSet::from_iter(old.into_iter().chain([hash]))));
    }
    for (folder, name, hashes) in entries {
        let lock = platform::lock_folder(folder, || ());
        let _lock = lock.map_err(|cause| Error::unwritable(folder, &cause))?;
        let mut ledger = Ledger::of(folder);
        if hashes.len() > 1 && ledger.keep_if_unlisted(&name)? {
            ledger.tell_of_copies();
        }
        ledger.files.retain(|name, _| folder.join(name).exists());
        ledger.files.insert(name, Vec::from_iter(hashes));
        ledger.save()?;
    }
    files.into_iter().try_for_each(Replacement::put_in_place)
}
