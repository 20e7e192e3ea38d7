//! Reads one student's files into documents, in the order of preference.

use std::cmp::Reverse;
use std::path::Path;

use super::entry::{Content, SubmittedFile, Unreadable};
use super::{Submission, archive, notebook, script};
use crate::files;
use crate::model::{Document, Result, Status, text};

/// The limit on a notebook or a zip.
pub const LARGEST_MB: u64 = 64;
/// The limit on a script, and on the code in a notebook.
pub const SOURCE_MB: u64 = 1;
/// What one student's files may come to, inflated.
const ALL_FILES_MB: u64 = 256;
const MOST_DOCUMENTS: usize = 200;
const DEEPEST_ZIP: usize = 3;

/// What a student handed in.
#[derive(Default)]
pub struct SubmittedFiles {
    /// The likeliest to be the answer first.
    pub documents: Vec<Document>,
    pub rejected: Vec<UnreadFile>,
    /// The names of files that are not code.
    pub others: Vec<String>,
}

/// A file that may have held the answer, but could not be read.
pub struct UnreadFile {
    pub status: Status,
    pub reason: String,
}

impl Submission {
    pub fn open(&self) -> SubmittedFiles {
        let mut reader = Reader::default();
        reader.read_all(self.files.clone(), 0);
        reader.finish()
    }
}

/// One file that the user has named, or stdin.
pub fn open_one(path: &Path) -> Result<SubmittedFiles> {
    let bytes = files::read_file(path, LARGEST_MB)?;
    let name = path.file_name().filter(|name| *name != "-").unwrap_or("stdin".as_ref());
    Ok(open_text(&name.to_string_lossy(), bytes))
}

/// One file that is in memory.
pub fn open_text(name: &str, bytes: Vec<u8>) -> SubmittedFiles {
    Submission { files: vec![SubmittedFile::in_memory(name, bytes)], ..Default::default() }.open()
}

#[derive(Default)]
struct Reader {
    found: Vec<(Preference, Document)>,
    handed: SubmittedFiles,
    bytes_read: u64,
}

/// Lowest first: code before text, the later upload, the higher copy, a notebook before a script.
type Preference = (bool, Reverse<u64>, Reverse<u64>, bool);

impl Reader {
    fn read_all(&mut self, mut entries: Vec<SubmittedFile>, depth: usize) {
        // If a limit is reached, let it be among the libraries that were zipped along.
        entries.sort_by_key(|entry| entry.path.len());
        for entry in entries.iter().filter(|entry| !matches!(entry.content, Content::Folder)) {
            let name = entry.path.join("/");
            let full = self.bytes_read > ALL_FILES_MB << 20 || self.found.len() >= MOST_DOCUMENTS;
            let read = match full {
                true => Err(Unreadable::new(format!(
                    "and the files after it are over the limit of {MOST_DOCUMENTS} files or {ALL_FILES_MB} MB for one student"
                ))),
                false => self.read(entry, &name, depth),
            };
            if let Err(Unreadable { cause, ours }) = read {
                let status = if ours { Status::Ungraded } else { Status::Error };
                let reason = format!("{} {cause}", text::one_line(&name, 120));
                self.handed.rejected.push(UnreadFile { status, reason });
            }
            if full {
                break;
            }
        }
    }

    fn read(
        &mut self,
        entry: &SubmittedFile,
        name: &str,
        depth: usize,
    ) -> std::result::Result<(), Unreadable> {
        let ending = entry.ending();
        let is_code = matches!(&*ending, "py" | "pyw" | "ipynb");
        let perhaps_code = matches!(&*ending, "" | "txt") || name.to_lowercase().contains(".ipynb");
        if !is_code
            && !perhaps_code
            && ending != "zip"
            && !matches!(entry.content, Content::Refused(_))
        {
            self.handed.others.push(name.to_owned());
            return Ok(());
        }
        let limit = if ending.starts_with("py") { SOURCE_MB } else { LARGEST_MB };
        let read = entry.read(limit);
        // A file that fails may have been inflated up to the limit first.
        self.bytes_read += read.as_ref().map_or(limit << 18, |bytes| bytes.len() as u64);
        let bytes = read?;
        if ending == "zip" {
            if depth == DEEPEST_ZIP {
                return Err(Unreadable::new(format!(
                    "is over the limit of {DEEPEST_ZIP} zips inside each other"
                )));
            }
            let mut inside = archive::submission(bytes)?;
            for file in &mut inside {
                (file.path, file.upload) = ([&entry.path[..], &file.path].concat(), entry.upload);
            }
            self.read_all(inside, depth + 1);
            return Ok(());
        }
        let name = name.to_owned();
        match document(name.clone(), &bytes, ending == "ipynb") {
            Ok(document) => {
                let script = document.cells.iter().all(|cell| cell.number.is_none());
                let preference =
                    (!is_code, Reverse(entry.upload), Reverse(copy_number(entry.name())), script);
                self.found.push((preference, document));
            }
            Err(cause) if is_code => return Err(Unreadable::new(cause)),
            Err(_) => self.handed.others.push(name),
        }
        Ok(())
    }

    fn finish(mut self) -> SubmittedFiles {
        self.found.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
        SubmittedFiles {
            documents: self.found.into_iter().map(|(_, document)| document).collect(),
            ..self.handed
        }
    }
}

/// The content decides, since a notebook is often saved as `.py` and a script as `.ipynb`.
fn document(
    name: String,
    bytes: &[u8],
    named_notebook: bool,
) -> std::result::Result<Document, String> {
    let start = files::decode(&bytes[..bytes.len().min(4096)]);
    let json = start.trim_start().strip_prefix('{').is_some_and(|rest| {
        named_notebook
            || ["\"cells\"", "\"nbformat\"", "\"metadata\""]
                .iter()
                .any(|key| rest.trim_start().starts_with(key))
    });
    let disguises = [
        ("PK\u{3}\u{4}", "a zip or Word file"),
        ("%PDF", "a PDF"),
        ("{\\rtf", "rich text"),
        ("<!doctype", "a web page"),
        ("<html", "a web page"),
    ];
    let begins = |mark: &str| {
        start.trim_start().get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark))
    };
    if let Some((_, kind)) = disguises.iter().find(|(mark, _)| begins(mark)) {
        return Err(format!("is {kind}, not Python"));
    }
    let document = if json { notebook::read(name, bytes)? } else { script::read(name, bytes) };
    let code: usize =
        document.cells.iter().filter(|cell| cell.code).map(|cell| cell.text.len()).sum();
    match code as u64 > SOURCE_MB << 20 {
        true => Err(format!("has more code than the limit of {SOURCE_MB} MB")),
        false => Ok(document),
    }
}

/// The number in `exam (2).py`, `exam-2.py`, `exam-Copy2.py` or `exam_v2.py`, or else 0.
fn copy_number(name: &str) -> u64 {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(')').to_lowercase();
    let before = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let marked = ["(", "-", "copy", "copy ", "_v", " v"].iter().any(|mark| before.ends_with(mark));
    stem[before.len()..].parse().ok().filter(|&number| marked && number < 100).unwrap_or(0)
}
