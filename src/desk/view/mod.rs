//! Renders the parts of the tab for marking. Templates escape whatever they are given.

mod answer;
mod listing;
mod marks;
mod outputs;
mod viewer;

pub use answer::Shown;
pub use listing::{Progress, Queue};
pub use marks::Marks;
pub use outputs::Outputs;
pub use viewer::{Step, Viewer};
