//! Implements the Python side of a worker, which is `harness.py`.

use std::ffi::CString;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use memmap2::MmapRaw;
use pyo3::prelude::*;

use super::child;
use super::result_buffer::ResultWriter;
use crate::platform::{self, Guest};

/// Turns this interpreter into a worker, and gives its exit code once the coordinator has gone.
pub fn serve(py: Python) -> u8 {
    platform::serve(py, |py| {
        let failures = CString::new(include_str!("_ninehole_failures.py"))?;
        PyModule::from_code(py, &failures, c"<failures>", c"_ninehole_failures")?;
        let loading = CString::new(include_str!("_ninehole_loading.py"))?;
        PyModule::from_code(py, &loading, c"<loading>", c"_ninehole_loading")?;
        let source = CString::new(include_str!("harness.py"))?;
        let module = PyModule::from_code(py, &source, c"<harness>", c"_ninehole_harness")?;
        Ok(Box::new(Harness { installation: module.call_method0("prepare")?.extract()?, module }))
    })
}

struct Harness<'py> {
    module: Bound<'py, PyModule>,
    installation: (String, PathBuf, Vec<PathBuf>),
}

impl Guest for Harness<'_> {
    fn installation(&self) -> (String, PathBuf, Vec<PathBuf>) {
        self.installation.clone()
    }

    fn preload(&self, modules: Vec<(String, String)>) -> io::Result<()> {
        self.module.call_method1("preload", (modules,)).map(drop).map_err(io::Error::other)
    }

    fn run(&self, input: &mut dyn Read, output: &mut dyn Write, shared: MmapRaw) -> io::Result<()> {
        child::run(&self.module, input, output, ResultWriter::new(shared))
    }
}
