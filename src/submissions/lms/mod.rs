//! How each system names the files and folders at the top of its download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;

use super::Submission;
use super::entry::{Content, SubmittedFile};
use crate::files;
use crate::model::identity::Lms;
use crate::model::text;

/// Takes the entries that it recognises out of the list, as parts of submissions.
type Recogniser = fn(&mut Vec<SubmittedFile>) -> Vec<Submission>;

/// The most distinctive naming first.
pub const SYSTEMS: [(Lms, Recogniser); 6] = [
    (Lms::Gradescope, gradescope::take),
    (Lms::Nbgrader, nbgrader),
    (Lms::Moodle, moodle::take),
    (Lms::Brightspace, brightspace::take),
    (Lms::Blackboard, blackboard::take),
    (Lms::Canvas, canvas::take),
];

/// Files that the systems add to a download.
pub const BOOKKEEPING: [&str; 2] = ["index.html", gradescope::METADATA];

/// A part holding `entry`, with the first `skip` steps of its path replaced by `name`, if any.
pub fn part(id: String, mut entry: SubmittedFile, skip: usize, name: &str) -> Submission {
    entry.path.splice(..skip, (!name.is_empty()).then(|| name.to_owned()));
    let mut submission = Submission { id, ..Default::default() };
    if entry.name() == "timestamp.txt" {
        let stamp = entry.read(1).map(|bytes| text::one_line(files::decode(&bytes).trim(), 40));
        submission.notes.extend(stamp.ok().map(|when| format!("handed in at {when}")));
    } else {
        submission.files.push(entry);
    }
    submission
}

/// Removes each entry of which `read` makes a part.
fn take_each(
    entries: &mut Vec<SubmittedFile>,
    read: impl Fn(&SubmittedFile) -> Option<Submission>,
) -> Vec<Submission> {
    let mut parts = Vec::new();
    entries.retain(|entry| read(entry).map(|part| parts.push(part)).is_none());
    parts
}

/// `submitted/<student>/<assignment>/`. The rest of such a course folder is the teacher's.
fn nbgrader(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    let has =
        |folder: &str| entries.iter().any(|entry| entry.path.len() > 2 && entry.path[0] == folder);
    let alone = entries.iter().all(|entry| entry.path.len() == 1 || entry.path[0] == "submitted");
    if !has("submitted") || !(alone || ["source", "release", "autograded"].into_iter().any(has)) {
        return Vec::new();
    }
    let handed_in =
        entries.drain(..).filter(|entry| entry.path.len() > 1 && entry.path[0] == "submitted");
    handed_in.map(|entry| part(entry.path[1].clone(), entry, 2, "")).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
