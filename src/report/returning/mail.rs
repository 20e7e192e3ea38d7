//! Writes a CSV for a mail merge, with a row for each student.

use std::collections::BTreeSet;
use std::path::Path;

use crate::model::identity::Index;
use crate::model::{Error, Result, Results, Student, text};
use crate::report::export::Export;
use crate::report::gradebook::names;
use crate::report::grades::{or_blank, write_csv};
use crate::report::{feedback, html, letter};

pub fn merge(results: &Results, reports: &Path, mut warnings: Vec<String>) -> Result<Export> {
    let folder = if reports.is_file() {
        reports.with_file_name("feedback")
    } else {
        reports.join("feedback")
    };
    let folder =
        std::path::absolute(&folder).map_err(|cause| Error::unreadable(&folder, &cause))?;
    let numbered = results.students.iter().zip(0..);
    let holders = Index::of(
        numbered
            .flat_map(|(student, at)| addresses(student).map(move |it| (it.to_lowercase(), at))),
    );
    let header = ["id", "name", "email", "total", "out of", "feedback", "attachment"];
    let (mut rows, mut unaddressed) = (vec![header.map(String::from).to_vec()], Vec::new());
    for (student, page) in results.students.iter().zip(html::page_names(results)) {
        // Of several addresses, one may be a tutor's or a parent's.
        let own = addresses(student).filter(|it| holders.rows([it.to_lowercase()]).len() == 1);
        let own = Vec::from_iter(own);
        let is_clear = BTreeSet::from_iter(own.iter().map(|it| it.to_lowercase())).len() == 1
            && !student.unconfirmed;
        unaddressed.extend((!is_clear).then_some(student));
        rows.push(vec![
            student.id.clone(),
            or_blank(student.name.as_ref()),
            or_blank(own.first().filter(|_| is_clear)),
            or_blank(student.total),
            results.most().to_string(),
            letter::in_brief(&feedback::of(results, student)).join(" "),
            folder.join(page).display().to_string(),
        ]);
    }
    let advice =
        "Give each their own in the roster's `email` column, beside their name, and grade again";
    warnings.extend(names(&unaddressed).map(|who| {
        format!(
            "have no one address that is surely theirs alone, so `email` is empty: {who}. {advice}"
        )
    }));
    let (summary, mut bytes) =
        (format!("wrote a row for each of {}", text::count(rows.len() - 1, "student")), Vec::new());
    write_csv(rows, &mut bytes).map_err(|error| Error::Grader(error.to_string()))?;
    // Word and Excel need a byte order mark to read more than ASCII.
    bytes.splice(..0, if bytes.is_ascii() { "" } else { "\u{feff}" }.bytes());
    Ok(Export { bytes, summary, warnings })
}

/// Lists those of a student's ids that are one email address.
fn addresses(student: &Student) -> impl Iterator<Item = &String> {
    let is_address =
        |id: &&String| id.matches('@').count() == 1 && !id.contains([' ', ',', ';', '<']);
    [&student.id].into_iter().chain(&student.aliases).filter(is_address)
}
