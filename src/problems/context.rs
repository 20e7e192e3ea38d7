//! Holds the Python that one thread has at hand.

use std::rc::Rc;

use crate::model::GraderError;
use crate::runner::{Interpreter, Job, Runner};
use crate::source::Parser;

/// A context runs and parses Python for one thread. It starts no process until it is used.
pub struct Context {
    pub runner: Rc<Runner>,
    pub parser: Parser,
}

impl Context {
    pub fn new(interpreter: &Interpreter) -> Self {
        let runner = Rc::new(Runner::new(interpreter));
        Self { parser: Parser::new(runner.clone()), runner }
    }

    /// Lists the packages that the teacher's `source` may import, or the code around it in `job`.
    pub fn packages_of(&self, job: &Job, source: &str) -> Result<Vec<String>, GraderError> {
        let around = job.modules.values().chain(&job.prelude).chain(&job.adapter);
        let mut packages = job.packages.clone();
        for source in around.map(String::as_str).chain([source]) {
            packages.extend(self.parser.outline(source)?.packages);
        }
        Ok(packages)
    }

    /// Does `work`. After a transient error, such as a killed worker, does it again in new processes.
    pub fn retrying<T>(&self, work: impl Fn() -> Result<T, GraderError>) -> Result<T, GraderError> {
        match work() {
            Err(error) if error.is_transient => {
                self.parser.restart();
                self.runner.restart();
                work()
            }
            result => result,
        }
    }
}
