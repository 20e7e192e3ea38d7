//! Runs `ninehole handout`.

use std::path::PathBuf;

use serde_json::json;

use super::options::{PythonOption, RubricOption};
use super::{DONE, output};
use crate::model::{Result, text};
use crate::problems::{Handout, PrivateFile, Target};
use crate::rubric::{self, Question};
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
        let (mut public, mut asked) = (course.clone(), Vec::new());
        (public.rubric.seed, public.rubric.practice) = (None, true);
        for question in &mut public.rubric.questions {
            let mut handout = Handout::default();
            if !question.private_files.is_empty() {
                let practice = Suite::practice(&pool.context, &course, question, 0)?;
                handout = question.problem().handout(&practice.cases);
            }
            if let Some(caveat) = handout.caveat {
                output::warn(&format!("the judge of {} stays secret. {caveat}", question.id));
            }
            asked.push(text_and_starter(question, &course.question_text(question)?, &handout));
            let stand_in = |(key, source)| PrivateFile { key, path: PathBuf::new(), source };
            question.private_files = handout.stand_ins.into_iter().map(stand_in).collect();
        }
        let mut files = rubric::portable(&public)?;
        files.push(("starter.ipynb".into(), notebook(&course.rubric.title, asked).into_bytes()));
        output::new_folder(&self.out, files.iter().map(|(name, bytes)| (name, &bytes[..])))?;
        for (name, _) in &files {
            output::print(&format!("{}\n", self.out.join(name).display()))?;
        }
        output::note("none of these holds the seed, your cases or a reference");
        Ok(DONE)
    }
}

/// Gives a question's markdown cell and its code cell, which has no annotations to lengthen it.
fn text_and_starter(question: &Question, asked: &str, handout: &Handout) -> [String; 2] {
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

    let Target::Function { name, parameters } = &question.definition.target;
    let parameters = handout.parameters.as_deref().unwrap_or(parameters);
    [text, format!("%%golf {id}\ndef {name}({parameters}):\n    raise NotImplementedError")]
}

fn notebook(title: &str, questions: Vec<[String; 2]>) -> String {
    let title = if title.is_empty() { "Questions" } else { title };
    let introduction = format!(
        "# {title}\n\nKeep this notebook beside `rubric.yaml`, and run the next cell first. A cell \
         that starts with `%%golf` defines your function, tries it on practice cases and measures \
         it. Marking draws its own cases, and the same rule for length."
    );
    let pairs = [[introduction, "%load_ext ninehole".into()]].into_iter().chain(questions);
    let cells = Vec::from_iter(pairs.flat_map(|[text, code]| {
        let text = json!({"cell_type": "markdown", "metadata": {}, "source": text});
        [text, json!({"cell_type": "code", "metadata": {}, "source": code, "outputs": [], "execution_count": null})]
    }));
    let kernel = json!({"name": "python3", "display_name": "Python 3", "language": "python"});
    let metadata = json!({"kernelspec": kernel});
    let whole = json!({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells});
    format!("{whole:#}\n")
}
