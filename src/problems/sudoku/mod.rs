//! Holds the problems that are about Sudoku, and what they share.

mod board_rules;
pub mod cages;
mod caging;
pub mod checker;
pub mod generator;
pub mod solver;
pub mod steps;
