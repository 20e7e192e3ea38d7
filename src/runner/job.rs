//! Says what the coordinator sends to a child: one job, and then batches of steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wire::{self, Cursor};
use crate::model::{DataFile, Step, Value};
use crate::platform::frames::frame;

/// A job is code for a child to load. `_ninehole_loading.py` reads these fields by their names.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Job {
    pub source: String,
    /// The source, or else the driver, must define these names, which are the ones that steps may call.
    pub definitions: Vec<String>,
    /// The source can import these further modules, whose code is given by their names.
    pub modules: BTreeMap<String, String>,
    /// It can import these too. They are the student's own, and so are held to the same rules.
    pub helpers: BTreeMap<String, String>,
    /// The teacher's code runs before the source and after it, in the same namespace.
    pub prelude: Option<String>,
    pub adapter: Option<String>,
    /// Each of these lines of the source, counted from 1, is the first from a notebook's cell.
    pub cell_starts: Vec<usize>,
    /// If this is set, the source may import no other modules.
    pub allowed_imports: Option<Vec<String>>,
    /// This makes `__name__` be `"__main__"`.
    pub is_main: bool,
    /// This makes loading go on past a statement that raises.
    pub is_tolerant: bool,
    pub capture: Capture,
    /// The driver gets this JSON.
    pub settings: String,
    /// Earlier children of the same run ended in the tests of these names.
    pub given_up: Vec<String>,
    #[serde(skip)]
    pub driver: Driver,
    /// The code imports these packages. A worker loads the slow ones before the child's time starts.
    #[serde(skip)]
    pub packages: Vec<String>,
    /// The child finds these in its scratch folder.
    #[serde(skip)]
    pub files: Arc<[DataFile]>,
    /// This lets the child write even where the guards cannot hold it to its scratch folder.
    #[serde(skip)]
    pub must_write: bool,
}

/// A driver is Python modules of a problem's own, each given by its name and its source. Most jobs
/// have none. The last module is called `_ninehole_driver`. Its `start(answer, settings)` returns
/// the definitions, and runs the answer when it sees fit.
///
/// A worker imports the modules once for all its children, so they can hold nothing secret.
pub type Driver = &'static [(&'static str, &'static str)];

impl Job {
    pub fn new(source: &str, definitions: &[&str], capture: Capture) -> Self {
        let definitions = definitions.iter().map(|&name| name.into()).collect();
        Self { source: source.into(), definitions, is_main: true, capture, ..Self::default() }
    }
}

/// A capture says what is observed of each step.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Capture {
    pub mode: Mode,
    /// A value that takes more bytes than this comes back as `Value::Other`.
    pub value_bytes: usize,
    /// This makes subclasses, other mappings and numpy's values count as the plain data they hold.
    pub accept_subclasses: bool,
    /// This makes generators and other iterables count as tuples.
    pub consume_iterators: bool,
    /// With this, every call counts as returning None.
    pub ignore_result: bool,
    pub arguments_after: bool,
    pub printed: bool,
    /// The rest of a batch is left out once this many steps in a row have raised.
    pub stop_after_raises: usize,
}

/// A mode says how the steps of a batch are dealt out to children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Mode {
    /// One child takes them all.
    #[default]
    Calls,
    /// Each step has a fresh child, whose standard input is the step's first argument. The call
    /// returns an exit code, and what is observed as its result is the standard output.
    Programs,
    /// Each step has the whole limit, and its first argument is its name. If one ends its child, the
    /// rest go on in another.
    Tests,
}

impl Capture {
    /// Takes only exact built-in types as plain data.
    pub fn exact(value_bytes: usize) -> Self {
        Self { value_bytes, stop_after_raises: 60, ..Self::default() }
    }

    pub fn with_subclasses(value_bytes: usize) -> Self {
        Self { accept_subclasses: true, ..Self::exact(value_bytes) }
    }

    pub fn with_iterators(value_bytes: usize) -> Self {
        Self { consume_iterators: true, ..Self::with_subclasses(value_bytes) }
    }
}

/// A batch is steps that are encoded once for any number of children.
pub struct Batch {
    pub(super) bytes: Vec<u8>,
    pub(super) count: usize,
}

impl Batch {
    pub fn new<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Self {
        let (mut bytes, mut count, mut body) = (Vec::new(), 0, Vec::new());
        for Step::Call(call) in steps {
            body.clear();
            wire::put_counted(&mut body, wire::CALL, call.target.len(), call.target.as_bytes());
            wire::put_arguments(&mut body, &call.args);
            bytes.extend(frame(&body));
            count += 1;
        }
        // An empty frame ends the batch.
        bytes.extend(frame(&[]));
        Self { bytes, count }
    }

    /// Yields each step as a batch of its own, with the text that is its first argument.
    pub(super) fn singly(&self) -> impl Iterator<Item = (Self, String)> {
        let mut frames = Cursor(&self.bytes);
        std::iter::from_fn(move || {
            let body = frames.counted()?;
            let mut step = Cursor(body);
            let _ = (step.byte()?, step.counted()?, step.count()?);
            let Value::Str(first) = step.value(0)? else { return None };
            Some((Self { bytes: [frame(body), frame(&[])].concat(), count: 1 }, first))
        })
    }
}
