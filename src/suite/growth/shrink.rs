//! Finds the smallest input within the question on which an answer fails as it does on a given one.

use super::oracle::Oracle;
use super::space::Space;
use super::verdicts::misses;
use crate::inputs::{Departure, Weight};
use crate::model::{Case, GraderError};
use crate::problems::Context;
use crate::runner::Job;

/// Shrinking tries this many inputs at a time, and this many in all.
const AT_A_TIME: usize = 30;
const MOST_TRIES: usize = 2400;

/// Gives None if there is no smaller one. What it gives must be confirmed by a real run.
pub fn shrink(
    space: &Space,
    context: &Context,
    job: &Job,
    case: &Case,
) -> Result<Option<Case>, GraderError> {
    let mut screen = space.screen_answer(context, job);
    let mut misses_of = |cases: &[&Case]| {
        let screened = screen.run(&Vec::from_iter(cases.iter().flat_map(|case| &case.steps)))?;
        misses(context, space.question.problem(), cases, &screened)
    };
    let input = space.form.input(case);
    let (own, mut simpler) = (space.pattern.departures(&input), space.pattern.simpler(&input));
    // Only the teacher can say that a question takes what is empty or zero.
    let most = if space.has_valid { Weight::Least } else { Weight::Smaller };
    let is_allowed = |departures: &[Departure]| {
        departures.iter().all(|it| it.weight <= most || own.contains(it))
    };
    let Some(Some(wanted)) = misses_of(&[case])?.pop() else { return Ok(None) };
    let (mut oracle, mut smallest, mut tries) = (Oracle::new(space, context), None, 0);
    while !simpler.is_empty() && tries < MOST_TRIES {
        let mut some = Vec::from_iter(simpler.drain(..simpler.len().min(AT_A_TIME)));
        some.retain(|input| is_allowed(&space.pattern.departures(input)));
        tries += some.len();
        let mut grown = oracle.ask(some)?;
        grown.retain(|it| is_allowed(&it.departures) && space.is_usual(&it.case));
        let found = misses_of(&Vec::from_iter(grown.iter().map(|it| &it.case)))?;
        if let Some(at) = found.iter().position(|miss| miss.as_ref() == Some(&wanted)) {
            simpler = space.pattern.simpler(&grown[at].input);
            smallest = Some(grown.swap_remove(at).case);
        }
    }
    smallest.map_or(Ok(None), |case| space.as_saved(context, &case))
}
