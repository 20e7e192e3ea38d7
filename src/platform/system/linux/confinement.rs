//! Chooses the strongest guards that this kernel offers, and installs them.

use std::error::Error;
use std::ffi::CString;
use std::path::PathBuf;

use pyo3::prelude::*;
use rustix::process::{self, Gid, Pid, Resource, Signal, Uid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::{file_rules, measuring, syscalls};
use crate::model::{Guards, Isolation, Limits};
use crate::platform::process::Confines;
use crate::platform::system::unix::{limits, readable::readable};

/// This is the number of both the user and the group `nobody`.
const NOBODY: u32 = 65534;

/// Tells whether this user namespace has the user and the group `nobody`, and lets root become them.
fn nobody_exists() -> bool {
    let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).ok();
    let maps_nobody = |line: &str| {
        let numbers = Vec::from_iter(line.split_whitespace().flat_map(str::parse::<u64>));
        matches!(numbers[..], [first, _, count] if (first..first + count).contains(&NOBODY.into()))
    };
    let is_mapped = |name| read(name).is_none_or(|map| map.lines().any(maps_nobody));
    is_mapped("uid_map")
        && is_mapped("gid_map")
        && read("setgroups").is_none_or(|it| it.trim() != "deny")
}

/// The guards are built once in the worker, so that a child has only to install them.
pub struct Confinement {
    pub guards: Guards,
    pub readable: Vec<PathBuf>,
    rules: Option<Vec<file_rules::Rule>>,
    /// The first filter refuses all writing, and the second allows it.
    filters: Option<[BpfProgram; 2]>,
    /// Python and its modules take up this much address space, which is not the answer's doing.
    memory_at_start: u64,
}

impl Confinement {
    pub fn prepare(py: Python, libraries: &[PathBuf]) -> Result<Self, Box<dyn Error>> {
        let seccomp = syscalls::are_filterable();
        let may_switch_user = thread::capabilities(None)
            .is_ok_and(|own| own.effective.contains(CapabilitySet::SETUID | CapabilitySet::SETGID))
            && nobody_exists();
        // Landlock alone would leave chmod, and on older kernels sockets and signals, open.
        let level = match (file_rules::landlock_works() && seccomp, may_switch_user) {
            (true, _) => Isolation::Landlock,
            (false, true) => Isolation::User,
            (false, false) => Isolation::None,
        };
        if level == Isolation::User {
            let source = CString::new(include_str!("reroute.py"))?;
            let folders = Vec::from_iter(libraries.iter().map(|folder| folder.as_os_str()));
            PyModule::from_code(py, &source, c"<reroute>", c"_ninehole_reroute")?
                .call_method1("reach_libraries_by_descriptor", (folders,))?;
        }
        let landlock = level == Isolation::Landlock;
        let readable = if landlock { readable(libraries, file_rules::SYSTEM) } else { Vec::new() };
        let filter = |writes| syscalls::filter(writes).map_err(|error| format!("seccomp: {error}"));
        Ok(Self {
            guards: Guards { level, seccomp },
            rules: landlock.then(|| file_rules::rules(&readable)),
            readable,
            filters: if seccomp { Some([filter(false)?, filter(true)?]) } else { None },
            memory_at_start: 0,
        })
    }

    /// Notes the memory that is in use before any answer runs, and gives the most that may ever be.
    pub fn measure_memory(&mut self) -> Option<u64> {
        self.memory_at_start = measuring::own_address_space();
        process::getrlimit(Resource::As).maximum
    }

    fn address_space(&self, limits: Limits) -> u64 {
        self.memory_at_start + (u64::from(limits.memory_mb) << 20)
    }

    pub fn is_short_of_memory(&self, limits: Limits) -> bool {
        process::getrlimit(Resource::As)
            .maximum
            .is_some_and(|most| most < self.address_space(limits))
    }

    /// Confines the calling process for good.
    pub fn install(&mut self, confines: &Confines) -> Result<(), String> {
        self.install_under(None, confines)
    }

    /// Confines it, and has it die with any `parent` that forked it.
    pub fn install_under(
        &mut self,
        parent: Option<Pid>,
        confines: &Confines,
    ) -> Result<(), String> {
        self.shed_privileges().map_err(|error| format!("dropping privileges: {error}"))?;
        // This must follow the change of user, which would clear it. The worker may have died already.
        process::set_parent_process_death_signal(parent.map(|_| Signal::KILL))
            .map_err(|error| format!("parent-death signal: {error}"))?;
        if parent.is_some() && process::getppid() != parent {
            return Err("its worker is gone".into());
        }
        limits::set_limits(confines.limits.cpu_seconds, Some(self.address_space(confines.limits)))?;
        let writes = confines.must_write || self.rules.is_some();
        let restricted = self.rules.take().map(file_rules::restrict).transpose();
        restricted.map_err(|error| format!("Landlock: {error}"))?;
        let filter = self.filters.as_ref().map(|filters| &filters[usize::from(writes)]);
        filter
            .map_or(Ok(()), |it| seccompiler::apply_filter(it).map_err(|e| format!("seccomp: {e}")))
    }

    fn shed_privileges(&self) -> std::io::Result<()> {
        if self.guards.level == Isolation::User {
            for entry in walkdir::WalkDir::new(".") {
                std::os::unix::fs::lchown(entry?.path(), Some(NOBODY), Some(NOBODY))?;
            }
            let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(group, group, group)?;
            thread::set_thread_res_uid(user, user, user)?;
        }
        let none = CapabilitySet::empty();
        thread::set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        // This keeps other children, which run as the same user, out of this one's memory.
        process::set_dumpable_behavior(process::DumpableBehavior::NotDumpable)?;
        Ok(thread::set_no_new_privs(true)?)
    }
}
