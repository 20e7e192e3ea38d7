//! Makes wrong answers out of the reference, each with one slip.

use super::space::Space;
use super::verdicts::{Miss, misses};
use crate::model::{Case, GraderError};
use crate::problems::Context;
use crate::runner::Job;

/// At most this many mutants are made, and each is tried on at most this many cases.
const MOST_MUTANTS: usize = 200;
const MOST_CASES: usize = 2000;

pub struct Mutants(pub Vec<Job>);

impl Mutants {
    pub fn of(space: &Space, context: &Context) -> Result<Self, GraderError> {
        let mut edits = context.parser.edits(&space.source)?;
        edits.retain(|edit| edit.is_slip);
        let spread = edits.iter().step_by(edits.len().div_ceil(MOST_MUTANTS).max(1));
        let mut jobs = Vec::new();
        for source in spread.map(|edit| edit.applied_to(&space.source)) {
            if context.parser.outline(&source)?.error.is_none() {
                jobs.push(Job { source, ..space.reference.clone() });
            }
        }
        Ok(Self(jobs))
    }

    /// Tells whether any of the cases shows a mutant to be wrong.
    pub fn is_killed(
        space: &Space,
        context: &Context,
        mutant: &Job,
        cases: &[Case],
    ) -> Result<bool, GraderError> {
        // Only on the sample is it known how many lines a right answer needs.
        let sample = space.sample.iter().filter(|case| cases.contains(case));
        let sample = Vec::from_iter(sample);
        let mut screen = space.screen_answer(context, mutant);
        for (cases, may_be_slow) in
            [(sample, false), (cases.iter().take(MOST_CASES).collect(), true)]
        {
            for some in cases.chunks(if may_be_slow { MOST_CASES } else { 5 }) {
                let screened =
                    screen.run(&Vec::from_iter(some.iter().flat_map(|case| &case.steps)))?;
                let misses = misses(context, space.question.problem(), some, &screened)?;
                if misses.iter().flatten().any(|miss| !may_be_slow || *miss != Miss::Stopped) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
