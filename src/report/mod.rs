//! Puts verdicts into words, and makes the reports. Each is a pure function of `Results`.

pub mod answer;
pub mod board;
pub mod changes;
pub mod export;
pub mod feedback;
pub mod gradebook;
pub mod grades;
pub mod gradescope;
pub mod html;
pub mod json;
mod junit;
pub mod leaderboard;
mod letter;
pub mod mask;
pub mod returning;
pub mod stored;
pub mod table;
pub mod wording;

use askama::Template;

use crate::files::Staging;
use crate::model::{Result, Results};

pub const FILES: &[&str] = &["index.html", "junit.xml", "grades.csv", "results.json"];

/// Replaces the reports in the staging area's folder, all or none.
pub fn write_all(
    results: &Results,
    changes: Option<&changes::Changes>,
    mut staging: Staging,
) -> Result<()> {
    let pages = html::page_names(results);
    for (student, name) in results.students.iter().zip(&pages) {
        let page = html::FeedbackPage { feedback: feedback::of(results, student) };
        staging.file(&format!("feedback/{name}"), |out| page.write_into(out))?;
    }
    let index = html::Index { results, pages: &pages };
    staging.file("index.html", |out| index.write_into(out))?;
    staging.file("junit.xml", |out| junit::Junit { results }.write_into(out))?;
    staging.file("grades.csv", |out| grades::write(results, out))?;
    match changes.filter(|changes| !changes.list.is_empty()) {
        Some(changes) => staging.file(changes::FILE, |out| changes.write(out))?,
        None => staging.retire(changes::FILE),
    }
    staging.file("results.json", |out| json::write(results, out))?;
    staging.publish()
}
