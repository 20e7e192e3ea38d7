//! Makes the autograder's zip: the course, a ninehole that is built already, and its source in case that will not
//! run.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// `build.rs` lists each file that it takes to build ninehole.
const SOURCE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/source.rs"));

#[cfg(not(feature = "extension"))]
const PROGRAM: &str = "prebuilt/ninehole";
#[cfg(feature = "extension")]
const PROGRAM: &str = "prebuilt/ninehole/_native.abi3.so";

/// This is the ninehole that Gradescope should try before it compiles one.
pub enum Program {
    /// These are the bytes of the running binary or module.
    Running(Vec<u8>),
    Wheel(Vec<u8>),
    None,
}

/// `course` holds the course's files by their paths. `python` is the version that the teacher grades with.
pub fn zip(
    course: &[(String, Vec<u8>)],
    program: &Program,
    python: &str,
) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, mode: u32, bytes: &[u8]| -> zip::result::ZipResult<()> {
        // In a zip that says it is from Windows, the scripts would not be executable.
        let options = SimpleFileOptions::default().system(zip::System::Unix);
        zip.start_file(name, options.unix_permissions(mode))?;
        Ok(zip.write_all(bytes)?)
    };
    add("setup.sh", 0o755, include_bytes!("setup.sh"))?;
    add("run_autograder", 0o755, include_bytes!("run_autograder"))?;
    match program {
        Program::Running(bytes) => add(PROGRAM, 0o755, bytes)?,
        Program::Wheel(bytes) => add("ninehole.whl", 0o644, bytes)?,
        Program::None => {}
    }
    add("python-version", 0o644, python.as_bytes())?;
    for (name, bytes) in course {
        add(&format!("course/{name}"), 0o600, bytes)?;
    }
    for (name, bytes) in SOURCE {
        add(&format!("ninehole/{name}"), 0o644, bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
