//! Says what both runners tell of their processes, and what they ask of the code that runs in them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{DataFile, GraderError, Guards, Limits};

/// A worker or a new child that says nothing for this long is given up on.
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(120);

/// Each of these modules is given by its name and its source, which is empty for an installed one.
pub type Modules = Vec<(String, String)>;

/// A worker describes its Python and its guards once it has started.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Host {
    pub version: String,
    pub executable: PathBuf,
    /// Python imports from these folders.
    pub libraries: Vec<PathBuf>,
    /// Where the guards allow files by their paths, a child may read only these.
    pub readable: Vec<PathBuf>,
    pub guards: Guards,
    /// ninehole itself may use at most this many bytes, and so may each child.
    pub memory_limit: Option<u64>,
    /// This is set if each child is an interpreter of its own.
    pub is_portable: bool,
}

/// A guest is the Python that lives in a worker, and so in each of its children.
pub trait Guest {
    /// Gives Python's version, its executable and its library folders.
    fn installation(&self) -> (String, PathBuf, Vec<PathBuf>);

    /// Imports modules before a child's time starts.
    fn preload(&self, modules: Modules) -> io::Result<()>;

    /// Does a child's work. The guards are in force by now.
    fn run(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        shared: memmap2::MmapRaw,
    ) -> io::Result<()>;
}

/// A launch says what a new child gets.
pub struct Launch<'a> {
    pub limits: Limits,
    pub shared_bytes: usize,
    /// The child's scratch folder starts with these.
    pub files: &'a [DataFile],
    /// This lets the child write even where the guards cannot hold it to its scratch folder.
    pub must_write: bool,
    /// With this as its standard input, the child also gets a standard output that is kept.
    pub stdin: Option<&'a [u8]>,
}

/// These are what the guards hold one child to.
#[derive(Deserialize, Serialize)]
pub struct Confines {
    pub limits: Limits,
    pub scratch: OsString,
    pub must_write: bool,
}

/// A starter is a runner's way to get a fresh child.
pub trait Starter {
    /// Starts a child, and waits until its guards are in force. `folder` is for its private files.
    fn spawn(
        &self,
        launch: &Launch,
        confines: Confines,
        folder: &Path,
    ) -> Result<Started, GraderError>;

    /// Tells whether it can start no more children.
    fn has_failed(&self) -> bool;
}

/// A runner gives its starter and what that runs, or else the last words of a Python that did not start.
pub type Starting = io::Result<Result<(Box<dyn Starter>, Host), String>>;

pub struct Started {
    pub process: Box<dyn Process>,
    /// The child has mapped this file as its shared memory.
    pub shared: File,
    pub stdout: Option<File>,
    /// This is set if the limit that ninehole itself runs under leaves the child less than it should have.
    pub is_short_of_memory: bool,
}

/// A process is a runner's hold on one child.
pub trait Process {
    /// Sends as much of `unsent` as the child will take, and then listens for up to `timeout`.
    fn exchange(&mut self, unsent: &mut &mut [IoSlice], timeout: Duration) -> io::Result<Reply>;

    /// Gives None where that cannot be measured.
    fn usage(&self) -> Option<Usage>;

    /// Tells whether it has ever passed its limit on memory, on a system that does not refuse it that.
    fn is_over_memory(&self) -> bool {
        false
    }

    /// Kills the child if it still runs, and says how it ended. It is called once.
    fn end(&mut self) -> Result<Exit, GraderError>;
}

/// This is what a child was heard to do while the coordinator waited for it.
pub enum Reply {
    Nothing,
    Byte(u8),
    /// It has died.
    HungUp,
}

/// A running child's use of the processor is measured from outside.
pub struct Usage {
    pub cpu_seconds: f64,
    /// A child is runnable while it runs or waits for a core, and not while it sleeps. Only the
    /// forking runner can tell.
    pub is_runnable: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Exit {
    pub kind: ExitKind,
    pub cpu_seconds: f64,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum ExitKind {
    Code(i32),
    /// The words say how, such as "segmentation fault".
    Crashed(String),
    /// Another process, or the system's own limit on CPU time, ended it.
    Killed,
}
