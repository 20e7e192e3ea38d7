//! Defines the shared memory in which a child records its results.
//!
//! A record costs no system call, and what was recorded outlives a crash or a kill. The child can
//! write anything here, so the reader trusts none of it.
//!
//! ```text
//! 0     steps finished (u32), bytes of records (u32)
//! 8     bytes of output (u32)
//! 16    the start of the output
//! 2016  records: a kind, then an encoded value
//! ```

use std::io;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use memmap2::MmapRaw;

use super::wire::Cursor;
use crate::model::{Ending, Execution, Observation, Outcome, Raised, Value, text};
use crate::platform::SharedMemory;

const OUTPUT: usize = 16;
const RECORDS: usize = OUTPUT + 2000;
pub const SIZE: usize = 8 << 20;

/// A record starts with one of these bytes.
pub mod kind {
    pub const RETURNED: u8 = 1;
    pub const RAISED: u8 = 2;
    pub const LOAD_FAILED: u8 = 3;
    pub const TOLERATED: u8 = 4;
    pub const OUT_OF_MEMORY: u8 = 5;
    /// This and `PRINTED` are about the step that follows them.
    pub const ARGUMENTS: u8 = 6;
    pub const LOADED: u8 = 7;
    pub const FULL: u8 = 8;
    pub const PRINTED: u8 = 9;
    pub const TOO_MUCH_OUTPUT: u8 = 10;
}

