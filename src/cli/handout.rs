//! `ninehole handout`

use std::path::PathBuf;

use serde_json::json;

use super::options::{PythonOption, RubricOption};
use super::{DONE, output};
use crate::grade::{Pool, Task};
use crate::model::{Course, ProblemKind, Question, Result, Rubric};
use crate::sudoku::Variant;
use crate::{cases, rubric};

/// Write what students need to practise, without the seed or any private file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole handout --out for-students")]
pub struct Args {
    #[command(flatten)]
    rubric: RubricOption,
    /// A new or empty folder
    #[arg(long, value_name = "DIR", default_value = "handout")]
    out: PathBuf,
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let mut files = rubric::portable(&public(&course, &self.python.pool(None)?)?)?;
        files.push(("starter.ipynb".into(), notebook(&course)?.into_bytes()));
        output::new_folder(&self.out, files.iter().map(|(name, bytes)| (name, &bytes[..])))?;
        output::print(&String::from_iter(
            files.iter().map(|(name, _)| format!("{}\n", self.out.join(name).display())),
        ))?;
        output::note("none of these holds the seed, your cases or a reference");
        Ok(DONE)
    }
}

/// The course as students may see it.
fn public(course: &Course, pool: &Pool) -> Result<Course> {
    let rubric = Rubric { seed: None, practice: true, ..course.rubric.clone() };
    let mut public = Course {
        rubric,
        path: None,
        folder: ".".into(),
        modules: course.modules.clone(),
        references: Default::default(),
    };
    for question in course.rubric.questions.iter().filter(|question| question.reference.is_some()) {
        let task = Task::practice(course, question, 0, &pool.lane.runner)?;
        if has_judge(course, question) {
            output::warn(&format!(
                "the judge of {} stays secret, so practice accepts only the reference's own results",
                question.id
            ));
        }
        public
            .references
            .insert(question.id.clone(), cases::export::stand_in(&task.cases, question));
    }
    Ok(public)
}

fn has_judge(course: &Course, question: &Question) -> bool {
    let reference = course.references.get(&question.id);
    reference.is_some_and(|source| source.lines().any(|line| line.starts_with("def judge")))
}

fn notebook(course: &Course) -> Result<String> {
    let text = |source: String| json!({"cell_type": "markdown", "metadata": {}, "source": source});
    let code = |source: String| json!({"cell_type": "code", "metadata": {}, "source": source, "outputs": [], "execution_count": null});
    let title = if course.rubric.title.is_empty() { "Questions" } else { &course.rubric.title };
    let mut cells = vec![
        text(format!(
            "# {title}\n\nKeep this notebook beside `rubric.yaml`, and run the next cell first. A cell that starts \
             with `%%golf` defines your function, tries it on practice cases and measures it. Marking draws its own \
             cases, and the same rule for length."
        )),
        code("%load_ext ninehole".into()),
    ];
    for question in &course.rubric.questions {
        let asked = rubric::question_text(course, question)?;
        let heading =
            if asked.starts_with('#') { String::new() } else { format!("## {}\n\n", question.id) };
        let caveat = match has_judge(course, question) {
            true => " Practice knows only one right result for each case. Marking accepts any.",
            false => "",
        };
        cells.push(text(format!("{heading}{}\n\n{}{caveat}", asked.trim(), question.worth())));
        cells.push(code(format!("%%golf {}\n{}", question.id, starter(course, question))));
    }
    let kernel = json!({"name": "python3", "display_name": "Python 3", "language": "python"});
    Ok(format!(
        "{:#}\n",
        json!({"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells})
    ))
}

/// The function's first line, with no annotations to lengthen it.
fn starter(course: &Course, question: &Question) -> String {
    let source = course.references.get(&question.id).map_or("", String::as_str);
    let listed = source
        .split_once(&format!("def {}(", question.function()))
        .and_then(|(_, rest)| rest.split_once(')'));
    // Only plain names are taken from a reference, since a default could give something away.
    let own = listed
        .filter(|(listed, _)| !listed.contains(['[', '(', '=', '#']))
        .map_or("*args", |found| found.0);
    let own = Vec::from_iter(
        own.split(',').filter_map(|parameter| parameter.split(':').next()).map(str::trim),
    );
    let parameters = match question.problem {
        ProblemKind::Checker | ProblemKind::Solver if question.variant == Variant::Killer => {
            "b, cages"
        }
        ProblemKind::Checker | ProblemKind::Solver => "b",
        ProblemKind::Generator => "holes",
        ProblemKind::Cages => "n, total",
        ProblemKind::Custom => &own.join(", "),
        _ => "values",
    };
    format!("def {}({parameters}):\n    raise NotImplementedError", question.function())
}
