//! Defines the private folder in which one child works.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::system::files::open_regular;
use crate::model::DataFile;

/// A child may add this many bytes, in this many files and folders, to those that it was given.
pub const QUOTA_MB: u64 = 32;
const MOST_ENTRIES: usize = 2000;
const DEEPEST: usize = 16;

/// Dropping a scratch folder removes it.
pub struct Scratch {
    pub(super) path: PathBuf,
    given_bytes: u64,
    given_entries: usize,
}

impl Scratch {
    /// Takes over an empty folder, and writes these files into it.
    pub(super) fn new(path: PathBuf, files: &[DataFile]) -> io::Result<Self> {
        let mut scratch = Self { path, given_bytes: 0, given_entries: 0 };
        for DataFile { name, bytes } in files {
            let file = scratch.path.join(name);
            file.parent().map(fs::create_dir_all).transpose()?;
            fs::write(file, bytes)?;
            scratch.given_bytes += bytes.len() as u64;
            scratch.given_entries += name.split('/').count();
        }
        Ok(scratch)
    }

    fn entries(&self) -> impl Iterator<Item = walkdir::DirEntry> {
        let walk = WalkDir::new(&self.path).min_depth(1).max_depth(DEEPEST);
        walk.into_iter().flatten()
    }

    pub fn is_over_quota(&self) -> bool {
        let mut bytes = 0;
        self.entries().enumerate().any(|(count, entry)| {
            // On Windows the listing's own sizes lag behind while a file is open.
            bytes += entry.path().symlink_metadata().map_or(0, |found| found.len());
            bytes >= self.given_bytes + (QUOTA_MB << 20)
                || count >= self.given_entries + MOST_ENTRIES
                || entry.depth() == DEEPEST
        })
    }

    /// Reads the regular files that differ from those `given`, in the order of their names. The
    /// child must have ended, and been within its quota.
    pub fn written(&self, given: &[DataFile]) -> Vec<DataFile> {
        let read = |path: &Path| {
            let parts = path.strip_prefix(&self.path).ok()?.iter().map(|it| it.to_string_lossy());
            let (name, mut bytes) = (Vec::from_iter(parts).join("/"), Vec::new());
            open_regular(path).ok()??.read_to_end(&mut bytes).ok()?;
            Some(DataFile { name, bytes }).filter(|file| !given.contains(file))
        };
        let mut files = Vec::from_iter(self.entries().filter_map(|entry| read(entry.path())));
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir(&self.path).is_ok() {
            return;
        }
        // Removing a tree keeps a file open for each level, so deep folders are moved up first.
        let is_deep = |it: &walkdir::DirEntry| it.depth() == DEEPEST && it.file_type().is_dir();
        while let Some(deep) = self.entries().find(is_deep) {
            let top = tempfile::tempdir_in(&self.path).map(tempfile::TempDir::keep);
            if top.and_then(|top| fs::rename(deep.path(), top.join("deep"))).is_err() {
                return;
            }
        }
        let _ = fs::remove_dir_all(&self.path);
    }
}
