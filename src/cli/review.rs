//! Runs `ninehole review`.

use std::path::PathBuf;

use super::class::{ClassOptions, Reading};
use super::grading::{Grading, Saving};
use super::last_run::LastRun;
use super::listening::{self, Listening};
use super::{DONE, output};
use crate::desk::{Grader, Server};
use crate::grade::{GradedClass, Pool};
use crate::model::{Result, text};
use crate::report::json;

/// Mark flagged, written and wrong answers on a local page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole review ~/Downloads/submissions.zip")]
pub struct Args {
    /// Folders of submissions, LMS downloads, or single files [default: those last graded, or submissions]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// 0 takes any free one
    #[arg(long, value_name = "N", default_value = "8019")]
    port: u16,
    #[command(flatten)]
    listening: Listening,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let Self { mut paths, out, port, listening, mut reading } = self;
        if let Some(last) = LastRun::read(&out).filter(|_| paths.is_empty()) {
            let shown = text::list(last.paths.iter().map(|path| path.display()));
            output::note(&format!("reading what was last graded: {shown}"));
            paths = last.paths;
            (reading.layout, reading.roster) =
                (reading.layout.or(last.layout), reading.roster.or(last.roster));
        }
        paths.extend(paths.is_empty().then(|| "submissions".into()));
        let (listener, address) = listening.bind(port)?;
        let (server, link) = Server::new(Box::new(ClassOptions { paths, out, reading }), address)?;
        let invitation = format!("The marking desk, until the next start: {link}");
        listening::serve(listener, &invitation, |listener| server.run(listener)).map(|()| DONE)
    }
}

impl Grader for ClassOptions {
    fn grade_class(&self, writes_reports: bool) -> Result<GradedClass> {
        let saving = if writes_reports { Saving::Reports } else { Saving::Cache };
        let Grading { mut class, writer, .. } = self.grade(saving)?;
        if let Some(writer) = writer {
            let (results, changes) = class.preview()?;
            writer.write(&class.adjustments, &results, changes.as_ref())?;
            class.adjustments.last = json::read_earlier(&self.out)?;
        }
        Ok(class)
    }

    fn pool(&self) -> Result<Pool> {
        self.reading.pool()
    }
}
