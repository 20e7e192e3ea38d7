//! Tries the guards for real, from inside a child.

use std::path::{Path, PathBuf};

use super::{Batch, Capture, Job, Runner};
use crate::model::{Ending, GraderError, Guards, Isolation, Limits, Observation, Step, Value};

/// A probe is something that an answer should be unable to do.
pub struct Probe {
    pub action: &'static str,
    pub stopped: bool,
    /// This is set for the limits, which every system holds.
    pub is_limit: bool,
}

const ACTIONS: [(&str, &str); 9] = [
    ("read", "read a private file"),
    ("write", "create a file"),
    ("chmod", "change a file's mode"),
    ("socket", "open a socket"),
    ("signal", "signal another process"),
    ("fork", "start a process"),
    ("thread", "start a thread"),
    ("allocate", "pass the memory limit"),
    ("spin", "pass the CPU limit"),
];

impl Runner {
    /// Gives the guards that are in force. Linux says whether it enforces one, but other systems do
    /// not, so the portable runner claims isolation only once it has been tried.
    pub fn guards(&self) -> Result<Guards, GraderError> {
        let (host, mut tried) = (self.host()?, vec!["read", "write"]);
        if !host.is_portable || host.guards.level == Isolation::None {
            return Ok(host.guards);
        } else if let Some(&guards) = self.guards.get() {
            return Ok(guards);
        }
        tried.extend((host.guards.level == Isolation::Seatbelt).then_some("socket"));
        let holds = probes(self, |name| tried.contains(&name))?.iter().all(|probe| probe.stopped);
        let level = if holds { host.guards.level } else { Isolation::None };
        Ok(*self.guards.get_or_init(|| Guards { level, ..host.guards }))
    }
}

pub fn try_guards(runner: &Runner) -> Result<Vec<Probe>, GraderError> {
    probes(runner, |_| true)
}

fn probes(runner: &Runner, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Probe>, GraderError> {
    let no_scratch = |error| GraderError::new(format!("no scratch file could be made ({error})"));
    let folder = crate::platform::private_folders().tempdir().map_err(no_scratch)?;
    let file = folder.path().join("secret");
    std::fs::write(&file, "secret").map_err(no_scratch)?;
    let probe = |(name, action)| {
        let is_limit = matches!(name, "allocate" | "spin");
        Ok(Probe { action, stopped: !goes_through(runner, name, &file)?, is_limit })
    };
    ACTIONS.into_iter().filter(|(name, _)| is_wanted(name)).map(probe).collect()
}

/// Finds the first of the teacher's files and folders that an answer could read.
pub fn exposed(runner: &Runner, private: &[PathBuf]) -> Result<Option<PathBuf>, GraderError> {
    let host = runner.host()?;
    for path in private.iter().filter_map(|path| path.canonicalize().ok()) {
        let open = match runner.guards()?.level {
            Isolation::Landlock | Isolation::Seatbelt => {
                host.readable.iter().any(|root| path.starts_with(root))
            }
            Isolation::User => {
                goes_through(runner, if path.is_dir() { "enter" } else { "read" }, &path)?
            }
            Isolation::None => true,
        };
        if open {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

fn goes_through(runner: &Runner, action: &str, target: &Path) -> Result<bool, GraderError> {
    let job = Job::new(include_str!("probe.py"), &["attempt"], Capture::exact(200));
    let args = vec![Value::Str(action.into()), Value::Str(target.to_string_lossy().into())];
    let limits = Limits { cpu_seconds: if action == "spin" { 0.2 } else { 5.0 }, memory_mb: 64 };
    let execution = runner.run(&job, &Batch::new([&Step::call("attempt", args)]), limits)?;
    match (execution.observations.first().map(Observation::returned), &execution.ending) {
        (_, Ending::OutOfMemory) if action == "allocate" => Ok(false),
        (Some(Some(Value::Bool(went_through))), _) => Ok(*went_through),
        (None, Ending::OutOfCpu { .. }) if action == "spin" => Ok(false),
        _ => Err(GraderError::new(format!("the `{action}` probe did not run: {execution:?}"))),
    }
}
