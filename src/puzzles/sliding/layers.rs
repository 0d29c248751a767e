//! The boards at each distance from a goal, by breadth-first search.

use rustc_hash::FxHashSet;

use super::board::Board;
use super::moves::Move;

/// Boards of up to this many cells have few enough states to list them all.
const LISTABLE_CELLS: usize = 10;
/// On a larger board, no layer follows one that has this many tiles in all.
const MOST_TILES: usize = 1_000_000;

/// Yields the goal alone, then the boards one move away, and so on, each layer in a fixed order.
pub struct Layers {
    previous: Vec<Board>,
    current: Vec<Board>,
    /// Whether the layers ended because there were no more boards.
    pub is_complete: bool,
}

impl Layers {
    pub fn new(goal: &Board) -> Self {
        Self { previous: Vec::new(), current: vec![goal.clone()], is_complete: false }
    }
}

pub fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    Move::ALL.into_iter().filter_map(|step| {
        let mut next = board.clone();
        next.slide(step).map(|_| next)
    })
}

impl Iterator for Layers {
    type Item = Vec<Board>;

    fn next(&mut self) -> Option<Vec<Board>> {
        let cells = self.current.first()?.size().cells();
        let mut next = Vec::new();
        if (cells <= LISTABLE_CELLS || self.current.len() * cells < MOST_TILES)
            && !crate::interrupt::requested()
        {
            // A move changes the distance by exactly one, so only the last layer can recur.
            let mut seen: FxHashSet<Board> = self.previous.drain(..).collect();
            next.extend(
                self.current.iter().flat_map(neighbours).filter(|board| seen.insert(board.clone())),
            );
            self.is_complete = next.is_empty();
        }
        self.previous = std::mem::replace(&mut self.current, next);
        Some(self.previous.clone())
    }
}
