//! Grades one file on one question: finds the answer, runs it, and measures what ran.

use super::listing;
use super::plans::PlanRunner;
use crate::model::{Absence, Cause, Count, Document, Flag, GraderError, Line, Verdict};
use crate::model::{fingerprint, text};
use crate::score::length;
use crate::source::{Found, Plan};

/// This is a verdict, with the plan that it rests on if there is an answer to run.
type Graded = (Verdict, Option<Plan>);

pub fn grade(runner: PlanRunner, document: &Document) -> Result<Graded, GraderError> {
    let PlanRunner { context, suite, .. } = runner;
    let (name, rule) = (suite.question.function(), suite.question.length);
    let is_whole = rule.count == Count::File;
    let slice = context.parser.slice(document, name, is_whole, &suite.modules)?;
    let decoded = slice.decoded.as_deref();
    let (mut counted, mut focus, mut used) = (Vec::new(), None, None);
    let mut verdict = match slice.found {
        Found::Unparsable => Verdict::new(Cause::Unparsable, []),
        Found::Missing { elsewhere, functions } => missing(document, name, elsewhere, &functions),
        Found::Broken { message, place, seems_pasted, earlier } => {
            focus = Some(place);
            let pasted = seems_pasted.then_some(Flag::DamagedByPasting);
            let flags = pasted.into_iter().chain(runner.near_misses(earlier.as_slice())?);
            Verdict::new(Cause::SyntaxError(place, text::one_line(&message, 200)), flags)
        }
        Found::Answer { mut plans, definition, shape, broken_helper } => {
            let (mut verdict, chosen) = runner.best(&plans)?;
            let plan = used.insert(plans.swap_remove(chosen));
            let lacks_name =
                matches!(&verdict.cause, Cause::Raised(raised, _) if raised.class == "NameError");
            if let Some((place, message)) = broken_helper.filter(|_| lacks_name) {
                verdict.cause = Cause::BrokenHelper(place, text::one_line(&message, 200));
                (verdict.diagnosis, verdict.counterexample, focus) = (None, None, Some(place));
            }
            verdict.flags.extend(doubts_about_count(rule.count, plan, &definition));
            counted = if rule.count == Count::Function { definition } else { plan.counted.clone() };
            verdict.length = Some(length::of_answer(rule, document, decoded, &counted));
            verdict.shape = Some(fingerprint(&[shape.as_bytes()]));
            verdict
        }
    };
    verdict.notes = slice.notes.iter().map(|note| text::one_line(note, 300)).collect();
    let is_listed = |place| counted.binary_search_by_key(&place, |line| line.place).is_ok();
    let is_counted = |place| is_whole && used.is_some() || is_listed(place);
    verdict.code = listing::excerpts(document, decoded, is_counted, focus);
    Ok((verdict, used))
}

/// Measures what the function evidently needs. Gives None if it is missing or does not compile.
#[cfg(feature = "extension")]
pub fn measure(
    context: &crate::problems::Context,
    document: &Document,
    function: &str,
    rule: crate::model::LengthRule,
) -> Result<Option<usize>, GraderError> {
    let slice = context.parser.slice(document, function, false, &Default::default())?;
    let Found::Answer { plans, definition, .. } = slice.found else { return Ok(None) };
    let Some(plan) = plans.first() else { return Ok(None) };
    let counted = if rule.count == Count::Function { &definition } else { &plan.counted };
    Ok(Some(length::of_answer(rule, document, slice.decoded.as_deref(), counted)))
}

fn doubts_about_count(count: Count, plan: &Plan, definition: &[Line]) -> Vec<Flag> {
    let mut flags = Vec::new();
    if count != Count::File && !plan.unseen.is_empty() {
        flags.push(Flag::HiddenNeeds(plan.unseen.clone()));
    }
    if count == Count::Function && plan.counted.len() > definition.len() {
        flags.push(Flag::LinesOutsideFunction(plan.counted.len() - definition.len()));
    }
    flags
}

/// Judges a file that does not define the function `name`, but only those that are `defined`.
fn missing(file: &Document, name: &str, elsewhere: Option<Absence>, defined: &[String]) -> Verdict {
    let misspelt = text::closest(name, defined.iter().map(String::as_str));
    let absence = elsewhere.or(misspelt.map(|other| Absence::MisspeltAs(other.into())));
    let is_empty = file.cells.iter().all(|cell| cell.text.trim().is_empty());
    let (absence, flag) = match (absence, defined) {
        (Some(absence), _) => (Some(absence), Some(Flag::AnswerCannotRun)),
        (None, [only]) => (Some(Absence::OnlyFunction(only.clone())), Some(Flag::MayHaveOtherName)),
        _ if is_empty => return Verdict::new(Cause::EmptyFile, []),
        _ => (None, None),
    };
    Verdict::new(Cause::NoFunction(name.into(), absence), flag)
}
