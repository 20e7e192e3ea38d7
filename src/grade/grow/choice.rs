//! Sorts the inputs into those within the question and the doubtful ones, and picks a few.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::entrants::Entrants;
use crate::inputs::{Departure, size};
use crate::suite::growth::{Grown, Miss};

/// At most this many cases are proposed. Some places are kept for doubtful ones, if there are any.
const MOST_CASES: usize = 12;
const KEPT_FOR_DOUBTS: usize = 4;
/// This many doubts are raised although other doubtful cases expose the same answers.
const MOST_REPEATS: usize = 2;

/// This is an input, with the entrants that miss it.
pub struct Tried {
    pub grown: Grown,
    pub misses: Vec<(usize, Miss)>,
}

/// A doubt is a reason not to save a case unasked.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// So many passing answers fail it that the question may not mean it, or the reference is wrong.
    Disputed,
    Departs(Departure),
    /// An answer that fails it otherwise fails mostly the disputed cases.
    NearDispute,
    /// It is larger than any example, and some answers only run out of time or depth.
    Harder,
    /// It holds a new code, such as a date, which some answer rejects.
    Rejected,
    Excusable,
}

impl Tried {
    pub fn weight(&self, entrants: &Entrants) -> usize {
        self.misses.iter().map(|&(at, _)| entrants.list[at].weight()).sum()
    }

    /// A real mistake that passes the examples is seldom shared by more than a fifth of a class.
    pub fn is_disputed(&self, entrants: &Entrants) -> bool {
        let (failing, all) = (self.weight(entrants), entrants.students());
        all > 0 && (failing > 2 + all / 5 || failing >= 2 && 2 * failing > all)
    }

    pub fn doubt(&self, entrants: &Entrants) -> Option<Doubt> {
        let mut misses = self.misses.iter().map(|(_, miss)| miss);
        let is_near = self.misses.iter().any(|&(at, _)| entrants.list[at].is_disputer);
        let is_harder = misses.clone().any(|miss| self.grown.is_too_hard(miss));
        let is_rejected = entrants.students() > 0 && misses.any(|it| self.grown.is_rejected(it));
        (self.grown.departure().cloned().map(Doubt::Departs))
            .or(self.is_disputed(entrants).then_some(Doubt::Disputed))
            .or(is_near.then_some(Doubt::NearDispute))
            .or(is_harder.then_some(Doubt::Harder))
            .or(is_rejected.then_some(Doubt::Rejected))
            .or(self.is_excusable(entrants).then_some(Doubt::Excusable))
    }

    pub fn is_excusable(&self, entrants: &Entrants) -> bool {
        entrants.students() > 0 && self.misses.iter().any(|(_, miss)| *miss == Miss::Excusable)
    }

    /// Lists the entrants that it exposes. One that quibbles even within the examples is not
    /// exposed by a departure on which it does so too.
    fn exposes(&self, entrants: &Entrants) -> impl Iterator<Item = usize> {
        let is_apart = self.grown.departure().is_some();
        let counts = move |(at, miss): &&(usize, Miss)| {
            !(is_apart && self.grown.is_quibble(miss) && entrants.list[*at].quibbles)
        };
        self.misses.iter().filter(counts).map(|&(at, _)| at)
    }
}

/// Lists the entrants that some input within the question exposes.
pub fn exposed_within(tried: &[Tried], entrants: &Entrants) -> BTreeSet<usize> {
    let within = tried.iter().filter(|it| it.doubt(entrants).is_none());
    within.flat_map(|it| &it.misses).map(|&(at, _)| at).collect()
}

/// Counts the students whom an input exposes, and who are not among those `exposed` already.
fn gain(tried: &Tried, entrants: &Entrants, exposed: &BTreeSet<usize>) -> usize {
    let new = tried.exposes(entrants).filter(|at| !exposed.contains(at));
    new.map(|at| entrants.list[at].weight()).sum()
}

/// Picks the input that exposes the most, and of those the smallest, again and again.
fn cover<'a>(
    inputs: &[&'a Tried],
    entrants: &Entrants,
    exposed: &BTreeSet<usize>,
    most: usize,
) -> Vec<&'a Tried> {
    let (mut now, mut chosen) = (exposed.clone(), Vec::<&Tried>::new());
    while chosen.len() < most {
        // The inputs are sorted with the best first, and the first of equals is taken.
        let best = inputs.iter().min_by_key(|it| Reverse(gain(it, entrants, &now)));
        let Some(&best) = best.filter(|it| gain(it, entrants, &now) > 0) else { break };
        now.extend(best.misses.iter().map(|&(at, _)| at));
        chosen.push(best);
    }
    // An early choice may be made idle by the later ones together.
    for at in (0..chosen.len()).rev() {
        let others = chosen.iter().enumerate().filter(|&(other, _)| other != at);
        let by_others = others.flat_map(|(_, it)| &it.misses).map(|&(entrant, _)| entrant);
        if gain(chosen[at], entrants, &by_others.chain(exposed.iter().copied()).collect()) == 0 {
            chosen.remove(at);
        }
    }
    chosen
}

