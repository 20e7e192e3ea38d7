//! Holds what the commands that read and write boards share.

mod input;
mod lines;
mod sink;
mod stream;

pub use input::{Input, Read, size};
pub use sink::{Output, Piece, Sink};
pub use stream::{Jobs, in_order};
