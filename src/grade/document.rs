//! Grades one file on one question: finds the answer, runs it, and measures what ran.

use super::plans::PlanRunner;
use super::{listing, missing};
use crate::model::{Cause, Count, Document, Flag, GraderError, Line, Verdict};
use crate::model::{Status, fingerprint, text};
use crate::report::wording;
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
    let (mut counted, mut focus, mut used, mut doubts) = (Vec::new(), None, None, slice.doubts);
    let mut verdict = match slice.found {
        Found::Unparsable => Verdict::new(Cause::Unparsable, [Flag::DoesNotCompile]),
        Found::Missing(missing) => missing::in_file(suite, document, missing),
        Found::Broken { message, place, text, seems_pasted, earlier } => {
            focus = Some(place);
            let why = if seems_pasted { Flag::DamagedByPasting } else { Flag::DoesNotCompile };
            let flags = [why].into_iter().chain(runner.near_misses(earlier.as_slice())?);
            let cause = Cause::SyntaxError(place, text::one_line(&message, 200));
            Verdict { fingerprint: short_hash([&text]), ..Verdict::new(cause, flags) }
        }
        Found::Answer { plan, definition, shape, broken_helper, command, doubts: more, flags } => {
            let (mut verdict, plan) = runner.best(document, plan)?;
            let plan = used.insert(plan);
            let lacks_name =
                matches!(&verdict.cause, Cause::Raised(raised, _) if raised.class == "NameError");
            // A refusal or a failed import that was seen says more than a guess at one.
            let is_seen = |flag: &Flag| matches!(flag, Flag::Refused | Flag::MissingPackage(..));
            doubts.extend(if verdict.flags.iter().any(is_seen) { Vec::new() } else { more });
            verdict.flags.extend(if verdict.is_correct() { flags } else { Vec::new() });
            doubts.extend(command.filter(|_| lacks_name).map(Flag::LeftOutCommand));
            if let Some((place, message)) = broken_helper.filter(|_| lacks_name) {
                verdict.cause = Cause::BrokenHelper(place, text::one_line(&message, 200));
                (verdict.diagnosis, verdict.counterexample, focus) = (None, None, Some(place));
                verdict.flags.push(Flag::DoesNotCompile);
            }
            verdict.flags.extend(doubts_about_count(rule.count, plan, &definition));
            counted = if rule.count == Count::Function { definition } else { plan.counted.clone() };
            verdict.length = Some(length::of_answer(rule, document, decoded, &counted));
            verdict.shape = Some(fingerprint(&[shape.as_bytes()]));
            verdict.fingerprint = short_hash(plan.counted.iter().map(|line| &line.text));
            verdict
        }
    };
    verdict.notes = slice.notes.iter().map(|note| text::one_line(note, 300)).collect();
    if !verdict.is_correct() {
        doubts
            .extend(newer_python(runner, document)?.filter(|_| verdict.status() == Status::Error));
        doubts.dedup_by(|a, b| matches!((a, b), (Flag::LooksLikePython2, Flag::LooksLikePython2)));
        // Students see notes and not flags.
        let is_old = doubts.iter().any(|doubt| matches!(doubt, Flag::LooksLikePython2));
        verdict.notes.extend(
            is_old.then(|| wording::flag(&Flag::LooksLikePython2)).map(|it| format!("it {it}")),
        );
        verdict.flags.extend(doubts);
    }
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
    let Found::Answer { plan, definition, .. } = slice.found else { return Ok(None) };
    let counted = if rule.count == Count::Function { &definition } else { &plan.counted };
    Ok(Some(length::of_answer(rule, document, slice.decoded.as_deref(), counted)))
}

fn short_hash<'a>(lines: impl IntoIterator<Item = &'a String>) -> Option<String> {
    Some(fingerprint(&Vec::from_iter(lines.into_iter().map(String::as_bytes)))[..12].into())
}

/// Flags a notebook that last ran in a later Python than the grader's.
fn newer_python(runner: PlanRunner, document: &Document) -> Result<Option<Flag>, GraderError> {
    let minor = |version: &str| version.strip_prefix("3.")?.split('.').next()?.parse::<u32>().ok();
    let Some(theirs) = document.python.as_deref().and_then(minor) else { return Ok(None) };
    let ours = minor(&runner.context.runner.host()?.version);
    Ok(ours.filter(|&ours| ours < theirs).map(|ours| Flag::NewerPython { theirs, ours }))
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
