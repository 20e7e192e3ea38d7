//! Turns a term about one unit into a decision diagram over the unit's nine positions.
//!
//! A diagram does not name its cells, so all the units that are tested alike share the work.

use rustc_hash::FxHashMap;

use super::effort::{Bounded, Effort, Spent};
use super::formula::{Formula, Node, Term};
use super::units::{self, Domain, STATES};

pub type Diagram = u32;
pub const NEVER: Diagram = 0;
pub const ALWAYS: Diagram = 1;
/// This many results and vertices take about 180 MB.
const MOST_ENTRIES: usize = 900_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Vertex {
    Leaf(i64),
    /// This looks at one position, and goes on by the state of the cell there.
    Branch(usize, [Diagram; STATES]),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Add,
    /// The first operand is a condition. Where it fails the result is 0, and elsewhere the second.
    Gate,
    Pair(i64, usize),
    // These ignore their second operand.
    Not,
    Map(usize),
    Within(i64, i64),
    Remainder(i64),
}

/// A view is one unit, with what its cells may be. A diagram made in it is exact only for those states.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct View {
    pub unit: usize,
    pub domains: [Domain; 9],
}

pub struct Diagrams {
    vertices: Vec<Vertex>,
    numbers: FxHashMap<Vertex, Diagram>,
    results: FxHashMap<(Operation, Diagram, Diagram), Diagram>,
    of_terms: FxHashMap<(View, Term), Diagram>,
    pub effort: Effort,
}

impl Diagrams {
    pub fn new(effort: Effort) -> Self {
        let (vertices, numbers, results, of_terms) = Default::default();
        let mut all = Self { vertices, numbers, results, of_terms, effort };
        assert_eq!([0, 1].map(|value| all.store(Vertex::Leaf(value))), [NEVER, ALWAYS]);
        all
    }

    pub fn vertex(&self, diagram: Diagram) -> Vertex {
        self.vertices[diagram as usize]
    }

    /// Gives what is left of a diagram once the cell at its first `position` has this state.
    pub fn after(&self, diagram: Diagram, position: usize, state: usize) -> Diagram {
        match &self.vertices[diagram as usize] {
            Vertex::Branch(own, next) if *own == position => next[state],
            _ => diagram,
        }
    }

    fn store(&mut self, vertex: Vertex) -> Diagram {
        if let Vertex::Branch(_, next) = vertex
            && next.iter().all(|&other| other == next[0])
        {
            return next[0];
        }
        *self.numbers.entry(vertex).or_insert_with(|| {
            self.vertices.push(vertex);
            self.vertices.len() as Diagram - 1
        })
    }

    pub fn apply(
        &mut self,
        formula: &Formula,
        operation: Operation,
        one: Diagram,
        other: Diagram,
    ) -> Bounded<Diagram> {
        match (operation, one) {
            (Operation::Gate, NEVER) => return Ok(NEVER),
            (Operation::Gate, ALWAYS) | (Operation::Add, NEVER) => return Ok(other),
            (Operation::Gate, _) if other == NEVER => return Ok(NEVER),
            (Operation::Gate, _) if other == ALWAYS => return Ok(one),
            _ => {}
        }
        if let Some(&known) = self.results.get(&(operation, one, other)) {
            return Ok(known);
        }
        let position = match (self.vertex(one), self.vertex(other)) {
            (Vertex::Leaf(one), Vertex::Leaf(other)) => {
                return Ok(self.store(Vertex::Leaf(match operation {
                    Operation::Add => one + other,
                    Operation::Gate => one * other,
                    Operation::Pair(width, table) => {
                        formula.tables[table][(one * width + other) as usize]
                    }
                    Operation::Not => 1 - one,
                    Operation::Map(table) => formula.tables[table][one as usize],
                    Operation::Within(least, most) => (least..=most).contains(&one).into(),
                    Operation::Remainder(divisor) => one.rem_euclid(divisor),
                })));
            }
            (Vertex::Branch(first, _), Vertex::Branch(second, _)) => first.min(second),
            (Vertex::Branch(position, _), _) | (_, Vertex::Branch(position, _)) => position,
        };
        self.effort.spend(STATES)?;
        if self.results.len().max(self.vertices.len()) >= MOST_ENTRIES {
            return Err(Spent);
        }
        let (mut next, mut last) = ([NEVER; STATES], None);
        for (state, next) in next.iter_mut().enumerate() {
            let operands = [one, other].map(|diagram| self.after(diagram, position, state));
            *next = match last {
                Some((before, result)) if before == operands => result,
                _ => self.apply(formula, operation, operands[0], operands[1])?,
            };
            last = Some((operands, *next));
        }
        let result = self.store(Vertex::Branch(position, next));
        self.results.insert((operation, one, other), result);
        Ok(result)
    }

    /// The term must be about cells of the view's unit alone.
    pub fn of(&mut self, formula: &Formula, view: View, term: Term) -> Bounded<Diagram> {
        if let Some(&known) = self.of_terms.get(&(view, term)) {
            return Ok(known);
        }
        self.effort.spend(2)?;
        let mut operands = if term < 0 { vec![-term] } else { formula.node(term).operands() };
        if matches!(formula.node(term), Node::All(_) | Node::Sum(_)) {
            // In this order the partial results stay small, and are alike for all units.
            operands.sort_by_key(|&term| std::cmp::Reverse(formula.cells(term).leading_zeros()));
        }
        let operands = operands
            .into_iter()
            .map(|term| self.of(formula, view, term))
            .collect::<Bounded<Vec<_>>>()?;
        let mut apply = |operation, one, other| self.apply(formula, operation, one, other);
        let diagram = match *formula.node(term) {
            _ if term < 0 => apply(Operation::Not, operands[0], NEVER)?,
            Node::Map(_, table) => apply(Operation::Map(table), operands[0], NEVER)?,
            Node::Pair(_, _, width, table) => {
                apply(Operation::Pair(width, table), operands[0], operands[1])?
            }
            Node::Within(_, least, most) => {
                apply(Operation::Within(least, most), operands[0], NEVER)?
            }
            Node::Remainder(_, divisor) => {
                apply(Operation::Remainder(divisor), operands[0], NEVER)?
            }
            Node::All(_) => {
                operands.iter().try_fold(ALWAYS, |all, &it| apply(Operation::Gate, all, it))?
            }
            Node::Sum(_) => {
                operands.iter().try_fold(NEVER, |sum, &it| apply(Operation::Add, sum, it))?
            }
            Node::Choose(..) => {
                let unless = apply(Operation::Not, operands[0], NEVER)?;
                let sides = [
                    apply(Operation::Gate, operands[0], operands[1])?,
                    apply(Operation::Gate, unless, operands[2])?,
                ];
                apply(Operation::Add, sides[0], sides[1])?
            }
            Node::Constant(value) => self.store(Vertex::Leaf(value)),
            Node::Cell(cell) => self.cell(view, cell.into()),
            Node::Unknown(..) => return Err(Spent),
        };
        self.of_terms.insert((view, term), diagram);
        Ok(diagram)
    }

    /// A state that the cell cannot be in is treated like one that it can, which keeps diagrams small.
    fn cell(&mut self, view: View, cell: usize) -> Diagram {
        let position = units::cells(view.unit).iter().position(|&own| own == cell).unwrap_or(0);
        let domain = view.domains[position];
        let stand_in = units::states(domain).next().unwrap_or(0);
        let next = std::array::from_fn(|state| {
            self.store(Vertex::Leaf(if domain >> state & 1 == 1 { state } else { stand_in } as i64))
        });
        self.store(Vertex::Branch(position, next))
    }
}
