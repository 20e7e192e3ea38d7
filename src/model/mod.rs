//! Holds plain data, through which the other modules meet. Nothing here reads, writes or runs
//! anything.

mod case;
pub mod earlier;
mod error;
mod execution;
mod hash;
pub mod identity;
pub mod leaderboard;
pub mod moment;
mod points;
mod proof;
mod results;
mod rng;
mod settings;
mod source;
pub mod text;
mod value;
mod verdict;

pub use case::{Case, EXAMPLES, Step, imports_for};
pub use error::{Error, GraderError, Result, os_error};
pub use execution::{DataFile, Ending, Execution, Observation, Outcome, Raised};
pub use hash::{fingerprint, hash};
pub use points::Points;
pub use proof::Proof;
pub use results::*;
pub use rng::Rng;
pub use settings::{Bonus, Count, Feedback, LengthRule, Limits, Speed, Unit};
pub use source::{Cell, Document, Line, Place};
pub use value::{Recipe, Value, spell};
pub use verdict::{Absence, Breach, Cause, Diagnosis, Flag, Verdict};
