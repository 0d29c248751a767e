//! The vector kernel for 9x9 grids.

use super::digits::Digit;
use super::fast;
use super::grid::Grid;
use super::shape::Shape;
use crate::search::budget::{Budget, Stop};

/// A 9x9 grid in row order.
pub type Cells = [Digit; 81];

/// What a batch found for one grid.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// How many there are, up to the limit. A grid whose clues conflict has none.
    pub solutions: u64,
    /// Empty if there is none.
    pub solution: Cells,
    pub guesses: u64,
}

/// Solves many 9x9 grids at once on the calling thread. Keep one, and it reuses its memory.
#[derive(Default)]
pub struct Batch {
    found: Vec<Found>,
}

impl Batch {
    /// Looks for up to `limit` solutions of each grid. The budget covers the whole call.
    pub fn solve(
        &mut self,
        grids: &[Cells],
        limit: u64,
        budget: &mut Budget,
    ) -> Result<&[Found], Stop> {
        self.found.clear();
        for cells in grids {
            let grid = Grid::new(Shape::CLASSIC, cells.to_vec()).expect("digits are at most 9");
            let answer = fast::solve(&grid, limit, budget);
            answer.stop.map_or(Ok(()), Err)?;
            let solution =
                answer.solution.map_or([0; 81], |grid| std::array::from_fn(|cell| grid[cell]));
            self.found.push(Found {
                solutions: answer.solutions,
                solution,
                guesses: answer.guesses,
            });
        }
        Ok(&self.found)
    }
}

/// The name of the instruction set in use, or what is wrong with `PUZL_SIMD`.
pub fn back_end() -> Result<&'static str, String> {
    Ok("scalar")
}
