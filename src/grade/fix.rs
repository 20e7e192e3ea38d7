//! Searches for one small edit after which a wrong answer passes.
//!
//! Each edit is screened on more and more cases, and the best few are then graded for real. Every
//! step is bounded by counts, so the outcome is the same on every machine.

use super::plans::{PlanRunner, job};
use crate::model::{Case, Cause, Document, Ending, Fix, GraderError, Status, Verdict};
use crate::runner::{Job, Screen};
use crate::source::{Edit, Found, Plan};
use crate::suite::growth::{Space, misses};

/// This many edits may reach the later cases, and this many may be graded for real.
const MOST_SURVIVORS: usize = 40;
const MOST_GRADED: usize = 4;

pub fn search(
    runner: PlanRunner,
    document: &Document,
    plan: &Plan,
    verdict: &Verdict,
) -> Result<Option<Fix>, GraderError> {
    let PlanRunner { context, suite, .. } = runner;
    let is_in_logic = matches!(verdict.status(), Status::Wrong | Status::Error | Status::Memory)
        || matches!(verdict.cause, Cause::Endless { .. });
    if !is_in_logic || verdict.failing_cases.is_empty() || document.coding.is_some() {
        return Ok(None);
    }
    let Some(space) = suite.space(context)? else { return Ok(None) };
    let search = Search { runner, space, job: job(suite, plan, document) };
    let own = verdict.failing_cases.iter().chain(&verdict.shrunk_case);
    let sample = Vec::from_iter(space.sample.iter().chain(own));
    let mut edits = context.parser.edits(&plan.source)?;
    edits.retain(|edit| as_fix(document, plan, edit).is_some());

    let failed = search.failed(&sample)?;
    for (cases, most) in [
        (&failed[..failed.len().min(1)], usize::MAX),
        (&sample[..sample.len().min(6)], MOST_SURVIVORS),
        (&sample, MOST_SURVIVORS),
    ] {
        let mut passes = search.passes(&edits, cases)?.into_iter();
        edits.retain(|_| passes.next() == Some(cases.len()) && !failed.is_empty());
        edits.truncate(most);
    }
    if edits.len() > 1 {
        // A thin suite lets many an edit pass, so the one that also does best beyond it is shown.
        let passes = search.passes(&edits, &Vec::from_iter(suite.probes(context)?))?;
        let mut ranked =
            Vec::from_iter(edits.into_iter().zip(passes.into_iter().chain(std::iter::repeat(0))));
        ranked.sort_by_key(|&(_, passes)| std::cmp::Reverse(passes));
        edits = ranked.into_iter().map(|(edit, _)| edit).collect();
    }
    for fix in edits.iter().take(MOST_GRADED).filter_map(|edit| as_fix(document, plan, edit)) {
        let edited = with_fix(document, &fix);
        let Found::Answer { plan, breach: None, .. } =
            context.parser.slice(&edited, &runner.asked())?.found
        else {
            continue;
        };
        let judged = suite.run(context, &job(suite, &plan, &edited))?;
        if judged.all_pass() {
            return Ok(Some(fix));
        } else if matches!(judged.execution.ending, Ending::OutOfCpu { .. } | Ending::Idle) {
            break;
        }
    }
    Ok(None)
}

struct Search<'a> {
    runner: PlanRunner<'a>,
    space: &'a Space,
    job: Job,
}

impl Search<'_> {
    /// Lists the cases that the answer fails as it is. If it cannot be screened there are none, since
    /// each further screening would take as long to give up.
    fn failed<'a>(&self, cases: &[&'a Case]) -> Result<Vec<&'a Case>, GraderError> {
        let context = self.runner.context;
        let steps = Vec::from_iter(cases.iter().flat_map(|case| &case.steps));
        let mut screen = self.space.screen_answer(context, &self.job);
        let screened = screen.run(&steps)?;
        if screen.has_given_up() {
            return Ok(Vec::new());
        }
        let misses = misses(context, self.space.question.problem(), cases, &screened)?;
        Ok(cases.iter().zip(misses).filter_map(|(&case, miss)| miss.map(|_| case)).collect())
    }

    /// Counts the cases that the answer passes with each edit, for as long as the effort lasts.
    fn passes(&self, edits: &[Edit], cases: &[&Case]) -> Result<Vec<usize>, GraderError> {
        if edits.is_empty() || cases.is_empty() {
            return Ok(vec![0; edits.len()]);
        }
        let context = self.runner.context;
        let loads = Vec::from_iter(edits.iter().map(|edit| Screen::edit(edit.line, &edit.text)));
        let calls = cases.iter().flat_map(|case| &case.steps);
        let steps =
            Vec::from_iter(loads.iter().flat_map(|load| [load].into_iter().chain(calls.clone())));
        let mut screened = self.space.screen_answer(context, &self.job).run(&steps)?;
        // Only the calls are judged. Those after an edit that does not load all raise.
        let mut turns = 0..;
        screened.retain(|_| turns.next().is_some_and(|turn| turn % (cases.len() + 1) != 0));
        let misses =
            misses(context, self.space.question.problem(), &cases.repeat(edits.len()), &screened)?;
        Ok(misses
            .chunks(cases.len())
            .map(|own| own.iter().filter(|miss| miss.is_none()).count())
            .collect())
    }
}

/// Finds the edited line in the student's file. Gives None if it is not there as it was run.
fn as_fix(document: &Document, plan: &Plan, edit: &Edit) -> Option<Fix> {
    let at = edit.line.checked_sub(1)?;
    let (place, from) = (plan.places.get(at)?, plan.source.split('\n').nth(at)?);
    let cell = document.cells.iter().find(|cell| cell.number == place.cell)?;
    let is_same = cell.text.split('\n').nth(place.line.checked_sub(1)?)? == from;
    is_same.then(|| Fix {
        cell: place.cell,
        line: place.line,
        from: from.into(),
        to: edit.text.clone(),
    })
}

fn with_fix(document: &Document, fix: &Fix) -> Document {
    let (mut edited, edit) =
        (document.clone(), Edit { line: fix.line, text: fix.to.clone(), is_slip: false });
    for cell in edited.cells.iter_mut().filter(|cell| cell.number == fix.cell) {
        cell.text = edit.applied_to(&cell.text);
    }
    edited
}
