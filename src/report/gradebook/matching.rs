//! Finds each student's row. Where two could be meant, neither is.

use std::collections::BTreeSet;

use super::{System, moodle};
use crate::files::sheet::Sheet;
use crate::model::identity::{Lms, id_key, name_key};
use crate::model::{Error, Result, Results, Student, text};
use crate::report::table::label;

const ADVICE: &str =
    "A roster that lists both ids of each student, and grading again, would join them";

/// Returns each row that belongs to exactly one student, in rising order.
pub fn rows<'a>(
    results: &'a Results,
    sheet: &Sheet,
    system: System,
    warnings: &mut Vec<String>,
) -> Result<Vec<(usize, &'a Student)>> {
    let keys = system.key_columns(&sheet.header);
    let by_column = |(position, &column): (usize, &usize)| -> Vec<Vec<usize>> {
        let first = position == 0;
        let index = sheet.index(|row| Some(system.id(row.get(column), first)));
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
    // The whole class is matched by the kind of id that fits most students. If two fit equally
    // and disagree about a student, that student is unclear.
    let fitting = |found: &Vec<Vec<usize>>| found.iter().filter(|rows| !rows.is_empty()).count();
    let columns: Vec<_> = keys.iter().enumerate().map(by_column).collect();
    let most = columns.iter().map(fitting).max();
    let best: Vec<_> = columns.iter().filter(|found| Some(fitting(found)) == most).collect();
    let merged = |at: usize| BTreeSet::from_iter(best.iter().flat_map(|found| &found[at]).copied());
    let mut found = Vec::from_iter((0..results.students.len()).map(merged).map(Vec::from_iter));

    let named = sheet.index(|row| Some(name_key(&sheet.name_of(row)?)));
    let mut by_name = 0;
    for (student, rows) in results.students.iter().zip(&mut found) {
        // A Brightspace download shares nothing else with any gradebook.
        if student.lms == Some(Lms::Brightspace) && student.aliases.is_empty() {
            *rows = named.rows(student.name.as_deref().map(name_key));
            by_name += usize::from(!rows.is_empty());
        }
    }

    let groups = match system {
        System::Moodle => {
            moodle::check_names(&results.students, sheet, &keys, &mut found, warnings)
        }
        _ => BTreeSet::new(),
    };

    let mut claims = vec![0; sheet.rows.len()];
    found.iter().flatten().for_each(|&row| claims[row] += 1);
    let (mut matched, mut unmatched, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
    for (student, rows) in results.students.iter().zip(&found) {
        let is_group = groups.contains(&student.id);
        match rows[..] {
            [] if is_group => {}
            [] => unmatched.push(student),
            _ if (is_group || rows.len() == 1) && rows.iter().all(|&row| claims[row] == 1) => {
                matched.extend(rows.iter().map(|&row| (row, student)));
            }
            _ => unclear.push(student),
        }
    }
    if matched.is_empty() && unclear.is_empty() {
        let example = results.students.first().ok_or(Error::Input("nobody was graded".into()))?;
        let id = text::one_line(&example.id, 60);
        let cause =
            format!("has none of the graded students, whose ids are like `{id}`. {ADVICE}.");
        return Err(Error::in_file(&sheet.path, cause));
    }
    if by_name > 0 {
        let why = "looked up by full name, as the download has no id of this gradebook";
        warnings.push(format!("{} {why}", text::count(by_name, "student")));
    }
    for (why, who) in
        [("not in the gradebook", unmatched), ("could be more than one person", unclear)]
    {
        warnings.extend(names(&who).map(|who| format!("{why}, so not exported: {who}. {ADVICE}")));
    }
    let id_in =
        |row: usize| keys.iter().map(|&at| sheet.rows[row].get(at)).find(|id| !id.is_empty());
    let idle = Vec::from_iter((0..claims.len()).filter(|&row| claims[row] == 0).filter_map(id_in));
    if !idle.is_empty() {
        warnings.push(format!("no submission, so left as they were: {}", text::list(idle)));
    }
    matched.sort_by_key(|(row, _)| *row);
    Ok(matched)
}

/// Lists students for a warning, if there are any.
pub fn names(students: &[&Student]) -> Option<String> {
    (!students.is_empty()).then(|| text::list(students.iter().copied().map(label)))
}
