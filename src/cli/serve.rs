//! Runs `ninehole serve`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::listening::{self, Listening};
use super::options::{PythonOption, RubricOption};
use super::{DONE, output, sandbox};
use crate::contest::{Holes, Server, Store};
use crate::model::{Error, Result};
use crate::platform::advice;

/// Run a live golf contest on this course
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole serve --url https://golf.example.edu")]
pub struct Args {
    #[command(flatten)]
    rubric: RubricOption,
    /// The contest's database, which is made if need be
    #[arg(long, value_name = "F", default_value = "contest.db")]
    db: PathBuf,
    #[command(flatten)]
    listening: Listening,
    /// 0 takes any free one
    #[arg(long, value_name = "N", default_value = "8018")]
    port: u16,
    /// How many entries run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        let pool = self.python.pool(self.jobs)?;
        let rule = "A contest is never served without the guards.";
        if !advice::OFFERS_EVERY_GUARD {
            let cause =
                format!("this system lacks some of the guards. {rule} {}.", advice::WHERE_TO_SERVE);
            return Err(Error::Grader(cause));
        }
        let store = Store::for_serving(&self.db)?;
        let private = [self.db.clone(), "submissions".into(), "reports".into()];
        let unfiltered = || advice::NO_CALL_FILTER.to_owned();
        let unfiltered = (!pool.context.runner.guards()?.seccomp).then(unfiltered);
        if let Some(gap) = sandbox::gap(&pool.context.runner, &course, &private)?.or(unfiltered) {
            return Err(Error::Grader(format!("{gap}. {rule}")));
        }
        if course.path.is_none() || course.rubric.practice {
            output::warn(
                "this rubric's cases are public, so entries can be fitted to them. Run `ninehole init`.",
            );
        }
        let holes = Holes::new(course, &pool.context)?;
        holes.warnings.iter().for_each(|warning| output::warn(warning));

        let (jobs, (listener, address)) = (pool.jobs, self.listening.bind(self.port)?);
        let (server, link) = Server::new(store, holes, pool, address)?;
        let invitation = format!("The teacher's page, until the next start: {link}");
        listening::serve(listener, &invitation, |listener| server.run(listener, jobs))
            .map(|()| DONE)
    }
}
