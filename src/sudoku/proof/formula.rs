//! Defines a formula over the 81 cells, in which equal parts are shared.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::units::{LOWEST, STATES};

/// A term is a node's number, and has an integer value. A condition is a term whose value is 0 or 1,
/// and the negative of its number is its negation.
pub type Term = i32;
pub const TRUE: Term = 1;
pub const FALSE: Term = -TRUE;

/// No value may be further from 0, so that no sum of two overflows.
const LARGEST: i64 = 1 << 61;
/// Among the cells that a term depends on, this bit stands for a value that is not known.
const UNKNOWN: u128 = 1 << 127;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Node {
    Constant(i64),
    /// Its value is the cell's state.
    Cell(u8),
    /// This looks a term's value up in a table.
    Map(Term, usize),
    /// This looks up `first * width + second`, and holds those, the width and the table.
    Pair(Term, Term, i64, usize),
    Choose(Term, Term, Term),
    All(Vec<Term>),
    Sum(Vec<Term>),
    /// This holds if the value is from the one bound to the other.
    Within(Term, i64, i64),
    Remainder(Term, i64),
    /// Nothing is known of it but that it is from 0 to this. The second number only tells it from others.
    Unknown(i64, u32),
}

impl Node {
    pub fn operands(&self) -> Vec<Term> {
        let mut found = Vec::new();
        self.with_operands(|term| {
            found.push(term);
            term
        });
        found
    }

    pub fn with_operands(&self, mut new: impl FnMut(Term) -> Term) -> Self {
        match *self {
            Self::Map(term, table) => Self::Map(new(term), table),
            Self::Pair(first, second, width, table) => {
                Self::Pair(new(first), new(second), width, table)
            }
            Self::Choose(test, then, otherwise) => {
                Self::Choose(new(test), new(then), new(otherwise))
            }
            Self::All(ref terms) => Self::All(terms.iter().copied().map(new).collect()),
            Self::Sum(ref terms) => Self::Sum(terms.iter().copied().map(new).collect()),
            Self::Within(term, least, most) => Self::Within(new(term), least, most),
            Self::Remainder(term, divisor) => Self::Remainder(new(term), divisor),
            Self::Constant(_) | Self::Cell(_) | Self::Unknown(..) => self.clone(),
        }
    }
}

struct Entry {
    node: Node,
    cells: u128,
    bounds: [i64; 2],
}

pub struct Formula {
    entries: Vec<Entry>,
    numbers: FxHashMap<Node, Term>,
    pub tables: Vec<Vec<i64>>,
    table_bounds: Vec<[i64; 2]>,
}

impl Formula {
    pub fn new(tables: Vec<Vec<i64>>) -> Self {
        let constant = |value| Entry { node: Node::Constant(value), cells: 0, bounds: [value; 2] };
        let bounds = |table: &Vec<i64>| {
            [table.iter().min(), table.iter().max()].map(|it| it.copied().unwrap_or(0))
        };
        let table_bounds = tables.iter().map(bounds).collect();
        Self {
            entries: vec![constant(0), constant(1)],
            numbers: FxHashMap::default(),
            tables,
            table_bounds,
        }
    }

    fn entry(&self, term: Term) -> &Entry {
        &self.entries[term.unsigned_abs() as usize]
    }

    /// Gives the node of a term, or of its negation.
    pub fn node(&self, term: Term) -> &Node {
        &self.entry(term).node
    }

    /// Gives a bit for each cell that the term depends on.
    pub fn cells(&self, term: Term) -> u128 {
        self.entry(term).cells
    }

    pub fn is_exact(&self, term: Term) -> bool {
        self.cells(term) & UNKNOWN == 0
    }

    pub fn bounds(&self, term: Term) -> [i64; 2] {
        let [least, most] = self.entry(term).bounds;
        if term < 0 { [1 - most, 1 - least] } else { [least, most] }
    }

    pub fn is_condition(&self, term: Term) -> bool {
        let [least, most] = self.bounds(term);
        least >= 0 && most <= 1
    }

    pub fn constant(&mut self, value: i64) -> Term {
        match value {
            0 => FALSE,
            1 => TRUE,
            _ => self.store(Node::Constant(value), [value; 2]),
        }
    }

    /// Adds a node, in its simplest form. Gives None if its operands do not fit it.
    pub fn add(&mut self, node: Node) -> Option<Term> {
        let bounds = self
            .bounds_of(&node)
            .filter(|bounds| bounds.iter().all(|it| it.unsigned_abs() <= LARGEST as u64))?;
        if bounds[0] == bounds[1] {
            return Some(self.constant(bounds[0]));
        }
        let node = match node {
            Node::Choose(TRUE, term, _) | Node::Choose(FALSE, _, term) => return Some(term),
            Node::All(mut terms) => {
                terms.retain(|&term| term != TRUE);
                terms.sort_unstable_by_key(|&term| (term.abs(), term));
                terms.dedup();
                match terms[..] {
                    [only] => return Some(only),
                    _ if terms.windows(2).any(|pair| pair[0] == -pair[1]) => return Some(FALSE),
                    _ => Node::All(terms),
                }
            }
            Node::Within(term, least, _) if self.is_condition(term) => {
                return Some(if least == 1 { term } else { -term });
            }
            Node::Within(term, least, most) => match (self.node(term).clone(), self.bounds(term)) {
                // A sum is at an extreme only if each of its terms is.
                (Node::Sum(terms), [low, high]) if least == high || most == low => {
                    let at_extreme = |term| {
                        let extreme = self.bounds(term)[usize::from(least == high)];
                        self.add(Node::Within(term, extreme, extreme))
                    };
                    let tests = terms.into_iter().map(at_extreme).collect::<Option<_>>()?;
                    return self.add(Node::All(tests));
                }
                _ => node,
            },
            node => node,
        };
        Some(self.store(node, bounds))
    }

