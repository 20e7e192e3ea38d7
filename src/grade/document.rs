//! Grades one file on one question: finds the answer, runs it, and measures what ran.

use super::listing;
use super::plans::PlanRunner;
use crate::model::{Absence, Cause, Count, Document, Flag, GraderError, Line, Verdict};
use crate::model::{fingerprint, text};
use crate::problems::Context;
use crate::score::length;
use crate::source::{Found, Plan};
use crate::suite::Suite;

/// Gives the verdict, and the plan that it rests on if there is an answer to run.
pub fn grade(
    context: &Context,
    suite: &Suite,
    document: &Document,
    siblings: &[String],
) -> Result<(Verdict, Option<Plan>), GraderError> {
    let (function, rule) = (suite.question.function(), suite.question.length);
    let is_whole = rule.count == Count::File;
    let slice = context.parser.slice(document, function, is_whole, &suite.modules)?;
    let (runner, decoded) = (PlanRunner { context, suite, siblings }, slice.decoded.as_deref());
    let (mut counted, mut focus, mut used) = (Vec::new(), None, None);
    let mut verdict = match slice.found {
        Found::Unparsable => Verdict::new(Cause::Unparsable, []),
        Found::Missing { elsewhere, functions } => {
            missing(document, function, elsewhere, &functions)
        }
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
    let is_counted = |place| {
        is_whole && used.is_some()
            || counted.binary_search_by_key(&place, |line| line.place).is_ok()
    };
    verdict.code = listing::excerpts(document, decoded, is_counted, focus);
    Ok((verdict, used))
}

/// Measures what the function evidently needs. Gives None if it is missing or does not compile.
#[cfg(feature = "extension")]
pub fn measure(
    context: &Context,
    document: &Document,
    function: &str,
    rule: crate::model::LengthRule,
) -> Result<Option<usize>, GraderError> {
    let slice = context.parser.slice(document, function, false, &Default::default())?;
    let Found::Answer { plans, definition, .. } = slice.found else { return Ok(None) };
    let counted = plans
        .first()
        .map(|plan| if rule.count == Count::Function { &definition } else { &plan.counted });
    Ok(counted.map(|lines| length::of_answer(rule, document, slice.decoded.as_deref(), lines)))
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

fn missing(
    document: &Document,
    function: &str,
    elsewhere: Option<Absence>,
    defined: &[String],
) -> Verdict {
    let misspelt = text::closest(function, defined.iter().map(String::as_str));
    let (absence, flag) =
        match (elsewhere.or(misspelt.map(|name| Absence::MisspeltAs(name.into()))), defined) {
            (Some(absence), _) => (Some(absence), Some(Flag::AnswerCannotRun)),
            (None, [only]) => {
                (Some(Absence::OnlyFunction(only.clone())), Some(Flag::MayHaveOtherName))
            }
            _ if document.cells.iter().all(|cell| cell.text.trim().is_empty()) => {
                return Verdict::new(Cause::EmptyFile, []);
            }
            _ => (None, None),
        };
    Verdict::new(Cause::NoFunction(function.into(), absence), flag)
}
