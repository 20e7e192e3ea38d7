//! Replaces a run's reports together, once all of them have been written.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::ledger::{self, Ledger};
use super::{read::refuse_if_read, released};
use crate::model::{Error, Result};
use crate::platform;

/// A run's reports are written to a staging area before any of them takes its place.
pub struct Staging {
    folder: PathBuf,
    area: PathBuf,
    ledger: Ledger,
    /// These reports have been written so far, in this order. Each is in the area under its number.
    names: Vec<String>,
    /// The folder is locked for the whole run, so that two runs cannot mix their reports.
    _lock: File,
}

impl Staging {
    /// Fails at once if one of the reports `to_come` would replace somebody's file, or one of `inputs`.
    pub fn open(folder: &Path, to_come: &[&str], inputs: &[PathBuf]) -> Result<Self> {
        let failed = |cause| Error::unwritable(folder, &cause);
        fs::create_dir_all(folder).map_err(failed)?;
        let waiting =
            || eprintln!("note: waiting for another run that is writing to {}", folder.display());
        let lock = platform::lock_folder(folder, waiting).map_err(failed)?;
        let ledger = Ledger::of(folder);
        for name in to_come {
            refuse_if_read(&folder.join(name), inputs)?;
            ledger.claim(name, None)?;
        }
        let area = folder.join(".ninehole-unfinished");
        // A run that was killed may have left its staging area.
        let _ = fs::remove_dir_all(&area);
        fs::create_dir(&area).and_then(|()| fs::remove_dir(&area)).map_err(failed)?;
        Ok(Self { folder: folder.to_owned(), area, ledger, names: Vec::new(), _lock: lock })
    }

    /// Writes a report, which may be inside a folder.
    pub fn file(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let attempt = || {
            fs::create_dir_all(&self.area)?;
            let file = File::create(self.staged(self.names.len()))?;
            let mut out = BufWriter::with_capacity(64 << 10, file);
            write(&mut out)?;
            let file = out.into_inner()?;
            // The pages in a folder are too many to sync one by one, and can be made again.
            if name.contains('/') { Ok(()) } else { file.sync_all() }
        };
        attempt().map_err(|cause| Error::unwritable(&self.folder.join(name), &cause))?;
        self.names.push(name.into());
        Ok(())
    }

    /// Moves everything into place, in the order in which it was written. In a subfolder that gets
    /// reports, those of earlier runs are deleted.
    pub fn publish(mut self) -> Result<()> {
        let (outdated, mut moves) = (self.outdated(), Vec::new());
        for (number, name) in self.names.iter().enumerate() {
            let hash = ledger::hash_of(&self.staged(number))?;
            let old = self.ledger.claim(name, Some(&hash))?;
            moves.extend((old.as_ref() != Some(&hash)).then_some((number, name)));
            self.ledger.files.insert(name.clone(), [hash].into_iter().chain(old).collect());
        }
        // The ledger knows both the old and the new until all have moved, in case the run is killed.
        self.ledger.save()?;
        for (number, name) in moves {
            let place = self.folder.join(name);
            let moved = fs::create_dir_all(place.parent().unwrap_or(&self.folder))
                .and_then(|()| fs::rename(self.staged(number), &place));
            moved.map_err(|cause| Error::unwritable(&place, &cause))?;
        }
        for name in outdated {
            let place = self.folder.join(&name);
            fs::remove_file(&place).map_err(|cause| Error::unwritable(&place, &cause))?;
            self.ledger.files.remove(&name);
        }
        for name in &self.names {
            self.ledger.files.entry(name.clone()).or_default().truncate(1);
        }
        self.ledger.save()
    }

    fn staged(&self, number: usize) -> PathBuf {
        self.area.join(number.to_string())
    }

    /// Lists ninehole's own files in the subfolders that get reports, less those that are written again.
    fn outdated(&self) -> Vec<String> {
        let current = BTreeSet::from_iter(&self.names);
        let subfolders = self.names.iter().filter_map(|name| Some(name.split_once('/')?.0));
        let mut found = Vec::new();
        for subfolder in BTreeSet::from_iter(subfolders) {
            // Where the ledger knows the subfolder, a page that it does not list is somebody's copy.
            let is_known = self.ledger.files.keys().any(|name| name.starts_with(subfolder));
            for file in fs::read_dir(self.folder.join(subfolder)).into_iter().flatten().flatten() {
                let name = format!("{subfolder}/{}", file.file_name().display());
                let is_ours = || match is_known {
                    true => self.ledger.files.contains_key(&name),
                    false => released::wrote(&file.path()) && name.ends_with(".html"),
                };
                if !current.contains(&name) && is_ours() && self.ledger.claim(&name, None).is_ok() {
                    found.push(name);
                }
            }
        }
        found
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.area);
    }
}
