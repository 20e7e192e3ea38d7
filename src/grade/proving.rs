//! Follows a pass of the suite with a proof. Only a case that the real answer fails changes a mark.

use super::plans::{self, PlanRunner};
use crate::model::{Case, Document, Flag, GraderError, Proof, Verdict, fingerprint, spell, text};
use crate::problems::{Conclusion, Prover};
use crate::source::Plan;
use crate::suite::counterexample::Attempt;

/// A case that refutes one plan may be passed by a wider one, which is then put to the proof too.
const MOST_REFUTATIONS: usize = 8;

/// Gives the verdict on a document whose `first` plan is this, and the plan that earned it. A
/// refuted answer gets the marks that it would if the suite held the refuting case.
pub fn best(
    runner: PlanRunner,
    document: &Document,
    first: Plan,
) -> Result<(Verdict, Plan), GraderError> {
    let Some(prover) = runner.suite.prover() else { return runner.best(document, first) };
    let (mut suite, mut refuting) = (runner.suite.clone(), Vec::<String>::new());
    loop {
        let (mut verdict, plan) =
            PlanRunner { suite: &suite, ..runner }.best(document, first.clone())?;
        if !verdict.is_correct() {
            if !refuting.is_empty() {
                verdict.flags.insert(0, Flag::RefutedByProof);
                // Answers that fail cases of their own are not alike.
                let parts = verdict.group.iter().chain(&refuting).map(String::as_bytes);
                verdict.group = Some(fingerprint(&Vec::from_iter(parts))[..12].into());
            }
            return Ok((verdict, plan));
        }
        let attempt = Attempt {
            context: runner.context,
            suite: &suite,
            job: &plans::job(&suite, &plan, document),
        };
        let stopped = |reason: &str| Proof::tested(prover.values(), text::one_line(reason, 200));
        verdict.proof = Some(match runner.context.retrying(|| confirmed(prover, attempt)) {
            Ok(Conclusion::Proved) => Proof::proved(prover.values()),
            Ok(Conclusion::Stopped(reason)) => stopped(&reason),
            Ok(Conclusion::Doubted(case)) if refuting.len() < MOST_REFUTATIONS => {
                refuting.push(spell(case.args()));
                suite = suite.with_case(case);
                continue;
            }
            Ok(Conclusion::Doubted(_)) => stopped("its results do not repeat"),
            Err(error) => {
                verdict.is_provisional = true;
                stopped(&error.cause)
            }
        });
        return Ok((verdict, plan));
    }
}

/// Gives the prover's conclusion, in which a doubt stands only if a fresh run bears it out.
fn confirmed(prover: &dyn Prover, attempt: Attempt) -> Result<Conclusion, GraderError> {
    let Attempt { context, suite, job } = attempt;
    let fails =
        |case: &Case| attempt.run(vec![case], suite.question.limits).map(|it| it.has_failure());
    let may_have_raised = job.is_tolerant || !job.helpers.is_empty();
    if may_have_raised
        && attempt.run(Vec::new(), suite.question.limits)?.execution.tolerated.is_some()
    {
        return Ok(Conclusion::Stopped("its file raises an exception on the way".into()));
    }
    Ok(match prover.prove(context, job, &suite.cases)? {
        Conclusion::Doubted(case) if !fails(&case)? => {
            Conclusion::Stopped("it was suspected of failing a board that it gets right".into())
        }
        conclusion => conclusion,
    })
}
