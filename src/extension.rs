//! The native module of the wheel, `ninehole._native`.

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    /// Runs the command line, with workers in the interpreter `executable`.
    #[pyfunction]
    fn main(py: Python<'_>, executable: PathBuf, module: PathBuf, args: Vec<OsString>) -> u8 {
        crate::python::set_host(executable, module);
        py.detach(|| crate::main(args))
    }

    /// Turns this interpreter into a worker.
    #[pyfunction]
    fn worker(py: Python<'_>) -> u8 {
        crate::python::serve(py)
    }
}
