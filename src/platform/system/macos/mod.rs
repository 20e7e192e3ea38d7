//! Holds the guards and the measures that macOS has.

pub mod advice;
mod confinement;
mod measuring;

pub use confinement::Confinement;

/// Only a contest has background work, and none is served here.
pub fn give_way() {}
