//! Defines memory that the coordinator shares with one child.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

/// The child maps this file. The coordinator only copies from it, as the child may be writing.
pub struct SharedMemory(pub(super) File);

impl SharedMemory {
    pub(super) fn new(size: usize) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let file =
            File::from(rustix::fs::memfd_create("results", rustix::fs::MemfdFlags::CLOEXEC)?);
        #[cfg(not(target_os = "linux"))]
        let file = tempfile::tempfile()?;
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
