//! Between Python objects and the wire, in the child.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString, PyTuple};

use super::wire::{self, Cursor, tag};

/// Builds fresh arguments for each call.
pub struct Builder<'py> {
    py: Python<'py>,
    /// The integer for each byte of a row.
    numbers: Vec<Bound<'py, PyInt>>,
}

impl<'py> Builder<'py> {
    pub fn new(py: Python<'py>) -> Self {
        Self { py, numbers: (0..=u8::MAX).map(|byte| PyInt::new(py, byte.cast_signed())).collect() }
    }

    /// A count, then that many values.
    pub fn arguments(&self, bytes: &[u8]) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(self.py, self.items(&mut Cursor(bytes))?)
    }

    fn items(&self, cursor: &mut Cursor) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let count = cursor.count().ok_or_else(malformed)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(self.object(cursor)?);
        }
        Ok(items)
    }

    fn object(&self, cursor: &mut Cursor) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        Ok(match cursor.byte().ok_or_else(malformed)? {
            tag::ROW => {
                let row = cursor.counted().ok_or_else(malformed)?;
                PyList::new(py, row.iter().map(|&byte| &self.numbers[usize::from(byte)]))?
                    .into_any()
            }
            tag::LIST => PyList::new(py, self.items(cursor)?)?.into_any(),
            tag::NONE => py.None().into_bound(py),
            truth @ (tag::TRUE | tag::FALSE) => {
                PyBool::new(py, truth == tag::TRUE).to_owned().into_any()
            }
            tag::INT => {
                PyInt::new(py, i64::from_le_bytes(cursor.array().ok_or_else(malformed)?)).into_any()
            }
            tag::STR => PyString::new(py, &cursor.text().ok_or_else(malformed)?).into_any(),
            _ => return Err(malformed()),
        })
    }
}

fn malformed() -> PyErr {
    PyValueError::new_err("the grader sent a malformed argument")
}

/// Encodes `object` in about `room` bytes at most, or else only its type and truth.
pub fn put_object(out: &mut Vec<u8>, object: &Bound<PyAny>, room: usize) -> PyResult<()> {
    let start = out.len();
    if put_plain(out, object, start + room, 0).is_some() {
        return Ok(());
    }
    out.truncate(start);
    let kind = object.get_type();
    let name = kind.name()?;
    let name = name.to_string_lossy();
    if matches!(&*name, "bool" | "bool_") && kind.module().is_ok_and(|module| module == "numpy") {
        out.push(if object.is_truthy()? { tag::TRUE } else { tag::FALSE });
    } else {
        wire::put_other(out, &name.chars().take(40).collect::<String>(), object.is_truthy()?);
    }
    Ok(())
}

/// Only exact built-in types are plain, so none of the student's methods runs here.
fn put_plain(out: &mut Vec<u8>, object: &Bound<PyAny>, end: usize, depth: usize) -> Option<()> {
    if let Ok(truth) = object.cast_exact::<PyBool>() {
        out.push(if truth.is_true() { tag::TRUE } else { tag::FALSE });
    } else if object.is_none() {
        out.push(tag::NONE);
    } else if let Ok(number) = object.cast_exact::<PyInt>() {
        wire::put_int(out, number.extract().ok()?);
    } else if let Ok(text) = object.cast_exact::<PyString>() {
        text.len().ok().filter(|length| out.len() + length <= end)?;
        let text = text.to_string_lossy();
        wire::put_counted(out, tag::STR, text.len(), text.as_bytes());
    } else {
        let list = object.cast_exact::<PyList>().ok().filter(|_| depth < wire::DEEPEST)?;
        wire::put_counted(out, tag::LIST, list.len(), &[]);
        for item in list {
            put_plain(out, &item, end, depth + 1)?;
        }
    }
    (out.len() <= end).then_some(())
}
