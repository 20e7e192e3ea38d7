//! Results go to stdout; notes and progress go to stderr.

use std::io::{ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::Path;

use crate::files;
use crate::model::{Error, Result, text};

/// Prints results, in colour only on a terminal. A reader that has had enough is no error.
pub fn print(results: &str) -> Result<()> {
    to_stdout(anstream::stdout().lock(), results.as_bytes()).map(drop)
}

/// Writes a part of the results. Breaks if the reader has had enough.
pub fn stream(bytes: &[u8]) -> Result<ControlFlow<()>> {
    to_stdout(std::io::stdout().lock(), bytes)
}

fn to_stdout(mut out: impl Write, bytes: &[u8]) -> Result<ControlFlow<()>> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(cause) => Err(Error::unwritable(Path::new("stdout"), &cause)),
    }
}

/// Writes to the file, or to stdout if there is none or it is `-`.
pub fn write(file: Option<&Path>, bytes: &[u8]) -> Result<()> {
    match file.filter(|file| file.as_os_str() != "-") {
        Some(file) => files::write_output(file, bytes),
        None => stream(bytes).map(drop),
    }
}

/// Writes files into a folder that holds nothing yet, so that nothing is lost or mixed in.
pub fn new_folder<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, &'a [u8])>,
) -> Result<()> {
    if std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        let cause = "is not empty, and was left alone. Remove it, or choose another --out.";
        return Err(Error::in_file(folder, cause));
    }
    files.into_iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        if std::fs::read(&path).is_ok_and(|written| written != bytes) {
            let cause = "is the name of two files, if case is ignored. Rename one of them.";
            return Err(Error::in_file(&path, cause));
        }
        files::create(&path, bytes)
    })
}

pub fn tell(kind: &str, message: &str) {
    let _ = writeln!(std::io::stderr(), "{kind}: {message}");
}

pub fn note(message: &str) {
    tell("note", &text::printable(message));
}

pub fn warn(message: &str) {
    tell("warning", &text::printable(message));
}
