//! Recognises how each system names the files and folders at the top of its download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;
mod parts;

pub use parts::part;

use super::Submission;
use super::file::SubmittedFile;
use crate::model::identity::Lms;

/// Takes the entries that it recognises out of the list, as parts of submissions.
type Recogniser = fn(&mut Vec<SubmittedFile>) -> Vec<Submission>;

/// The most distinctive naming is tried first.
pub const SYSTEMS: [(Lms, Recogniser); 6] = [
    (Lms::Gradescope, gradescope::take),
    (Lms::Nbgrader, nbgrader),
    (Lms::Moodle, moodle::take),
    (Lms::Brightspace, brightspace::take),
    (Lms::Blackboard, blackboard::take),
    (Lms::Canvas, canvas::take),
];

/// The systems add these files to a download.
pub const BOOKKEEPING: [&str; 2] = ["index.html", gradescope::METADATA];

/// Recognises `submitted/<student>/<assignment>/`. The rest of such a folder is the teacher's.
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