/// Marks the entrants that fail mostly where much of the class does. If many inputs are disputed,
/// the question has a rule that the examples do not show, and those entrants may well be right.
pub fn find_disputers(tried: &[Tried], entrants: &mut Entrants) {
    let within = Vec::from_iter(tried.iter().filter(|it| it.grown.departure().is_none()));
    let (mut balance, mut disputed) = (vec![0; entrants.list.len()], 0);
    for tried in &within {
        let is_disputed = tried.is_disputed(entrants);
        disputed += usize::from(is_disputed);
        tried.misses.iter().for_each(|&(at, _)| balance[at] += if is_disputed { 1 } else { -1 });
    }
    for (entrant, balance) in entrants.list.iter_mut().zip(balance) {
        entrant.is_disputer = balance > 0 && 20 * disputed >= within.len();
    }
}

/// This is a doubtful case that could be proposed.
struct Candidate<'a> {
    tried: &'a Tried,
    /// It is the best case of its doubt.
    is_first: bool,
    /// Few answers fail any case of its doubt, so it most likely shows real mistakes.
    is_plausible: bool,
    doubts_reference: bool,
}

/// Each doubt is a question of its own to the teacher, so each has its own cases.
fn candidates<'a>(
    doubt: &Doubt,
    inputs: &[&'a Tried],
    entrants: &Entrants,
    exposed: &BTreeSet<usize>,
) -> Vec<Candidate<'a>> {
    let doubts_reference = *doubt == Doubt::Disputed;
    let is_plausible = !inputs.iter().any(|it| it.is_disputed(entrants));
    let cases =
        cover(inputs, entrants, exposed, if is_plausible || doubts_reference { 3 } else { 1 });
    let candidate =
        |(turn, tried)| Candidate { tried, is_first: turn == 0, is_plausible, doubts_reference };
    cases.into_iter().enumerate().map(candidate).collect()
}

/// Picks the cases to propose. Those within the question come first.
pub fn choose<'a>(tried: &'a [Tried], entrants: &Entrants) -> Vec<&'a Tried> {
    let mut exposing = Vec::from_iter(tried.iter().filter(|it| !it.misses.is_empty()));
    let has_quibble = |it: &Tried| it.misses.iter().any(|(_, miss)| it.grown.is_quibble(miss));
    exposing.sort_by_cached_key(|it| (has_quibble(it), size(&it.grown.input)));
    let mut by_doubt = BTreeMap::<_, Vec<&Tried>>::new();
    exposing.into_iter().for_each(|it| by_doubt.entry(it.doubt(entrants)).or_default().push(it));
    let mut chosen =
        cover(&by_doubt.remove(&None).unwrap_or_default(), entrants, &BTreeSet::new(), MOST_CASES);
    let mut exposed =
        BTreeSet::from_iter(chosen.iter().flat_map(|it| &it.misses).map(|&(at, _)| at));

    let doubts = by_doubt.iter().filter_map(|(doubt, inputs)| Some((doubt.as_ref()?, inputs)));
    let mut open = Vec::from_iter(
        doubts.flat_map(|(doubt, inputs)| candidates(doubt, inputs, entrants, &exposed)),
    );
    let rest = chosen.split_off(chosen.len().min(MOST_CASES - KEPT_FOR_DOUBTS.min(open.len())));
    let (mut apart, mut repeats) = (Vec::new(), 0);
    while chosen.len() + apart.len() < MOST_CASES {
        let rank = |it: &Candidate| {
            let gain = if it.is_plausible { gain(it.tried, entrants, &exposed) } else { 0 };
            (
                it.doubts_reference && it.is_first,
                gain > 0,
                it.is_first,
                gain,
                Reverse(it.tried.weight(entrants)),
            )
        };
        let Some(best) = (0..open.len()).rev().max_by_key(|&at| rank(&open[at])) else { break };
        let Candidate { tried, is_first, is_plausible, doubts_reference } = open.remove(best);
        let is_repeat = gain(tried, entrants, &exposed) == 0;
        repeats += usize::from(is_repeat && is_first);
        if !is_repeat || is_first && repeats <= MOST_REPEATS {
            exposed.extend(
                tried.misses.iter().map(|&(at, _)| at).filter(|_| is_plausible || doubts_reference),
            );
            apart.push(tried);
        }
    }
    chosen.extend(rest.into_iter().take(MOST_CASES - chosen.len() - apart.len()));
    [chosen, apart].concat()
}
