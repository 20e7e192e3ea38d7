//! Says what is asked of a problem whose cases can be grown from its examples.

use super::Context;
use crate::model::{Case, GraderError, Step, Value};
use crate::runner::Job;

/// The cases of this family were not written by the teacher.
pub const GROWN: &str = "grown from the examples";

pub trait Growth {
    /// Gives the job that runs the reference as an answer is run, if there is a reference.
    fn reference(&self) -> Option<Job>;

    /// Works out how the question's cases can be taken apart.
    fn form(&self, examples: &[Case]) -> Box<dyn Form>;

    /// Tells whether an exception can be what a case expects.
    fn may_raise(&self) -> bool {
        false
    }

    /// Gives the case as it would be read back once it is saved, or None if it could not be.
    fn as_saved(&self, context: &Context, case: &Case) -> Result<Option<Case>, GraderError>;
}

/// A form turns a case into an input, which is a tuple of plain values, and back.
pub trait Form: Send + Sync {
    fn input(&self, case: &Case) -> Value;

    fn step(&self, input: &[Value]) -> Step;

    /// Names a field of an input, such as "line 2".
    fn name(&self, field: usize) -> String;
}
