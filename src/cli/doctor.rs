//! Runs `ninehole doctor`.

use super::options::{self, PythonOption, RubricOption};
use super::{DONE, INCOMPLETE, output, sandbox};
use crate::model::Result;
use crate::{grade, platform, runner};

/// Check that this machine can grade, by trying each guard for real
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole doctor --python .venv")]
pub struct Args {
    #[command(flatten)]
    rubric: RubricOption,
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let pool = self.python.pool(None)?;
        let runner = &pool.context.runner;
        let host = runner.host()?;
        let guards = platform::advice::guards_in_words(runner.guards()?);
        let (version, executable) = (&host.version, host.executable.display());
        let how = if host.is_portable { ", started afresh for each answer" } else { "" };
        output::print(&format!(
            "ninehole {}\nPython {version} at {executable}{how}\nGuards: {guards}\n\n",
            env!("CARGO_PKG_VERSION")
        ))?;

        let mut healthy = true;
        // A guard that this kind of system does not offer is no fault of the machine's.
        let is_offered = platform::advice::OFFERS_EVERY_GUARD;
        let mut line = |ok: bool, is_needed: bool, text: &str| {
            healthy &= ok || !is_needed;
            let word = match (ok, is_needed) {
                (true, _) => "ok",
                (false, true) => "FAILED",
                (false, false) => "open",
            };
            output::print(&format!("{word:<8}{text}\n"))
        };
        for probe in runner::try_guards(runner)? {
            let can = if probe.stopped { "cannot" } else { "can" };
            line(
                probe.stopped,
                probe.is_limit || is_offered,
                &format!("an answer {can} {}", probe.action),
            )?;
        }
        let gap = sandbox::gap(runner, &course, &["submissions".into(), "reports".into()])?;
        line(
            gap.is_none(),
            is_offered,
            gap.as_deref().unwrap_or("the course's files are out of reach"),
        )?;
        for suite in options::suites(&pool.context, &course, &course.rubric.questions)? {
            let (cases, id) = (suite.cases.len(), &suite.question.id);
            match grade::prove_setup(&pool.context, &suite) {
                Ok(()) => line(
                    true,
                    true,
                    &format!("a known-good answer passes the {cases} cases of {id}"),
                )?,
                Err(error) => line(false, true, &error.to_string())?,
            }
        }
        Ok(if healthy { DONE } else { INCOMPLETE })
    }
}
