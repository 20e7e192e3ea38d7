//! Verdicts kept between runs, one file each. Points are not kept, so a new bonus needs no rerun.

use std::path::{Path, PathBuf};

use super::Task;
use crate::model::{Answer, Document, Status, fingerprint};
use crate::runner::{Host, Interpreter};

#[derive(Default)]
pub struct Cache {
    /// None where nothing is kept.
    folder: Option<PathBuf>,
    /// Changes with ninehole, Python, its installed packages and the guards.
    setup: String,
}

impl Cache {
    pub fn in_folder(folder: PathBuf, interpreter: &Interpreter, host: &Host) -> Self {
        let stamp = |path: &Path| {
            path.metadata().and_then(|found| Ok((found.len(), found.modified()?))).ok()
        };
        let files = [interpreter.runner.as_path(), &host.executable]
            .into_iter()
            .chain(host.libraries.iter().map(PathBuf::as_path));
        let setup = format!(
            "{} {host:?} {:?}",
            env!("CARGO_PKG_VERSION"),
            Vec::from_iter(files.map(stamp))
        );
        Self { folder: std::fs::create_dir_all(&folder).ok().map(|()| folder), setup }
    }

    /// A cache that cannot be read or written costs time and nothing else.
    pub fn get_or_grade(
        &self,
        task: &Task,
        document: &Document,
        siblings: &[String],
        grade: impl FnOnce() -> Answer,
    ) -> Answer {
        let Some(folder) = &self.folder else { return grade() };
        let rules = task.question.without_points();
        let inputs = (&self.setup, &task.suite_hash, rules, &task.modules, siblings, document);
        let Ok(inputs) = serde_json::to_vec(&inputs) else { return grade() };
        let key = fingerprint(&[&inputs]);
        let seal = |json: &str| fingerprint(&[key.as_bytes(), json.as_bytes()]);

        let path = folder.join(&key);
        let stored = std::fs::read_to_string(&path).unwrap_or_default();
        let intact = stored.split_once('\n').filter(|(check, json)| *check == seal(json));
        if let Some(answer) = intact.and_then(|(_, json)| serde_json::from_str(json).ok()) {
            return answer;
        }
        let answer = grade();
        if answer.status != Status::Ungraded
            && let Ok(json) = serde_json::to_string(&answer)
        {
            let _ = std::fs::write(&path, format!("{}\n{json}", seal(&json)));
        }
        answer
    }
}
