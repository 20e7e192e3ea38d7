//! Holds the Python that one thread has at hand.

use std::rc::Rc;

use crate::model::GraderError;
use crate::runner::{Interpreter, Runner};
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
