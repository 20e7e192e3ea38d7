//! Defines memory that the coordinator shares with one child, and the files that hold it.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;

/// The child maps this file. The coordinator only copies from it, as the child may be writing.
pub struct SharedMemory(File);

impl SharedMemory {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self(file))
    }

    pub fn read_start(&self, bytes: &mut [u8]) -> io::Result<()> {
        read_start(&self.0, bytes)
    }

    pub fn write_start(&self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all_at(bytes, 0)
    }
}

pub fn read_start(file: &File, bytes: &mut [u8]) -> io::Result<()> {
    file.read_exact_at(bytes, 0)
}

/// Makes a file that lasts no longer than ninehole does. Here the family's watcher sees to that.
pub fn create_fleeting(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// Lets a child that runs as another user pass through a folder, though not list it.
pub fn let_others_enter(folder: &Path) -> io::Result<()> {
    std::fs::set_permissions(folder, Permissions::from_mode(0o711))
}
