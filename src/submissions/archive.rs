//! Zip files, read in memory. Nothing is unpacked to disk, so their paths need no trust.

use std::io::{Cursor, Read, Seek};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::entry::{self, Content, SubmittedFile, Unreadable};
use crate::files;

const MOST_IN_A_DOWNLOAD: usize = 500_000;
const MOST_IN_A_SUBMISSION: usize = 20_000;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// One file of an open archive.
#[derive(Clone)]
pub struct Member {
    archive: Arc<Mutex<ZipArchive<Box<dyn Source>>>>,
    index: usize,
}

impl Member {
    /// None if it inflates past `limit`, whatever size it claims.
    pub fn read(&self, limit: u64) -> Result<Option<Vec<u8>>, Unreadable> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_index(self.index).map_err(damaged)?;
        if file.size() > limit {
            Ok(None)
        } else {
            files::read_within(file, limit).map_err(damaged)
        }
    }
}

/// The files in a whole class's zip, which stays on disk if it is there.
pub fn download(zip: &SubmittedFile) -> Result<Vec<SubmittedFile>, Unreadable> {
    match &zip.content {
        Content::Disk(path) => {
            list(Box::new(std::io::BufReader::new(entry::open(path)?)), MOST_IN_A_DOWNLOAD)
        }
        _ => submission(zip.read(super::documents::LARGEST_MB)?),
    }
}

/// The files in one student's zip.
pub fn submission(bytes: Vec<u8>) -> Result<Vec<SubmittedFile>, Unreadable> {
    list(Box::new(Cursor::new(bytes)), MOST_IN_A_SUBMISSION)
}

fn list(source: Box<dyn Source>, most: usize) -> Result<Vec<SubmittedFile>, Unreadable> {
    let mut archive = ZipArchive::new(source).map_err(damaged)?;
    if archive.len() > most {
        return Err(Unreadable::new(format!("is over the limit of {most} files in one zip")));
    }
    let mut found = Vec::new();
    for index in 0..archive.len() {
        let Ok(file) = archive.by_index_raw(index) else {
            return Err(damaged("its list of files does not match its content"));
        };
        // macOS writes UTF-8 names without saying so.
        let name = match str::from_utf8(file.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => file.name().map_err(damaged)?.into_owned(),
        };
        let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        let path: Vec<String> = parts.map(str::to_owned).collect();
        let special = match (file.is_symlink(), name.ends_with(['/', '\\'])) {
            (true, _) => Some(Content::Refused(Unreadable::link())),
            (_, folder) => folder.then_some(Content::Folder),
        };
        if !path.is_empty() && !path.iter().any(|part| files::is_litter(part)) {
            found.push((path, index, special));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    let archive = Arc::new(Mutex::new(archive));
    let member = |index| Content::Zipped(Member { archive: archive.clone(), index });
    Ok(found
        .into_iter()
        .map(|(path, index, special)| {
            SubmittedFile::new(path, special.unwrap_or_else(|| member(index)))
        })
        .collect())
}

fn damaged(cause: impl std::fmt::Display) -> Unreadable {
    Unreadable::new(format!("cannot be unzipped ({cause})"))
}
