//! Makes a zip in memory.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::model::{Error, Result};

/// Each file has its path in the zip, and its content.
pub fn zipped(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let attempt = || -> zip::result::ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default().system(zip::System::Unix))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    attempt()
        .map_err(|cause| Error::Grader(format!("the zip could not be made: {cause}. Try again.")))
}
