//! Does the work of the guarded process in which student code runs.

use std::io::{self, BufReader, Read, Write};

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCFunction, PyDict, PyTuple};

use super::convert::{Builder, put_if_plain, put_object};
use super::job::{Capture, Job, Mode};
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
    let (definitions, record, spent) = Default::default();
    let mut child = Child { harness, builder, results, capture, definitions, record, spent };
    if let Err(error) = child.load(job) {
        child.report(kind::LOAD_FAILED, error);
        return output.write_all(&[wire::DONE]);
    }
    child.results.record(&[kind::LOADED, tag::NONE], 0);
    child.report_tolerated();
    let mut raises = 0;
    loop {
        read_frame(&mut input, &mut frame)?;
        if frame.is_empty() {
            raises = 0;
            output.write_all(&[wire::DONE])?;
        } else if raises < capture.stop_after_raises {
            match child.step(Cursor(&frame)) {
                Some(has_raised) => raises = if has_raised { raises + 1 } else { 0 },
                None => return output.write_all(&[wire::DONE]),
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
    /// These are the arguments of the last call.
    spent: Option<Bound<'py, PyTuple>>,
}

impl<'py> Child<'_, 'py> {
    /// Runs the top-level statements, and finds the definitions.
    fn load(&mut self, job: Job) -> PyResult<()> {
        let results = self.results;
        let keep = move |arguments: &Bound<PyTuple>, _: Option<&Bound<_>>| -> PyResult<bool> {
            Ok(results.print(arguments.get_item(0)?.cast::<PyBytes>()?.as_bytes()))
        };
        let keep = PyCFunction::new_closure(self.harness.py(), None, None, keep)?;
        let fields = PyDict::new(self.harness.py());
        fields.set_item("source", job.source)?;
        fields.set_item("definitions", job.definitions)?;
        fields.set_item("modules", job.modules)?;
        fields.set_item("helpers", job.helpers)?;
        fields.set_item("prelude", job.prelude)?;
        fields.set_item("adapter", job.adapter)?;
        fields.set_item("cell_starts", job.cell_starts)?;
        fields.set_item("allowed_imports", job.allowed_imports)?;
        fields.set_item("is_main", job.is_main)?;
        fields.set_item("is_tolerant", job.is_tolerant)?;
        fields.set_item("settings", job.settings)?;
        fields.set_item("given_up", job.given_up)?;
        let arguments = (fields, job.capture.printed, keep);
        self.definitions = self.harness.call_method1("load", arguments)?.extract()?;
        Ok(())
    }

    /// Records the first exception that loading went past, if there has been one.
    fn report_tolerated(&mut self) {
        let tolerated = self.harness.getattr("TOLERATED").and_then(|all| all.get_item(0));
        if let Ok(error) = tolerated {
            self.report(kind::TOLERATED, PyErr::from_value(error));
        }
    }

    /// Takes one encoded step, records what it did, and says whether it raised. Gives None if no
    /// more steps may follow.
    fn step(&mut self, step: Cursor) -> Option<bool> {
        let mut arguments = self.spent.take();
        let called = self.call(step, &mut arguments).and_then(|returned| {
            self.record.clear();
            self.record.push(kind::RETURNED);
            self.put(returned, self.capture.consume_iterators)
        });
        // The result is recorded last, so that a step which is cut short leaves none.
        let result = std::mem::take(&mut self.record);
        if self.capture.mode == Mode::Tests {
            // A test may be the first to import the answer.
            self.report_tolerated();
        }
        if !self.capture.arguments_after {
            // An argument may print as it is freed, and that belongs to this step.
            self.spent = arguments.filter(|_| !self.capture.printed);
        } else if let Some(arguments) = arguments {
            self.record = vec![kind::ARGUMENTS];
            wire::put_counted(&mut self.record, tag::LIST, arguments.len(), &[]);
            // An argument may be a deque or the like, which is plain only as its items.
            let put = |argument| self.put(argument, true);
            arguments.iter().try_for_each(put).ok()?;
            self.keep_record(0).then_some(())?;
        }
        if self.capture.printed {
            let printed = self.harness.call_method0("take_printed").ok()?;
            let kind = if printed.is_none() { kind::TOO_MUCH_OUTPUT } else { kind::PRINTED };
            self.record = vec![kind];
            self.put(printed, false).ok()?;
            (self.keep_record(0) && kind == kind::PRINTED).then_some(())?;
        }
        self.record = result;
        match called {
            Ok(()) => self.keep_record(1).then_some(false),
            Err(error) => self.report(kind::RAISED, error).then_some(true),
        }
    }

    /// Makes the call. `given` holds the last call's arguments before, and this call's after.
    fn call(
        &self,
        mut step: Cursor,
        given: &mut Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let target = step.byte().filter(|&kind| kind == wire::CALL).and_then(|_| step.counted());
        let found = self.definitions.iter().find(|(name, _)| Some(name.as_bytes()) == target);
        let (_, function) = found.ok_or_else(|| PyValueError::new_err("the step is unknown"))?;
        let arguments = self.builder.arguments(step.0, given.take())?;
        let returned = function.call1(&*given.insert(arguments))?;
        let py = returned.py();
        Ok(if self.capture.ignore_result { py.None().into_bound(py) } else { returned })
    }

    /// Gives false if there is no room for the record.
    fn keep_record(&self, steps: u64) -> bool {
        let fits = self.results.record(&self.record, steps);
        if !fits {
            self.results.record(&[kind::FULL, tag::NONE], 0);
        }
        fits
    }

    fn put(&mut self, mut value: Bound<'py, PyAny>, consume_iterators: bool) -> PyResult<()> {
        let Capture { value_bytes, accept_subclasses, .. } = self.capture;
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
