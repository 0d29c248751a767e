//! Good answers for boards too large to solve optimally.

mod geometry;
mod position;
mod reduction;

use self::position::Position;
use super::board::Board;
use super::fast::{Answer, Effort, Halt};
use super::moves::Move;
use crate::puzzles::job::Job;

/// Solves a board line by line, with no search. `start` must reach `goal`.
pub fn reduction(start: &Board, goal: &Board) -> Vec<Move> {
    reduction::finish(Position::new(start, goal))
}

pub fn anytime(start: &Board, goal: &Board, lower_bound: usize, _: Job) -> Result<Answer, Halt> {
    Ok(Answer { moves: reduction(start, goal), lower_bound, effort: Effort::default() })
}
