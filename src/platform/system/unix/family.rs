//! Keeps hold of the portable runner's interpreters, and has them end when ninehole does.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};
use serde::{Deserialize, Serialize};

use crate::platform::process::ExitKind;

/// The watcher waits for its input to close, as it does however ninehole ends. It then removes the
/// scratch folders, and kills its own process group.
const WATCH: &str = r#"read -r line; /bin/rm -rf -- "$0"; kill -s KILL 0"#;

/// A family is a process group, which a watcher leads. Being outside ninehole's own group, its members
/// do not take Ctrl-C for an answer's crash.
pub struct Family(Child);

impl Family {
    /// Has all that `command` starts join a new family, whose files are in `folder`.
    pub fn of(command: &mut Command, folder: &Path) -> io::Result<Self> {
        let mut watcher = Command::new("/bin/sh");
        watcher.args(["-c", WATCH]).arg(folder).env_clear().current_dir("/").process_group(0);
        let watcher =
            watcher.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(watcher.id().cast_signed());
        Ok(Self(watcher))
    }

    /// Tells whether somebody has killed the watcher.
    pub fn is_unwatched(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Family {
    /// Waiting closes the watcher's input first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// Starts a process, which will itself close any descriptors that it should not have got.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Ends a process that is no longer needed, and reaps it.
pub fn dismiss(process: &mut Child) {
    let _ = process.kill();
    let _ = process.wait();
}

/// An interpreter is the very process that was started here, so it need not say who it is.
#[derive(Deserialize, Serialize)]
pub struct Identity;

/// A handle names a child that has not been reaped yet, so the number cannot be another process's.
pub struct Handle(pub(in crate::platform::system) Pid);

impl Handle {
    pub fn open(process: &Child, _: Identity) -> io::Result<Self> {
        Ok(Self(Pid::from_child(process)))
    }

    /// Gives None while it lives.
    pub fn ending(&self) -> Option<ExitKind> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        let status = waitid(WaitId::Pid(self.0), options).ok()??;
        // macOS keeps the higher bits of an exit code.
        let code = status.exit_status().map(|code| ExitKind::Code(code & 0xFF));
        code.or(status.terminating_signal().map(ended_by))
    }

    /// Kills it, and waits until it is dead.
    pub fn kill(&self) -> io::Result<()> {
        // macOS refuses to signal a process that has died already.
        let _ = kill_process(self.0, Signal::KILL);
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        Ok(rustix::io::retry_on_intr(|| waitid(WaitId::Pid(self.0), options)).map(drop)?)
    }
}

pub fn ended_by(signal: i32) -> ExitKind {
    match signal {
        libc::SIGKILL | libc::SIGTERM | libc::SIGHUP => ExitKind::Killed,
        libc::SIGSEGV | libc::SIGBUS => ExitKind::Crashed("segmentation fault".into()),
        libc::SIGABRT => ExitKind::Crashed("aborted".into()),
        signal => ExitKind::Crashed(format!("signal {signal}")),
    }
}
