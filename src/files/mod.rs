//! Reads and writes files. Reads are bounded, and a write never leaves half a file.

mod decode;
mod read;
mod replace;
pub mod sheet;
mod staging;
pub mod yaml;

pub use decode::{decode, encoding, unify_line_endings};
pub use read::{is_litter, read_file, read_within};
pub use replace::{Replacement, write_file};
pub use staging::Staging;
