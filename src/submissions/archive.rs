//! Lists zip files in memory. Nothing is unpacked to disk, so their paths need no trust.

use std::io::{BufReader, Cursor};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::file::{self, Content, Member, Source, SubmittedFile, Unreadable};
use crate::files;

/// Lists the files in a whole class's zip. If the zip is on disk, it is not read into memory.
pub fn download(zip: &SubmittedFile) -> Result<Vec<SubmittedFile>, Unreadable> {
    match &zip.content {
        Content::Disk(path) => list(BufReader::new(file::open(path)?), file::MOST_IN_A_DOWNLOAD),
        _ => submission(zip.read(file::LARGEST_MB)?),
    }
}

/// Lists the files in one student's zip.
pub fn submission(bytes: Vec<u8>) -> Result<Vec<SubmittedFile>, Unreadable> {
    list(Cursor::new(bytes), file::MOST_IN_A_SUBMISSION)
}

fn list(source: impl Source + 'static, most: usize) -> Result<Vec<SubmittedFile>, Unreadable> {
    let source: Box<dyn Source> = Box::new(source);
    let shared = Arc::new(Mutex::new(ZipArchive::new(source).map_err(Unreadable::damaged)?));
    let mut archive = shared.lock().unwrap_or_else(PoisonError::into_inner);
    if archive.len() > most {
        return Err(Unreadable::new(format!("is over the limit of {most} files in one zip")));
    }
    let mut found = Vec::new();
    for index in 0..archive.len() {
        let Ok(file) = archive.by_index_raw(index) else {
            return Err(Unreadable::damaged("its list of files does not match its content"));
        };
        // macOS writes UTF-8 names without saying so.
        let name = match str::from_utf8(file.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => file.name().map_err(Unreadable::damaged)?.into_owned(),
        };
        let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        let path: Vec<String> = parts.map(str::to_owned).collect();
        let content = match (file.is_symlink(), name.ends_with(['/', '\\'])) {
            (true, _) => Content::Refused(Unreadable::link()),
            (_, true) => Content::Folder,
            _ => Content::Zipped(Member { archive: shared.clone(), index }),
        };
        if !path.is_empty() && !path.iter().any(|part| files::is_litter(part)) {
            found.push(SubmittedFile::new(path, content));
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}
