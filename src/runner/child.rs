//! Does the work of the guarded process in which student code runs.

use std::io::{self, BufReader, Read, Write};

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCFunction, PyTuple};

use super::convert::{Builder, put_if_plain, put_object};
use super::job::{Capture, Job};
use super::result_buffer::{ResultWriter, kind};
use super::wire::{self, Cursor, tag};
use crate::platform::frames::read_frame;

/// Serves one job until the coordinator hangs up.
pub fn run(
    harness: &Bound<PyModule>,
    input: impl Read,
    mut output: impl Write,
    results: ResultWriter,
) -> io::Result<()> {
    let (mut input, mut frame) = (BufReader::with_capacity(16 << 10, input), Vec::new());
    read_frame(&mut input, &mut frame)?;
    let job: Job = serde_json::from_slice(&frame)?;
    let (capture, builder) = (job.capture, Builder::new(harness.clone()));
    let mut child =
        Child { harness, builder, results, capture, definitions: Vec::new(), record: Vec::new() };
    if let Err(error) = child.load(job) {
        child.report(kind::LOAD_FAILED, error);
        return output.write_all(&[wire::DONE]);
    }
    child.results.record(&[kind::LOADED, tag::NONE], 0);
    let mut raises = 0;
    loop {
        read_frame(&mut input, &mut frame)?;
        if frame.is_empty() {
            raises = 0;
            output.write_all(&[wire::DONE])?;
        } else if raises < capture.stop_after_raises {
            match child.step(Cursor(&frame)).map_err(|error| child.report(kind::RAISED, error)) {
                Ok(true) => raises = 0,
                Err(true) => raises += 1,
                Ok(false) | Err(false) => return output.write_all(&[wire::DONE]),
            }
        }
    }
}

struct Child<'a, 'py> {
    harness: &'a Bound<'py, PyModule>,
    builder: Builder<'py>,
    results: ResultWriter,
    capture: Capture,
    /// Each name keeps the object that it had when loading ended.
    definitions: Vec<(String, Bound<'py, PyAny>)>,
    record: Vec<u8>,
}

impl<'py> Child<'_, 'py> {
    /// Runs the top-level statements, and finds the definitions.
    fn load(&mut self, job: Job) -> PyResult<()> {
        let results = self.results;
        let keep = move |arguments: &Bound<PyTuple>, _: Option<&Bound<_>>| -> PyResult<bool> {
            Ok(results.print(arguments.get_item(0)?.cast::<PyBytes>()?.as_bytes()))
        };
        let keep = PyCFunction::new_closure(self.harness.py(), None, None, keep)?;
        let Job { source, definitions, modules, allowed_imports, is_main, is_tolerant, .. } = job;
        let arguments = (source, definitions, modules, allowed_imports, is_main, is_tolerant, keep);
        let loaded = self.harness.call_method1("load", arguments)?;
        self.definitions = loaded.get_item(0)?.extract()?;
        let tolerated = loaded.get_item(1)?;
        if !tolerated.is_none() {
            self.report(kind::TOLERATED, PyErr::from_value(tolerated));
        }
        Ok(())
    }

    /// Takes one encoded step, records what it returned, and says whether more steps may follow.
    fn step(&mut self, mut step: Cursor) -> PyResult<bool> {
        let target = step.byte().filter(|&kind| kind == wire::CALL).and_then(|_| step.counted());
        let found = self.definitions.iter().find(|(name, _)| Some(name.as_bytes()) == target);
        let (_, function) = found.ok_or_else(|| PyValueError::new_err("the step is unknown"))?;
        let arguments = self.builder.arguments(step.0)?;
        let returned = function.call1(&arguments)?;

        let with_arguments = self.capture.arguments_after;
        self.record.clear();
        self.record.push(if with_arguments { kind::WITH_ARGUMENTS } else { kind::RETURNED });
        self.put(returned)?;
        if with_arguments {
            wire::put_counted(&mut self.record, tag::LIST, arguments.len(), &[]);
            arguments.iter().try_for_each(|argument| self.put(argument))?;
        }
        Ok(self.keep_record(1))
    }

    /// Gives false if there is no room for the record.
    fn keep_record(&self, steps: u64) -> bool {
        let fits = self.results.record(&self.record, steps);
        if !fits {
            self.results.record(&[kind::FULL, tag::NONE], 0);
        }
        fits
    }

    fn put(&mut self, mut value: Bound<'py, PyAny>) -> PyResult<()> {
        let Capture { value_bytes, accept_subclasses, consume_iterators, .. } = self.capture;
        if put_if_plain(&mut self.record, &value, value_bytes) {
            return Ok(());
        } else if accept_subclasses {
            value = self.harness.call_method1("plain", (value, consume_iterators, value_bytes))?;
        }
        put_object(&mut self.record, &value, value_bytes)
    }

    /// Records an exception, and says whether more steps may follow it.
    fn report(&mut self, kind: u8, error: PyErr) -> bool {
        let py = self.harness.py();
        if error.is_instance_of::<PyMemoryError>(py) {
            self.results.record(&[kind::OUT_OF_MEMORY, tag::NONE], 0);
            return false;
        }
        self.record.clear();
        self.record.push(kind);
        let described = self.harness.call_method1("describe", (error.into_value(py),));
        if described.and_then(|parts| put_object(&mut self.record, &parts, 2048)).is_err() {
            // The code has broken what `describe` relies on, such as the built-in names.
            self.record = vec![kind, tag::NONE];
        }
        self.keep_record(u64::from(kind == kind::RAISED))
    }
}
