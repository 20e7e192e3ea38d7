//! Sums up what a verdict depends on outside the course: ninehole, Python, any file of its packages,
//! and the guards.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::thread::JoinHandle;

use walkdir::WalkDir;

use super::Pool;
use crate::platform::Host;

/// A Python may have tens of thousands of files, so a thread looks at them while the suites are made.
pub struct Stamp(Option<JoinHandle<String>>);

impl Stamp {
    pub fn start(pool: &Pool) -> Self {
        let runner = pool.interpreter.runner.clone();
        let spawn = |host| std::thread::Builder::new().spawn(move || stamp(&runner, &host)).ok();
        Self(pool.context.runner.host().ok().and_then(spawn))
    }

    /// Gives None if Python or the thread did not start.
    pub(super) fn finish(self) -> Option<String> {
        self.0?.join().ok()
    }
}

fn stamp(runner: &PathBuf, host: &Host) -> String {
    let size_and_time = |file: Metadata| (file.len(), file.modified().ok());
    let mut hasher = DefaultHasher::new();
    for root in [runner, &host.executable].into_iter().chain(&host.libraries) {
        // No answer's verdict rests on these, and some of them change by themselves.
        let is_idle = |name: &OsStr| {
            ["__pycache__", "site-packages", "test", "tests"].map(OsStr::new).contains(&name)
        };
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        let files = walk.filter_entry(|it| it.depth() == 0 || !is_idle(it.file_name())).flatten();
        for file in files.filter(|file| !file.file_type().is_dir()) {
            (file.path(), file.path().metadata().map(size_and_time).ok()).hash(&mut hasher);
        }
    }
    format!("{} {host:?} {}", env!("CARGO_PKG_VERSION"), hasher.finish())
}
