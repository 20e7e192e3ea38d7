//! Works out how a folder or a zip is laid out, and so whose each file is.
//!
//! Only the names at the top say whose a file is. What students call their own files and folders can
//! never move their work into somebody else's row. Where names could be read in two ways, the
//! reading that joins nobody's work to another's is taken, with a warning.

use std::collections::BTreeSet;

use super::items::{inside, is_container, is_work, items, only_container};
use super::lms::{self, Download, part};
use super::{Submission, file::SubmittedFile};
use crate::model::identity::Lms;
use crate::model::text;

/// Limits how many folders or zips may be wrapped around a download.
const DEEPEST_WRAPPING: usize = 3;

/// A download may have this many students' files beside it, which came in by other ways.
const MOST_LATECOMERS: usize = 3;

/// A layout says how the names in a folder or a zip tell whose each file is.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Deserialize, serde::Serialize)]
pub enum Layout {
    /// A file, folder or zip for each student, named by their id
    Plain,
    /// Each PATH is one student's work
    Student,
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
    Gradescope,
    Nbgrader,
}

impl Layout {
    fn system(self) -> Option<Lms> {
        match self {
            Self::Plain | Self::Student => None,
            Self::Canvas => Some(Lms::Canvas),
            Self::Moodle => Some(Lms::Moodle),
            Self::Brightspace => Some(Lms::Brightspace),
            Self::Blackboard => Some(Lms::Blackboard),
            Self::Gradescope => Some(Lms::Gradescope),
            Self::Nbgrader => Some(Lms::Nbgrader),
        }
    }

    /// Reads the entries of `name` in this layout. Gives nothing if no name fits it.
    pub(super) fn read(self, name: &str, entries: Vec<SubmittedFile>) -> Vec<Submission> {
        let Some(system) = self.system() else {
            let own = |entry| part(name.to_owned(), entry, 0, "");
            let each = |entry| if self == Self::Student { own(entry) } else { plain(entry) };
            return entries.into_iter().map(each).collect();
        };
        let fitting = |entries: Vec<SubmittedFile>| Download::of(system, &entries);
        if let Some(download) = layers(entries.clone()).find_map(fitting) {
            return joined(download);
        }
        // The download may lie among other students' files.
        let opened = |item| layers(inside(item)?).find_map(fitting).map(joined);
        let parts =
            |item| opened(item).unwrap_or_else(|| item.iter().cloned().map(plain).collect());
        let parts = Vec::from_iter(items(&entries).flat_map(parts));
        if parts.iter().any(|part| part.lms.is_some()) { parts } else { Vec::new() }
    }
}

/// A detective finds the layout where none was stated.
pub struct Detective<'a> {
    /// Lists the questions whose functions some files define.
    pub answered: &'a dyn Fn(&Submission) -> Vec<usize>,
    pub warnings: Vec<String>,
}

