//! Describes a file on disk or in a zip, which is read only on demand and within limits.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use crate::files;

/// Limits the size of a notebook or a zip.
pub const LARGEST_MB: u64 = 64;
/// Limits the size of a script, and of the code in a notebook.
pub const SOURCE_MB: u64 = 1;
/// Limits the inflated size of all of one student's files together.
pub const ALL_FILES_MB: u64 = 256;
/// Limits one student's code files. As many text files again are searched for code.
pub const MOST_DOCUMENTS: usize = 200;
pub const DEEPEST_ZIP: usize = 3;
const DEEPEST_FOLDER: usize = 12;
pub const MOST_IN_A_DOWNLOAD: usize = 500_000;
pub const MOST_IN_A_SUBMISSION: usize = 20_000;

#[derive(Clone)]
pub struct SubmittedFile {
    /// The file's folders and name only label it, and never become a path on disk.
    pub path: Vec<String>,
    /// This is higher for a file that was uploaded later, if the LMS tells the order.
    pub upload: u64,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Disk(PathBuf),
    Zipped(Member),
    Memory(Arc<[u8]>),
    Refused(Unreadable),
    /// A student's folder with nothing in it still gets a row.
    Folder,
}

pub trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// Points to one file of an open zip.
#[derive(Clone)]
pub struct Member {
    pub archive: Arc<Mutex<ZipArchive<Box<dyn Source>>>>,
    pub index: usize,
}

/// Says why a file is not read, in words that follow its name.
#[derive(Clone)]
pub struct Unreadable {
    pub cause: String,
    /// This is true when the trouble is on the grader's side.
    pub ours: bool,
}

impl Unreadable {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ours: false }
    }

    pub fn link() -> Self {
        Self::new("is a link or a special file, and only regular files are read")
    }

    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::new(format!("cannot be unzipped ({cause})"))
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self { cause: format!("cannot be read: {}", crate::model::os_error(&error)), ours: true }
    }
}

impl SubmittedFile {
    pub fn new(path: Vec<String>, content: Content) -> Self {
        Self { path, upload: 0, content }
    }

    pub fn in_memory(name: &str, bytes: Vec<u8>) -> Self {
        Self::new(vec![name.to_owned()], Content::Memory(bytes.into()))
    }

    pub fn on_disk(path: &Path) -> io::Result<Self> {
        let found = path.symlink_metadata()?;
        let content = content(path, found.is_file(), found.is_dir());
        Ok(Self::new(vec![label(path.file_name().unwrap_or(path.as_os_str()))], content))
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Returns the part of its name after the last dot, in lower case.
    pub fn ending(&self) -> String {
        self.name().rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
    }

    pub fn is_folder_or_in_one(&self) -> bool {
        self.path.len() > 1 || matches!(self.content, Content::Folder)
    }

    pub fn is_code(&self) -> bool {
        matches!(&*self.ending(), "py" | "pyw" | "ipynb")
    }

    pub fn is_zip(&self) -> bool {
        self.ending() == "zip" && !matches!(self.content, Content::Folder)
    }

    pub fn read(&self, limit_mb: u64) -> Result<Vec<u8>, Unreadable> {
        let limit = limit_mb << 20;
        let bytes = match &self.content {
            Content::Disk(path) => match open(path)? {
                file if file.metadata()?.len() > limit => None,
                file => files::read_within(file, limit)?,
            },
            Content::Zipped(Member { archive, index }) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                match archive.by_index(*index).map_err(Unreadable::damaged)? {
                    file if file.size() > limit => None,
                    // A file can inflate past the size that it claims.
                    file => files::read_within(file, limit).map_err(Unreadable::damaged)?,
                }
            }
            Content::Memory(bytes) => files::read_within(&bytes[..], limit)?,
            Content::Refused(refusal) => return Err(refusal.clone()),
            Content::Folder => Some(Vec::new()),
        };
        bytes.ok_or_else(|| Unreadable::new(format!("is over the limit of {limit_mb} MB")))
    }
}

/// Opens a regular file, even if it was swapped for a link or a pipe after it was listed.
pub fn open(path: &Path) -> Result<File, Unreadable> {
    crate::platform::open_regular(path)?.ok_or_else(Unreadable::link)
}

/// Lists everything under `root` but litter. No link is followed.
pub fn walk(root: &Path) -> io::Result<Vec<SubmittedFile>> {
    std::fs::read_dir(root)?;
    let labels = |path: &Path| path.strip_prefix(root).unwrap_or(path).iter().map(label).collect();
    let walk = walkdir::WalkDir::new(root).min_depth(1).max_depth(DEEPEST_FOLDER);
    let walk = walk.sort_by_file_name().into_iter();
    let kept = walk.filter_entry(|entry| !files::is_litter(&label(entry.file_name())));
    let entries = kept.map(|found| match found {
        Ok(entry) if entry.depth() == DEEPEST_FOLDER && entry.file_type().is_dir() => {
            let cause = format!("is over the limit of {DEEPEST_FOLDER} folders inside each other");
            SubmittedFile::new(labels(entry.path()), Content::Refused(Unreadable::new(cause)))
        }
        Ok(entry) => SubmittedFile::new(
            labels(entry.path()),
            content(entry.path(), entry.file_type().is_file(), entry.file_type().is_dir()),
        ),
        Err(error) => {
            let path = labels(error.path().unwrap_or(root));
            let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
            SubmittedFile::new(path, Content::Refused(cause.into()))
        }
    });
    Ok(entries.filter(|entry| !entry.path.is_empty()).collect())
}

fn content(path: &Path, is_file: bool, is_folder: bool) -> Content {
    match (is_file, is_folder) {
        (true, _) => Content::Disk(path.to_owned()),
        (_, true) => Content::Folder,
        _ => Content::Refused(Unreadable::link()),
    }
}

/// Turns a name into text. Names that are not UTF-8 stay different from each other.
pub fn label(name: &std::ffi::OsStr) -> String {
    let latin1 = || name.as_encoded_bytes().iter().copied().map(char::from).collect();
    name.to_str().map_or_else(latin1, str::to_owned)
}
