//! Walks a diagram, to learn what a unit's cells must be like where it holds.

use rustc_hash::FxHashMap;

use super::diagram::{ALWAYS, Diagram, Diagrams, NEVER, Vertex};
use super::effort::Bounded;
use super::units::{self, DIGITS, Domain};

/// A survey is true of every way of filling the unit for which the diagram holds.
#[derive(Clone, Copy)]
pub struct Survey {
    /// Each position has only these states. They are all empty if there is no way.
    pub domains: [Domain; 9],
    /// Each of these states is somewhere in the unit.
    pub always_has: Domain,
}

const NO_WAY: Survey = Survey { domains: [0; 9], always_has: Domain::MAX };

#[derive(Default)]
pub struct Surveyor {
    surveys: FxHashMap<(Diagram, [Domain; 9], bool), Survey>,
    constants: FxHashMap<(Diagram, Domain), Option<i64>>,
}

impl Surveyor {
    /// Surveys the ways in which each cell is in its domain and, if they `all_differ`, no two are equal.
    pub fn survey(
        &mut self,
        diagrams: &mut Diagrams,
        diagram: Diagram,
        domains: [Domain; 9],
        all_differ: bool,
    ) -> Bounded<Survey> {
        if let Some(&known) = self.surveys.get(&(diagram, domains, all_differ)) {
            return Ok(known);
        }
        let survey = Walk { diagrams, domains, all_differ, seen: FxHashMap::default() }
            .from(diagram, 0, 0)?;
        self.surveys.insert((diagram, domains, all_differ), survey);
        Ok(survey)
    }

    /// Gives a diagram's value, if that is the same however the digits that are not `used` fill the rest
    /// of the unit.
    pub fn on_permutations(
        &mut self,
        diagrams: &mut Diagrams,
        diagram: Diagram,
        used: Domain,
    ) -> Bounded<Option<i64>> {
        if let Vertex::Leaf(value) = diagrams.vertex(diagram) {
            return Ok(Some(value));
        } else if let Some(&known) = self.constants.get(&(diagram, used)) {
            return Ok(known);
        }
        diagrams.effort.spend(5)?;
        let mut common = None;
        for state in units::states(DIGITS & !used) {
            let rest = diagrams.after(diagram, used.count_ones() as usize, state);
            let value = self.on_permutations(diagrams, rest, used | 1 << state)?;
            common = value.filter(|&value| common.is_none_or(|common| common == value));
            if common.is_none() {
                break;
            }
        }
        self.constants.insert((diagram, used), common);
        Ok(common)
    }
}

struct Walk<'a> {
    diagrams: &'a mut Diagrams,
    domains: [Domain; 9],
    all_differ: bool,
    seen: FxHashMap<(Diagram, usize, Domain), Option<Survey>>,
}

impl Walk<'_> {
    fn from(&mut self, diagram: Diagram, position: usize, used: Domain) -> Bounded<Survey> {
        Ok(self.rest(diagram, position, used)?.unwrap_or(NO_WAY))
    }

    /// Surveys the positions from this one on. Gives None if they cannot be filled.
    fn rest(&mut self, diagram: Diagram, position: usize, used: Domain) -> Bounded<Option<Survey>> {
        if diagram == NEVER || position == 9 {
            return Ok((diagram == ALWAYS).then_some(Survey { domains: [0; 9], always_has: 0 }));
        } else if let Some(&known) = self.seen.get(&(diagram, position, used)) {
            return Ok(known);
        }
        self.diagrams.effort.spend(units::STATES)?;
        let mut all = None;
        for state in units::states(self.domains[position] & !used) {
            let (next, bit) = (self.diagrams.after(diagram, position, state), 1 << state);
            let Some(rest) =
                self.rest(next, position + 1, if self.all_differ { used | bit } else { 0 })?
            else {
                continue;
            };
            let all = all.get_or_insert(NO_WAY);
            all.domains = std::array::from_fn(|at| {
                all.domains[at] | if at == position { bit } else { rest.domains[at] }
            });
            all.always_has &= rest.always_has | bit;
        }
        self.seen.insert((diagram, position, used), all);
        Ok(all)
    }
}
