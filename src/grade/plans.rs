//! Runs the plans for one answer. No right answer is failed for too thin a slice of its file.

use super::extras;
use super::failure::Rerun;
use super::helpers::Helpers;
use crate::model::{DataFile, Status, Verdict, text};
use crate::model::{Diagnosis, Document, Ending, Execution, Flag, GraderError, Limits};
use crate::problems::{Context, Target};
use crate::runner::Job;
use crate::source::{Asked, Plan, PlanKind};
use crate::suite::counterexample::Attempt;
use crate::suite::{Retest, Suite};

/// A plan that runs a file's own tests and demos gets this share of the limit to pass one case.
const SHARE_FOR_DEMOS: f64 = 0.2;

/// Makes the job that runs one plan for a document.
pub fn job(suite: &Suite, plan: &Plan, document: &Document) -> Job {
    let (is_main, is_tolerant) = (plan.kind.is_main(), plan.kind.is_tolerant());
    let mut job = Job { is_main, is_tolerant, ..suite.job(&plan.source, &plan.packages) };
    job.modules.extend(plan.modules.clone());
    job.helpers.extend(plan.helpers.iter().map(|(name, it)| (name.clone(), it.source.clone())));
    if let Target::Tested { module, tests, .. } = &suite.question.definition.target {
        (job.is_main, job.is_tolerant) = (plan.kind == PlanKind::Script, true);
        let changes = plan.places.windows(2).zip(2..).filter(|(it, _)| it[0].cell != it[1].cell);
        job.cell_starts = changes.map(|(_, line)| line).collect();
        // Some tests read the answer's file, or run it by its path.
        let name = format!("{module}.py");
        if tests
            .iter()
            .any(|test| [&name, "__file__", "run_module"].iter().any(|it| test.contains(it)))
        {
            let text = if document.is_notebook() { plan.source.clone() } else { document.code() };
            let others = job.files.iter().filter(|file| file.name != name).cloned();
            job.files =
                others.chain([DataFile { name: name.clone(), bytes: text.into() }]).collect();
        }
    }
    job
}

#[derive(Clone, Copy)]
pub struct PlanRunner<'a> {
    pub context: &'a Context,
    pub suite: &'a Suite,
    pub helpers: &'a Helpers<'a>,
}

