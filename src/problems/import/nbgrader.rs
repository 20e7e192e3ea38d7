//! Reads the source of an nbgrader assignment. Each cell that is worth points becomes a question.

use std::path::Path;

use serde_json::{Value, json};

use super::test_state::TestState;
use super::{Imported, notebook, read_folder, set};
use crate::model::{Cell, Error, Result};
use crate::problems::{manual, teacher_tests};

pub fn from_nbgrader(folder: &Path) -> Result<Imported> {
    if !folder.is_dir() {
        return Err(Error::in_file(
            folder,
            "is not a folder. Name one assignment, such as source/ps1.",
        ));
    }
    let is_notebook = |(name, _): &(String, _)| name.ends_with(".ipynb") && !name.contains('/');
    let (notebooks, data): (Vec<_>, Vec<_>) =
        read_folder(folder)?.into_iter().partition(is_notebook);
    let mut course = Imported::default();
    let data = course.add_data(data);
    let whole = folder.canonicalize().unwrap_or(folder.into());
    let assignment = whole.file_name().unwrap_or_default().to_string_lossy();
    for (name, bytes) in notebooks {
        add_notebook(
            &mut course,
            &folder.join(&name),
            &format!("{assignment}/{name}"),
            &bytes,
            &data,
        )?;
    }
    if course.questions.is_empty() {
        let cause = "has no notebook with a cell that is worth points. Name one assignment, such as source/ps1.";
        return Err(Error::in_file(folder, cause));
    }
    Ok(course)
}

/// Students hand the notebook in as `file`.
fn add_notebook(
    course: &mut Imported,
    path: &Path,
    file: &str,
    bytes: &[u8],
    data: &[String],
) -> Result<()> {
    let (cells, whole) = notebook(path, bytes)?;
    let language = whole["metadata"]["kernelspec"]["language"].as_str().unwrap_or("python");
    if !language.eq_ignore_ascii_case("python") {
        return Err(Error::in_file(
            path,
            format!("is in {language}, and ninehole grades only Python. Move it out."),
        ));
    }
    let locked_file = format!("locked/{}", file.rsplit('/').next().unwrap_or(file));
    let (mut solution, mut locked, mut has_tests) = (String::new(), Vec::new(), false);
    let mut state = TestState::default();
    for (at, cell) in cells.iter().enumerate() {
        let marks = &whole["cells"][at]["metadata"]["nbgrader"];
        let (label, is) =
            (marks["grade_id"].as_str().unwrap_or_default(), |key: &str| marks[key] == true);
        let points =
            marks["points"].as_f64().or(marks["points"].as_str().and_then(|it| it.parse().ok()));
        let (points, is_test) = (points.unwrap_or(0.0), cell.graded_as.is_some() && cell.code);
        refuse_if_no_source(path, cell, marks)?;
        if is_test || is("grade") || is("task") {
            let kind = if is_test { &teacher_tests::KIND } else { &manual::KIND };
            let (id, keys) = course.question(label, kind.name, points);
            set(keys, "file", file);
            keys.extend((id != label).then(|| ("cell".into(), label.into())));
            if is_test {
                let (tests, reference) = (format!("tests/{id}.py"), format!("solutions/{id}.py"));
                set(keys, "tests", &*tests);
                set(keys, "reference", &*reference);
                set(keys, "locked", &*locked_file);
                set(keys, "files", data);
                let (before, own) = (state.needed_by(&cell.text), as_script(&cell.text));
                let text = format!("# nbgrader test cell {id}, worth {points}\n{before}{own}");
                course.files.extend([(tests, text.into()), (reference, solution.clone().into())]);
                has_tests = true;
            }
        }
        if cell.code {
            state.add(&as_script(&cell.text), is_test, is("locked") && !is("solution"));
            solution += &format!("{}\n", as_script(&released(&cell.text)));
            let metadata = json!({"nbgrader": {"grade_id": label}});
            let copy = json!({"cell_type": "code", "metadata": metadata, "source": released(&cell.text), "outputs": [], "execution_count": null});
            locked.extend((is_test || is("locked") && !is("solution")).then_some(copy));
        }
    }
    let locked = json!({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": locked});
    course.files.extend(has_tests.then(|| (locked_file, format!("{locked:#}\n").into())));
    Ok(())
}

fn refuse_if_no_source(path: &Path, cell: &Cell, marks: &Value) -> Result<()> {
    let is_autotest = |line: &str| line.trim_start().starts_with('#') && line.contains("AUTOTEST");
    let cause = if cell.graded_as.is_some() && cell.text.lines().any(is_autotest) {
        "has AUTOTEST lines, which only nbgrader can expand. Run `nbgrader generate_assignment \
         --source_with_tests`, and import the assignment from source_with_tests/."
    } else if marks["solution"] == true
        && marks["checksum"].is_string()
        && cell.text.contains("raise NotImplementedError")
        && cell.text.contains("YOUR CODE HERE")
    {
        "is the students' copy, without solutions or hidden tests. Import the assignment from source/."
    } else {
        return Ok(());
    };
    Err(Error::in_file(path, cause))
}

/// Gives a cell as students have it, without hidden tests or a mark scheme.
fn released(text: &str) -> String {
    let mut is_inside = false;
    let is_kept = |line: &&str| {
        let has = |word: &str| {
            ["HIDDEN TESTS", "MARK SCHEME"].iter().any(|it| line.contains(&format!("{word} {it}")))
        };
        let is_kept = !is_inside && !has("BEGIN");
        is_inside = !is_kept && !has("END");
        is_kept
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}

/// Turns IPython's commands into statements that do nothing.
fn as_script(text: &str) -> String {
    let as_python = |line: &str| {
        let code = line.trim_start();
        let is_command = code
            .strip_prefix(['%', '!'])
            .is_some_and(|it| it.starts_with(|c: char| c.is_alphabetic() || c == '%'));
        if is_command {
            format!("{}pass  # {code}\n", &line[..line.len() - code.len()])
        } else {
            format!("{line}\n")
        }
    };
    text.lines().map(as_python).collect()
}
