//! Sliding puzzles: the 8-puzzle, the 15-puzzle and every other rectangle.

pub mod board;
pub mod goal;
mod kernel;
mod large;
pub mod moves;
