//! Finds the wheels that a teacher keeps in the course, to pass on to students and to Gradescope.

use super::Course;
use crate::files;
use crate::model::{DataFile, Result};

pub const FOLDER: &str = "wheels";
const FILE_LIMIT_MB: u64 = 200;

/// The name of each wheel of this version of ninehole starts so.
pub const PREFIX: &str = concat!("ninehole-", env!("CARGO_PKG_VERSION"), "-");

/// Reads those whose names pass `is_wanted`. Other versions might mark differently, and are left out.
pub fn read(course: &Course, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<DataFile>> {
    let (folder, mut wheels) = (course.folder.join(FOLDER), Vec::new());
    for path in if folder.is_dir() { files::files_in(&folder)? } else { Vec::new() } {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if name.starts_with(PREFIX) && name.ends_with(".whl") && is_wanted(&name) {
            wheels.push(DataFile { name, bytes: files::read_file(&path, FILE_LIMIT_MB)? });
        }
    }
    Ok(wheels)
}
