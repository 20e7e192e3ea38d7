//! Replaces a file so that a reader sees the old one or the new one, never a part.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::model::{Error, Result};
use crate::platform;

/// A replacement takes its place only when it is whole. A link is followed, and a device or a pipe
/// is simply written to.
pub struct Replacement {
    path: PathBuf,
    file: File,
    /// The file is being written at the first path, and will go to the second.
    moving: Option<(tempfile::TempPath, PathBuf)>,
}

impl Replacement {
    pub(super) fn new(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if platform::HAS_STRICT_NAMES && !super::names::is_legal_everywhere(&name) {
            return Err(Error::in_file(
                path,
                "is no name that a file can have here. Choose another.",
            ));
        }
        let attempt = || {
            let old = path.metadata().ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Ok((File::create(path)?, None));
            }
            let place = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = place.parent().unwrap_or(Path::new("/"));
            fs::create_dir_all(folder)?;
            let (file, new) = platform::successor_in(folder, old)?.into_parts();
            Ok((file, Some((new, place))))
        };
        let (file, moving) = attempt().map_err(|cause| Error::unwritable(path, &cause))?;
        Ok(Self { path: path.to_owned(), file, moving })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| Error::unwritable(&self.path, &cause))
    }

    /// Gives the file that is being written and the one that it will replace, unless it is a device.
    pub(super) fn paths(&self) -> Option<(&Path, &Path)> {
        self.moving.as_ref().map(|(new, place)| (&**new, &**place))
    }

    pub(super) fn put_in_place(self) -> Result<()> {
        let Some((new, place)) = self.moving else { return Ok(()) };
        let attempt = || {
            self.file.sync_all()?;
            platform::require_not_in_use(&place)?;
            fs::rename(&new, &place)
        };
        attempt().map_err(|cause| Error::unwritable(&self.path, &cause))
    }
}

/// Writes a new file. One that is there already is left as it is.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() { Ok(()) } else { overwrite(path, bytes) }
}

/// Writes one of ninehole's own records. A name that the user chose needs `write_output` instead.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = Replacement::new(path)?;
    file.write(bytes)?;
    file.put_in_place()
}
