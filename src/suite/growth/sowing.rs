//! Makes inputs that keep to the examples, and others that depart from them in just one way.

use std::collections::{BTreeMap, BTreeSet};

use super::space::Space;
use crate::inputs::{Constants, Departure, Variation, Weight, size, with_constant};
use crate::model::{Rng, Value};

/// Making one round of inputs may look at this many parts of values, and make this many tries.
const MOST_PARTS: usize = 1_500_000;
const TRIES_FOR_EACH: usize = 20;
/// This many inputs may be added to a round for the sake of the constants.
const FOR_CONSTANTS: usize = 600;

/// A quota says how many inputs are wanted of each sort.
#[derive(Clone, Copy)]
pub struct Quota {
    pub strict: usize,
    /// These depart only slightly.
    pub slight: usize,
    pub for_each_departure: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Strict,
    Slight,
    Departing(Departure),
}

/// A sower never gives the same input twice, nor an example of the sample.
pub struct Sower<'a> {
    space: &'a Space,
    constants: Constants,
    rng: Rng,
    known: BTreeSet<String>,
}

impl<'a> Sower<'a> {
    /// `others` are the constants of the answers. The most widely used of them are tried first.
    pub fn new(space: &'a Space, others: &[Constants], rng: Rng) -> Self {
        let all = || [&space.constants].into_iter().chain(others);
        let numbers = by_use(all().flat_map(|it| &it.numbers).map(|it| it.to_bits()));
        let constants = Constants {
            numbers: numbers.into_iter().map(f64::from_bits).collect(),
            strings: by_use(all().flat_map(|it| it.strings.iter().cloned())),
            vocabularies: Vec::new(),
        };
        let known = space.sample.iter().map(|case| space.form.input(case).to_string()).collect();
        Self { space, constants, rng, known }
    }

    fn sort(&self, input: &Value) -> Option<Sort> {
        let mut departures = self.space.pattern.departures(input);
        let Some(worst) = departures.pop() else { return Some(Sort::Strict) };
        if worst.weight == Weight::Slight {
            return Some(Sort::Slight);
        }
        departures.iter().all(|it| it.weight == Weight::Slight).then_some(Sort::Departing(worst))
    }

    /// Varies the examples and the further `seeds`. The inputs that keep to the examples come first,
    /// and then the smaller ones.
    pub fn round(&mut self, seeds: &[&Value], quota: Quota) -> Vec<Value> {
        let examples =
            Vec::from_iter(self.space.sample.iter().map(|case| self.space.form.input(case)));
        // The inputs within the examples are kept apart from the others, so that neither crowds out.
        let mut pools = [examples.clone(), Vec::new()];
        for &seed in seeds {
            let is_outside = !self.space.pattern.allows(seed, Weight::Slight);
            pools[usize::from(is_outside)].push(seed.clone());
        }
        let mut pools =
            pools.map(|pool| Vec::from_iter(pool.into_iter().map(|it| (size(&it).0, it))));
        let given = pools.each_ref().map(Vec::len);
        let (mut made, mut counts, mut parts) = (Vec::new(), BTreeMap::new(), 0);
        let limit = |sort: &Sort| match sort {
            Sort::Strict => quota.strict,
            Sort::Slight => quota.slight,
            Sort::Departing(_) => quota.for_each_departure,
        };
        for turn in 0..TRIES_FOR_EACH * (quota.strict + quota.slight) {
            let from = usize::from(turn % 4 == 3 && !pools[1].is_empty());
            let pool = &pools[from]
                [..if turn % 3 == 0 && given[from] > 0 { given[from] } else { pools[from].len() }];
            if pool.is_empty() || parts > MOST_PARTS {
                break;
            }
            let (_, seed) =
                std::cmp::min_by_key(self.rng.pick(pool), self.rng.pick(pool), |it| it.0);
            let input =
                Variation::new(&self.space.pattern, &self.constants, &mut self.rng).of(seed);
            let size = size(&input).0;
            parts += size;
            let Some(sort) = self.sort(&input) else { continue };
            let (is_outside, most) = (matches!(sort, Sort::Departing(_)), limit(&sort));
            let count: &mut usize = counts.entry(sort).or_default();
            if *count < most && self.known.insert(input.to_string()) {
                *count += 1;
                pools[usize::from(is_outside)].push((size, input.clone()));
                made.push((is_outside, input));
            }
        }
        if seeds.is_empty() {
            let is_wanted = |sort: &Sort| limit(sort) > 0;
            made.extend(self.with_constants(&examples, is_wanted));
        }
        made.sort_by_cached_key(|(is_outside, input)| (*is_outside, size(input)));
        made.into_iter().map(|(_, input)| input).collect()
    }

    /// Puts each constant in the places of a few examples, since chance would miss a rare one.
    fn with_constants(
        &mut self,
        examples: &[Value],
        is_wanted: impl Fn(&Sort) -> bool,
    ) -> Vec<(bool, Value)> {
        let numbers = [0.0, 1.0, -1.0]
            .map(|step| self.constants.numbers.iter().map(move |it| Value::Float(it + step)));
        let [exact, above, below] = numbers;
        let strings = self.constants.strings.iter().cloned().map(Value::Str);
        let constants =
            Vec::from_iter(exact.chain(strings).chain(above).chain(below).take(FOR_CONSTANTS));
        let small = Vec::from_iter(examples.iter().filter(|it| size(it).0 < 200));
        let mut made = Vec::new();
        for constant in constants.iter().filter(|_| !small.is_empty()) {
            let seeds = [(); 2].map(|()| *self.rng.pick(&small));
            for input in seeds.into_iter().flat_map(|seed| with_constant(seed, constant)) {
                let sort =
                    self.sort(&input).filter(|sort| is_wanted(sort) && made.len() < FOR_CONSTANTS);
                if let Some(sort) = sort.filter(|_| self.known.insert(input.to_string())) {
                    made.push((matches!(sort, Sort::Departing(_)), input));
                }
            }
        }
        made
    }

    /// Gives some new inputs that are simpler than this one, and depart in no other way.
    pub fn simpler(&mut self, input: &Value, most: usize) -> Vec<Value> {
        let (own, mut all) = (self.sort(input), self.space.pattern.simpler(input));
        all.retain(|other| {
            let sort = self.sort(other);
            !self.known.contains(&other.to_string())
                && (sort == own || matches!(sort, Some(Sort::Strict | Sort::Slight)))
        });
        all.truncate(most);
        self.known.extend(all.iter().map(Value::to_string));
        all
    }
}

/// Lists each item once, with the commonest first.
fn by_use<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut uses = BTreeMap::new();
    items.for_each(|item| *uses.entry(item).or_insert(0_usize) += 1);
    let mut uses = Vec::from_iter(uses);
    uses.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    uses.into_iter().map(|(item, _)| item).collect()
}
