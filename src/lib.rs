//! puzl solves sliding puzzles and Sudokus, and shows how.

mod exit;
mod files;
mod interrupt;
mod lang;
mod options;
mod puzzles;
mod render;
mod search;
mod syntax;
mod words;
