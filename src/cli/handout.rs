//! Runs `ninehole handout`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::options::{PythonOption, RubricOption};
use super::{DONE, output};
use crate::model::{Error, Result, text};
use crate::problems::{Handout, Target};
use crate::rubric::{self, Question, wheels};
use crate::suite::Suite;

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
        let (course, pool) = (self.rubric.load()?, self.python.pool(None)?);
        let (mut public, mut asked, mut cases) = (course.clone(), Vec::new(), Vec::new());
        (public.rubric.seed, public.rubric.practice) = (None, true);
        for question in &mut public.rubric.questions {
            let (id, mut handout) = (question.id.clone(), Handout::default());
            if !question.private_files.is_empty() || question.file().is_some() {
                let practice = Suite::practice(&pool.context, &course, question, 0)?;
                handout = question.problem().handout(&pool.context, &practice.cases)?;
            }
            if let Some(caveat) = handout.caveat {
                output::warn(&format!("a part of {id} stays secret. {caveat}"));
            }
            if let Some(warning) = handout.warning {
                output::warn(&format!("students cannot practise {id}, as {warning}"));
            }
            asked.push(text_and_starter(question, &course.question_text(question)?, &handout));
            question.make_public(&handout);
            let in_folder =
                |(name, text): (String, String)| (format!("cases/{id}/{name}"), text.into());
            cases.extend(handout.cases.into_iter().map(in_folder));
        }
        require_same_copies(&course.rubric.questions, &public.rubric.questions)?;
        let mut files = rubric::portable(&public)?;
        files.extend(cases);
        let wheels = wheels::read(&course, |_| true)?;
        let notebook = notebook(&course.rubric.title, asked, !wheels.is_empty());
        files.push(("starter.ipynb".into(), notebook.into_bytes()));
        if wheels.is_empty() {
            output::note(&format!(
                "put ninehole's wheels in the course's folder `{}`, and the handout will carry them",
                wheels::FOLDER
            ));
        }
        files.extend(
            wheels.into_iter().map(|it| (format!("{}/{}", wheels::FOLDER, it.name), it.bytes)),
        );
        output::new_folder(&self.out, files.iter().map(|(name, bytes)| (name, &bytes[..])))?;
        for (name, _) in &files {
            output::print(&format!("{}\n", self.out.join(name).display()))?;
        }
        output::note(
            "none of these holds the seed, your secret cases, a hidden test or a reference",
        );
        Ok(DONE)
    }
}

/// Makes sure that one question's copy of a file does not show what another's hides.
fn require_same_copies(originals: &[Question], public: &[Question]) -> Result<()> {
    let mut copies = BTreeMap::new();
    for (original, public) in originals.iter().zip(public) {
        for file in original.private_files.iter().filter(|file| file.name.is_some()) {
            let copy = public.private_files.iter().find(|it| it.name == file.name);
            let copy = copy.map(|it| &it.source);
            if *copies.entry(&file.path).or_insert(copy) != copy {
                let cause = "is shared by questions that hide different tests of it. Give them the same `hidden`, or split the file.";
                return Err(Error::in_file(&file.path, cause));
            }
        }
    }
    Ok(())
}

/// Gives a question's text, and the cell for its answer, which has no annotations to lengthen it.
fn text_and_starter(question: &Question, asked: &str, handout: &Handout) -> [Value; 2] {
    let (id, unit) = (&question.id, question.length.unit.singular());
    let heading = if asked.starts_with('#') { String::new() } else { format!("## {id}\n\n") };
    let short =
        question.bonus.iter().map(|b| format!("{} for under {} {unit}s", b.points, b.under));
    let fast = question.definition.speed.iter();
    let fast = fast.map(|b| format!("{} for {} times the baseline's time", b.points, b.within));
    let bonuses = Some(text::list(short.chain(fast))).filter(|list| !list.is_empty());
    let mut text = format!("{heading}{}\n\nPoints: {}.", asked.trim(), question.points);
    text.extend(bonuses.map(|list| format!(" Bonus: {list}.")));
    text.extend(handout.caveat.map(|caveat| format!(" {caveat}")));

    let starter = match &question.definition.target {
        Target::Function { name, parameters } => {
            let parameters = handout.parameters.as_deref().unwrap_or(parameters);
            code(format!("%%golf {id}\ndef {name}({parameters}):\n    raise NotImplementedError"))
        }
        Target::Program { .. } | Target::Tested { .. } => code(format!("%%golf {id}\n")),
        Target::Prose { cell, .. } => markdown("*Write your answer in this cell.*".into(), &[cell]),
    };
    [markdown(text, &[]), starter]
}

fn markdown(text: String, tags: &[&String]) -> Value {
    let metadata = if tags.is_empty() { json!({}) } else { json!({"tags": tags}) };
    json!({"cell_type": "markdown", "metadata": metadata, "source": text})
}

fn code(text: String) -> Value {
    json!({"cell_type": "code", "metadata": {}, "source": text, "outputs": [], "execution_count": null})
}

fn notebook(title: &str, questions: Vec<[Value; 2]>, has_wheels: bool) -> String {
    let title = if title.is_empty() { "Questions" } else { title };
    let introduction = format!(
        "# {title}\n\nKeep this notebook beside `rubric.yaml`, and run the next cell first. A cell \
         that starts with `%%golf` holds your answer, tries it on practice cases and measures \
         it. Marking draws its own cases, and the same rule for length."
    );
    let install =
        format!("%pip install --quiet --no-index --find-links {} ninehole\n", wheels::FOLDER);
    let first = format!("{}%load_ext ninehole", if has_wheels { &install } else { "" });
    let opening = [markdown(introduction, &[]), code(first)];
    let cells = Vec::from_iter([opening].into_iter().chain(questions).flatten());
    let kernel = json!({"name": "python3", "display_name": "Python 3", "language": "python"});
    let metadata = json!({"kernelspec": kernel});
    let whole = json!({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells});
    format!("{whole:#}\n")
}
