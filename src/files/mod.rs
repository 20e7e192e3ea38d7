//! Reads and writes files. Reads are bounded, and a write never leaves half a file or loses one of
//! the user's.

mod csv_rows;
mod decode;
mod editor;
#[cfg(test)]
pub mod fuzz;
mod ledger;
mod names;
pub mod notebook;
mod output;
mod read;
mod released;
mod replace;
mod row;
pub mod saved_outputs;
pub mod sheet;
mod staging;
mod workbook;
pub mod yaml;
mod zipping;

pub use decode::{decode, encoding, text_of, unify_line_endings};
pub use names::is_legal_everywhere;
pub use output::{finish_outputs, open_output, write_output};
pub use read::{
    ending, files_at, files_in, fingerprint_of, is_litter, read_file, read_within, refuse_if_read,
};
pub use replace::{Replacement, create, overwrite};
pub use staging::Staging;
pub use zipping::zipped;
