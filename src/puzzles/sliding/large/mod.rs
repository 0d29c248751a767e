//! Good answers for boards too large to solve optimally.

mod bound;
mod geometry;
mod position;
mod reduction;

use self::position::Position;
use super::board::Board;
use super::moves::Move;
use crate::search::budget::{Budget, Stop};

/// A solution that may not be the shortest.
#[derive(Clone, Debug)]
pub struct Answer {
    pub moves: Vec<Move>,
    /// No solution is shorter.
    pub lower_bound: usize,
    pub generated: u64,
    pub expanded: u64,
}

/// Solves a board line by line, with no search. `start` must reach `goal`.
pub fn reduction(start: &Board, goal: &Board) -> Vec<Move> {
    reduction::finish(Position::new(start, goal))
}

/// The shortest solution found within `budget`. `start` must reach `goal`.
pub fn anytime(start: &Board, goal: &Board, budget: &Budget) -> Result<Answer, Stop> {
    if let Err(Stop::Interrupted) = budget.poll(0) {
        return Err(Stop::Interrupted);
    }
    let lower_bound = bound::lower_bound(&Position::new(start, goal));
    Ok(Answer { moves: reduction(start, goal), lower_bound, generated: 0, expanded: 0 })
}
