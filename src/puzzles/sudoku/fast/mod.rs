//! The `fast` solver, for every size of grid.
//!
//! Every entry point searches until it has `limit` solutions or has proven that there are no more.
//! Of several solutions it reports one that depends on the grid alone.

mod bitboard;
mod cover;
mod line;
mod weighted;

pub use super::kernel::{Batch, Cells, Found, back_end};
pub use line::{read_line, write_line};

use super::grid::Grid;
use crate::search::budget::{Budget, Stop};

/// The limit that stops at the first solution.
pub const FIRST: u64 = 1;
/// The limit that tells one solution from several.
pub const PROVE_UNIQUE: u64 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// How many were found: all that there are, unless the limit was reached or `stop` is set.
    pub solutions: u64,
    pub solution: Option<Grid>,
    /// Branch points. These are the nodes that the budget counts.
    pub guesses: u64,
    pub stop: Option<Stop>,
}

/// Looks for up to `limit` solutions. A grid whose clues conflict has none.
pub fn solve(grid: &Grid, limit: u64, budget: &mut Budget) -> Answer {
    let mut answer = Answer::default();
    if limit > 0 {
        let search = if grid.shape().cells() <= bitboard::MAX_CELLS {
            bitboard::search
        } else {
            weighted::search
        };
        answer.stop = search(grid, limit, budget, &mut answer).err();
    }
    answer
}
