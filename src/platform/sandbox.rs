//! Defines the coordinator's handles on a source of children, and on each child.

use std::fs::File;
use std::io::{self, IoSlice};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use tempfile::TempDir;

use super::process::{Confines, Exit, Host, Launch, Process, Reply, Started, Starter, Usage};
use super::scratch::Scratch;
use super::system::{self, SharedMemory, files};
use crate::model::{GraderError, os_error};

/// A sandbox starts guarded children. Dropping it ends its processes.
pub struct Sandbox {
    pub host: Host,
    starter: Box<dyn Starter>,
    folder: TempDir,
}

/// Makes the folder that holds the scratch folders. Another user can enter it, but cannot list their
/// random names.
pub(super) fn shared_folder() -> Result<TempDir, GraderError> {
    let folder = private_folder(&std::env::temp_dir())?;
    system::let_others_enter(folder.path())?;
    Ok(folder)
}

fn private_folder(parent: &Path) -> Result<TempDir, GraderError> {
    files::private_folders().prefix("ninehole-").rand_bytes(16).tempdir_in(parent).map_err(no_room)
}

fn no_room(error: io::Error) -> GraderError {
    let variable = system::advice::TEMPORARY_FOLDER;
    GraderError::new(format!("no scratch folder could be made ({})", os_error(&error)))
        .with_next_step(format!(
            "Set {variable} to a folder that you can write to, and that has room"
        ))
}

impl Sandbox {
    pub(super) fn new(starter: Box<dyn Starter>, host: Host, folder: TempDir) -> Self {
        Self { host, starter, folder }
    }

    /// A cleaner of old temporary files may have removed the folder during a long contest.
    pub fn has_failed(&self) -> bool {
        self.starter.has_failed() || !self.folder.path().exists()
    }

    /// Starts a child, and waits until its guards are in force.
    pub fn spawn(self: Rc<Self>, launch: Launch) -> Result<Child, GraderError> {
        let folder = private_folder(self.folder.path())
            .map_err(|error| GraderError { is_transient: self.has_failed(), ..error })?;
        let scratch = Scratch::new(folder.keep(), launch.files).map_err(no_room)?;
        let (limits, must_write) = (launch.limits, launch.must_write);
        let confines = Confines { limits, scratch: scratch.path.clone().into(), must_write };
        let Started { process, shared, stdout, is_short_of_memory } =
            self.starter.spawn(&launch, confines, self.folder.path())?;
        let process = Running { process, exit: None };
        let memory = SharedMemory::new(shared)?;
        Ok(Child { memory, stdout, process, scratch, is_short_of_memory, _sandbox: self })
    }
}

/// Dropping this kills the process.
struct Running {
    process: Box<dyn Process>,
    /// This is set once the process has ended.
    exit: Option<Result<Exit, GraderError>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.exit.get_or_insert_with(|| self.process.end());
    }
}

/// A child is one guarded process. Dropping this kills it.
///
/// The fields are dropped in this order, since Windows removes no file or folder that is in use.
pub struct Child {
    pub memory: SharedMemory,
    stdout: Option<File>,
    process: Running,
    pub scratch: Scratch,
    pub is_short_of_memory: bool,
    _sandbox: Rc<Sandbox>,
}

impl Child {
    /// Sends as much of `unsent` as the child will take, and then listens for up to `timeout`.
    pub fn exchange(
        &mut self,
        unsent: &mut &mut [IoSlice],
        timeout: Duration,
    ) -> io::Result<Reply> {
        self.process.process.exchange(unsent, timeout)
    }

    pub fn usage(&self) -> Option<Usage> {
        self.process.process.usage()
    }

    pub fn is_over_memory(&self) -> bool {
        self.process.process.is_over_memory()
    }

    /// Counts the bytes of standard output so far, if that is kept.
    pub fn printed_bytes(&self) -> u64 {
        self.stdout.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len())
    }

    pub fn printed(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.printed_bytes() as usize];
        self.stdout.iter().try_for_each(|file| system::read_start(file, &mut bytes))?;
        Ok(bytes)
    }

    /// Kills the child if it still runs, and says how it ended.
    pub fn end(&mut self) -> Result<Exit, GraderError> {
        let Running { process, exit } = &mut self.process;
        exit.get_or_insert_with(|| process.end()).clone()
    }
}
