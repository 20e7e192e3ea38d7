//! Proves that a right answer can pass here, before any student's is judged.

use super::{failure::Rerun, tally};
use crate::model::{Ending, GraderError, Raised, Status};
use crate::problems::{Context, PrivateFile, Target};
use crate::report::stored;
use crate::rubric::Question;
use crate::runner::{Batch, Capture, Job};
use crate::suite::counterexample::Attempt;
use crate::suite::{Suite, known};

/// Runs a known-good answer, if there is one, which also imports the course's modules.
pub fn prove_setup(context: &Context, suite: &Suite) -> Result<(), GraderError> {
    let question = &suite.ensure_built()?.question;
    check_surroundings(context, question)?;
    let Some(mut job) = known::baseline(context, suite)? else { return Ok(()) };
    let modules = question.definition.job.modules.keys();
    job.source.extend(modules.clone().map(|name| format!("\n__import__('{name}')\n")));
    let judged = suite.run_once(context, &job)?;
    if judged.all_pass() {
        return Ok(());
    }
    let rerun =
        Rerun { attempt: Attempt { context, suite, job: &job }, places: &[], siblings: &[] };
    let target = &question.definition.target;
    let failed = match target {
        Target::Tested { .. } => tally::verdict(rerun, &judged)?,
        _ => rerun.verdict(&judged)?,
    };
    let next_step: String = match (failed.status(), target, question.private_files.first()) {
        (Status::Timeout | Status::Memory, ..) => "Raise `limits` in the rubric".into(),
        (_, Target::Tested { .. }, _) => "Mend the reference or the test".into(),
        (_, Target::Program { .. }, _) => {
            "Make sure that the reference prints the same each time, and what the case's own file has".into()
        }
        (_, _, Some(PrivateFile { key, .. })) => format!(
            "Make sure that the {key} gives the same result each time, and that its judge accepts that as plain data"
        ),
        _ if modules.len() > 0 => "Check the rubric's `modules`".into(),
        _ => "Run `ninehole doctor`".into(),
    };
    let test = failed.tests.iter().find(|test| !test.passed);
    let reason =
        test.map_or(stored::reason(&failed), |it| format!("{}, in {}", it.reason, it.name));
    let cause = format!("a known-good answer to {} fails here: it {reason}", question.id);
    Err(GraderError::new(cause).with_next_step(next_step))
}

/// A mistake in the prelude or the adapter would otherwise fail every student.
fn check_surroundings(context: &Context, question: &Question) -> Result<(), GraderError> {
    let (job, function) = (&question.definition.job, question.function());
    for (key, source) in [("prelude", &job.prelude), ("adapter", &job.adapter)] {
        let Some(source) = source else { continue };
        let outline = context.parser.outline(source)?;
        let lacks_function = key == "adapter"
            && !function.is_empty()
            && !outline.names.iter().any(|it| it == function);
        let fault = outline.error.map(|error| format!("does not compile at {error}"));
        if let Some(fault) =
            fault.or(lacks_function.then(|| format!("does not define `{function}`")))
        {
            let cause = format!("the {key} of {} {fault}", question.id);
            return Err(GraderError::new(cause).with_next_step("Mend it, and try again"));
        }
    }
    let Some(prelude) = &job.prelude else { return Ok(()) };
    let packages = context.packages_of(job, "")?;
    let (modules, files) = (job.modules.clone(), job.files.clone());
    let alone = Job {
        modules,
        files,
        packages,
        must_write: job.must_write,
        ..Job::new(prelude, &[], Capture::exact(0))
    };
    match context.runner.run(&alone, &Batch::new([]), question.limits)?.ending {
        Ending::LoadFailed(Raised { class, message, .. }) if class != "EOFError" => {
            let cause = format!("the prelude of {} raises {class}: {message}", question.id);
            Err(GraderError::new(cause).with_next_step("Mend it, and try again"))
        }
        _ => Ok(()),
    }
}
