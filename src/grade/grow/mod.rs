//! Proposes the few small cases that would fail answers which pass today.
//!
//! ```text
//! listing   puts the `outcome` into words, and into JSON
//! proposal  confirms each chosen case by real runs
//! search    screens the answers on round after round of inputs
//! choice    sorts the inputs into those within the question and the doubtful, and picks a few
//! entrants  gathers the answers that pass, or mutants of the reference in their place
//! ```

mod choice;
mod entrants;
mod listing;
mod outcome;
mod proposal;
mod search;

use super::Pool;
use crate::model::{GraderError, Rng, text};
use crate::submissions::Submission;
use crate::suite::Suite;
use crate::suite::growth::Space;
use entrants::Entrants;
pub use listing::{Entry, Listing};
use outcome::Growth;
pub use outcome::MutantCount;

/// Grows a suite's cases against a class, and puts the proposals into words.
pub fn listing(
    pool: &Pool,
    suite: &Suite,
    class: &[Submission],
    seed: u64,
) -> Result<Listing, GraderError> {
    let space = suite.ensure_built()?.space(&pool.context)?;
    let space = space
        .ok_or(GraderError::new(format!("{} has no cases to grow from", suite.question.id)))?;
    Ok(Listing::new(space, grow(pool, suite, space, class, seed)?))
}

/// Grows the cases of a suite, against the answers among `class` that pass it.
fn grow(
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
