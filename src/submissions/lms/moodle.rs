//! Reads `<Full name>_<participant id>_assignsubmission_file/<file>`, or flat with `_<file>`.
//! A group's work has the group's name and id instead, which only the worksheet can tell.

use super::parts::{is_number, part, take_each};
use crate::submissions::{Submission, file::SubmittedFile};

pub fn take(entries: &mut Vec<SubmittedFile>) -> Vec<Submission> {
    take_each(entries, |entry| {
        let (who, rest) = entry.path[0].split_once("_assignsubmission_")?;
        // The default group has no id.
        let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, who));
        let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
        let found = part(id.to_owned(), entry.clone(), 1, file);
        Some(Submission { name: Some(name.to_owned()), ..found })
    })
}
