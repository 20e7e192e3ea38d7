//! Finds the student whom a row of one of the teacher's sheets is about.

use crate::model::identity::{Index, id_key};
use crate::model::{Student, text};

pub struct Roll<'a> {
    students: &'a [Student],
    exact: Index,
    loose: Index,
}

impl<'a> Roll<'a> {
    pub fn of(students: &'a [Student]) -> Self {
        let numbered = || students.iter().zip(0..);
        let exact = Index::of(numbered().map(|(student, at)| (student.id.clone(), at)));
        let loose = Index::of(numbered().flat_map(|(student, at)| {
            [&student.id].into_iter().chain(&student.aliases).map(move |id| (id_key(id), at))
        }));
        Self { students, exact, loose }
    }

    /// Gives the position of the one student who has this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        let exact = Some(self.exact.rows([id.to_owned()])).filter(|rows| !rows.is_empty());
        match exact.unwrap_or_else(|| self.loose.rows([id_key(id)]))[..] {
            [at] => Some(at),
            _ => None,
        }
    }

    /// Words the warning about a row whose id was not found.
    pub fn not_found(&self, id: &str) -> String {
        let ids = self.students.iter().map(|student| student.id.as_str());
        let hint = text::closest(id, ids).map(|id| format!("; did you mean `{id}`?"));
        format!("not applied, as no one student has the id `{id}`{}", hint.unwrap_or_default())
    }
}
