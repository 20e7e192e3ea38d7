//! Works out what must be true of every board on which a condition holds.

use rustc_hash::FxHashSet;

use super::diagram::{ALWAYS, Diagram, NEVER, Operation};
use super::effort::Bounded;
use super::facts::{Facts, Simplifier, Workbench};
use super::formula::{FALSE, Node, Term};
use super::units::{self, ALL_UNITS, DIGITS, Domain, UNITS};

/// Up to this many tests that two cells differ are joined to a unit's other tests.
const FEW_DIFFERENCES: usize = 12;

/// A deduction is a condition, restated as facts and the tests that they do not settle.
pub struct Deduction {
    pub facts: Facts,
    pub tests: Vec<Term>,
    /// Each unit passes the tests of this diagram.
    pub unit_tests: [Diagram; UNITS],
    /// Each cell has a bit for every cell that it must differ from.
    differs: [u128; 81],
    /// Each unit has these digits somewhere.
    always_has: [Domain; UNITS],
}

impl Deduction {
    pub fn new(domain: Domain) -> Self {
        let facts = Facts { domains: [domain; 81], sound_units: 0 };
        Self {
            facts,
            tests: Vec::new(),
            unit_tests: [ALWAYS; UNITS],
            differs: [0; 81],
            always_has: [0; UNITS],
        }
    }

    pub fn is_impossible(&self) -> bool {
        self.facts.domains.contains(&0)
    }

    /// Tells whether the condition holds on no board but a winning one.
    pub fn only_winning(&self) -> bool {
        self.facts.sound_units == ALL_UNITS || self.is_impossible()
    }

    /// Learns all that it can. If the effort runs out, what it has learnt by then is still true.
    pub fn learn(&mut self, bench: &mut Workbench, mut condition: Term) -> Bounded<()> {
        loop {
            let (before, (tests, holds)) = (self.facts.clone(), bench.formula.conjuncts(condition));
            if tests.contains(&FALSE) || tests.iter().any(|test| holds.contains(&-test)) {
                self.facts.domains[0] = 0;
                return Ok(());
            }
            let shorter = tests.iter().map(|&test| without_known(bench, test, &holds));
            let shorter = shorter.collect::<Bounded<Vec<_>>>()?;
            if shorter != tests {
                condition = bench.add(Node::All(shorter))?;
                continue;
            }
            self.tests = tests;
            self.learn_from_units(bench)?;
            if self.only_winning() {
                return Ok(());
            }
            let is_wide = |&test: &Term| units::holding(bench.formula.cells(test)).next().is_none();
            let (wide, mut tests): (Vec<Term>, Vec<Term>) =
                self.tests.iter().copied().partition(is_wide);
            let mut simplifier = Simplifier::new(bench, &self.facts, &holds);
            let simpler =
                wide.iter().map(|&test| simplifier.within(test)).collect::<Bounded<Vec<_>>>()?;
            if simpler == wide && self.facts == before {
                return Ok(());
            }
            tests.extend(simpler);
            condition = bench.add(Node::All(tests))?;
        }
    }

    /// The smallest tests come first, since what they show makes the diagrams of the others small.
    fn learn_from_units(&mut self, bench: &mut Workbench) -> Bounded<()> {
        let [mut by_unit, mut differences] = [const { [const { Vec::new() }; UNITS] }; 2];
        let mut tests = self.tests.clone();
        bench.diagrams.effort.spend(tests.len())?;
        tests.sort_by_key(|&test| bench.formula.cells(test).count_ones());
        for test in tests {
            let (cells, is_plain) = (bench.formula.cells(test), self.is_plain_fact(bench, test)?);
            if !is_plain || cells.count_ones() == 2 {
                let lists = if is_plain { &mut differences } else { &mut by_unit };
                units::holding(cells).for_each(|unit| lists[unit].push(test));
            }
        }
        for (unit, mut tests) in by_unit.into_iter().enumerate() {
            if self.only_winning() {
                break;
            }
            if !tests.is_empty() && differences[unit].len() <= FEW_DIFFERENCES {
                tests.append(&mut differences[unit]);
            }
            tests.sort_by_key(|&test| std::cmp::Reverse(bench.formula.cells(test).leading_zeros()));
            let (view, Workbench { formula, diagrams, .. }) = (self.facts.view(unit), &mut *bench);
            let together = tests.into_iter().try_fold(ALWAYS, |all, test| {
                let own = diagrams.of(formula, view, test)?;
                diagrams.apply(formula, Operation::Gate, all, own)
            })?;
            self.unit_tests[unit] = together;
            self.survey(bench, unit, together)?;
            self.count_digits();
        }
        Ok(())
    }

