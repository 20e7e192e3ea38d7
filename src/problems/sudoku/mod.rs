//! The problems that are about Sudoku, and what they share.

pub mod board_rules;
pub mod cages;
mod caging;
pub mod checker;
pub mod generator;
pub mod solver;
pub mod steps;

use board_rules::BoardRules;

use super::{Assessment, Description, Flaw, KnownAnswer, Own, Problem, catalogue};
