//! Picks the simplest failing case, shrinks it, and confirms it in a fresh child.

use super::{Judged, Suite, growth};
use crate::model::{Case, Ending, GraderError, Limits, Observation};
use crate::problems::{Check, Context, Run, Search, Trial};
use crate::runner::{Batch, Job};

/// This many of the simplest failures are tried alone before earlier cases are suspected.
const TRIED_ALONE: usize = 3;
/// Shrinking may try this many cases. That is well under a suite, which the answer had time for.
const SHRINK_BUDGET: usize = 1500;
/// The search for the earlier cases that matter may spend this many runs and cases. It does not
/// count seconds, so that it ends alike on every machine.
const HISTORY_BUDGET: (usize, usize) = (60, 16_000);

/// A search may find nothing, and the grader itself may fail during it.
type Found<T> = Result<Option<T>, GraderError>;

pub struct FailingCase {
    pub case: Case,
    pub observations: Vec<Observation>,
    pub check: Check,
    /// These cases must come first.
    pub after: Vec<Case>,
    /// This is set if it failed again in a fresh child.
    pub repeats: bool,
    /// It printed this there.
    pub output: String,
}

impl FailingCase {
    fn new(Trial { run, check }: Trial, before: &[&Case], repeats: bool) -> Self {
        let (case, after) = (run.case.clone(), before.iter().map(|&case| case.clone()).collect());
        let (observations, check) = (run.observations.into(), check.clone());
        Self { case, observations, check, after, repeats, output: String::new() }
    }

    fn miss(&self) -> Option<growth::Miss> {
        growth::Miss::of(Run { case: &self.case, observations: &self.observations }, &self.check)
    }
}

/// An attempt is one answer's job on one suite, which can be run again on any cases.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub context: &'a Context,
    pub suite: &'a Suite,
    pub job: &'a Job,
}

impl Attempt<'_> {
    /// Runs and judges these cases, in a fresh child.
    pub fn run(self, cases: Vec<&Case>, limits: Limits) -> Result<Judged<'_>, GraderError> {
        let batch = Batch::new(cases.iter().flat_map(|case| &case.steps));
        let execution = self.context.runner.run(self.job, &batch, limits)?;
        Judged::new(self.context, self.suite.question.problem(), cases, execution)
    }

    /// Gives None if no case failed. Of a run that did not reach its end, the first failure is used
    /// as it is, since how far a run gets before its limit depends on the machine.
    pub fn find_failure(self, judged: &Judged) -> Found<FailingCase> {
        let trials = judged.trials();
        let sure = trials.iter().position(|trial| !trial.passed() && !trial.is_in_doubt());
        let first = sure.unwrap_or(judged.passed_first());
        let Some(&first_failure) = trials.get(first) else { return Ok(None) };
        let search = self.suite.question.problem().search().filter(|_| judged.is_complete());
        let mut simplest = Vec::new();
        if let Some(search) = search {
            let is_shown =
                |trial: &Trial| !trial.passed() && (sure.is_none() || !trial.is_in_doubt());
            simplest.extend((0..trials.len()).filter(|&at| is_shown(&trials[at])));
            simplest.sort_by_cached_key(|&at| search.complexity(trials[at].run.case));
            simplest.truncate(TRIED_ALONE);
        }
        if !simplest.contains(&first) {
            simplest.push(first);
        }
        for case in simplest.into_iter().map(|at| trials[at].run.case) {
            let Some(failing) = self.last_fails(&[], case)? else { continue };
            let smaller = search.map_or(Ok(None), |search| self.shrink(search, case))?;
            let confirmed = smaller.map_or(Ok(None), |smaller| self.last_fails(&[], &smaller))?;
            return Ok(Some(confirmed.unwrap_or(failing)));
        }
        let needs_history = self.with_history(&judged.cases[..first], first_failure.run.case)?;
        Ok(Some(needs_history.unwrap_or_else(|| FailingCase::new(first_failure, &[], false))))
    }

    /// Finds the smallest case within the question that the answer seems to fail as it does this one.
    /// No mark rests on that, so trouble on the way only means that there is none.
    pub fn smallest_like(self, case: &Case) -> Option<Case> {
        growth::shrink(self.suite.space(self.context).ok()??, self.context, self.job, case).ok()?
    }

    /// Gives a failure of the same kind on the smallest case, if a real run confirms one.
    pub fn smallest_failure(self, first: &FailingCase) -> Option<FailingCase> {
        let is_plain = first.repeats && first.after.is_empty();
        let smaller = is_plain.then(|| self.smallest_like(&first.case))??;
        self.last_fails(&[], &smaller).ok()?.filter(|smaller| smaller.miss() == first.miss())
    }

    /// Gives the failure if `case` fails in a fresh child after the cases `before`.
    fn last_fails(self, before: &[&Case], case: &Case) -> Found<FailingCase> {
        let judged = self.run([before, &[case]].concat(), self.suite.question.limits)?;
        let failed = judged.trials().into_iter().nth(before.len()).filter(|trial| !trial.passed());
        let output = judged.execution.output.clone();
        Ok(failed.map(|trial| FailingCase { output, ..FailingCase::new(trial, before, true) }))
    }

    /// Finds a simpler case that also fails, if there is one.
    fn shrink(self, search: &dyn Search, case: &Case) -> Found<Case> {
        let (mut candidates, limits) = (search.simpler(case), self.suite.question.limits);
        if candidates.is_empty() {
            return Ok(None);
        }
        let mut session = self.context.runner.open(self.job, limits)?;
        let (mut smallest, mut spent) = (None, 0);
        while spent + candidates.len() <= SHRINK_BUDGET {
            spent += candidates.len();
            let batch = Batch::new(candidates.iter().flat_map(|case| &case.steps));
            let execution = session.run(&batch, limits.cpu_seconds)?;
            let judged = Judged::new(self.context, search, candidates.iter().collect(), execution)?;
            if !judged.has_failure() || judged.execution.ending != Ending::Finished {
                break;
            }
            let failed = judged.cases[judged.passed_first()].clone();
            candidates = search.simpler(smallest.insert(failed));
        }
        Ok(smallest)
    }

    /// Drops earlier cases, in ever smaller stretches, for as long as the failure stays.
    fn with_history(self, earlier: &[&Case], case: &Case) -> Found<FailingCase> {
        let Some(mut failing) = self.last_fails(earlier, case)? else { return Ok(None) };
        let (mut runs, mut cases) = HISTORY_BUDGET;
        let (mut before, mut stretch) = (earlier.to_vec(), earlier.len());
        while stretch > 1 {
            stretch = stretch.div_ceil(2);
            let mut start = 0;
            while start < before.len() && runs > 0 && cases >= before.len() {
                let end = before.len().min(start + stretch);
                let rest = [&before[..start], &before[end..]].concat();
                (runs, cases) = (runs - 1, cases - rest.len());
                match self.last_fails(&rest, case)? {
                    Some(again) => (before, failing) = (rest, again),
                    None => start += stretch,
                }
            }
        }
        Ok(Some(failing))
    }
}
