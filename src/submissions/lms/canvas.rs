//! Reads `<name>[_LATE]_<user id>_<attachment id>_<file>`, and `<name>_<user id>_text.html`.

use std::collections::BTreeMap;

use super::parts::{is_number, part, take_each};
use crate::submissions::{Submission, file::SubmittedFile};

struct Parsed {
    name: String,
    late: bool,
    id: String,
    attachment: u64,
    file: String,
}

fn parse(entry: &SubmittedFile) -> Option<Parsed> {
    if entry.is_folder_or_in_one() {
        return None;
    }
    let fields: Vec<&str> = entry.name().split('_').collect();
    let is_id = |at: usize| is_number(fields[at]) && !fields[at].starts_with('0');
    let typed = fields.len() > 2 && matches!(fields[fields.len() - 1], "text.html" | "link.html");
    let at = match fields.len().saturating_sub(2) {
        last if typed && is_id(last) && !is_id(last - 1) => last,
        // A name can end in a number and a file can begin with one. Of several numbers in a row,
        // the attachment's is the longest, since a school has more files than people.
        last => {
            let is_pair = |at: &usize| is_id(*at) && is_id(at + 1);
            let run = (1..last).skip_while(|at| !is_pair(at)).take_while(is_pair);
            let plausible = |at: usize| if fields[at].len() > 1 { fields[at + 1].len() } else { 0 };
            run.min_by_key(|&at| std::cmp::Reverse(plausible(at)))?
        }
    };
    let is_late = |field: &&str| *field == "LATE";
    let name: Vec<&str> = fields[..at].iter().copied().filter(|field| !is_late(field)).collect();
    let attachment = fields[at + 1].parse().ok();
    Some(Parsed {
        name: name.join("_"),
        late: fields[..at].iter().any(is_late),
        id: fields[at].to_owned(),
        attachment: attachment.unwrap_or(0),
        file: fields[at + 1 + usize::from(attachment.is_some())..].join("_"),
    })
}

/// Other names can look like these, such as `ada_2025_12_exam.py`. So no id may belong to two
/// names, and the one id of a whole class may not be a year.
pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    let mut names = BTreeMap::new();
    for Parsed { id, name, .. } in entries.iter().filter_map(parse) {
        if names.insert(id, name.clone()).is_some_and(|other| other != name) {
            return Vec::new();
        }
    }
    if names.len() == 1 && names.keys().all(|id| id.len() == 4 && id.starts_with("20")) {
        return Vec::new();
    }
    take_each(entries, |entry| {
        let Parsed { name, late, id, attachment, file } = parse(entry)?;
        let found = part(id, SubmittedFile { upload: attachment, ..entry.clone() }, 1, &file);
        Some(Submission { name: (name != "anon").then_some(name), late, ..found })
    })
}
