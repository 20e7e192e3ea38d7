//! Runs a problem's known answers on some cases, and picks the cases that catch the most.

use super::Pool;
use crate::model::{Case, GraderError};
use crate::suite::Suite;
use crate::suite::known::{self, KnownAnswer};

/// A finding says how one known answer fared.
pub struct Finding {
    pub known: KnownAnswer,
    /// This says for each case whether the answer failed it. One that it never reached counts as passed.
    fails: Vec<bool>,
}

impl Finding {
    pub fn is_caught(&self) -> bool {
        self.fails.contains(&true)
    }
}

pub fn run(pool: &Pool, suite: &Suite) -> Result<Vec<Finding>, GraderError> {
    let answers = known::all(&pool.context, suite)?;
    let fails = pool.map(&answers, |context, known| {
        let judged = context.retrying(|| suite.run_once(context, &known.job))?;
        let mut fails = Vec::from_iter(judged.trials().iter().map(|trial| !trial.passed()));
        if !judged.has_failure() && !judged.all_pass() {
            if known.is_right {
                let cause = format!("the known answer `{}` did not finish", known.name);
                return Err(GraderError::new(cause).with_next_step("Raise `limits` in the rubric"));
            }
            fails.push(true);
        }
        fails.resize(suite.cases.len(), false);
        Ok(fails)
    });
    let finding = |(known, fails): (_, Result<_, _>)| Ok(Finding { known, fails: fails? });
    answers.into_iter().zip(fails).map(finding).collect()
}

/// Picks as few of the suite's cases as it can that catch these answers.
pub fn closing(suite: &Suite, findings: &[&Finding]) -> Vec<Case> {
    let mut cover = Cover::new(suite, findings.iter().copied());
    while cover.add_best(1) {}
    cover.cases(suite)
}

/// Picks the `count` cases that catch the most wrong answers, and then catch them most often.
pub fn strongest(suite: &Suite, findings: &[Finding], count: usize) -> Vec<Case> {
    let mut cover = Cover::new(suite, findings.iter());
    for depth in 1..=DEEPEST_COVER {
        while cover.chosen.len() < count && cover.add_best(depth) {}
        cover.improve();
    }
    let rest = (0..suite.cases.len()).filter(|case| !cover.chosen.contains(case));
    let rest: Vec<usize> = rest.take(count.saturating_sub(cover.chosen.len())).collect();
    cover.chosen.extend(rest);
    cover.cases(suite)
}

/// Beyond catching every answer this many times, more cases are taken as they come.
const DEEPEST_COVER: usize = 3;

struct Cover {
    /// Each case catches these answers.
    catches: Vec<Vec<usize>>,
    /// Each answer is caught by this many of the chosen cases.
    caught: Vec<usize>,
    chosen: Vec<usize>,
}

impl Cover {
    /// What a case shows of a stateful answer depends on the cases before it, so those are left out.
    fn new<'a>(suite: &Suite, findings: impl Iterator<Item = &'a Finding>) -> Self {
        let wrong = &Vec::from_iter(findings.filter(|f| !f.known.is_right && !f.known.is_stateful));
        let caught_by = |case: usize| (0..wrong.len()).filter(move |&at| wrong[at].fails[case]);
        let catches = (0..suite.cases.len()).map(|case| caught_by(case).collect()).collect();
        Self { catches, caught: vec![0; wrong.len()], chosen: Vec::new() }
    }

    /// Counts how many answers that are caught fewer than `depth` times a case would catch.
    fn gain(&self, case: usize, depth: usize) -> usize {
        self.catches[case].iter().filter(|&&answer| self.caught[answer] < depth).count()
    }

    fn best(&self, depth: usize) -> Option<usize> {
        let open = (0..self.catches.len()).rev().filter(|case| !self.chosen.contains(case));
        open.max_by_key(|&case| self.gain(case, depth)).filter(|&case| self.gain(case, depth) > 0)
    }

    fn add(&mut self, case: usize) {
        self.catches[case].iter().for_each(|&answer| self.caught[answer] += 1);
        self.chosen.push(case);
    }

    fn add_best(&mut self, depth: usize) -> bool {
        self.best(depth).map(|case| self.add(case)).is_some()
    }

    /// Exchanges each chosen case in turn for the best other one, which never catches fewer.
    fn improve(&mut self) {
        for _ in 0..if self.caught.contains(&0) { 4 * self.chosen.len() } else { 0 } {
            let case = self.chosen.remove(0);
            self.catches[case].iter().for_each(|&answer| self.caught[answer] -= 1);
            self.add(self.best(1).unwrap_or(case));
        }
    }

    fn cases(mut self, suite: &Suite) -> Vec<Case> {
        self.chosen.sort_unstable();
        self.chosen.iter().map(|&case| suite.cases[case].clone()).collect()
    }
}
