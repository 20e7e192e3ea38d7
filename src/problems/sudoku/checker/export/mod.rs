//! Writes a checker's boards for a handout, for another grader, or for a course in another language.

mod numbers;
mod python;

pub use numbers::{NumberedBoard, c_header, csv, junit, task, text};
pub use python::{module, pytest};
