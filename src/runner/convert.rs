//! Converts between Python objects and encoded values, in the child.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple,
};

use super::wire::{self, Cursor, tag};

/// Longer integers are spelt in hexadecimal, since Python limits decimal digits.
const DECIMAL_BITS: usize = 10_000;

/// Builds arguments for each call, which share nothing with those of any other.
pub struct Builder<'py> {
    harness: Bound<'py, PyModule>,
    /// The integer for each byte of a row is made only once.
    numbers: Vec<Bound<'py, PyInt>>,
}

impl<'py> Builder<'py> {
    pub fn new(harness: Bound<'py, PyModule>) -> Self {
        let numbers = (0..=u8::MAX).map(|byte| PyInt::new(harness.py(), byte.cast_signed()));
        Self { numbers: numbers.collect(), harness }
    }

    /// Reads a count, and then that many values. Making and freeing a board costs a fifteenth of a
    /// checker's call, so the `spent` arguments of the last call are filled again if they fit.
    pub fn arguments(
        &self,
        bytes: &[u8],
        spent: Option<Bound<'py, PyTuple>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let fits = |spent: &Bound<'py, PyTuple>| {
            references(spent) == 1 && self.refill_all(&mut Cursor(bytes), spent.iter()).is_some()
        };
        match spent.filter(fits) {
            Some(refilled) => Ok(refilled),
            None => PyTuple::new(self.harness.py(), self.items(&mut Cursor(bytes), false)?),
        }
    }

    /// Reads a count of rows, or of lists of rows, into as many `old` lists. Gives None at the first
    /// that has another length, or that the answer has kept hold of.
    fn refill_all(
        &self,
        cursor: &mut Cursor,
        mut old: impl ExactSizeIterator<Item = Bound<'py, PyAny>>,
    ) -> Option<()> {
        (cursor.count()? == old.len()).then_some(())?;
        old.try_for_each(|item| {
            // One reference is that of the list's container, and the other is `item`.
            let list = item.cast_exact::<PyList>().ok().filter(|_| references(&item) == 2)?;
            match cursor.byte()? {
                tag::LIST => self.refill_all(cursor, list.iter()),
                tag::ROW => {
                    let row = cursor.counted().filter(|row| row.len() == list.len())?;
                    let numbers = row.iter().map(|&byte| &self.numbers[usize::from(byte)]);
                    numbers.enumerate().try_for_each(|(at, it)| list.set_item(at, it).ok())
                }
                _ => None,
            }
        })
    }

    fn items(&self, cursor: &mut Cursor, hashed: bool) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let count = cursor.count().ok_or_else(malformed)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(self.object(cursor, hashed)?);
        }
        Ok(items)
    }

    /// A set that will be `hashed` is frozen.
    fn object(&self, cursor: &mut Cursor, hashed: bool) -> PyResult<Bound<'py, PyAny>> {
        let py = self.harness.py();
        let eight_bytes = |cursor: &mut Cursor| cursor.array().ok_or_else(malformed);
        Ok(match cursor.byte().ok_or_else(malformed)? {
            tag::ROW => {
                let row = cursor.counted().ok_or_else(malformed)?;
                PyList::new(py, row.iter().map(|&byte| &self.numbers[usize::from(byte)]))?
                    .into_any()
            }
            tag::LIST => PyList::new(py, self.items(cursor, false)?)?.into_any(),
            tag::TUPLE => PyTuple::new(py, self.items(cursor, hashed)?)?.into_any(),
            tag::SET if hashed => PyFrozenSet::new(py, self.items(cursor, true)?)?.into_any(),
            tag::SET => PySet::new(py, self.items(cursor, true)?)?.into_any(),
            tag::DICT => {
                let dict = PyDict::new(py);
                for _ in 0..cursor.count().ok_or_else(malformed)? {
                    dict.set_item(self.object(cursor, true)?, self.object(cursor, false)?)?;
                }
                dict.into_any()
            }
            tag::MADE => {
                let mut text = || cursor.text().ok_or_else(malformed);
                let maker = self.harness.call_method1("maker", (text()?, text()?, text()?))?;
                maker.call1((self.object(cursor, false)?,))?
            }
            tag::NONE => py.None().into_bound(py),
            truth @ (tag::TRUE | tag::FALSE) => {
                PyBool::new(py, truth == tag::TRUE).to_owned().into_any()
            }
            tag::INT => PyInt::new(py, i64::from_le_bytes(eight_bytes(cursor)?)).into_any(),
            tag::BIG => py.get_type::<PyInt>().call1((cursor.text().ok_or_else(malformed)?, 0))?,
            tag::FLOAT => PyFloat::new(py, f64::from_le_bytes(eight_bytes(cursor)?)).into_any(),
            tag::STR => PyString::new(py, &cursor.text().ok_or_else(malformed)?).into_any(),
            tag::BYTES => PyBytes::new(py, cursor.counted().ok_or_else(malformed)?).into_any(),
            _ => return Err(malformed()),
        })
    }
}