/// A child writes its results through this.
#[derive(Clone, Copy)]
pub struct ResultWriter(&'static MmapRaw);

impl ResultWriter {
    /// The mapping must be of `SIZE` bytes. It lasts as long as the child.
    pub fn new(shared: MmapRaw) -> Self {
        Self(Box::leak(Box::new(shared)))
    }

    fn progress(&self) -> &AtomicU64 {
        // SAFETY: the mapping is page-aligned, larger than the header, and never unmapped.
        unsafe { AtomicU64::from_ptr(self.0.as_mut_ptr().cast()) }
    }

    /// Copies as much of `bytes` as fits before `end`, and says how much that was.
    fn copy(&self, at: usize, end: usize, bytes: &[u8]) -> usize {
        let count = bytes.len().min(end.saturating_sub(at));
        // SAFETY: the range written ends at or before `end`, which callers keep within `SIZE`.
        unsafe {
            self.0.as_mut_ptr().add(at.min(end)).copy_from_nonoverlapping(bytes.as_ptr(), count)
        };
        count
    }

    /// Appends a record, and counts `steps` more as finished. Gives false if the buffer is full.
    pub fn record(&self, record: &[u8], steps: u64) -> bool {
        let progress = self.progress().load(Ordering::Relaxed);
        // Every other record leaves room for the one that says that the buffer is full.
        let end = SIZE - if record.first() == Some(&kind::FULL) { 0 } else { 8 };
        let fits = self.copy(RECORDS + (progress >> 32) as usize, end, record) == record.len();
        if fits {
            let added = (record.len() as u64) << 32 | steps;
            self.progress().store(progress.wrapping_add(added), Ordering::Release);
        }
        fits
    }

    /// Keeps printed bytes while there is room. Gives false once there is none.
    pub fn print(&self, bytes: &[u8]) -> bool {
        // SAFETY: the mapping is as in `progress`, and offset 8 is aligned too.
        let length = unsafe { AtomicU32::from_ptr(self.0.as_mut_ptr().add(8).cast()) };
        let copied = self.copy(OUTPUT + length.load(Ordering::Relaxed) as usize, RECORDS, bytes);
        length.fetch_add(copied as u32, Ordering::Release);
        copied == bytes.len()
    }
}

/// Forgets the records of the last batch.
pub fn rewind(memory: &SharedMemory) -> io::Result<()> {
    memory.write_start(&[0; 8])
}

fn header(memory: &SharedMemory) -> io::Result<[usize; 3]> {
    let mut bytes = [0; 12];
    memory.read_start(&mut bytes)?;
    let progress = u64::from_ne_bytes(std::array::from_fn(|at| bytes[at]));
    let printed = u32::from_ne_bytes(std::array::from_fn(|at| bytes[8 + at]));
    Ok([progress as u32, (progress >> 32) as u32, printed].map(|number| number as usize))
}

pub fn steps_finished(memory: &SharedMemory) -> io::Result<usize> {
    Ok(header(memory)?[0])
}

/// Reads what the child recorded of a batch of `steps`. From outside, it was seen to end as `ending`.
pub fn read(memory: &SharedMemory, steps: usize, ending: Ending) -> io::Result<Execution> {
    let [_, used, printed] = header(memory)?;
    let mut bytes = vec![0; SIZE.min(RECORDS + used)];
    memory.read_start(&mut bytes)?;
    let output = String::from_utf8_lossy(&bytes[OUTPUT..RECORDS.min(OUTPUT + printed)]);
    let output = without_addresses(&output);
    let (observations, has_loaded, tolerated) = Default::default();
    let mut execution = Execution { observations, ending, has_loaded, output, tolerated };
    if parse(Cursor(&bytes[RECORDS..]), steps, &mut execution).is_none() {
        execution.ending = Ending::Tampered;
    }
    Ok(execution)
}

fn parse(mut records: Cursor, steps: usize, execution: &mut Execution) -> Option<()> {
    use Outcome::{Raised, Returned};
    let Execution { observations, ending, has_loaded, tolerated, .. } = execution;
    let (mut arguments_after, mut printed) = (Vec::new(), String::new());
    while let Some(kind) = records.byte() {
        let mut outcome = None;
        match (kind, records.value(0)?) {
            (kind::RETURNED, value) => outcome = Some(Returned(value)),
            (kind::ARGUMENTS, Value::List(after)) => arguments_after = after,
            (kind::PRINTED, Value::Str(text)) => printed = text,
            (kind::RAISED, value) => outcome = Some(Raised(raised(value)?.into())),
            (kind::LOAD_FAILED, value) => *ending = Ending::LoadFailed(raised(value)?),
            (kind::TOLERATED, value) => *tolerated = tolerated.take().or(Some(raised(value)?)),
            (kind::TOO_MUCH_OUTPUT, _) => *ending = Ending::TooMuchOutput,
            (kind::OUT_OF_MEMORY, _) => *ending = Ending::OutOfMemory,
            (kind::FULL, _) => *ending = Ending::ResultsTooLarge,
            (kind::LOADED, _) => *has_loaded = true,
            _ => return None,
        }
        observations.extend(outcome.map(|outcome| Observation {
            arguments_after: std::mem::take(&mut arguments_after),
            printed: std::mem::take(&mut printed),
            ..outcome.into()
        }));
        if observations.len() > steps {
            observations.truncate(steps);
            return None;
        }
    }
    // A child may leave out steps only after one that raised.
    let is_whole = observations.len() == steps
        || observations.last().is_some_and(|last| last.raised().is_some());
    (is_whole || *ending != Ending::Finished).then_some(())
}

/// Reads what `failures.py` says of an exception, or the None that stands in if that failed.
fn raised(value: Value) -> Option<Raised> {
    use Value::{Bool, Int, Str};
    let Some(
        [
            Str(classes),
            Str(message),
            Int(line),
            Str(missing),
            Str(meant),
            Bool(refused),
            Bool(local),
            Value::Bool(in_teachers),
        ],
    ) = value.items()
    else {
        return (value == Value::None)
            .then(|| Raised { class: "an exception".into(), ..Raised::default() });
    };
    let package = |name: &String| {
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        (is_name && (1..60).contains(&name.len())).then(|| name.clone())
    };
    let mut classes = classes.split(' ').map(|class| text::one_line(class, 60));
    Some(Raised {
        class: classes.next()?,
        bases: classes.take(20).collect(),
        message: text::one_line(&without_addresses(message), 200),
        line: usize::try_from(*line).ok().filter(|&line| line > 0),
        missing_package: package(missing),
        meant_package: package(meant),
        was_refused: *refused,
        may_be_local: *local,
        is_in_teachers_code: *in_teachers,
    })
}

/// Python shows objects by their addresses, which would make equal runs give unequal reports.
pub fn without_addresses(text: &str) -> String {
    let mut pieces = text.split(" at 0x");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |all, piece| all + piece.trim_start_matches(|c: char| c.is_ascii_hexdigit()))
}
