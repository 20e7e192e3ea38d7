//! Fills the column in which Moodle or Blackboard keeps the comment to a student.

use std::collections::BTreeMap;

use super::System;
use super::matching::names;
use crate::files::sheet::{Sheet, key};
use crate::model::{Results, Student};
use crate::report::{feedback, html, letter};

/// These are Moodle's "Feedback comments" in some of its languages.
const MOODLE: &[&str] = &[
    "feedbackcomments",
    "feedbackalskommentar",
    "feedbackparcommentaires",
    "comentariosderetroalimentación",
];
/// Blackboard has this many columns about a mark, right after it.
const AFTER_A_MARK: usize = 4;

pub struct Comments<'a> {
    pub results: &'a Results,
    pub sheet: &'a Sheet,
    pub system: System,
    pub may_replace: bool,
}

impl Comments<'_> {
    /// Adds to `values` a comment for each of the `marked` rows, whose marks are in this `column`.
    /// Gives any warning.
    pub fn fill(
        &self,
        column: usize,
        marked: &[(usize, &Student)],
        values: &mut BTreeMap<(usize, usize), String>,
    ) -> Option<String> {
        let header = &self.sheet.header;
        let beside = |name: &str| {
            (column + 1..=column + AFTER_A_MARK)
                .take_while(|&at| !header.get(at).contains('|'))
                .find(|&at| key(header.get(at)) == name)
        };
        let (comment, format, advice) = match self.system {
            System::Moodle => {
                (header.find(MOODLE), None, "Turn on the assignment's feedback comments")
            }
            System::Blackboard => (
                beside("feedbacktolearner"),
                beside("feedbackformat"),
                "Download the one column with its comments",
            ),
            System::Canvas | System::Brightspace => return None,
        };
        let Some(comment) = comment else {
            let has_comments =
                marked.iter().flat_map(|(_, it)| &it.answers).any(|it| !it.comments.is_empty());
            return has_comments.then(|| {
                format!("the file has no column for comments, so yours are not in it. {advice}")
            });
        };
        let mut kept = Vec::new();
        for &(row, student) in marked {
            let lines = letter::in_brief(&feedback::of(self.results, student));
            let new = Vec::from_iter(lines.iter().map(|line| as_html(line))).join("<br>");
            let old = self.sheet.rows[row].get(comment);
            if old.is_empty() || self.may_replace {
                values.insert((row, comment), new);
                values.extend(format.map(|format| ((row, format), "SMART_TEXT".into())));
            } else if old != new && key(old) != key(&lines.concat()) {
                kept.push(student);
            }
        }
        names(&kept).map(|who| format!("had another comment, which was kept and may be out of date: {who}. To replace those, add --replace-comments"))
    }
}

/// Both systems read a comment as HTML. A spreadsheet that splits at semicolons finds no formula in it.
fn as_html(line: &str) -> String {
    let mut html = String::new();
    for c in html::words(line).chars() {
        match "=+-@".contains(c) && html.trim_end().ends_with(';') {
            true => html += &format!("&#{};", u32::from(c)),
            false => html.push(c),
        }
    }
    html
}
