//! Finds each student's row. Where two could be meant, neither is.

use std::collections::BTreeSet;

use super::{System, names};
use crate::files::sheet::Sheet;
use crate::model::identity::{Index, Lms, id_key, name_key};
use crate::model::{Error, Result, Results, Student, text};

/// Each row that belongs to exactly one student, in rising order.
pub fn rows<'a>(
    results: &'a Results,
    sheet: &Sheet,
    system: System,
    warnings: &mut Vec<String>,
) -> Result<Vec<(usize, &'a Student)>> {
    let keys = system.key_columns(&sheet.header);
    let by_column = |(position, &column): (usize, &usize)| -> Vec<Vec<usize>> {
        let first = position == 0;
        let index = Index::of(
            sheet.rows.iter().zip(0..).map(|(row, at)| (system.id(row.get(column), first), at)),
        );
        let rows = |student: &Student| {
            let own =
                system.knows_ids_of(student.lms, first).then(|| index.rows([id_key(&student.id)]));
            // The system's own id settles it. Another could be anybody's there by chance.
            match own.unwrap_or_default() {
                own if !own.is_empty() && student.lms.is_some() => own,
                own => [own, index.rows(student.aliases.iter().map(|id| id_key(id)))].concat(),
            }
        };
        results.students.iter().map(rows).collect()
    };
    // One kind of id for the whole class: that which fits most students. If two kinds fit equally
    // and disagree about a student, that student is unclear.
    let fitting = |found: &Vec<Vec<usize>>| found.iter().filter(|rows| !rows.is_empty()).count();
    let columns: Vec<_> = keys.iter().enumerate().map(by_column).collect();
    let most = columns.iter().map(fitting).max();
    let best: Vec<_> = columns.iter().filter(|found| Some(fitting(found)) == most).collect();
    let merged = |at: usize| {
        Vec::from_iter(BTreeSet::from_iter(best.iter().flat_map(|found| found[at].iter().copied())))
    };
    let mut found: Vec<Vec<usize>> = (0..results.students.len()).map(merged).collect();

    let mut by_name = Vec::new();
    let named = Index::of(
        sheet
            .rows
            .iter()
            .zip(0..)
            .filter_map(|(row, at)| Some((name_key(&sheet.name_of(row)?), at))),
    );
    for (student, rows) in results.students.iter().zip(&mut found) {
        // A Brightspace download shares nothing else with any gradebook.
        if student.lms == Some(Lms::Brightspace) && student.aliases.is_empty() {
            *rows = named.rows(student.name.as_deref().map(name_key));
            by_name.extend((!rows.is_empty()).then_some(student));
        }
    }

    let mut claims = vec![0; sheet.rows.len()];
    found.iter().flatten().for_each(|&row| claims[row] += 1);
    let (mut matched, mut unmatched, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
    for (student, rows) in results.students.iter().zip(&found) {
        match rows[..] {
            [row] if claims[row] == 1 => matched.push((row, student)),
            [] => unmatched.push(student),
            _ => unclear.push(student),
        }
    }
    let advice = "A roster that lists both ids of each student, and grading again, would join them";
    if matched.is_empty() && unclear.is_empty() {
        let example = results
            .students
            .first()
            .map(|student| text::one_line(&student.id, 60))
            .unwrap_or_default();
        return Err(Error::in_file(
            &sheet.path,
            format!("has none of the graded students, whose ids are like `{example}`. {advice}."),
        ));
    }
    if !by_name.is_empty() {
        warnings.push(format!(
            "{} looked up by full name, as the download has no id of this gradebook",
            text::count(by_name.len(), "student")
        ));
    }
    if !unmatched.is_empty() {
        warnings.push(format!(
            "not in the gradebook, so not exported: {}. {advice}",
            names(&unmatched)
        ));
    }
    if !unclear.is_empty() {
        warnings.push(format!(
            "could be more than one person, so not exported: {}. {advice}",
            names(&unclear)
        ));
    }
    let id_in = |row: usize| {
        keys.iter().map(|&column| sheet.rows[row].get(column)).find(|id| !id.is_empty())
    };
    let idle: Vec<&str> =
        (0..claims.len()).filter(|&row| claims[row] == 0).filter_map(id_in).collect();
    if !idle.is_empty() {
        warnings.push(format!("no submission, so left as they were: {}", text::list(idle)));
    }
    matched.sort_by_key(|(row, _)| *row);
    Ok(matched)
}
