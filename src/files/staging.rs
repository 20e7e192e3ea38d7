//! Replaces a run's reports together, once all of them have been written.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::ledger::{self, Ledger};
use super::read::refuse_if_read;
use crate::model::{Error, Result};
use crate::platform;

/// A run's reports are written to a staging area before any of them takes its place.
pub struct Staging {
    folder: PathBuf,
    area: PathBuf,
    ledger: Ledger,
    /// These reports have been written so far, in this order. Each is in the area under its number.
    names: Vec<String>,
    /// This run has nothing to put in these reports.
    retired: Vec<String>,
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
        Ok(Self {
            folder: folder.to_owned(),
            area,
            ledger,
            names: Vec::new(),
            retired: Vec::new(),
            _lock: lock,
        })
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

    /// Has a report of an earlier run deleted, unless it has been edited.
    pub fn retire(&mut self, name: &str) {
        self.retired.push(name.into());
    }

    /// Moves everything into place, in the order in which it was written. In a subfolder that gets
    /// reports, those of earlier runs are deleted.
    pub fn publish(mut self) -> Result<()> {
        let (outdated, mut moves, mut written) = (self.outdated(), Vec::new(), Vec::new());
        for (number, name) in self.names.iter().enumerate() {
            let hash = ledger::hash_of(&self.staged(number))?;
            let old = self.ledger.claim(name, Some(&self.staged(number)))?;
            moves.extend((old.as_ref() != Some(&hash)).then_some((number, name)));
            written.push((name.clone(), Vec::from_iter([hash].into_iter().chain(old))));
        }
        let going = moves.iter().map(|&(_, name)| name).chain(&outdated);
        let kept: Result<Vec<bool>> =
            going.map(|name| self.ledger.keep_if_unlisted(name)).collect();
        if kept?.contains(&true) {
            self.ledger.tell_of_copies();
        }
        self.ledger.files.extend(written);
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
        // The first release's pages are in no ledger, but its index links to each of them.
        let index = OnceCell::new();
        let is_linked = |name: &str| {
            let read = || fs::read_to_string(self.folder.join("index.html")).unwrap_or_default();
            index.get_or_init(read).contains(&format!("href=\"{name}\""))
        };
        let mut found = self.retired.clone();
        for subfolder in BTreeSet::from_iter(subfolders) {
            let listed = fs::read_dir(self.folder.join(subfolder)).into_iter().flatten().flatten();
            found.extend(listed.map(|file| format!("{subfolder}/{}", file.file_name().display())));
        }
        found.retain(|name| !current.contains(name));
        found.retain(|name| self.ledger.files.contains_key(name) || is_linked(name));
        found.retain(|name| self.ledger.claim(name, None).is_ok_and(|hash| hash.is_some()));
        found
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.area);
    }
}
