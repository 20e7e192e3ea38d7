//! Confirms each chosen case by real runs, so that what is said of it holds once it is saved.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{Doubt, Tried, choose};
use super::entrants::Entrants;
use crate::grade::Pool;
use crate::model::{Case, GraderError, Limits, Observation};
use crate::problems::Context;
use crate::suite::Suite;
use crate::suite::counterexample::Attempt;
use crate::suite::growth::{Grown, Miss, Space};

/// An answer that is quick on the examples has this many seconds for one small case.
const SECONDS: f64 = 0.3;

pub struct Proposal {
    pub case: Case,
    /// These students pass today, and fail it.
    pub fails: Vec<String>,
    /// It exposes this many students or mutants whom no case within the question before it does.
    pub newly_exposed: usize,
    pub doubt: Option<Doubt>,
    pub is_disputed: bool,
    /// Some of those students differ only in rounding, types or spacing.
    pub is_excusable: bool,
    /// More than half of the passing students, this many, agree on this in place of the reference's result.
    pub majority: Option<(usize, Observation)>,
}

pub fn confirmed(
    pool: &Pool,
    suite: &Suite,
    space: &Space,
    entrants: &Entrants,
    tried: &[Tried],
) -> Result<Vec<Proposal>, GraderError> {
    let mut confirmed = Vec::new();
    for screened in choose(tried, entrants) {
        let Some(case) = space.as_saved(&pool.context, &screened.grown.case)? else { continue };
        let positions = Vec::from_iter(0..entrants.list.len());
        let runs = pool.map(&positions, |context, &at| {
            context.retrying(|| real_run(context, suite, entrants, at, screened, &case))
        });
        let (mut misses, mut results) = (Vec::new(), BTreeMap::new());
        for (at, run) in runs.into_iter().enumerate() {
            let Some((miss, seen)) = run? else { continue };
            misses.push((at, miss));
            if let Some(seen) = seen.filter(|seen| seen.returned().is_some()) {
                results.entry(format!("{seen:?}")).or_insert((0, seen)).0 +=
                    entrants.list[at].students.len();
            }
        }
        let majority =
            results.into_values().find(|&(count, _)| count > 1 && 2 * count > entrants.students());
        let tried = Tried { grown: Grown { case, ..screened.grown.clone() }, misses };
        confirmed.push((tried.doubt(entrants), tried, majority));
    }
    confirmed.sort_by_key(|(doubt, ..)| doubt.is_some());

    let (mut exposed, mut proposals) = (BTreeSet::new(), Vec::new());
    for (doubt, tried, majority) in confirmed {
        let failing = || tried.misses.iter().map(|&(at, _)| at);
        let newly_exposed =
            failing().filter(|at| !exposed.contains(at)).map(|at| entrants.list[at].weight()).sum();
        exposed.extend(failing().filter(|_| doubt.is_none()));
        let mut fails = Vec::from_iter(failing().flat_map(|at| entrants.list[at].students.clone()));
        fails.sort();
        let (is_disputed, is_excusable) =
            (tried.is_disputed(entrants), tried.is_excusable(entrants));
        proposals.extend((newly_exposed > 0).then_some(Proposal {
            case: tried.grown.case,
            fails,
            newly_exposed,
            doubt,
            is_disputed,
            is_excusable,
            majority,
        }));
    }
    Ok(proposals)
}

/// Says how an entrant misses the case, and what it does, unless it passes.
fn real_run(
    context: &Context,
    suite: &Suite,
    entrants: &Entrants,
    at: usize,
    screened: &Tried,
    case: &Case,
) -> Result<Option<(Miss, Option<Observation>)>, GraderError> {
    let (entrant, is_apart) = (&entrants.list[at], screened.grown.departure().is_some());
    let miss = screened.misses.iter().find(|(other, _)| *other == at).map(|(_, miss)| miss);
    let writes_files = case.expected.iter().any(|expected| !expected.files.is_empty());
    if miss.is_none() && !entrant.is_slow && !entrant.defies_screening && !writes_files {
        return Ok(None);
    } else if is_apart
        && miss.is_some_and(|it| *it == Miss::Stopped && !screened.grown.is_too_hard(it))
    {
        // Half a class may loop for ever outside the question, and waiting would show no more.
        return Ok(Some((Miss::Stopped, None)));
    }
    let mut limits: Limits = suite.question.limits;
    if is_apart || !entrant.is_slow && !entrant.defies_screening {
        limits.cpu_seconds = limits.cpu_seconds.min(SECONDS);
    }
    let judged = Attempt { context, suite, job: &entrant.job }.run(vec![case], limits)?;
    Ok(match judged.trials().first() {
        Some(trial) => {
            Miss::of(trial.run, trial.check).map(|it| (it, trial.run.observations.first().cloned()))
        }
        None => Some((Miss::Stopped, None)),
    })
}
