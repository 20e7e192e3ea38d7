//! Defines memory that the coordinator shares with one child.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

/// Makes a file that only its descriptor leads to, in memory where the system allows.
pub(super) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("ninehole", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

/// The child maps this file. The coordinator only copies from it, as the child may be writing.
pub struct SharedMemory(pub(super) File);

impl SharedMemory {
    pub(super) fn new(size: usize) -> io::Result<Self> {
        let file = nameless_file()?;
        file.set_len(size as u64)?;
        Ok(Self(file))
    }

    pub fn read_start(&self, bytes: &mut [u8]) -> io::Result<()> {
        self.0.read_exact_at(bytes, 0)
    }

    pub fn write_start(&self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all_at(bytes, 0)
    }
}
