//! Runs the plans for one answer. No right answer is failed for too thin a slice of its file.

use super::extras;
use super::failure::Rerun;
use crate::model::{Ending, Flag, GraderError, Status, Verdict, text};
use crate::problems::Context;
use crate::runner::Job;
use crate::source::{Plan, PlanKind};
use crate::suite::Suite;
use crate::suite::counterexample::Attempt;

pub fn job(suite: &Suite, plan: &Plan) -> Job {
    let is_tolerant = matches!(plan.kind, PlanKind::Related | PlanKind::Everything);
    let is_main = plan.kind != PlanKind::Whole;
    Job { is_main, is_tolerant, ..suite.job(&plan.source, &plan.packages) }
}

#[derive(Clone, Copy)]
pub struct PlanRunner<'a> {
    pub context: &'a Context,
    pub suite: &'a Suite,
    pub siblings: &'a [String],
}

impl PlanRunner<'_> {
    /// Gives the verdict, and the index of the plan that earned it.
    pub fn best(&self, plans: &[Plan]) -> Result<(Verdict, usize), GraderError> {
        let Self { context, suite, siblings } = *self;
        let first = plans.first().ok_or(GraderError::new("there was no plan"))?;
        let attempt = Attempt { context, suite, job: &job(suite, first) };
        let judged = suite.run(context, attempt.job)?;
        if judged.all_pass() {
            return Ok((extras::correct(attempt, &judged)?, 0));
        }
        let mut failed = Rerun { attempt, places: &first.places, siblings }.verdict(&judged)?;
        let (status, ending) = (failed.status(), &judged.execution.ending);
        let is_worth_trying = |plan: &Plan| match plan.kind {
            _ if *ending == Ending::Tampered => false,
            // A file that runs to its end and is wrong is wrong.
            _ if first.kind == PlanKind::Whole && status == Status::Wrong => false,
            PlanKind::Needed | PlanKind::Related => {
                matches!(ending, Ending::LoadFailed(_))
                    || plan.source != first.source
                    || first.kind == PlanKind::Whole && status == Status::Error
            }
            PlanKind::Everything => status == Status::Error || !first.unseen.is_empty(),
            _ => false,
        };
        let others = plans.iter().enumerate().skip(1);
        for (index, plan) in others.filter(|(_, plan)| is_worth_trying(plan)) {
            let wider = Attempt { job: &job(suite, plan), ..attempt };
            let judged = suite.run(context, wider.job)?;
            if judged.all_pass() {
                let mut verdict = extras::correct(wider, &judged)?;
                verdict.flags.push(match (first.kind, judged.execution.tolerated) {
                    (PlanKind::Whole, _) => Flag::WholeFileFails(failed.cause),
                    (_, Some(raised)) => Flag::ToleratedException(raised.class),
                    _ => Flag::NeedsMoreOfFile,
                });
                return Ok((verdict, index));
            }
        }
        if !matches!(ending, Ending::Tampered | Ending::LoadFailed(_)) {
            failed.parts.extend(extras::parts_passed_alone(attempt)?);
        }
        failed.output = text::printable(&judged.execution.output).into_owned();
        failed.flags.extend(self.near_misses(plans)?);
        Ok((failed, 0))
    }

    /// Tells the teacher if the file held a right answer that later lines undid.
    pub fn near_misses(&self, plans: &[Plan]) -> Result<Vec<Flag>, GraderError> {
        let mut flags = Vec::new();
        for plan in plans {
            let flag = match plan.kind {
                PlanKind::EarlierNames => Flag::UndoneByLaterCode,
                PlanKind::EarlierDefinition => Flag::EarlierDefinitionPasses,
                _ => continue,
            };
            let judged = self.suite.run(self.context, &job(self.suite, plan))?;
            flags.extend(judged.all_pass().then_some(flag));
        }
        Ok(flags)
    }
}