    fn store(&mut self, node: Node, bounds: [i64; 2]) -> Term {
        if let Some(&known) = self.numbers.get(&node) {
            return known;
        }
        let cells = match node {
            Node::Cell(cell) => 1 << cell,
            Node::Unknown(..) => UNKNOWN,
            _ => node.operands().into_iter().fold(0, |cells, term| cells | self.cells(term)),
        };
        let number = self.entries.len() as Term;
        self.numbers.insert(node.clone(), number);
        self.entries.push(Entry { node, cells, bounds });
        number
    }

    fn bounds_of(&self, node: &Node) -> Option<[i64; 2]> {
        let look_up = |table: usize, [first, last]: [i64; 2]| {
            let at = |index| self.tables.get(table)?.get(usize::try_from(index).ok()?).copied();
            let ends = [at(first)?, at(last)?];
            Some(if first == last { ends } else { self.table_bounds[table] })
        };
        Some(match *node {
            Node::Constant(value) => [value; 2],
            Node::Cell(cell) => (cell < 81).then_some([0, STATES as i64 - 1])?,
            Node::Unknown(most, _) => (most > 0).then_some([0, most])?,
            Node::Map(term, table) => look_up(table, self.bounds(term))?,
            Node::Pair(first, second, width, table) => {
                let (first, second) = (self.bounds(first), self.bounds(second));
                let index = |end: usize| first[end].checked_mul(width)?.checked_add(second[end]);
                look_up(table, [index(0).filter(|_| width > 0)?, index(1)?])?
            }
            Node::Choose(TRUE, term, _) | Node::Choose(FALSE, _, term) => self.bounds(term),
            Node::Choose(test, then, otherwise) => {
                let (then, otherwise) = (self.bounds(then), self.bounds(otherwise));
                self.is_condition(test)
                    .then_some([then[0].min(otherwise[0]), then[1].max(otherwise[1])])?
            }
            Node::All(ref terms) => terms.iter().try_fold([1, 1], |[least, most], &term| {
                self.is_condition(term)
                    .then(|| [least.min(self.bounds(term)[0]), most.min(self.bounds(term)[1])])
            })?,
            Node::Sum(ref terms) => {
                let size = terms
                    .iter()
                    .map(|&it| self.bounds(it).map(|it| u128::from(it.unsigned_abs())))
                    .map(|[a, b]| a.max(b));
                let fits = size.sum::<u128>() <= LARGEST as u128;
                fits.then(|| {
                    [0, 1].map(|end| terms.iter().map(|&term| self.bounds(term)[end]).sum())
                })?
            }
            Node::Within(term, least, most) => {
                let [low, high] = self.bounds(term);
                [least <= low && high <= most, least <= high && low <= most && least <= most]
                    .map(i64::from)
            }
            Node::Remainder(term, divisor) => match self.bounds(term) {
                _ if divisor <= 0 => return None,
                [least, most] if least == most => [least.rem_euclid(divisor); 2],
                _ => [0, divisor - 1],
            },
        })
    }

    /// Gives the value of each of the `terms` on the board with these cells.
    pub fn evaluate<const N: usize>(&self, terms: [Term; N], cells: &[i32]) -> [i64; N] {
        let mut values: Vec<i64> = Vec::with_capacity(self.entries.len());
        let of = |values: &[i64], term: Term| {
            if term < 0 { 1 - values[-term as usize] } else { values[term as usize] }
        };
        for Entry { node, .. } in &self.entries {
            let value = |term| of(&values, term);
            values.push(match *node {
                Node::Constant(value) => value,
                Node::Cell(cell) => (cells[usize::from(cell)] - LOWEST).into(),
                Node::Map(term, table) => self.tables[table][value(term) as usize],
                Node::Pair(first, second, width, table) => {
                    self.tables[table][(value(first) * width + value(second)) as usize]
                }
                Node::Choose(test, then, otherwise) => {
                    value(if value(test) == 1 { then } else { otherwise })
                }
                Node::All(ref terms) => terms.iter().all(|&term| value(term) == 1).into(),
                Node::Sum(ref terms) => terms.iter().map(|&term| value(term)).sum(),
                Node::Within(term, least, most) => (least..=most).contains(&value(term)).into(),
                Node::Remainder(term, divisor) => value(term).rem_euclid(divisor),
                Node::Unknown(..) => 0,
            });
        }
        terms.map(|term| of(&values, term))
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// Lists the conditions that a condition is the conjunction of, and each conjunction on the way.
    pub fn conjuncts(&self, condition: Term) -> (Vec<Term>, FxHashSet<Term>) {
        let (mut found, mut seen, mut pending) =
            (Vec::new(), FxHashSet::default(), vec![condition]);
        while let Some(term) = pending.pop() {
            match self.node(term) {
                _ if term == TRUE || !seen.insert(term) => {}
                Node::All(terms) if term > 0 => pending.extend(terms.iter().rev()),
                _ => found.push(term),
            }
        }
        (found, seen)
    }
}
