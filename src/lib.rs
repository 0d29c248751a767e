//! puzl solves sliding puzzles and Sudokus, and shows how.

mod interrupt;
mod puzzles;
mod search;
mod words;
