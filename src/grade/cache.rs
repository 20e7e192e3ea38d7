//! Keeps verdicts between runs, one file each. Points are not kept, so a new bonus needs no
//! rerun.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use walkdir::WalkDir;

use super::{document, plans::PlanRunner};
use crate::model::{Document, Status, Verdict, fingerprint};
use crate::platform::Host;
use crate::runner::Interpreter;

#[derive(Default)]
pub struct Cache {
    /// Without a folder, nothing is kept.
    folder: Option<PathBuf>,
    may_write: bool,
    /// This changes with ninehole, Python, any file of its packages, and the guards.
    setup: String,
}

impl Cache {
    pub fn in_folder(
        folder: PathBuf,
        may_write: bool,
        interpreter: &Interpreter,
        host: &Host,
    ) -> Self {
        let stamp = |file: Metadata| (file.len(), file.modified().ok());
        let mut stamps = DefaultHasher::new();
        for root in [&interpreter.runner, &host.executable].into_iter().chain(&host.libraries) {
            // No answer's verdict rests on these, and some of them change by themselves.
            let is_idle = |name: &OsStr| {
                ["__pycache__", "site-packages", "test", "tests"].map(OsStr::new).contains(&name)
            };
            let walk = WalkDir::new(root).sort_by_file_name().into_iter();
            let files =
                walk.filter_entry(|it| it.depth() == 0 || !is_idle(it.file_name())).flatten();
            for file in files.filter(|file| !file.file_type().is_dir()) {
                (file.path(), file.path().metadata().map(stamp).ok()).hash(&mut stamps);
            }
        }
        let setup = format!("{} {host:?} {}", env!("CARGO_PKG_VERSION"), stamps.finish());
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
