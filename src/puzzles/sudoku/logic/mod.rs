//! Sudoku as people solve it.
