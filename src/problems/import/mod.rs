//! Turns another grader's assignment into the questions and files of a course.

mod nbgrader;
mod otter;
mod test_state;

use std::path::Path;

use serde_yaml::{Mapping, Value};

pub use nbgrader::from_nbgrader;
pub use otter::from_otter;

use crate::files;
use crate::model::{Error, Points, Result};

const FILE_MB: u64 = 64;

#[derive(Default)]
pub struct Imported {
    pub questions: Vec<Mapping>,
    /// These are the files of the course by their paths in it, all but the rubric.
    pub files: Vec<(String, Vec<u8>)>,
    pub modules: Vec<String>,
    /// Each says how marks may differ from the other grader's.
    pub warnings: Vec<String>,
}

impl Imported {
    /// Adds a question, under an id that is made from `name` and is not yet taken.
    fn question(&mut self, name: &str, problem: &str, points: f64) -> (String, &mut Mapping) {
        let safe = |c: char| if c.is_alphanumeric() || "-_.".contains(c) { c } else { '-' };
        let name = String::from_iter(name.trim_start_matches('.').chars().map(safe));
        let is_taken = |id: &str| {
            self.questions
                .iter()
                .any(|it| it["id"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(id)))
        };
        let mut ids =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let id = ids.find(|id| !id.is_empty() && !is_taken(id)).unwrap_or_default();
        let keys = [
            ("id", id.as_str().into()),
            ("problem", problem.into()),
            ("points", self.rounded(&id, points)),
        ];
        let at = self.questions.len();
        self.questions.push(keys.into_iter().map(|(key, value)| (key.into(), value)).collect());
        (id, &mut self.questions[at])
    }

    fn rounded(&mut self, name: &str, points: f64) -> Value {
        let near = Points::from_number((points * 100.0).round() / 100.0).unwrap_or_default();
        if (near.as_f64() - points).abs() > 1e-6 {
            self.warnings
                .push(format!("{name} was worth {points} points, and is now worth {near}"));
        }
        serde_yaml::to_value(near).unwrap_or_default()
    }

    /// Copies the data files into `files/`, and gives what a question lists under its key `files`.
    fn add_data(&mut self, data: Vec<(String, Vec<u8>)>) -> Vec<String> {
        let top = |name: &str| format!("files/{}", name.split('/').next().unwrap_or(name));
        let listed = std::collections::BTreeSet::from_iter(data.iter().map(|(name, _)| top(name)));
        self.files.extend(data.into_iter().map(|(name, bytes)| (format!("files/{name}"), bytes)));
        Vec::from_iter(listed)
    }
}

/// Sets a key, unless its value says nothing.
fn set(keys: &mut Mapping, key: &str, value: impl Into<Value>) {
    let value = value.into();
    if !value.as_sequence().is_some_and(Vec::is_empty)
        && !value.as_mapping().is_some_and(Mapping::is_empty)
    {
        keys.insert(key.into(), value);
    }
}

/// Reads every file in a folder, by its path within that.
fn read_folder(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut all, mut size) = (Vec::new(), 0);
    for path in files::files_in(folder)? {
        let bytes = files::read_file(&path, FILE_MB)?;
        size += bytes.len() as u64;
        if size > (4 * FILE_MB) << 20 {
            return Err(Error::in_file(
                folder,
                format!("is over the limit of {} MB. Name one assignment.", 4 * FILE_MB),
            ));
        }
        all.push((
            crate::problems::Keys::name_in_course(path.strip_prefix(folder).unwrap_or(&path)),
            bytes,
        ));
    }
    Ok(all)
}

fn notebook(path: &Path, bytes: &[u8]) -> Result<(Vec<crate::model::Cell>, serde_json::Value)> {
    let (text, damaged) = (files::decode(bytes), |cause| {
        Error::in_file(path, format!("{cause}. Save it again from Jupyter."))
    });
    let document = files::notebook::read(String::new(), bytes, &text).map_err(damaged)?;
    Ok((
        document.cells,
        serde_json::from_str(&text).map_err(|error| damaged(format!("is damaged ({error})")))?,
    ))
}
