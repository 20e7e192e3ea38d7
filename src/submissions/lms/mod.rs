//! Tells from a file's name and folders whose it is.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use super::Submission;
use super::entry::{Content, Entry};
use crate::model::identity::Lms;
use crate::model::text;

/// Takes the entries that it recognises out of the list, as parts of submissions.
type Recogniser = fn(&mut Vec<Entry>) -> Vec<Submission>;

/// The most distinctive naming first.
const SYSTEMS: [(Lms, Recogniser); 6] = [
    (Lms::Moodle, moodle::take),
    (Lms::Brightspace, brightspace::take),
    (Lms::Blackboard, blackboard::take),
    (Lms::Gradescope, gradescope::take),
    (Lms::Nbgrader, nbgrader),
    (Lms::Canvas, canvas::take),
];

/// Files that the systems add to a download.
const BOOKKEEPING: [&str; 2] = ["index.html", "submission_metadata.yml"];

pub fn is_download(entries: &[Entry]) -> bool {
    // One student may well have a folder called `submitted`.
    let mut systems = SYSTEMS.iter().filter(|(name, _)| *name != Lms::Nbgrader);
    systems.any(|(_, take)| !take(&mut entries.to_vec()).is_empty())
}

/// One part of a submission for each entry.
pub fn identify(mut entries: Vec<Entry>) -> Vec<Submission> {
    let mut parts = Vec::new();
    for (system, take) in SYSTEMS {
        parts.extend(
            take(&mut entries).into_iter().map(|part| Submission { lms: Some(system), ..part }),
        );
    }
    if !parts.is_empty() {
        entries
            .retain(|e| !matches!(e.content, Content::Folder) && !BOOKKEEPING.contains(&e.name()));
    }
    parts.extend(entries.into_iter().map(plain));
    parts
}

/// Outside a download, a file's stem or a folder's name is the id.
fn plain(entry: Entry) -> Submission {
    let first = entry.path[0].clone();
    if entry.path.len() > 1 || matches!(entry.content, Content::Folder) {
        return part(first, entry, 1, "");
    }
    // `ada.py.txt` and `ada.py.py` are Windows's doing.
    let mut stem = first.rsplit_once('.').map_or(&*first, |(stem, _)| stem);
    while let Some((shorter, _)) =
        stem.rsplit_once('.').filter(|(_, end)| ["py", "ipynb"].contains(&&*end.to_lowercase()))
    {
        stem = shorter;
    }
    part(stem.to_owned(), entry, 0, "")
}

/// A part holding `entry`, with the first `skip` steps of its path replaced by `name`, if any.
fn part(id: String, mut entry: Entry, skip: usize, name: &str) -> Submission {
    entry.path.splice(..skip, (!name.is_empty()).then(|| name.to_owned()));
    let mut submission = Submission { id, ..Default::default() };
    if entry.name() == "timestamp.txt" {
        let stamp = entry.read(1).map(|bytes| text::one_line(text::decode(&bytes).trim(), 40));
        submission.notes.extend(stamp.ok().map(|when| format!("handed in at {when}")));
    } else {
        submission.files.push(entry);
    }
    submission
}

/// Removes each entry of which `read` makes a part, given the index of some step of its path.
fn take_by_step(
    entries: &mut Vec<Entry>,
    read: impl Fn(&Entry, usize) -> Option<Submission>,
) -> Vec<Submission> {
    let mut parts = Vec::new();
    entries.retain(|entry| {
        // Deeper than this it is a student's own folder, whatever it is called.
        let found = (0..entry.path.len().min(3)).find_map(|step| read(entry, step));
        let kept = found.is_none();
        parts.extend(found);
        kept
    });
    parts
}

/// `submitted/<student>/<assignment>/`. The rest of such a course folder is the teacher's.
fn nbgrader(entries: &mut Vec<Entry>) -> Vec<Submission> {
    if !entries.iter().any(|entry| entry.path.len() > 3 && entry.path[0] == "submitted") {
        return Vec::new();
    }
    let handed_in =
        entries.drain(..).filter(|entry| entry.path.len() > 1 && entry.path[0] == "submitted");
    handed_in.map(|entry| part(entry.path[1].clone(), entry, 2, "")).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
