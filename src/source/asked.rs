//! Says what a question wants of a student's file.

use std::collections::BTreeMap;

use serde::Serialize;

/// `asked.py` reads these fields by their names. With no function and no users, the file is a program.
#[derive(Clone, Default, Serialize)]
pub struct Asked {
    /// The file must define this, unless there are users.
    pub function: String,
    /// The teacher's adapter or tests use the answer, which is whatever they need of the file.
    pub users: Vec<String>,
    /// Tests import the answer under this name.
    pub module: String,
    pub prelude: Option<String>,
    /// With this, the first plan is the whole file.
    pub is_whole: bool,
    /// The course's modules, and the student's other files, are given by their import names.
    pub modules: BTreeMap<String, String>,
    pub helpers: BTreeMap<String, String>,
    pub forbid: Vec<String>,
    pub require: Vec<String>,
}
