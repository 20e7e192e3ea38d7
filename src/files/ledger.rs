//! Remembers which files ninehole wrote, so that it never replaces or deletes any other.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{released, replace};
use crate::model::{Error, Result, fingerprint};
use crate::platform;

const NAME: &str = ".ninehole-files.json";
const FORMAT: u32 = 1;

/// A ledger is a hidden file that lists what ninehole wrote in its folder.
#[derive(Default, Deserialize, Serialize)]
pub struct Ledger {
    format: u32,
    /// Each file's path within the folder has the hashes of what may be there. It has two only if a
    /// run was cut short while it was replacing the file.
    pub files: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    folder: PathBuf,
}

impl Ledger {
    /// A ledger that cannot be read counts as empty, which protects more files and never fewer.
    pub fn of(folder: &Path) -> Self {
        let stored = std::fs::read(folder.join(NAME)).unwrap_or_default();
        let stored = serde_json::from_slice(&stored).ok().filter(|it: &Self| it.format == FORMAT);
        Self { format: FORMAT, folder: folder.to_owned(), ..stored.unwrap_or_default() }
    }

    /// Fails unless the file of this name is absent, empty, ninehole's own, or equal to the `new` file
    /// that is to replace it. Gives its hash if it is there.
    pub fn claim(&self, name: &str, new: Option<&Path>) -> Result<Option<String>> {
        let path = self.folder.join(name);
        let advice = "so it was left alone. Move or delete it, or write somewhere else.";
        let refusal = |what| Err(Error::in_file(&path, format!("{what}, {advice}")));
        let found = match path.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            found => found.map_err(|cause| Error::unwritable(&path, &cause))?,
        };
        if !found.is_file() {
            return refusal("is a folder or a link that ninehole did not make");
        }
        platform::require_not_in_use(&path).map_err(|cause| Error::unwritable(&path, &cause))?;
        let hash = hash_of(&path)?;
        let is_alike = |kind| new.is_none_or(|new| released::kind(new) == Some(kind));
        match self.files.get(name) {
            Some(written) if written.contains(&hash) => Ok(Some(hash)),
            _ if found.len() == 0 || new.map(hash_of).transpose()?.as_ref() == Some(&hash) => {
                Ok(Some(hash))
            }
            Some(_) => refusal("has been changed since ninehole wrote it"),
            None if released::kind(&path).is_some_and(is_alike) => Ok(Some(hash)),
            None => refusal("is not a file that ninehole is known to have written"),
        }
    }

    /// Keeps a copy of a file that is about to go, unless the ledger vouches for it. A signature
    /// alone cannot show that nobody has edited it. Tells whether a copy was made.
    pub fn keep_if_unlisted(&self, name: &str) -> Result<bool> {
        let path = self.folder.join(name);
        if self.files.contains_key(name) || !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(false);
        }
        let copy = self.kept_folder().join(format!(
            "{}-{}",
            &hash_of(&path)?[..8],
            name.replace('/', "-")
        ));
        let made =
            std::fs::create_dir_all(self.kept_folder()).and_then(|()| std::fs::copy(path, &copy));
        made.map(|_| true).map_err(|cause| Error::unwritable(&copy, &cause))
    }

    pub fn tell_of_copies(&self) {
        let folder = self.kept_folder();
        eprintln!(
            "note: in case you had edited what was replaced, it is kept in {}",
            folder.display()
        );
    }

    fn kept_folder(&self) -> PathBuf {
        self.folder.join(".ninehole-replaced")
    }

    pub fn save(&self) -> Result<()> {
        let json = serde_json::to_vec(self).map_err(|error| Error::Grader(error.to_string()))?;
        replace::overwrite(&self.folder.join(NAME), &json)
    }
}

/// Hashes a file of any size, a block at a time.
pub fn hash_of(path: &Path) -> Result<String> {
    let attempt = || {
        let (file, mut hash, mut block) = (File::open(path)?, String::new(), Vec::new());
        while (&file).take(1 << 18).read_to_end(&mut block)? > 0 {
            hash = fingerprint(&[hash.as_bytes(), &block]);
            block.clear();
        }
        Ok(hash)
    };
    attempt().map_err(|cause| Error::unreadable(path, &cause))
}
