//! Runs `ninehole cases`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::options::{self, PythonOption, QuestionOption, RubricOption};
use super::{DONE, output};
use crate::files;
use crate::grade::{Pool, audit};
use crate::model::{Case, Error, Result, text};
use crate::problems::CaseFormat;
use crate::suite::{Suite, export};

/// Write the test boards, for a handout or another grader
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninehole cases --count 20 --format python --out boards.py\n  ninehole cases --practice --format text --out boards.txt\n  ninehole cases --out SudokuTest.java"
)]
pub struct Args {
    #[command(flatten)]
    rubric: RubricOption,
    #[command(flatten)]
    question: QuestionOption,
    /// Use this seed [default: the rubric's, or 0 for practice boards]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write practice boards, which may be published, in place of the secret suite
    #[arg(long)]
    practice: bool,
    /// Write the N practice boards that catch the most mistakes
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// [default: by the ending of --out, which is .py, .csv, .java or .h; or else json]
    #[arg(long, value_enum)]
    format: Option<CaseFormat>,
    /// Write to this file [default: stdout]
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let format = self.format.map_or_else(|| format_by_name(self.out.as_deref()), Ok)?;
        let mut course = self.rubric.load()?;
        course.rubric.seed = self.seed.or(course.rubric.seed);
        let question = self.question.one(&course)?;
        let pool = self.python.pool(None)?;
        let suite = if self.practice || self.count.is_some() {
            Suite::practice(&pool.context, &course, question, self.seed.unwrap_or(0))?
        } else {
            output::note(
                "this is the secret suite; for boards to hand out, use --practice or --count",
            );
            options::suites(&pool.context, &course, [question])?.remove(0)
        };
        let chosen = match self.count {
            Some(count) => &strongest(&suite, &pool, count.get())?[..],
            None => &suite.ensure_built()?.cases,
        };
        let file_stem = self.out.as_deref().and_then(Path::file_stem).unwrap_or_default();
        let text =
            export::render(question.problem(), chosen, format, &file_stem.to_string_lossy())?;
        output::write(self.out.as_deref(), text.as_bytes())?;
        Ok(DONE)
    }
}

fn format_by_name(out: Option<&Path>) -> Result<CaseFormat> {
    let Some(out) = out else { return Ok(CaseFormat::Json) };
    let cause = "no format of cases has that ending. End the name in .json, .py, .csv, .java or .h, \
                 or add --format.";
    match files::ending(out).as_str() {
        "py" => Ok(CaseFormat::Python),
        "json" | "" => Ok(CaseFormat::Json),
        "csv" => Ok(CaseFormat::Csv),
        "java" => Ok(CaseFormat::Junit),
        "h" => Ok(CaseFormat::C),
        "tsv" | "pdf" | "svg" | "sdm" | "c" => Err(Error::in_file(out, cause)),
        // Scripts rely on any other name getting JSON, `.txt` included.
        _ => {
            let advice = "For plain integers add --format text, and for C or C++ add --format c";
            output::warn(&format!("{} gets JSON, whatever its name says. {advice}", out.display()));
            Ok(CaseFormat::Json)
        }
    }
}

fn strongest(suite: &Suite, pool: &Pool, count: usize) -> Result<Vec<Case>> {
    let chosen = audit::strongest(suite, &audit::run(pool, suite)?, count);
    if chosen.len() < count {
        output::note(&format!("there are only {}", text::count(chosen.len(), "practice case")));
    }
    Ok(chosen)
}
