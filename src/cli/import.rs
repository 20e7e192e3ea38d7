//! Runs `ninehole import`.

use std::path::PathBuf;

use serde_yaml::{Mapping, Value};

use super::options::{self, PythonOption};
use super::{DONE, output};
use crate::model::{Error, Result, text};
use crate::problems::{self, Imported};

/// Make a course of an nbgrader or otter assignment
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninehole import nbgrader source/ps1 --out ps1\n  ninehole import otter autograder.zip --out lab1"
)]
pub struct Args {
    /// The grader that the assignment was written for
    #[arg(value_enum)]
    grader: Grader,
    /// nbgrader's source folder of one assignment, or otter's autograder as a zip or a folder
    source: PathBuf,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    python: PythonOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Grader {
    Nbgrader,
    Otter,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let Imported { questions, mut files, modules, warnings } = match self.grader {
            Grader::Nbgrader => problems::from_nbgrader(&self.source)?,
            Grader::Otter => problems::from_otter(&self.python.pool(None)?.context, &self.source)?,
        };
        let count = text::count(questions.len(), "question");
        let out = std::path::absolute(&self.out).unwrap_or(self.out.clone());
        let keys: [(&str, Value); 5] = [
            ("format", 1.into()),
            ("title", out.file_name().unwrap_or_default().to_string_lossy().into()),
            ("seed", options::fresh_seed()?.into()),
            ("modules", modules.into()),
            ("questions", questions.into()),
        ];
        let rubric = Mapping::from_iter(keys.map(|(key, value)| (key.into(), value)));
        let rubric =
            serde_yaml::to_string(&rubric).map_err(|error| Error::Grader(error.to_string()))?;
        files.push(("rubric.yaml".into(), rubric.into()));
        output::new_folder(&self.out, files.iter().map(|(name, bytes)| (name, &bytes[..])))?;
        warnings.iter().for_each(|warning| output::warn(warning));
        output::print(&format!(
            "Made a course of {count} in {}. It holds hidden tests, so keep it from students.\n\
             Next, in that folder: ninehole grade PATH_TO_THE_SUBMISSIONS\n",
            self.out.display()
        ))?;
        Ok(DONE)
    }
}