impl Detective<'_> {
    /// Makes a part of a submission from each entry. `zipped` says that they are a zip's content.
    pub fn identify(&mut self, entries: Vec<SubmittedFile>, zipped: bool) -> Vec<Submission> {
        if let Some(download) = self.download(&entries) {
            return joined(download);
        }
        // The examples that `init` writes are nobody's classmates.
        let is_example = |item: &[SubmittedFile]| item[0].path[0].starts_with("example-");
        let work = Vec::from_iter(items(&entries).filter(|&it| is_work(it) && !is_example(it)));
        let is_class = |item| self.download_in(item).is_some_and(|found| found.students() > 1);
        let others =
            if work.iter().copied().all(is_class) { 0 } else { work.len().saturating_sub(1) };
        if others > 0 && work.iter().all(|item| self.could_be_a_section(item)) {
            let advice = "If each is a class, give them to the command by name; if not, say `--layout plain`";
            self.warnings
                .push(format!("every student has several answers to one question. {advice}"));
        }

        let (mut parts, mut unopened) = (Vec::new(), Vec::new());
        for item in items(&entries) {
            match self.class_in(item, others, zipped) {
                Some(class) => parts.extend(class),
                None => unopened.extend_from_slice(item),
            }
        }
        if let Some(Download { system, .. }) = lms::likeliest(&unopened, |_| true) {
            let flag = format!("{system:?}").to_lowercase();
            self.warnings.push(format!(
                "some names look like {system:?}'s, but not enough so, and each was taken for a \
                 student's id. Say which is right with `--layout {flag}` or `--layout plain`"
            ));
        }
        parts.extend(unopened.into_iter().map(plain));
        parts
    }

    /// Finds the system whose naming fits at least half of the work at the top.
    fn download(&self, entries: &[SubmittedFile]) -> Option<Download> {
        let is_convincing = |found: &Download| {
            let is_loose = found.system == Lms::Canvas;
            found.fits_half && (!is_loose || found.students() > 1 || self.are_by_one(&found.parts))
        };
        lms::likeliest(entries, is_convincing)
    }

    fn download_in(&self, item: &[SubmittedFile]) -> Option<Download> {
        layers(inside(item)?).find_map(|entries| self.download(&entries))
    }

    /// Opens a folder or a zip at the top, if it is a class. It lies beside this many `others` that may
    /// be students. Among more than a few of them, only its name can make it a class.
    fn class_in(
        &mut self,
        item: &[SubmittedFile],
        others: usize,
        zipped: bool,
    ) -> Option<Vec<Submission>> {
        let (stem, is_zip) = (plain(item[0].clone()).id.to_lowercase(), item[0].path.len() == 1);
        let is_zip = is_zip && item[0].is_zip();
        let name = text::one_line(&item[0].path[0], 80);
        let doubt = format!(
            "{name} was taken for one student's work, but may hold a class. If it does, give it to \
             the command by name; if not, say `--layout plain`"
        );
        let taken = format!(
            "{name} was taken for a class. If it is one student's work, say `--layout plain`"
        );
        if let Some(found) = self.download_in(item) {
            let is_clear = found.students() > 1 || found.system != Lms::Canvas || is_zip || zipped;
            if others == 0 && is_clear || lms::names_a_download(&stem, found.system) {
                return Some(joined(found));
            } else if is_zip && others <= MOST_LATECOMERS && found.students() > others {
                self.warnings.push(taken);
                return Some(joined(found));
            }
            self.warnings.extend((found.students() > 1).then_some(doubt));
            return None;
        }
        // A browser numbers the copies of a download, as in `submissions (2).zip`.
        let word = stem.split_once('(').map_or(&*stem, |(word, _)| word.trim_end());
        let is_named = ["class", "download", "submissions"].contains(&word);
        if !is_container(item) || !is_named && others > 0 {
            return None;
        }
        let entries = layers(inside(item)?).last()?;
        let several = items(&entries).filter(|&item| is_work(item)).count() > 1;
        let has_rivals = several && self.has_rivals(items(&entries).map(as_one));
        if is_named || zipped && !is_zip && several {
            self.warnings.extend((others > 0).then_some(taken));
            Some(
                inside(item)
                    .filter(|_| !several)
                    .unwrap_or(entries)
                    .into_iter()
                    .map(plain)
                    .collect(),
            )
        } else if is_zip && has_rivals {
            self.warnings.push(taken);
            Some(entries.into_iter().map(plain).collect())
        } else {
            self.warnings.extend((has_rivals || is_zip && several).then_some(doubt));
            None
        }
    }

    fn could_be_a_section(&self, item: &[SubmittedFile]) -> bool {
        let entries = inside(item).unwrap_or_default();
        !self.are_by_one(&Vec::from_iter(items(&entries).map(as_one)))
    }

    /// Tells whether files can be one student's. Their versions of one answer begin with one word.
    fn are_by_one(&self, parts: &[Submission]) -> bool {
        let word = |part: &Submission| {
            let name = part.files.first().map_or("", SubmittedFile::name).to_lowercase();
            String::from_iter(name.chars().take_while(|c| c.is_alphabetic()))
        };
        let mut seen = BTreeSet::new();
        !self.has_rivals(parts.iter().filter(|part| seen.insert(word(part))).cloned())
    }

    /// Tells whether two of these answer the same question.
    fn has_rivals(&self, parts: impl Iterator<Item = Submission>) -> bool {
        let mut seen = BTreeSet::new();
        !parts.flat_map(|part| (self.answered)(&part)).all(|question| seen.insert(question))
    }
}

fn as_one(item: &[SubmittedFile]) -> Submission {
    Submission { files: item.into(), ..Submission::default() }
}

/// Yields the entries, and then what is inside them for as long as that is a single folder or zip.
fn layers(entries: Vec<SubmittedFile>) -> impl Iterator<Item = Vec<SubmittedFile>> {
    let unwrapped = |entries: &Vec<SubmittedFile>| inside(only_container(entries)?);
    std::iter::successors(Some(entries), unwrapped).take(1 + DEEPEST_WRAPPING)
}

/// Whatever else stands in a download is read by its plain name.
fn joined(download: Download) -> Vec<Submission> {
    download.parts.into_iter().chain(download.rest.into_iter().map(plain)).collect()
}

/// Outside a download, a file's stem or a folder's name is the id.
fn plain(entry: SubmittedFile) -> Submission {
    let first = entry.path[0].clone();
    if entry.is_folder_or_in_one() {
        return part(first, entry, 1, "");
    }
    // Windows hides endings, so students save `ada.py.txt` and `ada.py.py`.
    let mut stem = first.rsplit_once('.').map_or(&*first, |(stem, _)| stem);
    let is_code = |(_, ending): &(&str, &str)| ["py", "ipynb"].contains(&&*ending.to_lowercase());
    while let Some((shorter, _)) = stem.rsplit_once('.').filter(is_code) {
        stem = shorter;
    }
    part(stem.to_owned(), entry, 0, "")
}
