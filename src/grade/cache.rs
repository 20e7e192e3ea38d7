//! Keeps verdicts kept between runs, one file each. Points are not kept, so a new bonus needs no
//! rerun.

use std::fs::Metadata;
use std::path::PathBuf;

use super::{document, plans::PlanRunner};
use crate::model::{Document, Status, Verdict, fingerprint};
use crate::platform::Host;
use crate::runner::Interpreter;

#[derive(Default)]
pub struct Cache {
    /// Without a folder, nothing is kept.
    folder: Option<PathBuf>,
    /// This changes with ninehole, Python, its installed packages and the guards.
    setup: String,
}

impl Cache {
    pub fn in_folder(folder: PathBuf, interpreter: &Interpreter, host: &Host) -> Self {
        let stamp = |file: Metadata| (file.len(), file.modified().ok());
        let files = [&interpreter.runner, &host.executable].into_iter().chain(&host.libraries);
        let stamps = Vec::from_iter(files.map(|path| path.metadata().map(stamp).ok()));
        let setup = format!("{} {host:?} {stamps:?}", env!("CARGO_PKG_VERSION"));
        Self { folder: std::fs::create_dir_all(&folder).ok().map(|()| folder), setup }
    }

    /// Grades one file, unless its verdict is kept. A cache that cannot be read or written costs
    /// time and nothing else.
    pub(super) fn get_or_grade(&self, runner: PlanRunner, document: &Document) -> Verdict {
        let PlanRunner { context, suite, siblings } = runner;
        let graded = || context.retrying(|| document::grade(runner, document));
        let grade = || graded().map_or_else(Verdict::from, |(verdict, _)| verdict);
        let Some(folder) = &self.folder else { return grade() };
        let rules = suite.question.keys_without_points();
        let inputs = (&self.setup, &suite.hash, rules, &suite.modules, siblings, document);
        let Ok(inputs) = serde_json::to_vec(&inputs) else { return grade() };
        let key = fingerprint(&[&inputs]);
        let seal = |json: &str| fingerprint(&[key.as_bytes(), json.as_bytes()]);

        let path = folder.join(&key);
        let stored = std::fs::read_to_string(&path).unwrap_or_default();
        let intact = stored.split_once('\n').filter(|(check, json)| *check == seal(json));
        if let Some(verdict) = intact.and_then(|(_, json)| serde_json::from_str(json).ok()) {
            return verdict;
        }
        let verdict = grade();
        if verdict.status() != Status::Ungraded
            && let Ok(json) = serde_json::to_string(&verdict)
        {
            let _ = std::fs::write(&path, format!("{}\n{json}", seal(&json)));
        }
        verdict
    }
}
