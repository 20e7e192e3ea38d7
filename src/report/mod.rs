//! Reports. Each is a pure function of `Results`.

pub mod answer;
mod board;
mod grades;
pub mod json;
mod publish;
pub mod table;

use std::path::Path;

pub use publish::{Staging, write_file};

use crate::model::{Result, Results};

/// Replaces the reports in the staging area's folder, all or none.
pub fn write_all(results: &Results, mut staging: Staging) -> Result<()> {
    staging.file(Path::new("grades.csv"), |out| grades::write(results, out))?;
    staging.file(Path::new("results.json"), |out| json::write(results, out))?;
    staging.publish()
}
