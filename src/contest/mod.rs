//! A live contest: a web server and some judges in one process, around one SQLite file.
//!
//! ```text
//! routes    checks who is asking, and calls an action
//! actions   what golfers can see and do; `teacher` has the rest
//! judges    threads that take work from the contest and run it as `grade` and `hunt` do
//! contest   the state, behind one lock, written through to the store
//! queue     which work comes next
//! holes     the rubric's questions, ready to judge
//! store     the database
//! ```

mod actions;
pub mod export;
mod holes;
mod judges;
mod queue;
mod routes;
mod state;
mod store;
mod teacher;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub use holes::Holes;
pub use store::Store;

use crate::model::{Error, Result, fingerprint};
use crate::runner::Interpreter;
use state::Contest;

pub struct Server {
    contest: Mutex<Contest>,
    /// Signalled when there may be work for a judge.
    work: Condvar,
    /// Held from reading the course's files until they are in force, so that an older reading never wins.
    rereading: Mutex<()>,
    interpreter: Interpreter,
    teacher_hash: String,
    /// Where people reach it, without a final slash.
    address: String,
}

/// A new secret, and its hash.
fn token() -> Result<(String, String)> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::Grader(format!("no random token could be had: {cause}")))?;
    let token = fingerprint(&[&bytes]);
    Ok((token.clone(), hash(&token)))
}

fn hash(token: &str) -> String {
    fingerprint(&[token.as_bytes()])
}

fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
}

impl Server {
    /// The server, and the teacher's link, which is new at every start.
    pub fn new(
        store: Store,
        holes: Holes,
        interpreter: Interpreter,
        address: String,
    ) -> Result<(Self, String)> {
        let (token, teacher_hash) = token()?;
        let contest = Mutex::new(Contest::open(store, holes)?);
        let server = Self {
            contest,
            work: Condvar::new(),
            rereading: Mutex::new(()),
            interpreter,
            teacher_hash,
            address,
        };
        let link = server.link(&token);
        Ok((server, link))
    }

    /// Serves until the process is ended.
    pub fn run(self, listener: std::net::TcpListener, jobs: usize) -> std::io::Result<()> {
        let server = std::sync::Arc::new(self);
        for _ in 0..jobs {
            let server = server.clone();
            std::thread::Builder::new().spawn(move || judges::judge(&server, jobs))?;
        }
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(16)
            .enable_all()
            .build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::all(server)).await
        })
    }

    /// The secret is in the fragment, which reaches no log and no other site.
    fn link(&self, token: &str) -> String {
        format!("{}/#{token}", self.address)
    }

    fn lock(&self) -> MutexGuard<'_, Contest> {
        self.contest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
