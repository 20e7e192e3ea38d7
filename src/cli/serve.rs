//! Runs `ninehole serve`.

use std::net::{IpAddr, TcpListener};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::options::{PythonOption, RubricOption};
use super::{DONE, output, sandbox};
use crate::contest::{Holes, Server, Store};
use crate::model::{Error, Result};

/// Run a live golf contest on this course
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninehole serve --url https://golf.example.edu")]
pub struct Args {
    #[command(flatten)]
    rubric: RubricOption,
    /// The contest's database, which is made if need be
    #[arg(long, value_name = "F", default_value = "contest.db")]
    db: PathBuf,
    /// The address to listen on. 0.0.0.0 lets the whole network in
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    host: IpAddr,
    /// 0 takes any free one
    #[arg(long, value_name = "N", default_value = "8018")]
    port: u16,
    /// Where students reach it, for their links [default: where it listens]
    #[arg(long, value_name = "URL", value_parser = url)]
    url: Option<String>,
    /// How many entries run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    python: PythonOption,
}

fn url(text: &str) -> std::result::Result<String, &'static str> {
    let is_whole = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme))
        && !text.contains(['#', '?', ' ']);
    let advice = "give an address such as https://golf.example.edu";
    is_whole.then(|| text.trim_end_matches('/').into()).ok_or(advice)
}

impl Args {
    pub fn run(self) -> Result<u8> {
        let course = self.rubric.load()?;
        if self.host.is_unspecified() && self.url.is_none() {
            let cause = "the links need an address that students can reach. Add --url.";
            return Err(Error::Input(cause.into()));
        }
        let pool = self.python.pool(self.jobs)?;
        let store = Store::for_serving(&self.db)?;
        let private = [self.db.clone(), "submissions".into(), "reports".into()];
        let unfiltered = || crate::platform::advice::NO_CALL_FILTER.to_owned();
        let unfiltered = (!pool.context.runner.host()?.guards.seccomp).then(unfiltered);
        if let Some(gap) = sandbox::gap(&pool.context.runner, &course, &private)?.or(unfiltered) {
            let rule = "A contest is never served without the guards.";
            return Err(Error::Grader(format!("{gap}. {rule}")));
        }
        if course.path.is_none() || course.rubric.practice {
            output::warn(
                "this rubric's cases are public, so entries can be fitted to them. Run `ninehole init`.",
            );
        }
        let holes = Holes::new(course, &pool.context)?;
        holes.warnings.iter().for_each(|warning| output::warn(warning));

        let unusable = |cause: std::io::Error| {
            let (host, port, cause) = (self.host, self.port, crate::model::os_error(&cause));
            let advice = "Choose another --port or --host.";
            Error::Input(format!("cannot listen on {host}, port {port}: {cause}. {advice}"))
        };
        let listener = TcpListener::bind((self.host, self.port)).map_err(unusable)?;
        let local = format!("http://{}", listener.local_addr().map_err(unusable)?);
        let address = self.url.unwrap_or(local.clone());
        if !self.host.is_loopback() && address.starts_with("http:") {
            output::warn(
                "without TLS, others on the network can read links and code. Use a proxy.",
            );
        }
        let jobs = pool.jobs;
        let (server, link) = Server::new(store, holes, pool, address)?;
        output::note(&format!("listening on {local}; Ctrl-C stops, and loses nothing"));
        output::print(&format!("The teacher's page, until the next start: {link}\n"))?;
        let stopped = |cause| format!("the server stopped: {cause}. Start it again.");
        server.run(listener, jobs).map(|()| DONE).map_err(stopped).map_err(Error::Grader)
    }
}
