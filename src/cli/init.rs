//! `ninehole init`

use std::path::PathBuf;

use super::{DONE, output};
use crate::files;
use crate::model::{Error, ProblemKind, Result};
use crate::{report, rubric};

/// The files of a new course, by their paths in it.
fn starter(problem: ProblemKind) -> Vec<(String, &'static [u8])> {
    let folder = format!("/{}/starter/", problem.name().replace('-', "_"));
    let own = |&(path, bytes): &(&str, &'static [u8])| match path.split_once(&folder) {
        Some((_, name)) => Some((name.into(), bytes)),
        None => (path.ends_with("steps/starter/utils.py") && problem.is_on_candidates())
            .then(|| ("utils.py".into(), bytes)),
    };
    report::gradescope::bundle::SOURCE.iter().filter_map(own).collect()
}

/// Start a course folder, with a fresh secret seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole init final-exam")]
pub struct Args {
    /// The folder, which is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The kind of question
    #[arg(long, value_name = "NAME", value_enum, default_value = "checker")]
    problem: ProblemKind,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let rubric = self.dir.join("rubric.yaml");
        if rubric.symlink_metadata().is_ok() {
            return Err(Error::in_file(
                &rubric,
                "exists already, and was left alone. Choose another folder.",
            ));
        }
        let seed = super::options::fresh_seed()?;
        // Examples would only be in the way of a real class or real boards.
        let unused = |(name, _): &(String, _)| match name.split_once('/') {
            Some((folder, _)) => std::fs::read_dir(self.dir.join(folder))
                .map_or(true, |mut all| all.next().is_none()),
            None => self.dir.join(name).symlink_metadata().is_err(),
        };
        for (name, content) in starter(self.problem).into_iter().filter(unused).collect::<Vec<_>>()
        {
            files::write_file(&self.dir.join(name), content)?;
        }
        let reports = self.dir.join("reports");
        std::fs::create_dir_all(&reports).map_err(|cause| Error::unwritable(&reports, &cause))?;
        files::write_file(&rubric, rubric::template(self.problem, seed).as_bytes())?;
        output::print(&format!(
            "Made a course in {}:
  rubric.yaml    the question, its points and a secret seed; keep it from students
  question.md    the text to hand out, with starter.py
  submissions/   one file or folder for each student; remove any examples
  cases/         cases of your own, which join the generated ones
  reports/       where the marks will go
Next, in that folder: ninehole grade
",
            self.dir.display()
        ))?;
        Ok(DONE)
    }
}