    /// Notes a test that is about one cell, or says that two differ. Tells whether it says no more.
    fn is_plain_fact(&mut self, bench: &mut Workbench, test: Term) -> Bounded<bool> {
        let cells = bench.formula.cells(test);
        let Some(unit) = units::holding(cells).next().filter(|_| cells.count_ones() <= 2) else {
            return Ok(false);
        };
        let diagram = bench.diagrams.of(&bench.formula, self.facts.view(unit), test)?;
        let [first, last] = [cells.trailing_zeros() as usize, 127 - cells.leading_zeros() as usize];
        let after = |diagram: Diagram, cell: usize, state| {
            bench.diagrams.after(
                diagram,
                units::cells(unit).partition_point(|&own| own < cell),
                state,
            )
        };
        let [ones, others] = [first, last].map(|cell| units::states(self.facts.domains[cell]));
        if first == last {
            self.facts.domains[first] = ones
                .filter(|&state| after(diagram, first, state) != NEVER)
                .map(|state| 1 << state)
                .sum();
            return Ok(true);
        }
        let (mut must_differ, mut says_more) = (true, false);
        for one in ones {
            let rest = after(diagram, first, one);
            for other in others.clone() {
                let holds = after(rest, last, other) != NEVER;
                must_differ &= one != other || !holds;
                says_more |= one != other && !holds;
            }
        }
        if must_differ {
            self.differs[first] |= 1 << last;
            self.differs[last] |= 1 << first;
        }
        Ok(must_differ && !says_more)
    }

    /// Many differences are used only if they are complete, as the diagram of a partial set is huge.
    fn survey(&mut self, bench: &mut Workbench, unit: usize, tests: Diagram) -> Bounded<()> {
        let cells = units::cells(unit);
        let differ = |one: usize, other: usize| {
            self.differs[one] >> other & 1 == 1
                || units::holding(1 << one | 1 << other).any(|unit| self.facts.is_sound(unit))
        };
        let all_differ =
            (0..9).all(|at| cells[..at].iter().all(|&earlier| differ(earlier, cells[at])));
        let survey = bench.surveyor.survey(
            &mut bench.diagrams,
            tests,
            self.facts.view(unit).domains,
            all_differ,
        )?;
        for (cell, domain) in cells.into_iter().zip(survey.domains) {
            self.facts.domains[cell] &= domain;
        }
        self.always_has[unit] |= survey.always_has & DIGITS;
        // Nine cells that hold all nine digits hold each once.
        if self.always_has[unit] == DIGITS {
            self.facts.mark_sound(unit);
        }
        Ok(())
    }

    /// Where sound units cover some cells, those hold each digit equally often. Other units that cover
    /// the same cells are then sound too, if all but one are, or if they all have the same eight digits.
    fn count_digits(&mut self) {
        loop {
            let sound = self.facts.sound_units;
            for (_, cover) in units::equal_covers().filter(|(cover, _)| cover & !sound == 0) {
                let open = cover & !sound;
                let shared = units::members(open)
                    .fold(DIGITS, |shared, unit| shared & self.always_has[unit]);
                if open.count_ones() == 1 || shared.count_ones() >= 8 {
                    units::members(open).for_each(|unit| self.facts.mark_sound(unit));
                }
            }
            if self.facts.sound_units == sound {
                return;
            }
        }
    }
}

/// Where a test denies that several conditions all hold, leaves out those that are known to.
fn without_known(bench: &mut Workbench, test: Term, holds: &FxHashSet<Term>) -> Bounded<Term> {
    let Node::All(terms) = bench.formula.node(test) else { return Ok(test) };
    let open = Vec::from_iter(terms.iter().copied().filter(|term| !holds.contains(term)));
    bench.diagrams.effort.spend(terms.len())?;
    Ok(if open.len() == terms.len() { test } else { -bench.add(Node::All(open))? })
}
