//! Lists every kind of question. Outside a problem's own folder, only this and `import` may name one.

use super::Kind;

/// `init` makes a course of the first kind by default, and that course is the built-in exam.
pub static KINDS: &[&Kind] = &[
    &super::sudoku::checker::KIND,
    &super::sudoku::solver::KIND,
    &super::sudoku::generator::KIND,
    &super::sudoku::cages::KIND,
    &super::sudoku::steps::ELIMINATE,
    &super::sudoku::steps::ONLY_CHOICE,
    &super::sudoku::steps::NAKED_TWINS,
    &super::sudoku::steps::REDUCE,
    &super::custom::KIND,
    &super::program::KIND,
    &super::teacher_tests::KIND,
    &super::manual::KIND,
];
