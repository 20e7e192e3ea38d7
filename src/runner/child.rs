//! The guarded process in which student code runs.

use std::io::{self, BufReader, Read, Write};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCFunction, PyTuple};

use super::convert::{Builder, put_if_plain, put_object};
use super::result_buffer::{ResultWriter, kind};
use super::session::{Job, Manner};
use super::wire::{self, tag};

/// After this many exceptions in a row, more calls would show nothing new.
const RAISES_IN_A_ROW: usize = 60;

/// Serves one job until the coordinator hangs up.
pub fn run(
    harness: &Bound<PyModule>,
    input: impl Read,
    mut socket: impl Write,
    pen: ResultWriter,
) -> io::Result<()> {
    let mut input = BufReader::with_capacity(16 << 10, input);
    let mut frame = Vec::new();
    crate::platform::frames::read_frame(&mut input, &mut frame)?;
    let job: Job = serde_json::from_slice(&frame)?;
    let mut child = Child { harness, pen, manner: job.manner, record: Vec::with_capacity(2048) };
    let Some(function) = child.load(job) else { return socket.write_all(&[wire::DONE]) };

    let builder = Builder::new(harness.py());
    let mut raises = 0;
    loop {
        crate::platform::frames::read_frame(&mut input, &mut frame)?;
        if frame.is_empty() {
            raises = 0;
            socket.write_all(&[wire::DONE])?;
        } else if raises < RAISES_IN_A_ROW {
            match child.call(&function, || builder.arguments(&frame)) {
                Ok(()) => raises = 0,
                Err(error) => match child.report(kind::RAISED, error) {
                    true => raises += 1,
                    false => return socket.write_all(&[wire::DONE]),
                },
            }
        }
    }
}

struct Child<'a, 'py> {
    harness: &'a Bound<'py, PyModule>,
    pen: ResultWriter,
    manner: Manner,
    record: Vec<u8>,
}

impl<'py> Child<'_, 'py> {
    /// Runs the top-level statements and finds the function.
    fn load(&mut self, job: Job) -> Option<Bound<'py, PyAny>> {
        let pen = self.pen;
        let keep = move |arguments: &Bound<PyTuple>, _: Option<&Bound<_>>| -> PyResult<bool> {
            Ok(pen.print(arguments.get_item(0)?.cast::<PyBytes>()?.as_bytes()))
        };
        let loaded =
            PyCFunction::new_closure(self.harness.py(), None, None, keep).and_then(|keep| {
                let Job { source, function, modules, imports, main, tolerant, .. } = job;
                let arguments = (source, function, modules, imports, main, tolerant, keep);
                let loaded = self.harness.call_method1("load", arguments)?;
                Ok((loaded.get_item(0)?, loaded.get_item(1)?))
            });
        match loaded {
            Ok((function, tolerated)) => {
                if !tolerated.is_none() {
                    self.report(kind::TOLERATED, PyErr::from_value(tolerated));
                }
                Some(function)
            }
            Err(error) => {
                self.report(kind::LOAD_FAILED, error);
                None
            }
        }
    }

    fn call(
        &mut self,
        function: &Bound<'py, PyAny>,
        arguments: impl Fn() -> PyResult<Bound<'py, PyTuple>>,
    ) -> PyResult<()> {
        self.record.clear();
        self.record.push(kind::RETURNED);
        if let Some(count) = self.manner.repeats {
            wire::put_counted(&mut self.record, tag::LIST, count, &[]);
        }
        for _ in 0..self.manner.repeats.unwrap_or(1) {
            let arguments = arguments()?;
            let returned = function.call1(&arguments)?;
            if self.manner.with_argument {
                wire::put_counted(&mut self.record, tag::TUPLE, 2, &[]);
            }
            self.put(returned)?;
            if self.manner.with_argument {
                self.put(arguments.get_item(0)?)?;
            }
        }
        match self.pen.record(&self.record, 1) {
            true => Ok(()),
            false => Err(PyMemoryError::new_err("the returned values fill the ledger")),
        }
    }

    fn put(&mut self, mut value: Bound<'py, PyAny>) -> PyResult<()> {
        let Manner { value_bytes, loose, unroll, .. } = self.manner;
        if put_if_plain(&mut self.record, &value, value_bytes) {
            return Ok(());
        } else if loose {
            value = self.harness.call_method1("plain", (value, unroll, value_bytes))?;
        }
        put_object(&mut self.record, &value, value_bytes)
    }

    /// Records an exception. False if it is one after which nothing more should run.
    fn report(&mut self, kind: u8, error: PyErr) -> bool {
        let py = self.harness.py();
        if error.is_instance_of::<PyMemoryError>(py) {
            self.pen.record(&[kind::OUT_OF_MEMORY, tag::NONE], 0);
            return false;
        }
        self.record.clear();
        self.record.push(kind);
        let described = self.harness.call_method1("describe", (error.into_value(py),));
        if described.and_then(|parts| put_object(&mut self.record, &parts, 2048)).is_err() {
            // The code has broken what `describe` relies on, such as the built-in names.
            self.record.truncate(1);
            let text = |text: &str| crate::model::Value::Str(text.to_owned());
            let parts = vec![text("an exception"), text(""), crate::model::Value::Int(0), text("")];
            wire::put_value(&mut self.record, &crate::model::Value::List(parts));
        }
        self.pen.record(&self.record, u64::from(kind == kind::RAISED))
    }
}
