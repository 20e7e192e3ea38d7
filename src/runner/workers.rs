//! Runs the workers that one thread runs its jobs in.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Interpreter, Job, Session};
use crate::model::{GraderError, Guards, Limits, text};
use crate::platform::{self, Host, Sandbox};

/// For each of these packages, a worker imports a module once for all its children. That takes
/// longer than a whole suite, and matplotlib also writes files then, as no child may.
const PRELOADED: [(&str, &str); 5] = [
    ("numpy", "numpy.random"),
    ("pandas", "pandas"),
    ("matplotlib", "matplotlib.pyplot"),
    ("pylab", "matplotlib.pyplot"),
    ("seaborn", "matplotlib.pyplot"),
];

/// Each of these modules is given by its name and its source.
type Preloaded = Vec<(&'static str, &'static str)>;

/// A runner serves one thread. Its workers start when first needed, and again if they die.
pub struct Runner {
    interpreter: Interpreter,
    /// Each worker is found by the modules that it has preloaded.
    workers: RefCell<BTreeMap<Preloaded, Rc<Sandbox>>>,
    /// With this, a run that meets its CPU limit goes on for a while, to see if it is a near miss.
    pub has_overtime: Cell<bool>,
    near_misses: Cell<usize>,
    /// This counts the runs in which anything ran out of time.
    pub timeouts: Cell<usize>,
    /// These guards have been seen to hold.
    pub(super) guards: OnceCell<Guards>,
}

impl Runner {
    pub fn new(interpreter: &Interpreter) -> Self {
        let (workers, has_overtime, near_misses, timeouts, guards) = Default::default();
        Self {
            interpreter: interpreter.clone(),
            workers,
            has_overtime,
            near_misses,
            timeouts,
            guards,
        }
    }

    pub fn host(&self) -> Result<Host, GraderError> {
        Ok(self.worker(&Job::default())?.host.clone())
    }

    /// Loads `job` in a fresh child. The limits are for the child's whole life.
    pub fn open(&self, job: &Job, limits: Limits) -> Result<Session, GraderError> {
        // A child has a standard output that can be read back only if it has an input.
        self.open_with_input(job, limits, job.capture.printed.then_some(&[]))
    }

    pub(super) fn open_with_input(
        &self,
        job: &Job,
        limits: Limits,
        stdin: Option<&[u8]>,
    ) -> Result<Session, GraderError> {
        Session::open(self.worker(job)?, job, limits, stdin)
    }

    pub(super) fn count_near_miss(&self, was_one: bool) {
        self.near_misses.set(self.near_misses() + usize::from(was_one));
    }

    /// Counts the runs so far that missed their CPU limit, but ended in overtime.
    pub fn near_misses(&self) -> usize {
        self.near_misses.get()
    }

    /// Lets go of every worker, so that the next job starts a new one.
    pub fn restart(&self) {
        self.workers.borrow_mut().clear();
    }

    fn worker(&self, job: &Job) -> Result<Rc<Sandbox>, GraderError> {
        let wanted =
            PRELOADED.iter().filter(|(package, _)| job.packages.iter().any(|it| it == package));
        let installed = wanted.map(|&(_, module)| (module, ""));
        let mut preload = Vec::from_iter(installed.chain(job.driver.iter().copied()));
        preload.dedup();
        let mut workers = self.workers.borrow_mut();
        if let Some(worker) = workers.get(&preload).filter(|worker| !worker.has_failed()) {
            return Ok(worker.clone());
        }
        let python = self.interpreter.executable.display();
        let cause =
            |said: String| format!("{python} did not start: {}", text::one_line(&said, 300));
        let modules = preload.iter().map(|&(name, source)| (name.into(), source.into()));
        let started = platform::start(self.interpreter.worker_command(), modules.collect())?;
        let worker = Rc::new(started.map_err(cause).map_err(GraderError::transient)?);
        workers.insert(preload, worker.clone());
        Ok(worker)
    }
}
