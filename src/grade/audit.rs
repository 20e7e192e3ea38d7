//! Runs the catalogue of known answers on some cases, and picks the cases that catch the most.

use super::{Pool, Task};
use crate::model::Case;
use crate::problems::KnownAnswer;
use crate::runner::GraderError;

/// How one known answer fared.
pub struct Finding {
    pub known: KnownAnswer,
    /// For each case, whether the answer failed it. Cases that it never reached count as passed.
    fails: Vec<bool>,
}

impl Finding {
    pub fn is_caught(&self) -> bool {
        self.fails.contains(&true)
    }
}

pub fn run(pool: &mut Pool, task: &Task) -> Result<Vec<Finding>, GraderError> {
    let catalogue = task.whole()?.problem.catalogue();
    let fails = pool.map(&catalogue, |lane, known| {
        let execution = lane.retrying(|lane| task.run(&lane.runner, &task.known(known)))?;
        let mut fails: Vec<bool> =
            task.trials(&task.cases, &execution).iter().map(|trial| !trial.passed).collect();
        if !fails.contains(&true) && !task.all_pass(&execution) && !known.right {
            fails.push(true);
        } else if !fails.contains(&true) && !task.all_pass(&execution) {
            return Err(GraderError::new(format!(
                "the catalogue's `{}` did not finish within the rubric's limits",
                known.name
            )));
        }
        fails.resize(task.cases.len(), false);
        Ok(fails)
    });
    catalogue
        .into_iter()
        .zip(fails)
        .map(|(known, fails)| Ok(Finding { known, fails: fails? }))
        .collect()
}

/// The fewest of the task's cases that this search finds to catch the `wanted` answers.
pub fn closing(task: &Task, findings: &[&Finding]) -> Vec<Case> {
    let mut cover = Cover::new(task, findings.iter().copied());
    while cover.add_best(1) {}
    cover.cases(task)
}

/// The `count` cases that catch the most wrong answers, and then catch them most often.
pub fn strongest(task: &Task, findings: &[Finding], count: usize) -> Vec<Case> {
    let mut cover = Cover::new(task, findings.iter());
    for depth in 1..=DEEPEST_COVER {
        while cover.chosen.len() < count && cover.add_best(depth) {}
        cover.improve();
    }
    let rest = (0..task.cases.len()).filter(|case| !cover.chosen.contains(case));
    let rest: Vec<usize> = rest.take(count.saturating_sub(cover.chosen.len())).collect();
    cover.chosen.extend(rest);
    cover.cases(task)
}

/// Beyond catching every answer this many times, more cases are taken as they come.
const DEEPEST_COVER: usize = 3;

struct Cover {
    /// For each case, the answers that it catches.
    catches: Vec<Vec<usize>>,
    /// For each answer, how many chosen cases catch it.
    caught: Vec<usize>,
    chosen: Vec<usize>,
}

impl Cover {
    /// What a case shows of a stateful answer depends on the cases before it, so those are left out.
    fn new<'a>(task: &Task, findings: impl Iterator<Item = &'a Finding>) -> Self {
        let wrong: Vec<&Finding> =
            findings.filter(|f| !f.known.right && !f.known.stateful).collect();
        let catches =
            |case: usize| (0..wrong.len()).filter(|&answer| wrong[answer].fails[case]).collect();
        Self {
            catches: (0..task.cases.len()).map(catches).collect(),
            caught: vec![0; wrong.len()],
            chosen: Vec::new(),
        }
    }

    /// How many answers that are caught fewer than `depth` times a case would catch.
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

    fn cases(mut self, task: &Task) -> Vec<Case> {
        self.chosen.sort_unstable();
        self.chosen.iter().map(|&case| task.cases[case].clone()).collect()
    }
}
