//! Says what the coordinator sends to a child: one job, and then batches of steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire;
use crate::model::Step;
use crate::platform::frames::frame;

/// A job is code for a child to load.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Job {
    pub source: String,
    /// The source must define these names, which are the ones that steps may call.
    pub definitions: Vec<String>,
    /// The source can import these further modules, whose code is given by their names.
    pub modules: BTreeMap<String, String>,
    /// If this is set, the source may import no other modules.
    pub allowed_imports: Option<Vec<String>>,
    /// The code imports these packages. A worker loads the slow ones before the child's time starts.
    #[serde(skip)]
    pub packages: Vec<String>,
    /// This makes `__name__` be `"__main__"`.
    pub is_main: bool,
    /// This makes loading go on past a statement that raises.
    pub is_tolerant: bool,
    pub capture: Capture,
}

impl Job {
    pub fn new(source: &str, definitions: &[&str], capture: Capture) -> Self {
        let definitions = definitions.iter().map(|&name| name.into()).collect();
        Self { source: source.into(), definitions, is_main: true, capture, ..Self::default() }
    }
}

/// A capture says what is observed of each step.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Capture {
    /// A value that takes more bytes than this comes back as `Value::Other`.
    pub value_bytes: usize,
    /// This makes subclasses, other mappings and numpy's values count as the plain data they hold.
    pub accept_subclasses: bool,
    /// This makes generators and other iterables count as tuples.
    pub consume_iterators: bool,
    pub arguments_after: bool,
    /// The rest of a batch is left out once this many steps in a row have raised.
    pub stop_after_raises: usize,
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
}
