//! Says what the grader asks of a problem whose answers can be proved right.

use super::Context;
use crate::model::{Case, GraderError};
use crate::runner::Job;

pub trait Prover {
    /// A proof is about every input whose numbers are from the one to the other.
    fn values(&self) -> [i32; 2];

    /// Tells whether the question has no other inputs than those.
    fn covers_every_input(&self) -> bool;

    /// Tries to prove the job's answer right. It has been seen to pass the cases.
    fn prove(
        &self,
        context: &Context,
        job: &Job,
        passed: &[Case],
    ) -> Result<Conclusion, GraderError>;
}

pub enum Conclusion {
    Proved,
    /// The answer seems to fail this case. Only a real run can confirm that.
    Doubted(Case),
    /// These words say what stopped the proof, such as "it imports re".
    Stopped(String),
}
