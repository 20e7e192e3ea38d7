//! Holds the file operations that the standard library has no portable way to do.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    DELETE, FILE_ATTRIBUTE_HIDDEN, FILE_FLAG_DELETE_ON_CLOSE,
};

/// A virus scanner or another ninehole may hold a file for a moment, so it is tried this often.
const TRIES: usize = 20;
const PAUSE: Duration = Duration::from_millis(50);

/// This is set where only names that are legal on every system can be used.
pub const HAS_STRICT_NAMES: bool = true;

fn is_error<T>(result: &io::Result<T>, code: u32) -> bool {
    result.as_ref().is_err_and(|error| error.raw_os_error() == Some(code.cast_signed()))
}

/// Opens a regular file, or gives None for a file of another kind. It asks first, since opening
/// without following links would not fetch a file that OneDrive keeps online.
pub fn open_regular(path: &Path) -> io::Result<Option<File>> {
    path.symlink_metadata()?.is_file().then(|| File::open(path)).transpose()
}

/// Opens a file for appending. A new one is as private as its folder.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// Gives a maker of temporary folders. Each user has a private folder for those.
pub fn private_folders() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// Makes a temporary file that is an ordinary one to Windows, with its folder's permissions.
pub fn successor_in(folder: &Path, _: Option<Metadata>) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Fails if a file cannot be replaced while another program, such as Excel, has it open.
pub fn require_not_in_use(path: &Path) -> io::Result<()> {
    for _ in 0..TRIES {
        if !is_error(&File::options().access_mode(DELETE).open(path), ERROR_SHARING_VIOLATION) {
            return Ok(());
        }
        std::thread::sleep(PAUSE);
    }
    Err(ErrorKind::ResourceBusy.into())
}

/// Locks a folder until the result is dropped. Calls `on_wait` first if another process holds it.
///
/// Windows cannot lock a folder, so the lock is a file in it that only one process can have open.
pub fn lock_folder(folder: &Path, on_wait: impl FnOnce()) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).attributes(FILE_ATTRIBUTE_HIDDEN);
    options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let (mut on_wait, mut denials) = (Some(on_wait), 0);
    loop {
        let lock = options.open(folder.join(".ninehole-lock"));
        // Access is also denied for the moment in which the last holder's file is being deleted.
        if is_error(&lock, ERROR_ACCESS_DENIED) && denials < TRIES {
            denials += 1;
        } else if is_error(&lock, ERROR_SHARING_VIOLATION) {
            on_wait.take().into_iter().for_each(|tell| tell());
        } else {
            return lock;
        }
        std::thread::sleep(PAUSE);
    }
}

/// A conda environment has its Python at the top.
pub fn virtualenv_python(folder: &Path) -> PathBuf {
    Some(folder.join("python.exe"))
        .filter(|it| it.exists())
        .unwrap_or(folder.join(r"Scripts\python.exe"))
}
