//! Turns conditions into clauses for the SAT solver.

use std::cell::Cell;
use std::collections::BTreeMap;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts};
use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Vertex};
use super::effort::Bounded;
use super::facts::{Facts, Workbench};
use super::formula::{Node, Term};
use super::units::{self, Domain, STATES};

/// One clause costs about as much time as this many steps in a diagram.
const STEPS_FOR_A_CLAUSE: usize = 8;

/// This stops the solver once it has met so many more conflicts.
#[derive(Default)]
pub struct Conflicts(pub Cell<u32>);

impl Callbacks for Conflicts {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0.set(self.0.get().saturating_sub(u32::from(matches!(kind, ClauseKind::Learnt))));
    }

    fn stop(&self) -> bool {
        self.0.get() == 0
    }
}

/// Each value that a term can have comes with a literal, which is true if it has that value.
type Values = Vec<(i64, Lit)>;

pub struct Clauses<'a> {
    pub solver: Solver<Conflicts>,
    /// Each cell has a literal for each state, of which exactly one is true.
    pub cells: Vec<[Lit; STATES]>,
    pub bench: &'a mut Workbench,
    facts: &'a Facts,
    truth: Lit,
    conditions: FxHashMap<Term, Lit>,
    values: FxHashMap<Term, Values>,
    vertices: FxHashMap<(usize, Diagram), Lit>,
    subsets: FxHashMap<(usize, Domain), Lit>,
}

impl<'a> Clauses<'a> {
    pub fn new(bench: &'a mut Workbench, facts: &'a Facts) -> Bounded<Self> {
        let mut solver = Solver::new(SolverOpts::default(), Conflicts::default());
        let truth = Lit::new(solver.new_var_default(), true);
        let (cells, conditions, values, vertices, subsets) = Default::default();
        let mut clauses =
            Self { solver, cells, bench, facts, truth, conditions, values, vertices, subsets };
        clauses.add([truth])?;
        for domain in facts.domains {
            let own = std::array::from_fn(|state| {
                if domain >> state & 1 == 1 { clauses.fresh() } else { !truth }
            });
            clauses.exactly_one_if(
                truth,
                &Vec::from_iter(units::states(domain).map(|state| own[state])),
            )?;
            clauses.cells.push(own);
        }
        Ok(clauses)
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) -> Bounded<()> {
        self.solver.add_clause_reuse(&mut Vec::from_iter(clause));
        self.bench.diagrams.effort.spend(STEPS_FOR_A_CLAUSE)
    }

    pub fn exactly_one_if(&mut self, condition: Lit, literals: &[Lit]) -> Bounded<()> {
        for (at, &one) in literals.iter().enumerate() {
            literals[..at].iter().try_for_each(|&other| self.add([!condition, !one, !other]))?;
        }
        self.add(literals.iter().copied().chain([!condition]))
    }

    /// Gives a literal that is true exactly when one of these is.
    pub fn any(&mut self, literals: &[Lit]) -> Bounded<Lit> {
        if let [only] = literals {
            return Ok(*only);
        }
        let any = self.fresh();
        literals.iter().try_for_each(|&literal| self.add([!literal, any]))?;
        self.add(literals.iter().copied().chain([!any])).map(|()| any)
    }

    /// Gives a literal that is true exactly when the condition holds.
    pub fn condition(&mut self, term: Term) -> Bounded<Lit> {
        if term < 0 {
            return Ok(!self.condition(-term)?);
        } else if let Some(&known) = self.conditions.get(&term) {
            return Ok(known);
        }
        let Workbench { formula, diagrams, .. } = &mut *self.bench;
        let literal = match (formula.node(term).clone(), units::holding(formula.cells(term)).next())
        {
            (Node::All(terms), _) => {
                let failures =
                    terms.iter().map(|&term| self.condition(-term)).collect::<Bounded<Vec<_>>>()?;
                !self.any(&failures)?
            }
            (_, Some(unit)) => {
                let diagram = diagrams.of(formula, self.facts.view(unit), term)?;
                self.vertex(unit, diagram)?
            }
            (node, None) => {
                let holds = self.fresh();
                for (value, literal) in self.values_of(node)? {
                    self.add([!literal, if value == 1 { holds } else { !holds }])?;
                }
                holds
            }
        };
        self.conditions.insert(term, literal);
        Ok(literal)
    }

