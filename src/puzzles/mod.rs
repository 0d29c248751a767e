//! The kinds of puzzle.

pub mod sliding;
pub mod sudoku;
