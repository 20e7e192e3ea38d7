//! Makes cases that the teacher did not write, out of those that they did.
//!
//! ```text
//! shrink    finds the smallest case that fails as a given one does
//! mutants   makes wrong answers out of the reference
//! sowing    makes inputs that keep to the examples, or depart from them in one way
//! oracle    asks the reference what each input should give
//! space     holds what is known of one question
//! verdicts  judges what a screening saw
//! ```

mod mutants;
mod oracle;
mod shrink;
mod sowing;
mod space;
mod verdicts;

pub use mutants::Mutants;
pub use oracle::{Grown, Losses, Oracle};
pub use shrink::shrink;
pub use sowing::{Quota, Sower};
pub use space::Space;
pub use verdicts::{Miss, misses};