    fn vertex(&mut self, unit: usize, diagram: Diagram) -> Bounded<Lit> {
        let (position, next) = match self.bench.diagrams.vertex(diagram) {
            Vertex::Leaf(value) => return Ok(if value == 1 { self.truth } else { !self.truth }),
            Vertex::Branch(position, next) => (position, next),
        };
        if let Some(&known) = self.vertices.get(&(unit, diagram)) {
            return Ok(known);
        }
        let (cell, holds, mut ways) = (units::cells(unit)[position], self.fresh(), BTreeMap::new());
        for state in units::states(self.facts.domains[cell]) {
            *ways.entry(next[state]).or_insert(0) |= 1 << state;
        }
        let mut rests = Vec::new();
        for (rest, states) in ways {
            let (is_taken, rest) = (self.subset(cell, states)?, self.vertex(unit, rest)?);
            self.add([!is_taken, !rest, holds])?;
            self.add([!is_taken, rest, !holds])?;
            rests.push(rest);
        }
        // These follow from the others, and let the solver see a dead end sooner.
        self.add(rests.iter().copied().chain([!holds]))?;
        self.add(rests.iter().map(|&rest| !rest).chain([holds]))?;
        self.vertices.insert((unit, diagram), holds);
        Ok(holds)
    }

    fn subset(&mut self, cell: usize, states: Domain) -> Bounded<Lit> {
        if let Some(&known) = self.subsets.get(&(cell, states)) {
            return Ok(known);
        }
        let literals =
            |states| Vec::from_iter(units::states(states).map(|state| self.cells[cell][state]));
        let (inside, outside) = (literals(states), literals(self.facts.domains[cell] & !states));
        let subset = self.any(&inside)?;
        outside.iter().try_for_each(|&other| self.add([!other, !subset]))?;
        self.add(outside.into_iter().chain([subset]))?;
        self.subsets.insert((cell, states), subset);
        Ok(subset)
    }

    fn values(&mut self, term: Term) -> Bounded<Values> {
        if self.bench.formula.is_condition(term) {
            let (holds, [least, most]) = (self.condition(term)?, self.bench.formula.bounds(term));
            return Ok((least..=most)
                .map(|it| (it, if it == 1 { holds } else { !holds }))
                .collect());
        } else if let Some(known) = self.values.get(&term) {
            return Ok(known.clone());
        }
        let values = self.values_of(self.bench.formula.node(term).clone())?;
        self.values.insert(term, values.clone());
        Ok(values)
    }

    fn values_of(&mut self, node: Node) -> Bounded<Values> {
        let operands = node
            .operands()
            .into_iter()
            .map(|term| self.values(term))
            .collect::<Bounded<Vec<_>>>()?;
        let nothing = vec![(0, self.truth)];
        let (first, second) =
            (operands.first().unwrap_or(&nothing), operands.get(1).unwrap_or(&nothing));
        match node {
            Node::Constant(value) => Ok(vec![(value, self.truth)]),
            Node::Cell(cell) => Ok(units::states(self.facts.domains[usize::from(cell)])
                .map(|it| (it as i64, self.cells[usize::from(cell)][it]))
                .collect()),
            Node::Map(_, table) => {
                self.combine(first, second, |tables, at, _| tables[table][at as usize])
            }
            Node::Pair(_, _, width, table) => {
                self.combine(first, second, |tables, a, b| tables[table][(a * width + b) as usize])
            }
            Node::Within(_, least, most) => {
                self.combine(first, second, |_, it, _| (least..=most).contains(&it).into())
            }
            Node::Remainder(_, divisor) => {
                self.combine(first, second, |_, it, _| it.rem_euclid(divisor))
            }
            Node::Sum(_) => operands
                .iter()
                .try_fold(nothing, |sum, term| self.combine(&sum, term, |_, a, b| a + b)),
            Node::All(_) => operands.iter().try_fold(vec![(1, self.truth)], |all, term| {
                self.combine(&all, term, |_, a, b| a * b)
            }),
            Node::Choose(..) => {
                let mut sides = Vec::new();
                for &test in first {
                    let side = if test.0 == 1 { second } else { &operands[2] };
                    sides.extend(self.combine(&vec![test], side, |_, _, value| value)?);
                }
                self.combine(&sides, &nothing, |_, value, _| value)
            }
            Node::Unknown(most, _) => {
                self.bench.diagrams.effort.spend(most as usize)?;
                let values = Vec::from_iter((0..=most).map(|value| (value, self.fresh())));
                self.add(values.iter().map(|&(_, literal)| literal)).map(|()| values)
            }
        }
    }

    /// A literal of the result may also be true without cause. That only ever adds constraints.
    fn combine(
        &mut self,
        ones: &Values,
        others: &Values,
        result: impl Fn(&[Vec<i64>], i64, i64) -> i64,
    ) -> Bounded<Values> {
        let mut results = BTreeMap::new();
        for &(one, has_one) in ones {
            for &(other, has_other) in others {
                let value = result(&self.bench.formula.tables, one, other);
                let has_result = *results.entry(value).or_insert_with(|| self.fresh());
                self.add([!has_one, !has_other, has_result])?;
            }
        }
        Ok(results.into_iter().collect())
    }
}
