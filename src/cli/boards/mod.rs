//! What the commands that read and write boards share.

mod input;
mod lines;
mod sink;
mod stream;

pub use input::{Input, Read};
pub use sink::{Output, Piece, Sink};
pub use stream::{Jobs, in_order};

use crate::sudoku::Shape;

pub fn size(text: &str) -> Result<Shape, &'static str> {
    text.parse().ok().and_then(Shape::of_size).ok_or("the sizes are 4, 6, 9 and 16")
}
