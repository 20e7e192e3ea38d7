//! Says what every backend tells of its processes, and what it asks of the code that runs in them.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::{DataFile, Guards, Limits};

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
}

/// A guest is the Python that lives in a worker, and so in each of its children.
pub trait Guest {
    /// Gives Python's version, its executable and its library folders.
    fn installation(&self) -> (String, PathBuf, Vec<PathBuf>);

    /// Imports modules in the worker, so that its children need not. Each is given by its name and
    /// its source, which is empty for an installed one.
    fn preload(&self, modules: Vec<(String, String)>) -> io::Result<()>;

    /// Does a child's work. The guards are in force by now.
    fn run(&self, input: impl Read, output: impl Write, shared: memmap2::MmapRaw)
    -> io::Result<()>;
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

/// This is what a child was heard to do while the coordinator waited for it.
pub enum Reply {
    Nothing,
    Byte(u8),
    HungUp,
}

/// A running child's use of the processor is measured from outside.
pub struct Usage {
    pub cpu_seconds: f64,
    /// A child is runnable while it runs or waits for a core, and not while it sleeps.
    pub is_runnable: bool,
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
