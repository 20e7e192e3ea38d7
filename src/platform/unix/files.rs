//! Holds the file operations that the standard library has no portable way to do.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

/// Opens a regular file, even if it was swapped for a link or a pipe after it was listed. Gives None
/// for a file of another kind.
pub fn open_regular(path: &Path) -> io::Result<Option<File>> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    Ok(file.metadata()?.is_file().then_some(file))
}

/// Opens a file for appending. If it is new, only its owner can read it.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).mode(0o600).open(path)
}

pub fn private_temp_folder() -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir()
}

/// Gives the permissions that an ordinary new file is made with, before the user's umask.
pub fn new_file_permissions() -> Permissions {
    Permissions::from_mode(0o666)
}

/// Locks a folder until the result is dropped. Calls `on_wait` first if another process holds it.
pub fn lock_folder(folder: &Path, on_wait: impl FnOnce()) -> io::Result<File> {
    let lock = File::open(folder)?;
    // Some network file systems cannot lock, and the run then goes on without.
    if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        on_wait();
        lock.lock()?;
    }
    Ok(lock)
}

pub fn virtualenv_python(folder: &Path) -> PathBuf {
    folder.join("bin/python")
}
