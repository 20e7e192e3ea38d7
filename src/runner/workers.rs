//! Runs the workers that one thread runs its jobs in.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Batch, Interpreter, Job, Session};
use crate::model::{Execution, GraderError, Limits, text};
use crate::platform::{Host, Sandbox};

/// Importing one of these takes longer than a whole suite, so a worker does it once for all.
const WORTH_PRELOADING: [&str; 1] = ["numpy"];

/// A runner serves one thread. Its workers start when first needed, and again if they die.
pub struct Runner {
    interpreter: Interpreter,
    /// Each worker is found by the packages that it has preloaded.
    workers: RefCell<BTreeMap<Vec<String>, Rc<Sandbox>>>,
}

impl Runner {
    pub fn new(interpreter: &Interpreter) -> Self {
        Self { interpreter: interpreter.clone(), workers: RefCell::default() }
    }

    pub fn host(&self) -> Result<Host, GraderError> {
        Ok(self.worker(&[])?.host.clone())
    }

    /// Loads `job` in a fresh child. The limits are for the child's whole life.
    pub fn open(&self, job: &Job, limits: Limits) -> Result<Session, GraderError> {
        Session::open(self.worker(&job.packages)?, job, limits)
    }

    /// Takes a batch of steps in a fresh child.
    pub fn run(&self, job: &Job, batch: &Batch, limits: Limits) -> Result<Execution, GraderError> {
        self.open(job, limits)?.run(batch, limits.cpu_seconds)
    }

    /// Lets go of every worker, so that the next job starts a new one.
    pub fn restart(&self) {
        self.workers.borrow_mut().clear();
    }

    fn worker(&self, packages: &[String]) -> Result<Rc<Sandbox>, GraderError> {
        let mut preload = packages.to_vec();
        preload.retain(|package| WORTH_PRELOADING.contains(&package.as_str()));
        let mut workers = self.workers.borrow_mut();
        if let Some(worker) = workers.get(&preload).filter(|worker| !worker.has_failed.get()) {
            return Ok(worker.clone());
        }
        let python = self.interpreter.executable.display();
        let cause =
            |said: String| format!("{python} did not start: {}", text::one_line(&said, 300));
        let started = Sandbox::start(self.interpreter.worker_command(), &preload)?;
        let worker = Rc::new(started.map_err(cause).map_err(GraderError::transient)?);
        workers.insert(preload, worker.clone());
        Ok(worker)
    }
}
