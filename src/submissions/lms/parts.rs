//! Turns a download's entries into parts of submissions, for every system.

use crate::files;
use crate::model::text;
use crate::submissions::{Submission, file::SubmittedFile};

/// Makes a part that holds `entry`, with the first `skip` steps of its path replaced by any `name`.
pub fn part(id: String, mut entry: SubmittedFile, skip: usize, name: &str) -> Submission {
    entry.path.splice(..skip, (!name.is_empty()).then(|| name.to_owned()));
    let mut submission = Submission { id, ..Default::default() };
    if entry.name() == "timestamp.txt" {
        let stamp = entry.read(1).map(|bytes| text::one_line(files::decode(&bytes).trim(), 60));
        submission.timestamp = stamp.ok();
        submission
            .notes
            .extend(submission.timestamp.iter().map(|when| format!("handed in at {when}")));
    } else {
        submission.files.push(entry);
    }
    submission
}

/// Removes each entry of which `read` makes a part.
pub fn take_each(
    entries: &mut Vec<SubmittedFile>,
    read: impl Fn(&SubmittedFile) -> Option<Submission>,
) -> Vec<Submission> {
    let mut parts = Vec::new();
    entries.retain(|entry| read(entry).map(|part| parts.push(part)).is_none());
    parts
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