fn references(object: &Bound<PyAny>) -> isize {
    // SAFETY: a `Bound` points to a live object, and proves that this thread is attached to Python.
    unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) }
}

fn malformed() -> PyErr {
    PyValueError::new_err("the grader sent a malformed argument")
}

/// Encodes `object` if it is all plain data and takes about `room` bytes at most.
pub fn put_if_plain(out: &mut Vec<u8>, object: &Bound<PyAny>, room: usize) -> bool {
    Encoder { end: out.len() + room, out, with_others: false }.put_whole(object)
}

/// Encodes `object` in about `room` bytes at most, or else only its type and truth.
pub fn put_object(out: &mut Vec<u8>, object: &Bound<PyAny>, room: usize) -> PyResult<()> {
    if (Encoder { end: out.len() + room, out, with_others: true }).put_whole(object) {
        return Ok(());
    }
    let name = type_name(object);
    let from_numpy = || object.get_type().module().is_ok_and(|module| module == "numpy");
    if matches!(&*name, "bool" | "bool_") && from_numpy() {
        out.push(if object.is_truthy()? { tag::TRUE } else { tag::FALSE });
    } else {
        wire::put_other(out, &name, object.is_truthy()?);
    }
    Ok(())
}

fn type_name(object: &Bound<PyAny>) -> String {
    let name = object.get_type().name();
    name.map(|name| name.to_string_lossy().chars().take(40).collect()).unwrap_or_default()
}

struct Encoder<'a> {
    out: &'a mut Vec<u8>,
    end: usize,
    /// With this, a part that is not plain goes as its type's name.
    with_others: bool,
}

impl Encoder<'_> {
    fn put_whole(&mut self, object: &Bound<PyAny>) -> bool {
        let start = self.out.len();
        self.put(object, 0).is_some() || {
            self.out.truncate(start);
            false
        }
    }

    /// Only exact built-in types are plain, so none of the student's methods runs here.
    fn put(&mut self, object: &Bound<PyAny>, depth: usize) -> Option<()> {
        let room = self.end.checked_sub(self.out.len())?;
        let out = &mut *self.out;
        if let Ok(truth) = object.cast_exact::<PyBool>() {
            out.push(if truth.is_true() { tag::TRUE } else { tag::FALSE });
        } else if object.is_none() {
            out.push(tag::NONE);
        } else if let Ok(number) = object.cast_exact::<PyInt>() {
            match number.extract() {
                Ok(small) => wire::put_int(out, small),
                Err(_) => {
                    let bits: usize = number.call_method0("bit_length").ok()?.extract().ok()?;
                    let style = if bits > DECIMAL_BITS { ("#x",) } else { ("d",) };
                    let text = (bits / 4 < room).then(|| number.call_method1("__format__", style));
                    let text: String = text?.ok()?.extract().ok()?;
                    wire::put_counted(out, tag::BIG, text.len(), text.as_bytes());
                }
            }
        } else if let Ok(text) = object.cast_exact::<PyString>() {
            text.len().ok().filter(|&length| length <= room)?;
            let text = text.to_string_lossy();
            wire::put_counted(out, tag::STR, text.len(), text.as_bytes());
        } else if let Ok(number) = object.cast_exact::<PyFloat>() {
            wire::put_value(out, &crate::model::Value::Float(number.value()));
        } else if let Ok(bytes) = object.cast_exact::<PyBytes>() {
            let bytes = Some(bytes.as_bytes()).filter(|bytes| bytes.len() <= room)?;
            wire::put_counted(out, tag::BYTES, bytes.len(), bytes);
        } else {
            self.put_container(object, Some(depth + 1).filter(|&next| next <= wire::DEEPEST)?)?;
        }
        (self.out.len() <= self.end).then_some(())
    }

    fn put_container(&mut self, object: &Bound<PyAny>, depth: usize) -> Option<()> {
        if let Ok(dict) = object.cast_exact::<PyDict>() {
            wire::put_counted(self.out, tag::DICT, dict.len(), &[]);
            return dict
                .iter()
                .flat_map(<[_; 2]>::from)
                .try_for_each(|item| self.put(&item, depth));
        }
        let tag = if object.is_exact_instance_of::<PyList>() {
            tag::LIST
        } else if object.is_exact_instance_of::<PyTuple>() {
            tag::TUPLE
        } else if object.is_exact_instance_of::<PySet>()
            || object.is_exact_instance_of::<PyFrozenSet>()
        {
            tag::SET
        } else {
            return (self.with_others && depth > 1)
                .then(|| wire::put_other(self.out, &type_name(object), true));
        };
        wire::put_counted(self.out, tag, object.len().ok()?, &[]);
        object.try_iter().ok()?.try_for_each(|item| self.put(&item.ok()?, depth))
    }
}
