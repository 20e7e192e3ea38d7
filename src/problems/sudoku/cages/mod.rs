//! `cages(n, total)`: every set of n different digits with that sum.

use super::{BoardRules, Description, Flaw, KnownAnswer, Problem, catalogue};
use crate::model::{Case, Rng, Value, text};
use crate::runner::{GraderError, Manner, Runner};
use crate::sudoku::digits;

/// Of a longer list of missing sets, only so many are named.
const NAMED: usize = 3;

pub struct Cages(pub BoardRules);

impl Cages {
    fn sets(&self, cells: usize, total: usize) -> &'static [u32] {
        if total == 0 { &[] } else { digits::combinations(self.0.shape.size(), cells, total) }
    }

    /// The digits of one returned set, which may be in any container or in a string.
    fn digits_of(set: &Value) -> Option<Vec<usize>> {
        match set {
            Value::Str(text) => text.chars().map(|c| Some(c.to_digit(10)? as usize)).collect(),
            _ => set.items()?.iter().map(Value::as_count).collect(),
        }
    }
}

fn asked(case: &Case) -> (usize, usize) {
    let number = |at: usize| case.args.get(at).and_then(Value::as_count).unwrap_or(0);
    (number(0), number(1))
}

impl Problem for Cages {
    fn cases(&self, _: &mut Rng, _: &Runner) -> Result<Vec<Vec<Case>>, GraderError> {
        let shape = self.0.shape;
        let case = |cells, total| {
            let sets = self.sets(cells, total);
            let list =
                |&set: &u32| Value::List(digits::each(set).map(|d| Value::Int(d.into())).collect());
            let family = if sets.is_empty() { "impossible" } else { "possible" };
            let args = [cells, total].map(Value::count).into();
            vec![Case { family, args, expected: Value::List(sets.iter().map(list).collect()) }]
        };
        let totals = |cells| (0..=shape.row_sum() + 1).map(move |total| case(cells, total));
        Ok((1..=shape.size()).flat_map(totals).collect())
    }

    fn flaw(&self, case: &Case, got: &Value) -> Option<Flaw> {
        let ((cells, total), subject) = (asked(case), self.describe(case).subject);
        let right = self.sets(cells, total);
        let flaw = |kind, words: String| Some(Flaw::new(kind, format!("{words} for {subject}")));
        let sets = match got {
            Value::Dict(pairs) if pairs.is_empty() => Some(&[][..]),
            _ => got.items(),
        };
        let Some(sets) = sets else {
            let excuse = "would pass if None or False counted as no sets";
            let flaw = flaw(
                "returns no collection of sets",
                format!("returns {}, not a collection of sets,", got.brief()),
            );
            return flaw.map(|flaw| {
                flaw.excused(Some(excuse).filter(|_| right.is_empty() && !got.truthy()))
            });
        };
        let mut seen = std::collections::BTreeSet::new();
        for set in sets {
            let Some(members) = Self::digits_of(set) else {
                return flaw(
                    "lists things that are not sets of digits",
                    format!("lists {}, which is no set of digits,", set.brief()),
                );
            };
            let known = members.iter().filter(|digit| (1..=self.0.shape.size()).contains(digit));
            let bits = known.fold(0, |bits, &digit| bits | digits::bit(digit as i32));
            if members.len() != cells || !right.contains(&bits) {
                let words: Vec<String> = members.iter().take(20).map(usize::to_string).collect();
                let words = if words.is_empty() { "the empty set".into() } else { words.join(" ") };
                return flaw("lists sets that do not fit", format!("wrongly lists {words}"));
            } else if !seen.insert(bits) {
                return flaw(
                    "lists a set more than once",
                    format!("repeats {}", digits::spell(bits)),
                );
            }
        }
        let missed: Vec<u32> = right.iter().copied().filter(|set| !seen.contains(set)).collect();
        let more = missed.len().checked_sub(NAMED + 1).map(|more| format!("{} more", more + 1));
        let named = missed.iter().take(NAMED).map(|&set| digits::spell(set)).chain(more);
        flaw("misses some sets", format!("misses {}", text::list(named)))
            .filter(|_| !missed.is_empty())
    }

    fn describe(&self, case: &Case) -> Description {
        let (cells, total) = asked(case);
        let subject = format!("a cage of {} with the sum {total}", text::count(cells, "cell"));
        Description { subject, ..Description::default() }
    }

    fn catalogue(&self) -> Vec<KnownAnswer> {
        catalogue::both([include_str!("right.py"), include_str!("wrong.py")], self.0, &[])
    }

    fn manner(&self) -> Manner {
        // Room for the largest right result many times over, as all the results share the ledger.
        Manner::unrolling(if self.0.shape.size() > 9 { 100_000 } else { 16_000 })
    }

    fn complexity(&self, case: &Case) -> u32 {
        let (cells, total) = asked(case);
        // An ordinary cage says more than a lone cell or an impossible sum.
        let is_odd = cells == 1 || !case.expected.truthy();
        u32::from(is_odd) << 16 | (cells as u32) << 8 | total as u32
    }

    fn takes_cases(&self) -> bool {
        false
    }

    /// The suite is every case that there is.
    fn hunt(&self, _: usize, _: &mut Rng, _: &Runner) -> Result<Vec<Case>, GraderError> {
        Ok(Vec::new())
    }
}
