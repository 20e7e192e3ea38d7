//! Proposes the few small cases that would fail answers which pass today.
//!
//! ```text
//! proposal  confirms each chosen case by real runs
//! search    screens the answers on round after round of inputs
//! choice    sorts the inputs into those within the question and the doubtful, and picks a few
//! entrants  gathers the answers that pass, or mutants of the reference in their place
//! ```

mod choice;
mod entrants;
mod proposal;
mod search;

use super::Pool;
use crate::model::{GraderError, Rng, text};
use crate::submissions::Submission;
use crate::suite::Suite;
use crate::suite::growth::{Losses, Space};
pub use choice::Doubt;
use entrants::Entrants;
pub use proposal::Proposal;

pub struct Growth {
    /// This many students pass today. If none does, mutants stand in for them.
    pub passing: usize,
    /// This many were left out, as one case took them too long.
    pub too_slow: usize,
    pub mutants: Option<MutantCount>,
    pub inputs: usize,
    pub losses: Losses,
    /// The cases that keep to the examples come first.
    pub proposals: Vec<Proposal>,
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct MutantCount {
    pub total: usize,
    pub killed: usize,
    /// A grown case within the question would kill this many more. The rest may well be right.
    pub killable: usize,
}

/// Grows the cases of a suite, against the answers among `class` that pass it.
pub fn grow(
    pool: &Pool,
    suite: &Suite,
    space: &Space,
    class: &[Submission],
    seed: u64,
) -> Result<Growth, GraderError> {
    let id = &suite.question.id;
    if space.refuses_examples {
        let cause =
            format!("the `valid` of {id} accepts none of your examples, so no case can be grown");
        return Err(GraderError::new(cause).with_next_step(
            "Make it take the function's own arguments, and return True for them without raising",
        ));
    } else if space.sample.is_empty() {
        let cause = format!(
            "the reference of {id} is too slow or too unsteady on every example for cases to be grown"
        );
        return Err(GraderError::new(cause).with_next_step(
            "Add a few small examples, and make sure that it gives the same result each time",
        ));
    }
    let mut entrants = Entrants::of_class(pool, suite, class)?;
    let mut mutants = None;
    if entrants.list.is_empty() {
        let (survivors, total) = Entrants::of_mutants(pool, suite, space)?;
        mutants = Some(MutantCount { total, killed: total - survivors.len(), killable: 0 });
        entrants.list = survivors;
    }
    let (tried, losses) =
        search::run(pool, space, &mut entrants, Rng::new(seed, &format!("grow {id}")))?;
    if let Some(case) = losses.unsteady.first() {
        let subject = text::one_line(&suite.question.problem().describe(case).subject, 200);
        let cause = format!(
            "the reference of {id} gives two different results for {subject}, so no case can be grown"
        );
        return Err(GraderError::new(cause).with_next_step(
            "Take out what is random in it or kept between calls, or add a `judge`",
        ));
    }
    if let Some(count) = &mut mutants {
        count.killable = choice::exposed_within(&tried, &entrants).len();
    }
    let proposals = proposal::confirmed(pool, suite, space, &entrants, &tried)?;
    let (passing, too_slow) = (entrants.students(), entrants.too_slow);
    Ok(Growth { passing, too_slow, mutants, inputs: tried.len(), losses, proposals })
}

/// Counts the mutants of the reference that a suite kills. Gives None if there is no reference.
pub fn count_mutants(
    pool: &Pool,
    suite: &Suite,
    seed: u64,
) -> Result<Option<MutantCount>, GraderError> {
    let space = Space::new(&pool.context, &suite.question, &suite.cases)?;
    space.map_or(Ok(None), |space| Ok(grow(pool, suite, &space, &[], seed)?.mutants))
}
