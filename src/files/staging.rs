//! Replaces a run's reports together, once all of them have been written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::model::{Error, Result};
use crate::platform;

/// A run's reports are written to a staging area before any of them takes its place.
pub struct Staging {
    folder: PathBuf,
    area: PathBuf,
    /// These top-level names have been written so far, in this order.
    names: Vec<PathBuf>,
    /// The folder is locked for the whole run, so that two runs cannot mix their reports.
    _lock: File,
}

impl Staging {
    pub fn open(folder: &Path) -> Result<Self> {
        let failed = |cause| Error::unwritable(folder, &cause);
        fs::create_dir_all(folder).map_err(failed)?;
        let waiting =
            || eprintln!("note: waiting for another run that is writing to {}", folder.display());
        let lock = platform::lock_folder(folder, waiting).map_err(failed)?;
        let area = folder.join(".unfinished");
        // A run that was killed may have left its staging area.
        let _ = fs::remove_dir_all(&area);
        fs::create_dir(&area).and_then(|()| fs::remove_dir(&area)).map_err(failed)?;
        Ok(Self { folder: folder.to_owned(), area, names: Vec::new(), _lock: lock })
    }

    /// Writes a report, which may be inside a folder.
    pub fn file(
        &mut self,
        name: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.area.join(name);
        let top = PathBuf::from_iter(name.iter().take(1));
        let attempt = || {
            if !self.names.contains(&top) {
                fs::create_dir_all(path.parent().unwrap_or(&self.area))?;
            }
            let mut out = BufWriter::with_capacity(64 << 10, File::create(&path)?);
            write(&mut out)?;
            let file = out.into_inner()?;
            // The pages in a folder are too many to sync one by one, and can be made again.
            if top == name { file.sync_all() } else { Ok(()) }
        };
        attempt().map_err(|cause| Error::unwritable(&self.folder.join(name), &cause))?;
        if !self.names.contains(&top) {
            self.names.push(top);
        }
        Ok(())
    }

    /// Moves everything into place, in the order in which it was written.
    pub fn publish(self) -> Result<()> {
        for name in &self.names {
            let (new, place) = (self.area.join(name), self.folder.join(name));
            let moved = match new.is_dir() && place.is_dir() {
                true => platform::replace_folder(&new, &place),
                false => fs::rename(&new, &place),
            };
            moved.map_err(|cause| Error::unwritable(&place, &cause))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.area);
    }
}
