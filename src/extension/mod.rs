//! Implements the native module of the wheel, `ninehole._native`. The package's Python is its only
//! caller.

mod engine;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::model::Error;

/// Long work looks for Ctrl-C this often.
const SIGNAL_POLL: Duration = Duration::from_millis(50);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => PyValueError::new_err(message),
            Error::Grader(message) => PyRuntimeError::new_err(message),
        }
    }
}

/// Does `work` on a thread of its own, without the GIL. On Ctrl-C its flag is raised and it is left
/// to end by itself.
fn run_interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), channel());
    let flag = stop.clone();
    std::thread::Builder::new().spawn(move || sender.send(work(flag)).is_ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SIGNAL_POLL) {
                Ok(result) => return Ok(result?),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?,
                Err(_) => return Err(PyRuntimeError::new_err("the engine stopped unexpectedly")),
            }
        }
    })
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    use super::{engine, run_interruptibly};

    /// Says which interpreter workers run in, and where this module is.
    #[pyfunction]
    fn set_host(executable: PathBuf, module: PathBuf) {
        crate::runner::set_host(executable, module);
    }

    /// Runs the command line.
    #[pyfunction]
    fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| crate::main(args))
    }

    /// Answers one request in JSON.
    #[pyfunction]
    fn ask(py: Python<'_>, request: String) -> PyResult<String> {
        run_interruptibly(py, move |stop| engine::answer(&request, stop))
    }

    /// Turns this interpreter into a worker.
    #[pyfunction]
    fn worker(py: Python<'_>) -> u8 {
        crate::runner::serve(py)
    }
}
