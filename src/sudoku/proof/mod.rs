//! Decides whether a formula over the 81 cells of a classic board holds on exactly the winning ones.
//!
//! ```text
//! decision  asks the three questions of a proof
//! planting  builds boards around what a weak test of one unit lets through
//! search    looks for a board with a SAT solver, for which `clauses` restates the formula
//! deduce    finds the units that must be sound wherever a condition holds
//! facts     simplifies terms by what is known of the board
//! survey    reads off a diagram what a unit's cells must be like
//! diagram   gives a term about one unit as a decision diagram
//! formula   defines the terms
//! ```

mod clauses;
mod decision;
mod deduce;
mod diagram;
mod effort;
mod facts;
mod formula;
mod planting;
mod search;
mod survey;
mod units;

pub use decision::{Decision, STEPS, Translation, decide};
