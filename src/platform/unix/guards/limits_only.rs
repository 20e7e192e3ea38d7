//! Holds the guards on a Unix system other than Linux, which has only resource limits.

use std::path::PathBuf;

use rustix::process::Pid;

use crate::model::{Guards, Isolation};
use crate::platform::unix::control::Confines;

pub struct Confinement {
    pub guards: Guards,
    pub readable: Vec<PathBuf>,
}

impl Confinement {
    pub fn prepare(_libraries: &[PathBuf]) -> Result<Self, String> {
        Ok(Self { guards: Guards { level: Isolation::None, seccomp: false }, readable: Vec::new() })
    }

    pub fn install(
        &mut self,
        _parent: Pid,
        confines: &Confines,
        memory: u64,
    ) -> Result<(), String> {
        super::limits::set_limits(confines.limits.cpu_seconds, memory)
    }
}
