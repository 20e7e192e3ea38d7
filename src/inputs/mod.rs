//! Learns what a question's examples have in common, and makes other inputs like them.
//!
//! An input is a tuple of plain values. Each place in it has features, such as being negative or
//! holding an item twice. An input departs from the examples by every feature that none of them has
//! at that place. Nothing here runs any code.

mod feature;
mod members;
mod observe;
mod pattern;
mod shape;
mod simplify;
#[cfg(test)]
mod tests;
mod text;
mod vary;

pub use feature::{Departure, Feature, Relation, Turn, Weight};
pub use members::{kind, size};
pub use pattern::Pattern;
pub use vary::{Constants, Variation, with_constant};
