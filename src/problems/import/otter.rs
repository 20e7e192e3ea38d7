//! Reads an otter autograder. Each test file becomes a question, and so does each written answer.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_yaml::Mapping;

use super::{FILE_MB, Imported, notebook, read_folder, set};
use crate::files::{self, notebook::written_label};
use crate::model::{Cell, Error, Limits, Outcome, Result, Step, Value, text};
use crate::problems::{Context, manual, teacher_tests};
use crate::runner::{Batch, Capture, Job};

/// These settings change otter's marks, and have no counterpart here.
const SETTINGS: [&str; 3] = ["score_threshold", "points_possible", "plugins"];

const WITHOUT_NOTEBOOK: &str = "only the notebook lists the written questions, and it is not here. \
    If there are any, import the `autograder` folder that `otter assign` made";

type Files = Vec<(String, Vec<u8>)>;

/// This is what `otter_files.py` makes of a test file.
#[derive(Deserialize)]
struct TestFile {
    name: String,
    source: String,
    /// Each case has its name and its points.
    cases: Vec<(String, f64)>,
    is_all_or_nothing: bool,
}

pub fn from_otter(context: &Context, path: &Path) -> Result<Imported> {
    let mut all = if path.is_dir() { read_folder(path)? } else { unzipped(path)? };
    let mut notebooks = Vec::new();
    for (name, bytes) in
        all.extract_if(.., |(name, _)| name.ends_with(".ipynb") && !name.contains('/'))
    {
        notebooks.push(notebook(&path.join(name), &bytes)?);
    }
    let mut course = Imported::default();
    let config = all.iter().find(|(name, _)| name == "otter_config.json");
    let config: serde_json::Value =
        config.and_then(|it| serde_json::from_slice(&it.1).ok()).unwrap_or_default();
    for key in SETTINGS
        .iter()
        .filter(|&&key| !config[key].is_null() && config[key] != serde_json::json!([]))
    {
        course
            .warnings
            .push(format!("otter's setting `{key}` is not carried over, so marks may differ"));
    }

    let in_folder =
        all.extract_if(.., |(name, _)| name.starts_with("tests/") && name.ends_with(".py"));
    let mut tests =
        Vec::from_iter(in_folder.map(|(name, bytes)| (name, files::decode(&bytes).into())));
    if tests.is_empty() {
        let kept = notebooks
            .iter()
            .filter_map(|(_, whole)| whole["metadata"]["otter"]["tests"].as_object());
        tests.extend(kept.take(1).flatten().map(|(name, test)| (name.clone(), test.clone())));
    }
    if tests.is_empty() {
        let cause = "has no Python tests, in tests/ or in a notebook. Name autograder.zip, or the folder that `otter assign` calls autograder.";
        return Err(Error::in_file(path, cause));
    }
    let data = course.add_data(data_among(all));
    for (name, test) in tests {
        let test = read_test(context, &test).map_err(|cause| {
            Error::in_file(&path.join(&name), format!("{cause}. Mend it, and try again."))
        })?;
        add_test(&mut course, test, &data)
            .map_err(|cause| Error::in_file(&path.join(name), cause))?;
    }
    if let Some(seeding) = seeding(&config) {
        course.files.push(("seeding.py".into(), seeding.into()));
        course.questions.iter_mut().for_each(|keys| set(keys, "prelude", "seeding.py"));
    }
    match notebooks.iter().map(|(cells, _)| written_questions(cells)).max_by_key(Vec::len) {
        Some(written) => add_written(&mut course, written),
        None => course.warnings.push(WITHOUT_NOTEBOOK.into()),
    }
    course.modules.push("otter.py".into());
    course.files.push(("otter.py".into(), include_bytes!("otter_stand_in.py").into()));
    Ok(course)
}

/// Gives a prelude that does what otter's `seed` does before each cell of a notebook.
fn seeding(config: &serde_json::Value) -> Option<String> {
    let seed = config["seed"].as_i64()?;
    let body = match &config["seed_variable"] {
        name @ serde_json::Value::String(_) => format!("globals()[{name}] = {seed}"),
        _ => format!(
            "import random\n\n    random.seed({seed})\n    try:\n        import numpy\n    \
             except ImportError:\n        return\n    numpy.random.seed({seed})"
        ),
    };
    Some(format!("def _before_each_cell():\n    {body}\n"))
}

fn unzipped(path: &Path) -> Result<Files> {
    let refuse = |cause: String| {
        Error::in_file(
            path,
            format!("cannot be unzipped ({cause}). Name otter's autograder.zip, or a folder."),
        )
    };
    let bytes = std::io::Cursor::new(files::read_file(path, FILE_MB)?);
    let mut zip = zip::ZipArchive::new(bytes).map_err(|error| refuse(error.to_string()))?;
    let (mut all, mut room) = (Vec::new(), (4 * FILE_MB) << 20);
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(|error| refuse(error.to_string()))?;
        let Some(name) = file.enclosed_name().filter(|_| file.is_file()) else { continue };
        let bytes = files::read_within(file, room).map_err(|error| refuse(error.to_string()))?;
        let bytes = bytes.ok_or_else(|| refuse(format!("it holds over {} MB", 4 * FILE_MB)))?;
        room -= bytes.len() as u64;
        let name = crate::problems::Keys::name_in_course(&name);
        all.extend((!name.split('/').any(files::is_litter)).then_some((name, bytes)));
    }
    all.sort();
    Ok(all)
}

