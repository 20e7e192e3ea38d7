//! Asks the three questions of a proof: are all winning boards accepted, is any other, and does any
//! board make the checker fail?

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::deduce::Deduction;
use super::diagram::Diagrams;
use super::effort::{Bounded, Effort, Spent};
use super::facts::{Facts, Simplifier, Workbench};
use super::formula::{FALSE, Formula, Node, TRUE, Term};
use super::survey::Surveyor;
use super::units::{self, DIGITS, Domain};
use super::{planting, search};

/// This many steps take up to about a second.
pub const STEPS: u64 = 24_000_000;

/// A translation says what a checker does, as a formula. Its nodes are numbered from 2.
#[derive(Deserialize)]
pub struct Translation {
    nodes: Vec<Node>,
    tables: Vec<Vec<i64>>,
    /// This holds where the checker returns true.
    accepts: Term,
    /// Under each of these conditions it raises an exception, or returns no verdict.
    failures: Vec<Term>,
}

#[derive(Debug, PartialEq)]
pub enum Decision {
    Proved,
    /// By the formula, the checker is wrong on the board with these cells.
    Doubted(Vec<i32>),
    /// The checker is right on every board that holds more than digits. The others are undecided.
    OnlyDigitsLeft,
    Undecided,
    /// The formula is ill-formed, or does not say what the checker was seen to do.
    Mistranslated,
}

/// Each cell is within the `values`, as are those of the `samples`, on which the checker was seen to
/// give these verdicts. Each question has so many `steps`.
pub fn decide(
    translation: Translation,
    values: [i32; 2],
    samples: &[(Vec<i32>, bool)],
    steps: u64,
) -> Decision {
    let Some((formula, accepts, failures)) = read(translation) else {
        return Decision::Mistranslated;
    };
    let mut bench = Workbench {
        formula,
        diagrams: Diagrams::new(Effort(steps)),
        surveyor: Surveyor::default(),
    };
    let Ok(never_fails) = bench.add(Node::All(failures.iter().map(|it| -it).collect())) else {
        return Decision::Mistranslated;
    };
    let is_exact = bench.formula.is_exact(accepts) && bench.formula.is_exact(never_fails);
    let is_unlike = |(cells, verdict): &(Vec<i32>, bool)| {
        bench.formula.evaluate([accepts, never_fails], cells) != [(*verdict).into(), 1]
    };
    if is_exact && samples.iter().any(is_unlike) {
        return Decision::Mistranslated;
    }

    let (domain, mut accepted) =
        (units::domain_of(values), Deduction::new(units::domain_of(values)));
    let rejected_winner =
        if is_exact { winner_without(&mut bench, [accepts, never_fails]) } else { Err(Spent) };
    let mut answers = vec![rejected_winner];
    for question in 0..2 {
        if let Some(Ok(Some(board))) = answers.last() {
            return Decision::Doubted(board.clone());
        }
        bench.diagrams.effort =
            Effort(steps / if answers.iter().any(Result::is_err) { 2 } else { 1 });
        answers.push(match question {
            0 => failing_loser(&mut bench, domain, &failures),
            _ => accepted.learn(&mut bench, accepts).and_then(|()| {
                if is_exact { loser(&mut bench, &accepted, accepts) } else { Err(Spent) }
            }),
        });
    }
    let has_only_digits = accepted.facts.domains.iter().all(|domain| domain & !DIGITS == 0);
    match &answers[..] {
        [Ok(None), Ok(None), Ok(None)] => Decision::Proved,
        [.., Ok(Some(board))] => Decision::Doubted(board.clone()),
        [_, Ok(None), _] if has_only_digits && domain != DIGITS => Decision::OnlyDigitsLeft,
        _ => Decision::Undecided,
    }
}

/// Checks every node, since a translation comes from a child.
fn read(translation: Translation) -> Option<(Formula, Term, Vec<Term>)> {
    let (mut formula, mut terms) = (Formula::new(translation.tables), vec![FALSE, TRUE]);
    let known = |formula: &Formula, terms: &[Term], term: Term| {
        let own = *terms.get(term.unsigned_abs() as usize)?;
        if term < 0 { formula.is_condition(own).then_some(-own) } else { Some(own) }
    };
    for node in translation.nodes {
        node.operands().into_iter().try_for_each(|term| known(&formula, &terms, term).map(drop))?;
        let node = node.with_operands(|term| known(&formula, &terms, term).unwrap_or(FALSE));
        terms.push(formula.add(node)?);
    }
    let condition = |term| known(&formula, &terms, term).filter(|&term| formula.is_condition(term));
    let (accepts, failures) = (
        condition(translation.accepts)?,
        translation.failures.into_iter().map(condition).collect::<Option<_>>()?,
    );
    Some((formula, accepts, failures))
}

/// Looks for a winning board on which one of the conditions does not hold.
fn winner_without(bench: &mut Workbench, conditions: [Term; 2]) -> Bounded<Option<Vec<i32>>> {
    let (both, nothing) = (bench.add(Node::All(conditions.into()))?, FxHashSet::default());
    match Simplifier::new(bench, &Facts::WINNING, &nothing).term(both)? {
        TRUE => Ok(None),
        rest => search::board(bench, &Facts::WINNING, &[-rest], false),
    }
}

/// Looks for a losing board on which the deduction's condition holds.
fn loser(
    bench: &mut Workbench,
    deduction: &Deduction,
    condition: Term,
) -> Bounded<Option<Vec<i32>>> {
    if deduction.only_winning() {
        Ok(None)
    } else if let Some(board) = planting::board(bench, deduction, condition)? {
        Ok(Some(board))
    } else {
        search::board(bench, &deduction.facts, &deduction.tests, true)
    }
}

fn failing_loser(
    bench: &mut Workbench,
    domain: Domain,
    failures: &[Term],
) -> Bounded<Option<Vec<i32>>> {
    for &failure in failures {
        let mut deduction = Deduction::new(domain);
        deduction.learn(bench, failure)?;
        if let Some(board) = loser(bench, &deduction, failure)? {
            return Ok(Some(board));
        }
    }
    Ok(None)
}
