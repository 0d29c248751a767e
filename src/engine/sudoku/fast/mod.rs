//! The `fast` solver, for every size of grid.
//!
//! It searches until it has `limit` solutions or has proven that there are no more. Of several
//! solutions it reports one that depends on the puzzle alone. A puzzle whose digits conflict has
//! none.
//!
//! | Puzzle | Solver |
//! |---|---|
//! | 9x9, if its digits say all | the vector [`kernel`](super::kernel) |
//! | other grids up to 10x10, likewise | [`bitboard`] |
//! | larger, or narrowed by pencil marks | `weighted`, which hands the hardest on to `sat` |
//! | a [`variant`] | that of any CSP |

mod belief;
pub mod bitboard;
mod cover;
mod sat;

#[cfg(test)]
mod tests;
mod weighted;

use super::grid::Grid;
use super::kernel::{Batch, Cells};
use super::shape::Shape;
use super::{Sudoku, variant};
use crate::engine::limits::{Budget, Stop};

/// The limit that stops at the first solution.
pub const FIRST: u64 = 1;
/// The limit that tells one solution from several.
pub const PROVE_UNIQUE: u64 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Count {
    /// How many were found: all that there are, unless the limit was reached or `stop` is set.
    pub solutions: u64,
    pub solution: Option<Grid>,
    /// Branch points. These are the nodes that the budget counts.
    pub guesses: u64,
    pub stop: Option<Stop>,
}

impl Count {
    /// This count, unless the budget ran out first.
    pub fn finished(self) -> Result<Self, Stop> {
        self.stop.map_or(Ok(self), Err)
    }
}

/// Whether the vector kernel solves this very puzzle. It sees 81 digits and nothing else.
pub fn suits_kernel(puzzle: &Sudoku) -> bool {
    puzzle.shape() == Shape::CLASSIC && puzzle.is_plain()
}

/// Looks for up to `limit` solutions.
pub fn solve(puzzle: &Sudoku, limit: u64, budget: &mut Budget) -> Count {
    let mut count = Count::default();
    let ended = if suits_kernel(puzzle) {
        solve_all(&[puzzle], limit, budget).map(|mut counts| count = counts.remove(0))
    } else if puzzle.variant().is_some() {
        variant::search(puzzle, limit, budget, &mut count)
    } else if puzzle.shape().cells() <= bitboard::MAX_CELLS && puzzle.is_plain() {
        bitboard::search(puzzle.grid(), limit, budget, &mut count)
    } else {
        weighted::search(puzzle, limit, budget, &mut count)
    };
    Count { stop: ended.err(), ..count }
}

/// Solves many, side by side if they all suit the kernel. One clock covers them all.
pub fn solve_all(puzzles: &[&Sudoku], limit: u64, budget: &mut Budget) -> Result<Vec<Count>, Stop> {
    let Some(grids) = kernel_grids(puzzles.iter().copied()) else {
        return puzzles.iter().map(|puzzle| solve_in_turn(puzzle, limit, budget)).collect();
    };
    let mut batch = Batch::default();
    let counts = batch.solve(&grids, limit, budget)?.iter().map(|found| Count {
        solutions: found.solutions,
        solution: Grid::new(Shape::CLASSIC, found.solution.into()).filter(|_| found.solutions > 0),
        guesses: found.guesses,
        stop: None,
    });
    Ok(counts.collect())
}

/// A solution, if there is any.
pub fn first(puzzle: &Sudoku, budget: &Budget) -> Result<Option<Grid>, Stop> {
    Ok(solve_in_turn(puzzle, FIRST, budget)?.solution)
}

/// How many solutions it has, up to `limit`.
pub fn count(puzzle: &Sudoku, limit: u64, budget: &Budget) -> Result<u64, Stop> {
    Ok(count_all(std::slice::from_ref(puzzle), limit, budget)?[0])
}

/// How many solutions each has, up to `limit`. One clock covers them all.
pub fn count_all(puzzles: &[Sudoku], limit: u64, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let Some(grids) = kernel_grids(puzzles.iter()) else {
        let count = |puzzle| Ok(solve_in_turn(puzzle, limit, budget)?.solutions);
        return puzzles.iter().map(count).collect();
    };
    Ok(Batch::default().count(&grids, limit, &mut budget.clone())?.collect())
}

/// One of many, each of which may be too quick ever to look at the clock.
fn solve_in_turn(puzzle: &Sudoku, limit: u64, budget: &Budget) -> Result<Count, Stop> {
    budget.poll(0)?;
    solve(puzzle, limit, &mut budget.clone()).finished()
}

fn kernel_grids<'a>(puzzles: impl ExactSizeIterator<Item = &'a Sudoku>) -> Option<Vec<Cells>> {
    let mut grids = Vec::with_capacity(puzzles.len());
    for puzzle in puzzles {
        if !suits_kernel(puzzle) {
            return None;
        }
        grids.push(puzzle.grid().digits().try_into().ok()?);
    }
    Some(grids)
}
