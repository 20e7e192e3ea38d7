//! Packs every student's feedback for one upload. A page goes only under a name that the download or
//! the worksheet gives to that very student.

mod canvas;
mod mail;

use std::collections::BTreeMap;
use std::path::Path;

use super::export::Export;
use super::gradebook::{self, names};
use super::{feedback, html};
use crate::files::zipped;
use crate::model::identity::Lms;
use crate::model::{Error, Result, Results, Student, text};

const GROUP_RISK: &str = "if this is a group assignment, do not upload this: only the grading worksheet tells a group's id from a person's. Name it with --worksheet";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Destination {
    /// A zip for "Upload multiple feedback files in a zip"
    Moodle,
    /// A zip for "Add Feedback Files"
    Brightspace,
    /// A zip for "Re-Upload Submissions"
    Canvas,
    /// A CSV for a mail merge
    Mail,
}

/// `reports` is the folder of the results, and `worksheet` is Moodle's.
pub fn pack(
    results: &Results,
    to: Destination,
    reports: &Path,
    worksheet: Option<&Path>,
) -> Result<Export> {
    let mut warnings = Vec::new();
    let unfinished = Vec::from_iter(results.students.iter().filter(|it| it.total.is_none()));
    warnings.extend(
        names(&unfinished)
            .map(|who| format!("not fully marked, and their feedback says so: {who}")),
    );
    let lms = match to {
        Destination::Mail => return mail::merge(results, reports, warnings),
        Destination::Moodle => Lms::Moodle,
        Destination::Brightspace => Lms::Brightspace,
        Destination::Canvas => Lms::Canvas,
    };
    let addressed = match worksheet {
        Some(worksheet) => by_worksheet(results, worksheet, &mut warnings)?,
        None => by_download(results, lms, &mut warnings),
    };
    let (mut files, mut uses) = (Vec::new(), BTreeMap::new());
    addressed.iter().for_each(|(name, _)| *uses.entry(name.to_lowercase()).or_insert(0) += 1);
    let (own, shared): (Vec<_>, Vec<_>) =
        addressed.into_iter().partition(|(name, _)| uses[&name.to_lowercase()] == 1);
    let shared = Vec::from_iter(shared.into_iter().map(|(_, student)| student));
    warnings.extend(
        names(&shared).map(|who| format!("could be taken for each other, so left out: {who}")),
    );
    for (name, student) in own {
        let feedback = feedback::of(results, student);
        let bytes = match lms {
            Lms::Canvas => canvas::in_disguise(&name, feedback)?,
            _ => html::FeedbackPage { feedback }.to_string().into(),
        };
        files.push((name, bytes));
    }
    if files.is_empty() {
        let cause = format!(
            "no student's work is known to come from a {to:?} download, so there is no name to return it under"
        );
        return Err(Error::in_file(
            reports,
            format!("{cause}. Grade that download again, or export with `--for mail`."),
        ));
    }
    let summary = format!("packed the feedback of {}", text::count(files.len(), "student"));
    Ok(Export { bytes: zipped(&files)?, summary, warnings })
}

fn by_download<'a>(
    results: &'a Results,
    lms: Lms,
    warnings: &mut Vec<String>,
) -> Vec<(String, &'a Student)> {
    let (mut addressed, [mut absent, mut strangers, mut unsuited]) =
        (Vec::new(), [const { Vec::new() }; 3]);
    for student in &results.students {
        let name = match lms {
            _ if student.lms != Some(lms) => None,
            Lms::Moodle => moodle_name(student, &student.id),
            Lms::Canvas => canvas::best_name(&student.return_as),
            _ => student.return_as.last().cloned(),
        };
        match name {
            Some(name) => addressed.push((name, student)),
            None if student.absent => absent.push(student),
            None if lms == Lms::Canvas && student.lms == Some(lms) => unsuited.push(student),
            None => strangers.push(student),
        }
    }
    for (why, students) in [
        ("absent, so left out", absent),
        ("have no id of that system in the download, so left out; try `--for mail`", strangers),
        (
            "handed in no file under whose name Canvas could show feedback, so left out; try `--for mail`",
            unsuited,
        ),
    ] {
        warnings.extend(names(&students).map(|who| format!("{why}: {who}")));
    }
    warnings.extend((lms == Lms::Moodle).then(|| GROUP_RISK.into()));
    addressed
}

fn by_worksheet<'a>(
    results: &'a Results,
    worksheet: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<(String, &'a Student)>> {
    let participants = gradebook::participants(results, worksheet, warnings)?.into_iter();
    Ok(participants
        .filter_map(|(id, student)| Some((moodle_name(student, &id)?, student)))
        .collect())
}

/// Moodle splits the name at each `_`, and skips one that starts with a dot.
fn moodle_name(student: &Student, participant: &str) -> Option<String> {
    let name = student.name.as_deref().unwrap_or_default().chars().take(80);
    let name = String::from_iter(
        name.map(|c| if c.is_alphanumeric() || "-'".contains(c) { c } else { ' ' }),
    );
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Participant");
    participant
        .parse::<u64>()
        .ok()
        .map(|id| format!("{name}_{id}_assignsubmission_file_/feedback.html"))
}