impl PlanRunner<'_> {
    pub fn asked(&self) -> Asked {
        Asked { helpers: self.helpers.sources(), ..self.suite.question.asked() }
    }

    /// Gives the verdict on a document whose `first` plan is this, and the plan that earned it.
    pub fn best(&self, document: &Document, first: Plan) -> Result<(Verdict, Plan), GraderError> {
        let Self { context, suite, helpers: Helpers { stems: siblings, .. } } = *self;
        let attempt = Attempt { context, suite, job: &job(suite, &first, document) };
        let judged = suite.run(context, attempt.job)?;
        if judged.all_pass() {
            return Ok((extras::correct(attempt, &judged)?, first));
        }
        let mut failed = Rerun { attempt, places: &first.places, siblings }.verdict(&judged)?;
        (failed.group, failed.failed) = (Some(judged.behaviour()), judged.failed());
        failed.flags.extend((judged.retest == Some(Retest::Failed)).then_some(Flag::FailsRetest));
        let execution = &judged.execution;
        let further = context.parser.further(document, &self.asked())?;
        failed.flags.extend(further.is_none().then_some(Flag::TooLargeToTryWhole));
        let further = further.unwrap_or_default();
        let mut tried = vec![&first];
        for plan in further.iter().filter(|plan| could_help(plan, &first, &failed, execution)) {
            // Going on past an exception makes a difference only where loading failed.
            let is_alike = |other: &&Plan| {
                let (a, b) = (plan.kind, other.kind);
                let loads_alike = execution.has_loaded || a.is_tolerant() == b.is_tolerant();
                plan.source == other.source && a.is_main() == b.is_main() && loads_alike
            };
            if tried.iter().any(is_alike) {
                continue;
            }
            tried.push(plan);
            let wider = Attempt { job: &job(suite, plan, document), ..attempt };
            let known = if is_at_a_limit(&failed) { &[] } else { &failed.failing_cases[..] };
            // Most plans fail the cases that the first one failed, and are spared the whole suite.
            let judged = match known.is_empty() {
                true => None,
                false => Some(wider.run(known.iter().collect(), self.limits_to_screen(plan))?),
            };
            let judged = match judged.filter(|screened| !screened.all_pass()) {
                Some(screened) => screened,
                None => suite.run(context, wider.job)?,
            };
            if judged.all_pass() {
                let mut verdict = extras::correct(wider, &judged)?;
                verdict.flags.push(match (first.kind, judged.execution.tolerated) {
                    (PlanKind::Whole, _) => Flag::WholeFileFails(failed.cause),
                    (_, Some(raised)) => Flag::ToleratedException(raised.class),
                    _ => Flag::NeedsMoreOfFile,
                });
                return Ok((verdict, plan.clone()));
            } else if matches!(judged.execution.ending, Ending::OutOfCpu { .. } | Ending::Idle) {
                // A wider plan would hang too.
                break;
            }
        }
        if execution.has_loaded && execution.ending != Ending::Tampered {
            failed.parts.extend(extras::parts_passed_alone(attempt)?);
            failed.flags.extend(extras::passes_with_omit(attempt, &judged)?);
        }
        failed.output = text::printable(&execution.output).into_owned();
        failed.flags.extend(self.near_misses(document, &further)?);
        Ok((failed, first))
    }

    pub fn limits_to_screen(&self, plan: &Plan) -> Limits {
        let limits = self.suite.question.limits;
        let has_demos = matches!(plan.kind, PlanKind::Imported | PlanKind::Script);
        let cpu_seconds = limits.cpu_seconds * if has_demos { SHARE_FOR_DEMOS } else { 1.0 };
        Limits { cpu_seconds, ..limits }
    }

    /// Tells the teacher if the file held a right answer that later lines undid.
    pub fn near_misses(
        &self,
        document: &Document,
        plans: &[Plan],
    ) -> Result<Vec<Flag>, GraderError> {
        let mut flags = Vec::new();
        for plan in plans {
            let flag = match plan.kind {
                PlanKind::EarlierNames => Flag::UndoneByLaterCode,
                PlanKind::EarlierDefinition => Flag::EarlierDefinitionPasses,
                _ => continue,
            };
            let judged = self.suite.run(self.context, &job(self.suite, plan, document))?;
            flags.extend(judged.all_pass().then_some(flag));
        }
        Ok(flags)
    }
}

fn is_at_a_limit(verdict: &Verdict) -> bool {
    matches!(verdict.status(), Status::Timeout | Status::Memory)
}

/// Tells whether `plan` is worth trying, after the `first` has `failed` in this execution.
fn could_help(plan: &Plan, first: &Plan, failed: &Verdict, execution: &Execution) -> bool {
    let is_whole = first.kind == PlanKind::Whole;
    match plan.kind {
        PlanKind::Whole | PlanKind::EarlierNames | PlanKind::EarlierDefinition => false,
        _ if execution.ending == Ending::Tampered => false,
        // A file that runs to its end and is wrong is wrong.
        _ if is_whole && failed.status() == Status::Wrong => false,
        // More tries would only give a random answer more chances.
        _ if matches!(failed.diagnosis, Some(Diagnosis::Random)) => false,
        _ if !is_at_a_limit(failed) => true,
        // A run that meets a limit is costly, so only a likely remedy is tried.
        PlanKind::Needed => is_whole && plan.source != first.source,
        PlanKind::Related | PlanKind::Everything => {
            !is_whole && execution.has_loaded && execution.ending != Ending::Idle
        }
        PlanKind::Imported => !is_whole && !execution.has_loaded,
        PlanKind::Script => false,
    }
}
