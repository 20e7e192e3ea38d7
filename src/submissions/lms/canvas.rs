//! `<name>[_LATE]_<user id>_<attachment id>_<file>`, and `<name>_<user id>_text.html`.

use std::collections::BTreeMap;

use super::{Content, Entry, Submission, is_number, part};

struct Parsed {
    name: String,
    late: bool,
    id: String,
    attachment: u64,
    file: String,
}

fn parse(name: &str) -> Option<Parsed> {
    let fields: Vec<&str> = name.split('_').collect();
    let typed = matches!(fields[fields.len() - 1], "text.html" | "link.html");
    let is_id = |&at: &usize| {
        let attached = at + 2 < fields.len() && is_number(fields[at + 1]);
        is_number(fields[at]) && (attached || typed && at + 2 == fields.len())
    };
    // A lone digit is more likely the end of a name, as in `student_2`.
    let ids = || (1..fields.len()).filter(is_id);
    let at = ids().find(|&at| fields[at].len() > 1).or(ids().next())?;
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

/// Other names can look like these, such as `ada_2025_05_exam.py`. So most files must fit, and no
/// id may belong to two names.
pub fn take(entries: &mut Vec<Entry>) -> Vec<Submission> {
    let is_file = |entry: &&Entry| !matches!(entry.content, Content::Folder);
    let fits =
        |entry: &Entry| parse(entry.name()).filter(|_| entry.path.len() <= 2 && is_file(&entry));
    let mut names = BTreeMap::new();
    let mut folders = std::collections::BTreeSet::new();
    let mut fitting = 0;
    for (entry, parsed) in entries.iter().filter_map(|entry| Some((entry, fits(entry)?))) {
        fitting += 1;
        folders.insert(&entry.path[..entry.path.len() - 1]);
        if names.insert(parsed.id, parsed.name.clone()).is_some_and(|other| other != parsed.name) {
            return Vec::new();
        }
    }
    // As many folders as students means one folder each, and those are named by the teacher.
    let own_folders = folders.len() >= names.len() && !folders.contains(&[][..]) && names.len() > 1;
    if 2 * fitting < entries.iter().filter(is_file).count() || own_folders {
        return Vec::new();
    }
    let mut parts = Vec::new();
    entries.retain(|entry| {
        let Some(Parsed { name, late, id, attachment, file }) = fits(entry) else { return true };
        let found =
            part(id, Entry { upload: attachment, ..entry.clone() }, entry.path.len(), &file);
        parts.push(Submission { name: (name != "anon").then_some(name), late, ..found });
        false
    });
    parts
}
