//! Textbook searches, their statistics and their budgets. Nothing here knows a puzzle.

pub mod budget;