/// An autograder keeps its data in `files/`. Beside a notebook, the data is all that is not otter's own.
fn data_among(all: Files) -> Files {
    let is_packed =
        all.iter().any(|(name, _)| name == "run_autograder" || name.starts_with("files/"));
    let is_otters = |name: &str| {
        ["otter_config.json", "requirements.txt", "environment.yml"].contains(&name)
            || [".zip", ".otter", ".pdf"].iter().any(|ending| name.ends_with(ending))
    };
    let data = |(name, bytes): (String, _)| match is_packed {
        true => Some((name.strip_prefix("files/")?.to_owned(), bytes)),
        false => (!is_otters(&name)).then_some((name, bytes)),
    };
    all.into_iter().filter_map(data).collect()
}

/// A test file is Python, so it is read in a guarded child.
fn read_test(context: &Context, test: &serde_json::Value) -> Result<TestFile, String> {
    let job = Job::new(include_str!("otter_files.py"), &["read"], Capture::exact(7 << 20));
    let step = Step::call("read", vec![Value::Str(test.to_string())]);
    let ran = context.runner.run(&job, &Batch::new([&step]), Limits::default());
    match ran.map_err(|error| error.cause)?.observations.pop().map(|seen| seen.outcome) {
        Some(Outcome::Returned(Value::Str(json))) => {
            serde_json::from_str(&json).map_err(|it| format!("is not an otter test ({it})"))
        }
        Some(Outcome::Raised(raised)) => {
            Err(format!("is not an otter test ({}: {})", raised.class, raised.message))
        }
        _ => Err("does not finish loading".into()),
    }
}

fn add_test(course: &mut Imported, test: TestFile, data: &[String]) -> Result<(), String> {
    let TestFile { name, source, cases, is_all_or_nothing } = test;
    if cases.is_empty() {
        course
            .warnings
            .push(format!("{} has no cases, and was left out", text::one_line(&name, 80)));
        return Ok(());
    }
    // The most common worth is left for the tests to share equally, so that a third stays a third.
    let count = |points: f64| cases.iter().filter(|(_, other)| *other == points).count();
    let shared = cases
        .iter()
        .map(|case| case.1)
        .filter(|&it| it > 0.0)
        .max_by_key(|&it| ((it * 100.0).fract() != 0.0, count(it)));
    let mut partial = BTreeMap::new();
    for (case, points) in
        cases.iter().filter(|case| !is_all_or_nothing && shared.is_some_and(|it| it != case.1))
    {
        if cases.iter().filter(|(other, _)| other == case).count() > 1 {
            return Err(format!(
                "has several cases called `{case}`, with points of their own. Rename them."
            ));
        }
        partial.insert(case.as_str(), course.rounded(case, *points));
    }
    let (id, keys) =
        course.question(&name, teacher_tests::KIND.name, cases.iter().map(|case| case.1).sum());
    set(keys, "tests", format!("tests/{id}.py"));
    keys.extend((id != name).then(|| ("cell".into(), name.into())));
    keys.extend(is_all_or_nothing.then(|| ("scoring".into(), "all".into())));
    set(
        keys,
        "partial",
        Mapping::from_iter(partial.into_iter().map(|(case, points)| (case.into(), points))),
    );
    set(keys, "files", data);
    course.files.push((format!("tests/{id}.py"), source.into()));
    Ok(())
}

/// otter's source notebook gives these settings of a question, which its other notebooks lack.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    name: Option<String>,
    points: serde_yaml::Value,
    manual: bool,
}

fn written_questions(cells: &[Cell]) -> Vec<Written> {
    let settings = cells.iter().filter_map(|cell| {
        let (_, rest) = cell.text.split_once("BEGIN QUESTION\n")?;
        let rest = rest.split("```").next()?.split("-->").next()?;
        serde_yaml::from_str::<Written>(rest).ok().filter(|question| question.manual)
    });
    let mut found = Vec::from_iter(settings);
    while cells.iter().any(|cell| cell.labels.contains(&written_label(found.len() + 1))) {
        found.push(Written::default());
    }
    found
}

fn add_written(course: &mut Imported, written: Vec<Written>) {
    for (Written { name, points, .. }, number) in written.into_iter().zip(1..) {
        let label = written_label(number);
        let (id, keys) = course.question(
            name.as_ref().unwrap_or(&label),
            manual::KIND.name,
            points.as_f64().unwrap_or(1.0),
        );
        keys.extend((id != label).then(|| ("cell".into(), label.into())));
        if points.as_f64().is_none() {
            course.warnings.push(format!("otter does not say what the written answer {id} is worth. It has 1 point in rubric.yaml"));
        }
    }
}
