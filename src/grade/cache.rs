//! Keeps verdicts between runs, one file each. Points are not kept, so a new bonus needs no
//! rerun.

use std::path::PathBuf;

use super::{Stamp, document, plans::PlanRunner};
use crate::model::{Document, Status, Verdict, fingerprint};

#[derive(Default)]
pub struct Cache {
    /// Without a folder, nothing is kept.
    folder: Option<PathBuf>,
    may_write: bool,
    /// This is the finished `Stamp`.
    setup: String,
}

impl Cache {
    /// Takes verdicts from this folder, and keeps new ones there if it `may_write`.
    pub fn in_folder(folder: PathBuf, may_write: bool, stamp: Stamp) -> Self {
        let Some(setup) = stamp.finish() else { return Self::default() };
        let may_write = may_write && std::fs::create_dir_all(&folder).is_ok();
        Self { folder: Some(folder), may_write, setup }
    }

    /// Grades one file, unless its verdict is kept. A cache that cannot be read or written costs
    /// time and nothing else.
    pub(super) fn get_or_grade(&self, runner: PlanRunner, document: &Document) -> Verdict {
        let PlanRunner { context, suite, helpers } = runner;
        let graded = || context.retrying(|| document::grade(runner, document));
        let grade = || graded().map_or_else(Verdict::from, |(verdict, _)| verdict);
        let Some(folder) = &self.folder else { return grade() };
        let rules = suite.question.keys_without_points();
        let course =
            (&suite.hash, rules, &suite.question.definition.job.modules, &suite.other_functions);
        let inputs = (&self.setup, course, helpers, document);
        let Ok(inputs) = serde_json::to_vec(&inputs) else { return grade() };
        let key = fingerprint(&[&inputs]);
        let seal = |json: &str| fingerprint(&[key.as_bytes(), json.as_bytes()]);

        let path = folder.join(&key);
        let stored = std::fs::read_to_string(&path).unwrap_or_default();
        let intact = stored.split_once('\n').filter(|(check, json)| *check == seal(json));
        if let Some(verdict) = intact.and_then(|(_, json)| serde_json::from_str(json).ok()) {
            return verdict;
        }
        let (near_misses, verdict) = (context.runner.near_misses(), grade());
        // A run that only just timed out may pass on a quieter machine.
        if self.may_write
            && verdict.status() != Status::Ungraded
            && !verdict.is_provisional
            && context.runner.near_misses() == near_misses
            && let Ok(json) = serde_json::to_string(&verdict)
        {
            let _ = std::fs::write(&path, format!("{}\n{json}", seal(&json)));
        }
        verdict
    }
}
