//! Screens the entrants on round after round of inputs.
//!
//! The first round varies the examples. The next ones vary the inputs that exposed an answer or took
//! any code along a new branch. The last ones simplify the inputs that would be chosen.

use super::choice::{Tried, choose, find_disputers};
use super::entrants::{Entrant, Entrants};
use crate::grade::Pool;
use crate::model::{Case, GraderError, Rng, Value};
use crate::problems::Context;
use crate::runner::Screened;
use crate::suite::growth::{Grown, Losses, Miss, Oracle, Quota, Sower, Space, misses};

const FIRST: Quota = Quota { strict: 500, slight: 400, for_each_departure: 32 };
const LATER: Quota = Quota { strict: 250, slight: 200, for_each_departure: 16 };
/// A small class has more rounds than a large one, within these bounds, for this much work.
const VARYING_ROUNDS: (usize, usize, usize) = (2, 4, 400);
const SIMPLIFYING_ROUNDS: (usize, usize, usize) = (5, 40, 2500);
const SIMPLER_FOR_EACH: usize = 40;

/// This is what one entrant did in one round. A whole class has one each, so it lists only misses.
struct Outcome {
    on_sample: Vec<Miss>,
    /// Each miss comes with the position of its input.
    on_inputs: Vec<(usize, Miss)>,
    pioneers: Vec<usize>,
    has_given_up: bool,
}

pub fn run(
    pool: &Pool,
    space: &Space,
    entrants: &mut Entrants,
    rng: Rng,
) -> Result<(Vec<Tried>, Losses), GraderError> {
    let constants =
        pool.map(&entrants.list, |context, it| context.parser.constants(&it.job.source));
    let constants = constants.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (mut sower, mut oracle) =
        (Sower::new(space, &constants, rng), Oracle::new(space, &pool.context));
    let rounds = |(least, most, work): (usize, usize, usize)| {
        (work / constants.len().max(1)).clamp(least, most)
    };
    let (varying, mut tried) = (1 + rounds(VARYING_ROUNDS), Vec::<Tried>::new());
    for round in 0..varying + rounds(SIMPLIFYING_ROUNDS) {
        let chosen = choose(&tried, entrants);
        let inputs: Vec<Value> = if round < varying {
            let is_seed = |it: &&Tried| it.grown.is_pioneer;
            let seeds = tried.iter().filter(is_seed).chain(chosen).map(|it| &it.grown.input);
            sower.round(&Vec::from_iter(seeds), if round == 0 { FIRST } else { LATER })
        } else {
            chosen.iter().flat_map(|it| sower.simpler(&it.grown.input, SIMPLER_FOR_EACH)).collect()
        };
        if inputs.is_empty() && round >= varying || !oracle.losses.unsteady.is_empty() {
            break;
        }
        let grown = oracle.ask_twice(inputs)?;
        tried.extend(screen_all(pool, space, entrants, grown, round < varying)?);
        find_disputers(&tried, entrants);
    }
    Ok((tried, oracle.losses))
}

/// Screens every entrant. With `starts_with_sample`, that shows which of them can be screened, and
/// which branches are not new.
fn screen_all(
    pool: &Pool,
    space: &Space,
    entrants: &mut Entrants,
    grown: Vec<Grown>,
    starts_with_sample: bool,
) -> Result<Vec<Tried>, GraderError> {
    let sample = if starts_with_sample { &space.sample[..] } else { &[] };
    let cases = Vec::from_iter(sample.iter().chain(grown.iter().map(|it| &it.case)));
    let outcomes = pool.map(&entrants.list, |context, entrant| {
        let is_idle = entrant.defies_screening || grown.is_empty();
        (!is_idle)
            .then(|| context.retrying(|| screen(context, space, entrant, &cases, sample.len())))
            .transpose()
    });
    let mut tried =
        Vec::from_iter(grown.into_iter().map(|grown| Tried { grown, misses: Vec::new() }));
    for (at, (entrant, outcome)) in entrants.list.iter_mut().zip(outcomes).enumerate() {
        let Some(Outcome { on_sample, on_inputs, pioneers, has_given_up }) = outcome? else {
            continue;
        };
        entrant.is_slow |= on_sample.contains(&Miss::Stopped);
        entrant.defies_screening = on_sample.iter().any(|miss| *miss != Miss::Stopped);
        for (input, miss) in on_inputs.into_iter().filter(|_| !entrant.defies_screening) {
            if entrant.is_slow && miss == Miss::Stopped {
                continue;
            }
            let tried = &mut tried[input];
            entrant.quibbles |= tried.grown.is_quibble(&miss) && tried.grown.departure().is_none();
            tried.misses.push((at, miss));
        }
        entrant.defies_screening |= has_given_up;
        pioneers.into_iter().for_each(|at| tried[at].grown.is_pioneer = true);
    }
    Ok(tried)
}

fn screen(
    context: &Context,
    space: &Space,
    entrant: &Entrant,
    cases: &[&Case],
    sample: usize,
) -> Result<Outcome, GraderError> {
    let mut screen = space.screen_answer(context, &entrant.job);
    let screened = screen.run(&Vec::from_iter(cases.iter().flat_map(|case| &case.steps)))?;
    let mut all = misses(context, space.question.problem(), cases, &screened)?.into_iter();
    let on_sample = all.by_ref().take(sample).flatten().collect();
    let is_pioneer =
        |&at: &usize| matches!(screened[sample + at], Screened::Ended { is_pioneer: true, .. });
    let pioneers = (0..all.len()).filter(is_pioneer).collect();
    let mut on_inputs = Vec::from_iter(all.enumerate().filter_map(|(at, miss)| Some((at, miss?))));
    on_inputs.shrink_to_fit();
    Ok(Outcome { on_sample, on_inputs, pioneers, has_given_up: screen.has_given_up() })
}
