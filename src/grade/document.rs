//! Grades one file on one question: finds the answer, runs it, and measures what ran.

use super::plans::PlanRunner;
use super::{fix, listing, missing, proving, tally};
use crate::model::{Cause, Count, Document, Flag, GraderError, Line, Verdict};
use crate::model::{Excerpt, LengthRule, Status, fingerprint, text};
use crate::problems::{Context, Target};
use crate::report::wording;
use crate::score::length;
use crate::source::{Asked, Found, Helper, Plan};

/// This is a verdict, with the plan that it rests on if there is an answer to run.
type Graded = (Verdict, Option<Plan>);

pub fn grade(runner: PlanRunner, document: &Document) -> Result<Graded, GraderError> {
    let PlanRunner { context, suite, helpers } = runner;
    let (target, rule) = (&suite.question.definition.target, suite.question.length);
    let is_whole = rule.count == Count::File;
    if suite.question.file().is_some() && document.code().replace("%%golf\n", "").trim().is_empty()
    {
        return Ok((Verdict::new(Cause::EmptyFile, [Flag::EmptyFile]), None));
    }
    let slice = context.parser.slice(document, &runner.asked())?;
    let decoded = slice.decoded.as_deref();
    let (mut counted, mut focus, mut used, mut doubts) = (Vec::new(), None, None, slice.doubts);
    let mut verdict = match slice.found {
        Found::Unparsable => Verdict::new(Cause::Unparsable, [Flag::DoesNotCompile]),
        Found::Missing(missing) => missing::in_file(suite, document, missing),
        Found::Broken { message, place, text, seems_pasted, earlier } => {
            focus = Some(place);
            let why = if seems_pasted { Flag::DamagedByPasting } else { Flag::DoesNotCompile };
            let flags = [why].into_iter().chain(runner.near_misses(document, earlier.as_slice())?);
            let cause = Cause::SyntaxError(place, text::one_line(&message, 200));
            Verdict { fingerprint: short_hash([&text]), ..Verdict::new(cause, flags) }
        }
        Found::Answer {
            plan,
            definition,
            shape,
            breach,
            absence,
            broken_helper,
            command,
            doubts: mut more,
            flags,
        } => {
            let (mut verdict, plan) = match (breach, target) {
                (Some(breach), _) => {
                    more.retain(|flag| matches!(flag, Flag::LeftOutBrokenCode(_)));
                    (Verdict::new(Cause::BreaksRule(breach), []), *plan)
                }
                (_, Target::Tested { .. }) => tally::best(runner, document, *plan)?,
                _ => proving::best(runner, document, *plan)?,
            };
            // No mark rests on the search for an edit, so trouble in it only means that there is none.
            verdict.fix = fix::search(runner, document, &plan, &verdict).unwrap_or_default();
            verdict.shrunk_case = None;
            let has_nothing = verdict.tests.iter().all(|test| !test.passed)
                && verdict.status() != Status::Ungraded;
            if let Some(absence) = absence.filter(|_| has_nothing && plan.counted.is_empty()) {
                let code = listing::excerpts(document, decoded, |_| false, None);
                let absent = missing::in_file(suite, document, absence);
                let flags = doubts.into_iter().chain(more).chain(absent.flags).take(1).collect();
                return Ok((Verdict { code, flags, tests: verdict.tests, ..absent }, None));
            }
            let plan = used.insert(plan);
            let lacks_name = match &verdict.cause {
                Cause::Raised(raised, _) => raised.class == "NameError",
                cause => matches!(cause, Cause::FailsTests { .. }),
            };
            // A refusal or a failed import that was seen says more than a guess at one.
            let is_seen = |flag: &Flag| matches!(flag, Flag::Refused | Flag::MissingPackage(..));
            doubts.extend(if verdict.flags.iter().any(is_seen) { Vec::new() } else { more });
            let has_earned =
                verdict.is_correct() || verdict.share > 0.0 || !verdict.parts.is_empty();
            verdict.flags.extend(if has_earned { flags } else { Vec::new() });
            let is_cut_out = matches!(target, Target::Program { .. }) && document.is_notebook();
            doubts.extend((is_cut_out && lacks_name).then_some(Flag::MayNeedOtherCells));
            doubts.extend(command.filter(|_| lacks_name).map(Flag::LeftOutCommand));
            if let Some((place, message)) = broken_helper.filter(|_| lacks_name) {
                let cause = Cause::BrokenHelper(place, text::one_line(&message, 200));
                match has_earned && !verdict.tests.is_empty() {
                    true => verdict.notes.push(format!("it {}", wording::reason(&cause))),
                    false => verdict.cause = cause,
                }
                (verdict.diagnosis, verdict.counterexample, focus) = (None, None, Some(place));
                verdict.flags.push(Flag::DoesNotCompile);
            }
            verdict.flags.extend(doubts_about_count(rule.count, plan, &definition));
            counted = if rule.count == Count::Function { definition } else { plan.counted.clone() };
            let length_in = |unit| {
                let rule = LengthRule { unit, ..rule };
                let of_helper = |(name, helper): (&String, &Helper)| {
                    let file =
                        helpers.importable.get(name).filter(|_| rule.count != Count::Function);
                    file.map_or(0, |file| length::of_answer(rule, file, None, &helper.counted))
                };
                let in_helpers: usize = plan.helpers.iter().map(of_helper).sum();
                length::of_answer(rule, document, decoded, &counted) + in_helpers
            };
            let mut lengths = rule.units().map(length_in);
            (verdict.length, verdict.other_length) = (lengths.next(), lengths.next());
            verdict.shape = Some(fingerprint(&[shape.as_bytes()]));
            verdict.fingerprint = short_hash(all_counted(plan).map(|line| &line.text));
            verdict
        }
    };
    verdict.notes.extend(slice.notes.iter().map(|note| text::one_line(note, 300)));
    if !verdict.is_correct() {
        doubts
            .extend(newer_python(runner, document)?.filter(|_| verdict.status() == Status::Error));
        doubts.dedup_by(|a, b| matches!((a, b), (Flag::LooksLikePython2, Flag::LooksLikePython2)));
        for library in teachers_libraries(runner, &doubts)? {
            doubts.retain(|doubt| !matches!(doubt, Flag::UsesLibrary(name) if *name == library));
        }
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
    for (name, helper) in used.iter().flat_map(|plan| &plan.helpers) {
        let Some(file) = helpers.importable.get(name) else { continue };
        let is_listed = |place| helper.counted.iter().any(|line| line.place == place);
        let is_counted = |place| is_whole || rule.count == Count::Answer && is_listed(place);
        let named = |it| Excerpt { file: Some(format!("{}.py", name.replace('.', "/"))), ..it };
        verdict.code.extend(listing::excerpts(file, None, is_counted, None).into_iter().map(named));
    }
    Ok((verdict, used))
}

fn all_counted(plan: &Plan) -> impl Iterator<Item = &Line> {
    plan.counted.iter().chain(plan.helpers.values().flat_map(|helper| &helper.counted))
}

/// Measures what is asked for and all that it evidently needs, in each of the rule's units. Gives no
/// length if that is missing or does not compile.
pub fn measure(
    context: &Context,
    document: &Document,
    asked: &Asked,
    rule: LengthRule,
) -> Result<Vec<usize>, GraderError> {
    let slice = context.parser.slice(document, asked)?;
    let Found::Answer { plan, definition, .. } = slice.found else { return Ok(Vec::new()) };
    let counted = if rule.count == Count::Function { &definition } else { &plan.counted };
    let length_in = |unit| {
        length::of_answer(LengthRule { unit, ..rule }, document, slice.decoded.as_deref(), counted)
    };
    Ok(rule.units().map(length_in).collect())
}

fn short_hash<'a>(lines: impl IntoIterator<Item = &'a String>) -> Option<String> {
    Some(fingerprint(&Vec::from_iter(lines.into_iter().map(String::as_bytes)))[..12].into())
}

/// Lists what the teacher's own code imports, which has then been seen to work here. That is looked up
/// only if one of the `doubts` is about a library.
fn teachers_libraries(runner: PlanRunner, doubts: &[Flag]) -> Result<Vec<String>, GraderError> {
    let (question, mut packages) = (&runner.suite.question, Vec::new());
    if doubts.iter().any(|doubt| matches!(doubt, Flag::UsesLibrary(_))) {
        packages.clone_from(&question.definition.job.packages);
        for file in &question.private_files {
            packages.extend(runner.context.parser.outline(&file.source)?.packages);
        }
    }
    Ok(packages)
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
    let outside = all_counted(plan).count().saturating_sub(definition.len());
    if count == Count::Function && outside > 0 {
        flags.push(Flag::LinesOutsideFunction(outside));
    }
    flags
}
