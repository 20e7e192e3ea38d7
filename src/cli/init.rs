//! `ninehole init`

use std::path::PathBuf;

use super::{DONE, output};
use crate::model::{Error, ProblemKind, Result};
use crate::{report, rubric};

const EXAMPLES: [(&str, &str); 3] = [
    ("submissions/example-right.py", include_str!("starter/example_right.py")),
    ("submissions/example-wrong.py", include_str!("starter/example_wrong.py")),
    ("cases/example.txt", include_str!("starter/boards.txt")),
];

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
        let ProblemKind::Checker = self.problem;
        let rubric = self.dir.join("rubric.yaml");
        if rubric.symlink_metadata().is_ok() {
            return Err(Error::in_file(
                &rubric,
                "exists already, and was left alone. Choose another folder.",
            ));
        }
        let seed = super::options::fresh_seed()?;
        // Examples would only be in the way of a real class or real boards.
        let unused = |name: &&(&str, &str)| {
            let folder = self.dir.join(name.0.split('/').next().unwrap_or_default());
            std::fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none())
        };
        for (name, content) in EXAMPLES.iter().filter(unused).collect::<Vec<_>>() {
            report::write_file(&self.dir.join(name), content.as_bytes())?;
        }
        let reports = self.dir.join("reports");
        std::fs::create_dir_all(&reports).map_err(|cause| Error::unwritable(&reports, &cause))?;
        report::write_file(&rubric, rubric::template(seed).as_bytes())?;
        output::print(&format!(
            "Made a course in {}:
  rubric.yaml    the question, its points and a secret seed; keep it from students
  submissions/   one file or folder for each student; remove any examples
  cases/         boards of your own, which join the generated ones
  reports/       where the marks will go
Next, in that folder: ninehole grade
",
            self.dir.display()
        ))?;
        Ok(DONE)
    }
}
