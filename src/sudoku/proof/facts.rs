//! Holds what is known of a board, and simplifies terms by it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Diagrams, Vertex, View};
use super::effort::{Bounded, Spent};
use super::formula::{FALSE, Formula, Node, TRUE, Term};
use super::survey::Surveyor;
use super::units::{self, ALL_UNITS, DIGITS, Domain};

#[derive(Clone, PartialEq)]
pub struct Facts {
    pub domains: [Domain; 81],
    /// Each unit that is known to hold every digit once has a bit here.
    pub sound_units: u32,
}

impl Facts {
    pub const WINNING: Self = Self { domains: [DIGITS; 81], sound_units: ALL_UNITS };

    pub fn view(&self, unit: usize) -> View {
        View { unit, domains: units::cells(unit).map(|cell| self.domains[cell]) }
    }

    pub fn is_sound(&self, unit: usize) -> bool {
        self.sound_units >> unit & 1 == 1
    }

    pub fn mark_sound(&mut self, unit: usize) {
        self.sound_units |= 1 << unit;
        units::cells(unit).into_iter().for_each(|cell| self.domains[cell] &= DIGITS);
    }
}

/// A workbench holds a formula, and all that has been worked out about its terms.
pub struct Workbench {
    pub formula: Formula,
    pub diagrams: Diagrams,
    pub surveyor: Surveyor,
}

impl Workbench {
    /// Gives a term's value, if it is about one unit and the facts leave it only one.
    fn value(&mut self, facts: &Facts, term: Term) -> Bounded<Option<i64>> {
        let holders = units::holding(self.formula.cells(term));
        let Some(unit) = holders.min_by_key(|&unit| !facts.is_sound(unit)) else { return Ok(None) };
        let diagram = self.diagrams.of(&self.formula, facts.view(unit), term)?;
        match self.diagrams.vertex(diagram) {
            Vertex::Leaf(value) => Ok(Some(value)),
            _ if facts.is_sound(unit) => {
                self.surveyor.on_permutations(&mut self.diagrams, diagram, 0)
            }
            _ => Ok(None),
        }
    }

    pub fn add(&mut self, node: Node) -> Bounded<Term> {
        self.formula.add(node).ok_or(Spent)
    }
}

/// A simplifier gives terms that have the same value on every board of which the facts are true, and on
/// which each condition that `holds` does.
pub struct Simplifier<'a> {
    bench: &'a mut Workbench,
    facts: &'a Facts,
    holds: &'a FxHashSet<Term>,
    done: FxHashMap<Term, Term>,
}

impl<'a> Simplifier<'a> {
    pub fn new(bench: &'a mut Workbench, facts: &'a Facts, holds: &'a FxHashSet<Term>) -> Self {
        Self { bench, facts, holds, done: FxHashMap::default() }
    }

    pub fn term(&mut self, term: Term) -> Bounded<Term> {
        if self.holds.contains(&term) || self.holds.contains(&-term) {
            return Ok(if self.holds.contains(&term) { TRUE } else { FALSE });
        } else if term < 0 {
            return Ok(-self.term(-term)?);
        } else if let Some(&known) = self.done.get(&term) {
            return Ok(known);
        }
        let simpler = self.within(term)?;
        self.done.insert(term, simpler);
        Ok(simpler)
    }

    /// Simplifies a term without using that it holds itself.
    pub fn within(&mut self, term: Term) -> Bounded<Term> {
        if term < 0 {
            return Ok(-self.within(-term)?);
        }
        let (node, cells) = (self.bench.formula.node(term).clone(), self.bench.formula.cells(term));
        let is_narrow = units::holding(cells).next().is_some();
        let operands = node.operands();
        self.bench.diagrams.effort.spend(2 * operands.len())?;
        let is_junction = matches!(node, Node::All(_) | Node::Sum(_));
        let simpler = if is_narrow && !matches!(node, Node::All(_)) {
            term
        } else {
            let mut operands =
                operands.into_iter().map(|it| self.term(it)).collect::<Bounded<Vec<_>>>()?;
            let rebuilt = match node {
                _ if !is_junction => node.with_operands(|_| operands.remove(0)),
                Node::All(_) => Node::All(self.by_units(operands, Node::All)?),
                _ => Node::Sum(self.by_units(operands, Node::Sum)?),
            };
            self.bench.add(rebuilt)?
        };
        Ok(self
            .bench
            .value(self.facts, simpler)?
            .map_or(simpler, |value| self.bench.formula.constant(value)))
    }

    /// Replaces the terms about single cells of a sound unit by what they come to together, if that is
    /// known. So a sum over the whole board is a sum of rows.
    fn by_units(
        &mut self,
        mut terms: Vec<Term>,
        join: fn(Vec<Term>) -> Node,
    ) -> Bounded<Vec<Term>> {
        for unit in
            units::members(self.facts.sound_units).filter(|_| terms.len() > 9).collect::<Vec<_>>()
        {
            let formula = &self.bench.formula;
            let is_own = |&term: &Term| {
                formula.cells(term).count_ones() == 1
                    && units::holding(formula.cells(term)).any(|it| it == unit)
            };
            let (own, mut others): (Vec<Term>, Vec<Term>) = terms.iter().copied().partition(is_own);
            if own.len() < 9 {
                continue;
            }
            let joined = self.bench.add(join(own))?;
            if let Some(value) = self.bench.value(self.facts, joined)? {
                others.push(self.bench.formula.constant(value));
                terms = others;
            }
        }
        Ok(terms)
    }
}
