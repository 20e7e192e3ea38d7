//! Searches for a board on which some tests hold, or shows that there is none.

use batsat::{Lit, SolverInterface, lbool};

use super::clauses::Clauses;
use super::effort::Bounded;
use super::facts::{Facts, Workbench};
use super::formula::Term;
use super::units::{self, ALL_UNITS, DIGITS, LOWEST, UNITS};

/// The solver is stopped after this many conflicts, to count its steps and to try another guess.
const CONFLICTS_IN_A_TURN: u32 = 500;
const STEPS_FOR_A_PROPAGATION: usize = 5;

/// Gives the cells of a board of which the `facts` are true and on which the `tests` hold. With
/// `must_lose`, it is no winning board. Gives None if there is no such board.
pub fn board(
    bench: &mut Workbench,
    facts: &Facts,
    tests: &[Term],
    must_lose: bool,
) -> Bounded<Option<Vec<i32>>> {
    let mut clauses = Clauses::new(bench, facts)?;
    for &test in tests {
        let holds = clauses.condition(test)?;
        clauses.add([holds])?;
    }
    let sound = (0..UNITS).map(|unit| is_sound(&mut clauses, unit)).collect::<Bounded<Vec<_>>>()?;
    units::members(facts.sound_units).try_for_each(|unit| clauses.add([sound[unit]]))?;
    if must_lose {
        clauses.add(sound.iter().map(|&sound| !sound))?;
    }
    // The search that guesses nothing has every other turn, as only it can show that there is no board.
    let mut guesses = likely_faults(!facts.sound_units & ALL_UNITS);
    for turn in 0.. {
        let at = (turn % 2 == 1 && !guesses.is_empty()).then(|| turn / 2 % guesses.len());
        let others = units::members(at.map_or(0, |at| !guesses[at]));
        let before = clauses.solver.num_propagations();
        clauses.solver.cb().0.set(CONFLICTS_IN_A_TURN);
        let outcome = clauses.solver.solve_limited(&Vec::from_iter(others.map(|unit| sound[unit])));
        if outcome == lbool::TRUE {
            let is_true = |&literal: &Lit| clauses.solver.value_lit(literal) == lbool::TRUE;
            let value = |states: &[Lit; units::STATES]| {
                states.iter().position(is_true).unwrap_or(0) as i32 + LOWEST
            };
            return Ok(Some(clauses.cells.iter().map(value).collect()));
        } else if outcome == lbool::FALSE {
            let Some(at) = at else { break };
            guesses.remove(at);
        }
        let steps = (clauses.solver.num_propagations() - before) as usize * STEPS_FOR_A_PROPAGATION;
        clauses.bench.diagrams.effort.spend(steps.max(1000))?;
    }
    Ok(None)
}

/// Gives a literal that is true exactly when the unit holds every digit once.
fn is_sound(clauses: &mut Clauses, unit: usize) -> Bounded<Lit> {
    let (sound, cells, mut lacks) = (clauses.fresh(), units::cells(unit), Vec::new());
    for state in 0..units::STATES {
        let places = cells.map(|cell| clauses.cells[cell][state]);
        if DIGITS >> state & 1 == 1 {
            clauses.exactly_one_if(sound, &places)?;
            lacks.push(!clauses.any(&places)?);
        } else {
            places.into_iter().try_for_each(|place| clauses.add([!sound, !place]))?;
        }
    }
    clauses.add(lacks.into_iter().chain([sound])).map(|()| sound)
}

/// Lists a few small sets of the `open` units that a board can break while all others are sound: two or
/// three lines of a band or stack, two boxes side by side with those below, and what one swap breaks.
fn likely_faults(open: u32) -> Vec<u32> {
    let mut kinds = [const { Vec::new() }; 4];
    for one in 0..81_usize {
        for other in 0..one {
            let [ones, others] = [one, other]
                .map(|cell| units::holding(1 << cell).fold(0_u32, |all, unit| all | 1 << unit));
            kinds[3].push(ones ^ others);
        }
    }
    for first in (0..18).step_by(3) {
        kinds[0].extend([0b011, 0b101, 0b110].map(|lines| lines << first));
        kinds[1].push(0b111 << first);
    }
    for rows in [0b000_001_001, 0b001_000_001, 0b001_001_000] {
        kinds[2].extend([0b011, 0b101, 0b110].map(|columns: u32| (columns * rows) << 18));
    }
    let mut found = Vec::from_iter(
        kinds.iter().filter_map(|kind| kind.iter().copied().find(|units| units & !open == 0)),
    );
    found.dedup();
    found
}
