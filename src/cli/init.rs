//! Runs `ninehole init`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{DONE, output};
use crate::model::{Error, Result};
use crate::problems::{KINDS, Kind};
use crate::{files, rubric};

/// Start a course folder, with a fresh secret seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole init final-exam")]
pub struct Args {
    /// The folder, which is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The kind of question
    #[arg(long, value_name = "NAME", value_parser = kinds(), default_value = KINDS[0].name)]
    problem: &'static Kind,
    /// Make a course of golf holes instead
    #[arg(long, value_name = "SET", conflicts_with = "problem")]
    holes: Option<Holes>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Holes {
    /// Programs and functions, from the first week to hard
    Classic,
}

const EXAM: &str = "\
  rubric.yaml    the question, its points and a secret seed; keep it from students
  question.md    the text to hand out
  submissions/   one file or folder for each student; remove any examples
  cases/         cases of your own, which join the generated ones
  reports/       where the marks will go
Next, in that folder: ninehole grade";
const GOLF: &str = "\
  rubric.yaml    the holes, their pars and a secret seed. To drop a hole, remove it here and in cases/
  *.md           each hole's text
  references/    a plain answer to each, which with inputs/ and cases/ makes its cases
  par/           a short answer to each; keep these and the references from golfers
Next, in that folder: ninehole serve";

fn kinds() -> impl TypedValueParser<Value = &'static Kind> {
    let choices = KINDS.iter().map(|kind| PossibleValue::new(kind.name).help(kind.about));
    let named = |name: String| KINDS.iter().copied().find(|kind| kind.name == name).ok_or(name);
    PossibleValuesParser::new(choices).try_map(named)
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let rubric = self.dir.join("rubric.yaml");
        if rubric.symlink_metadata().is_ok() {
            let cause = "exists already, and was left alone. Choose another folder.";
            return Err(Error::in_file(&rubric, cause));
        }
        // Examples would only be in the way of a real class or real boards.
        let is_free = |name: &Path| match name.parent().filter(|folder| *folder != Path::new("")) {
            Some(folder) => {
                self.dir.join(folder).read_dir().map_or(true, |mut all| all.next().is_none())
            }
            None => self.dir.join(name).symlink_metadata().is_err(),
        };
        let (folders, contents) = match self.holes {
            Some(Holes::Classic) => (rubric::CLASSIC_HOLES, GOLF),
            None => (self.problem.starter, EXAM),
        };
        let mut starter = rubric::starter(folders, super::options::fresh_seed()?);
        // Holes need all their files.
        if let Some((name, _)) =
            starter.iter().find(|(name, _)| self.holes.is_some() && !is_free(name))
        {
            let cause =
                "is in the way of the holes, so nothing was written. Choose another folder.";
            return Err(Error::in_file(
                &self.dir.join(name.iter().next().unwrap_or_default()),
                cause,
            ));
        }
        starter.retain(|(name, _)| is_free(name));
        let reports = self.dir.join("reports");
        std::fs::create_dir_all(&reports).map_err(|cause| Error::unwritable(&reports, &cause))?;
        for (name, content) in starter {
            files::create(&self.dir.join(name), &content)?;
        }
        output::print(&format!("Made a course in {}:\n  {contents}\n", self.dir.display()))?;
        Ok(DONE)
    }
}
