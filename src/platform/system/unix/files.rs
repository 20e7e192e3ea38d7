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

/// Gives a maker of temporary folders that only their owner can enter.
pub fn private_folders() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o700));
    builder
}

/// Makes a temporary file with the permissions of the `old` one, or else those of any new file.
pub fn successor_in(
    folder: &Path,
    old: Option<fs::Metadata>,
) -> io::Result<tempfile::NamedTempFile> {
    let mode = old.map_or(Permissions::from_mode(0o666), |old| old.permissions());
    tempfile::Builder::new().permissions(mode).tempfile_in(folder)
}

/// Fails if a file cannot be replaced while another program has it open. Here it always can.
pub fn require_not_in_use(_: &Path) -> io::Result<()> {
    Ok(())
}

/// This is set where only names that are legal on every system can be used.
pub const HAS_STRICT_NAMES: bool = false;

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
