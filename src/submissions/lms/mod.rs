//! Recognises how each system names the files and folders at the top of its download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;
mod parts;

use parts::is_number;
pub use parts::part;

use std::collections::BTreeSet;

use super::items::{is_work, items};
use super::{Submission, file::SubmittedFile};
use crate::model::identity::Lms;

/// The more distinctive naming comes later, and wins where two fit equally.
const SYSTEMS: [Lms; 6] =
    [Lms::Canvas, Lms::Blackboard, Lms::Brightspace, Lms::Moodle, Lms::Nbgrader, Lms::Gradescope];

/// The systems add these files to a download.
const BOOKKEEPING: [&str; 2] = ["index.html", gradescope::METADATA];

/// A download is a list of files as one system's naming reads it.
pub struct Download {
    pub system: Lms,
    pub parts: Vec<Submission>,
    /// The naming does not fit these entries.
    pub rest: Vec<SubmittedFile>,
    /// This is set if the naming is plausible, and fits at least half of the work.
    pub fits_half: bool,
}

impl Download {
    /// Gives None if the naming fits no entry.
    pub fn of(system: Lms, entries: &[SubmittedFile]) -> Option<Self> {
        let mut rest = entries.to_vec();
        let mut parts = match system {
            Lms::Canvas => canvas::take(&mut rest),
            Lms::Moodle => moodle::take(&mut rest),
            Lms::Brightspace => brightspace::take(&mut rest),
            Lms::Blackboard => blackboard::take(&mut rest),
            Lms::Gradescope => gradescope::take(&mut rest),
            Lms::Nbgrader => nbgrader(&mut rest),
        };
        parts.iter_mut().for_each(|part| part.lms = Some(system));
        rest.retain(|entry| !BOOKKEEPING.contains(&&*entry.path[0]));
        let work = |entries| items(entries).filter(|item| is_work(item)).count();
        let is_plausible = system != Lms::Canvas || canvas::is_plausible(entries);
        let fits_half = is_plausible && 2 * work(&rest) <= work(entries);
        (!parts.is_empty()).then_some(Self { system, parts, rest, fits_half })
    }

    pub fn students(&self) -> usize {
        BTreeSet::from_iter(self.parts.iter().map(|part| &part.id)).len()
    }
}

/// Of the readings that are `acceptable`, finds the one that leaves the fewest items unread.
pub fn likeliest(
    entries: &[SubmittedFile],
    acceptable: impl Fn(&Download) -> bool,
) -> Option<Download> {
    let readings = SYSTEMS.into_iter().filter_map(|system| Download::of(system, entries));
    readings.filter(acceptable).max_by_key(|found| std::cmp::Reverse(items(&found.rest).count()))
}

/// Tells whether a system or a teacher would give a download this name, which is in lower case.
pub fn names_a_download(stem: &str, system: Lms) -> bool {
    let words = Vec::from_iter(stem.split(|c: char| !c.is_alphanumeric()));
    let known = ["class", "download", "export", "gradebook", "submissions"];
    // Moodle's is `<course>-<assignment>-<id>`.
    let is_moodles = stem.matches('-').count() > 1 && words.last().is_some_and(|it| is_number(it));
    words.iter().any(|word| known.contains(word)) || system == Lms::Moodle && is_moodles
}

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
