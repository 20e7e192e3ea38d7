//! Defines the question that is judged by the teacher's own tests, in any of the usual frameworks.
//!
//! The Python in `driver/` runs in the answer's own process, starting at `drive_tests.py`.

mod names;
mod problem;

use std::path::PathBuf;
use std::sync::Arc;

use include_dir::include_dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnswerKeys, Definition, Keys, Kind, OneOrMore, ReferenceKey, RubricError, Target};
use crate::files::{self, notebook};
use crate::model::DataFile;
use crate::runner::{Capture, Driver, Job, Mode};

pub static KIND: Kind = Kind {
    name: "tests",
    about: "Any code, judged by your pytest, unittest, doctest or plain-assert files",
    case_noun: "test",
    takes_loose_cases: false,
    keys: &[AnswerKeys::json_schema, ReferenceKey::json_schema, TestKeys::json_schema],
    starter: &[include_dir!("$CARGO_MANIFEST_DIR/src/problems/teacher_tests/starter")],
    read,
};

const DRIVER: Driver = &[
    ("_ninehole_checks", include_str!("driver/_ninehole_checks.py")),
    ("_ninehole_testing", include_str!("driver/_ninehole_testing.py")),
    ("_ninehole_scripts", include_str!("driver/_ninehole_scripts.py")),
    ("_ninehole_doctests", include_str!("driver/_ninehole_doctests.py")),
    ("_ninehole_frameworks", include_str!("driver/_ninehole_frameworks.py")),
    ("_ninehole_formats", include_str!("driver/_ninehole_formats.py")),
    ("_ninehole_hiding", include_str!("driver/_ninehole_hiding.py")),
    ("_ninehole_driver", include_str!("driver/drive_tests.py")),
];

#[derive(Deserialize, Serialize, JsonSchema)]
struct TestKeys {
    /// These files hold the tests.
    tests: Option<OneOrMore<PathBuf>>,
    #[serde(default)]
    scoring: Scoring,
    /// The tests whose names match these globs are kept out of the handout and the feedback.
    hidden: Option<OneOrMore<String>>,
    /// The cells of this notebook replace the student's cells of the same nbgrader ids.
    locked: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Scoring {
    /// The tests share the points equally.
    #[default]
    Each,
    /// One failure loses them all.
    All,
}

fn read(keys: &mut Keys) -> Result<Definition, RubricError> {
    let TestKeys { tests, scoring, hidden, locked } = keys.read()?;
    let (ReferenceKey { reference }, (file, cell)) = (keys.read()?, AnswerKeys::read(keys)?);
    let paths = tests.map(OneOrMore::into_vec).filter(|paths| !paths.is_empty());
    let cause = "a tests question needs `tests: FILE`. Add it.";
    let paths = paths.ok_or(RubricError::lacking("tests", cause))?;
    let mut tests: Vec<(String, String)> = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let (name, source) = keys.named_private_file("tests", index, path)?;
        let cause = format!("{name} is listed twice, or is also the answer's `file`. Rename one.");
        let is_new = name != file && tests.iter().all(|(other, _)| *other != name);
        RubricError::unless(is_new, &format!("tests.{index}"), cause)?;
        tests.push((name, source));
    }
    let reference = reference.map(|path| keys.private_file("reference", &path)).transpose()?;
    let mut locked_cells = Vec::new();
    for found in
        locked.map(|path| keys.public_file("locked", None, &path)).transpose()?.unwrap_or_default()
    {
        let read = notebook::read(found.name, &found.bytes, &files::decode(&found.bytes));
        let mistake =
            |cause| RubricError::at("locked", format!("this file {cause}. Name a notebook."));
        locked_cells.extend(read.map_err(mistake)?.cells);
    }

    let base = file.rsplit('/').next().unwrap_or(&file);
    let module = base.rsplit_once('.').map_or(base, |(stem, _)| stem).to_owned();
    let capture = Capture { mode: Mode::Tests, ..Capture::exact(7 << 20) };
    // pytest collects only files that exist, so each is there, but empty.
    let empty = |(name, _): &(String, _)| DataFile { name: name.clone(), bytes: [].into() };
    let job = Job {
        files: tests.iter().map(empty).collect(),
        driver: DRIVER,
        settings: problem::settings(&module, &tests, reference.as_deref()),
        is_tolerant: true,
        ..Job::new("", &[problem::RUN], capture)
    };
    let problem = problem::Tests {
        id: keys.id.clone(),
        job: keys.surround(job.clone()),
        limits: keys.limits_for_reference(),
        files: tests.iter().map(|(name, _)| name.clone()).collect(),
        reference,
        shares_points: scoring == Scoring::Each,
        hidden: hidden.map(OneOrMore::into_vec).unwrap_or_default(),
        parts: keys.parts.clone(),
    };
    let tests = tests.into_iter().map(|(_, source)| source).collect();
    let target = Target::Tested { file, cell, module, tests, locked: locked_cells };
    Ok(Definition { parts: keys.parts.clone(), ..Definition::new(Arc::new(problem), target, job) })
}
