//! Reads one student's files into documents, in the order of preference.

use std::cmp::Reverse;
use std::path::Path;

use super::file::{ALL_FILES_MB, DEEPEST_ZIP, LARGEST_MB, MOST_DOCUMENTS, SOURCE_MB};
use super::file::{Content, SubmittedFile, Unreadable};
use super::{Submission, archive, script};
use crate::files::saved_outputs::{self, SavedOutput};
use crate::files::{self, notebook};
use crate::model::{self, Document, fingerprint, text};

const MOST_MARKDOWN: usize = 30;

/// Pairs the way that a file begins with what it then is, whatever it is called.
const DISGUISES: [(&str, &str); 5] = [
    ("PK\u{3}\u{4}", "a zip or Word file"),
    ("%PDF", "a PDF"),
    ("{\\rtf", "rich text"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
];

/// Holds what a student handed in.
#[derive(Clone, Default)]
pub struct SubmittedFiles {
    /// The document that is likeliest to be the answer comes first.
    pub documents: Vec<Document>,
    pub rejected: Vec<UnreadFile>,
    /// Names the files that are not code.
    pub others: Vec<String>,
    /// Those of them that are Markdown are read too, for questions that are marked by hand.
    pub markdown: Vec<Document>,
    pub is_absent: bool,
}

/// Describes a file that may have held the answer, but could not be read.
#[derive(Clone)]
pub struct UnreadFile {
    /// This is true when the trouble is on the grader's side.
    pub ours: bool,
    pub reason: String,
}

impl Submission {
    pub fn open(&self) -> SubmittedFiles {
        let mut reader = Reader::default();
        reader.read_all(self.files.clone(), 0);
        reader.found.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
        reader.files.documents.extend(reader.found.into_iter().map(|(_, document)| document));
        SubmittedFiles { is_absent: self.absent, ..reader.files }
    }

    /// Hashes what a marker may look at besides text: saved plots, and files that are not code.
    pub fn fingerprint_of_attachments(&self) -> String {
        let of_one = |file: &SubmittedFile| match &*file.ending() {
            "py" | "pyw" | "md" | "txt" => None,
            "ipynb" => {
                let outputs = saved_outputs::read(&file.read(LARGEST_MB).ok()?).into_iter();
                let pictures = outputs.filter_map(|(_, it)| {
                    if let SavedOutput::Picture(url) = it { Some(url) } else { None }
                });
                Some(String::from_iter(pictures))
                    .filter(|it| !it.is_empty())
                    .map(|it| fingerprint(&[it.as_bytes()]))
            }
            _ => file
                .read(LARGEST_MB)
                .ok()
                .filter(|it| !it.is_empty())
                .map(|bytes| fingerprint(&[&bytes])),
        };
        self.files.iter().take(MOST_DOCUMENTS).filter_map(of_one).collect()
    }

    /// Reads the whole of the document that a verdict names, in the latest attempt that has it.
    pub fn bytes_of(&self, name: &str) -> Option<Vec<u8>> {
        let mut reader = Reader { wanted: Some(name.into()), ..Reader::default() };
        reader.read_all(self.files.clone(), 0);
        let best = reader.wanted_bytes.into_iter().min_by_key(|(upload, _)| Reverse(*upload));
        best.map(|(_, bytes)| bytes)
            .or_else(|| self.earlier.iter().rev().find_map(|it| it.bytes_of(name)))
    }
}

/// Reads one file that the user has named, or stdin.
pub fn open_one(path: &Path) -> model::Result<SubmittedFiles> {
    let bytes = files::read_file(path, LARGEST_MB)?;
    let name = path.file_name().filter(|name| *name != "-").unwrap_or("stdin".as_ref());
    Ok(open_text(&name.to_string_lossy(), bytes))
}

/// Reads one file that is in memory.
pub fn open_text(name: &str, bytes: Vec<u8>) -> SubmittedFiles {
    Submission { files: vec![SubmittedFile::in_memory(name, bytes)], ..Default::default() }.open()
}

#[derive(Default)]
struct Reader {
    found: Vec<(Preference, Document)>,
    files: SubmittedFiles,
    bytes_read: u64,
    /// The bytes of each document with this name are kept, after the number of its upload.
    wanted: Option<String>,
    wanted_bytes: Vec<(u64, Vec<u8>)>,
}

/// Sorts code before text, then the later upload, the higher copy, and a notebook before a script.
type Preference = (bool, Reverse<u64>, Reverse<u64>, bool);

impl Reader {
    fn read_all(&mut self, mut entries: Vec<SubmittedFile>, depth: usize) {
        // If a limit is reached, let it be among the data and the libraries that were zipped along.
        entries.sort_by_key(|entry| (!entry.is_code() && !entry.is_zip(), entry.path.len()));
        for entry in entries.iter().filter(|entry| !matches!(entry.content, Content::Folder)) {
            let name = entry.path.join("/");
            let full = self.bytes_read > ALL_FILES_MB << 20
                || entry.is_code() && self.count(true) >= MOST_DOCUMENTS;
            let read = match full {
                true => Err(Unreadable::new(format!(
                    "and the files after it are over the limit of {MOST_DOCUMENTS} files or {ALL_FILES_MB} MB for one student"
                ))),
                false => self.read(entry, &name, depth),
            };
            if let Err(Unreadable { cause, ours }) = read {
                let reason = format!("{} {cause}", text::one_line(&name, 120));
                self.files.rejected.push(UnreadFile { ours, reason });
            }
            if full {
                break;
            }
        }
    }

    /// Counts the documents that were read from code files, or those from text files.
    fn count(&self, is_code: bool) -> usize {
        self.found.iter().filter(|((is_text, ..), _)| *is_text != is_code).count()
    }

    fn read(&mut self, entry: &SubmittedFile, name: &str, depth: usize) -> Result<(), Unreadable> {
        let (ending, is_code) = (entry.ending(), entry.is_code());
        let perhaps_code = matches!(&*ending, "" | "txt") || name.to_lowercase().contains(".ipynb");
        let perhaps_code = perhaps_code && self.count(false) < MOST_DOCUMENTS;
        let is_refused = matches!(entry.content, Content::Refused(_));
        if !(is_code || perhaps_code || ending == "zip" || is_refused) {
            self.files.others.push(name.to_owned());
            let is_prose = ending == "md" && self.files.markdown.len() < MOST_MARKDOWN;
            let prose = is_prose.then(|| entry.read(SOURCE_MB).ok()).flatten();
            let read = |bytes: Vec<u8>| script::read(name.into(), &[], &files::decode(&bytes));
            self.files.markdown.extend(prose.map(read));
            return Ok(());
        }
        let limit = if ending.starts_with("py") { SOURCE_MB } else { LARGEST_MB };
        let read = entry.read(limit);
        // A file that fails may have been inflated up to the limit first.
        self.bytes_read += read.as_ref().map_or(limit << 18, |bytes| bytes.len() as u64);
        let bytes = read?;
        if ending == "zip" {
            if depth == DEEPEST_ZIP {
                let cause = format!("is over the limit of {DEEPEST_ZIP} zips inside each other");
                return Err(Unreadable::new(cause));
            }
            let mut inside = archive::submission(bytes)?;
            for file in &mut inside {
                (file.path, file.upload) = ([&entry.path[..], &file.path].concat(), entry.upload);
            }
            self.read_all(inside, depth + 1);
            return Ok(());
        }
        match document(name.to_owned(), &bytes, ending == "ipynb") {
            Ok(document) => {
                let script = document.cells.iter().all(|cell| cell.number.is_none());
                let preference =
                    (!is_code, Reverse(entry.upload), Reverse(copy_number(entry.name())), script);
                self.found.push((preference, document));
                let is_wanted =
                    self.wanted.as_ref().is_some_and(|it| *it == text::one_line(name, 200));
                self.wanted_bytes.extend(is_wanted.then_some((entry.upload, bytes)));
            }
            Err(cause) if is_code => return Err(Unreadable::new(cause)),
            Err(_) => self.files.others.push(name.to_owned()),
        }
        Ok(())
    }
}

/// Reads a file by its content, since a notebook is often saved as `.py` and a script as `.ipynb`.
fn document(name: String, bytes: &[u8], named_notebook: bool) -> Result<Document, String> {
    // This is `files::decode` without its copies, which would slow a large notebook down.
    let text = files::text_of(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let start = text.trim_start();
    let begins = |mark: &str| start.get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark));
    if let Some((_, kind)) = DISGUISES.iter().find(|(mark, _)| begins(mark)) {
        return Err(format!("is {kind}, not Python"));
    }
    if text.chars().take(2).any(|c| c == '\0') {
        return Err(
            "seems to be UTF-16 without a byte order mark, and must be saved as UTF-8".into()
        );
    }
    let keys = ["\"cells\"", "\"nbformat\"", "\"metadata\""];
    let document = match start.strip_prefix('{').map(str::trim_start) {
        Some(rest) if named_notebook || keys.iter().any(|key| rest.starts_with(key)) => {
            notebook::read(name, bytes, text)?
        }
        _ => script::read(name, bytes, text),
    };
    let code: usize =
        document.cells.iter().filter(|cell| cell.code).map(|cell| cell.text.len()).sum();
    match code as u64 > SOURCE_MB << 20 {
        true => Err(format!("has more code than the limit of {SOURCE_MB} MB")),
        false => Ok(document),
    }
}

/// Returns the number in `exam (2).py`, `exam-2.py`, `exam-Copy2.py` or `exam_v2.py`, or else 0.
fn copy_number(name: &str) -> u64 {
    let stem =
        name.split_once('.').map_or(name, |(stem, _)| stem).trim_end_matches(')').to_lowercase();
    let before = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let marked = ["(", "-", "copy", "copy ", "_v", " v"].iter().any(|mark| before.ends_with(mark));
    stem[before.len()..].parse().ok().filter(|&number| marked && number < 100).unwrap_or(0)
}
