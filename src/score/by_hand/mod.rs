//! Holds the marks and comments that people give, in `overrides.csv` and in each marker's own file.
//!
//! ```text
//! marking   works out what the rows about one answer come to
//! book      finds the rows that are in force, and whose answer each is about
//! sheet     reads one file, and adds and removes its rows
//! entry     defines one row
//! lock      notices when code changes under a row that was typed
//! ```
//!
//! A marker only ever writes to their own file. To change what another file says, they add a row that
//! withdraws it. So markers' files can be put together in any order, and none of them is lost.

mod book;
mod entry;
pub mod lock;
mod marking;
mod sheet;

pub use book::{Book, Placed};
pub use entry::{Action, Entry, Whom, parse_points};
pub use marking::{Mark, Marking};
pub use sheet::{FOLDER, MarkSheet};
