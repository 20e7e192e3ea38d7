//! Holds the options and the set-up that `grade` and `rank` share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::options::{self, PythonOption, RubricOption};
use super::sandbox;
use crate::grade::{self, ClassRun, Pool};
use crate::model::Result;
use crate::rubric::Course;
use crate::submissions::{self, Layout, Uploads};

#[derive(clap::Args)]
pub struct ClassOptions {
    /// Folders of submissions, LMS downloads, or single files
    #[arg(value_name = "PATH", default_value = "submissions")]
    pub paths: Vec<PathBuf>,
    /// The folder for the reports, or for the leaderboard
    #[arg(long, value_name = "DIR", default_value = "reports")]
    pub out: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

/// These say how a class is read and run, which `grow` does too.
#[derive(clap::Args)]
pub struct Reading {
    #[command(flatten)]
    pub rubric: RubricOption,
    /// How names say whose each file is [default: found from the names at the top]
    #[arg(long, value_enum)]
    pub layout: Option<Layout>,
    /// A list of the class, for names, other ids and absent students [default: roster.csv]
    #[arg(long, value_name = "F")]
    pub roster: Option<PathBuf>,
    /// How many answers run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
    /// Go on even if answers cannot be kept away from your files
    #[arg(long)]
    pub no_sandbox: bool,
}

impl Reading {
    pub fn pool(&self) -> Result<Pool> {
        self.python.pool(self.jobs)
    }

    /// Finds who handed in what, and gives the pool that this may have started.
    pub fn find(
        &self,
        course: &Course,
        paths: &[PathBuf],
        reports: &Path,
    ) -> Result<(Uploads, Pool)> {
        let pool = self.pool()?;
        // Without Python the names alone decide, and the run then says what is wrong.
        let answered = |files: &_| grade::defined(&pool.context, course, files).unwrap_or_default();
        let uploads = submissions::find(paths, reports, self.layout, &answered)?;
        Ok((uploads, pool))
    }
}

impl ClassOptions {
    pub fn find(&self, course: &Course) -> Result<(Uploads, Pool)> {
        self.reading.find(course, &self.paths, &self.out)
    }

    /// Builds the suites, and has `claim` prepare the reports' folder, given the files that are read.
    /// Answers must not be able to read `private`.
    pub fn start<T>(
        &self,
        course: Course,
        pool: Pool,
        private: &[PathBuf],
        claim: impl FnOnce(&[PathBuf]) -> Result<T>,
    ) -> Result<(ClassRun, T)> {
        let suites = options::suites(&pool.context, &course, &course.rubric.questions)?;
        pool.context.runner.host()?;
        let claimed = claim(&[&self.paths, private].concat())?;
        let private = [&self.paths, private, std::slice::from_ref(&self.out)].concat();
        sandbox::require(&pool.context.runner, &course, &private, self.reading.no_sandbox)?;
        Ok((ClassRun::new(course, pool, suites), claimed))
    }
}
