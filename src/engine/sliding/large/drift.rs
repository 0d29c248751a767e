//! Brings every tile near its home at once, by steering the blank a few moves ahead.
//!
//! Placing tiles one by one takes about four moves for each cell that a tile travels, since the
//! blank keeps walking round it. Here most moves slide some tile the right way. The blank seeks the
//! moves that most lower the sum of the squared distances, and pays for each cell by how often it has
//! been there, which drives it over the whole board.

use super::geometry::Spot;
use super::position::PartialSolution;
use crate::engine::limits::{Budget, Stop};
use crate::engine::sliding::fast::Effort;
use crate::engine::sliding::moves::Move;

/// Bringing a tile one cell nearer home is worth this many moves. At a worse rate, beams do better.
const MOVES_A_CELL: usize = 2;
/// It goes on until it has lost this part of its best total, since it starts slowly.
const PATIENCE: usize = 8;
/// Scores are in these parts of a squared cell.
const PARTS: i64 = 64;
/// An earlier visit costs this, times the tiles' mean distance from home.
const WEAR: i64 = 28;
/// About how many moves a second can be tried.
const TRIES_A_SECOND: f64 = 100e6;
const DEPTHS: std::ops::RangeInclusive<u32> = 2..=12;

#[derive(Clone, Copy, Default)]
struct Square {
    spot: Spot,
    tile: Spot,
    is_inside: bool,
    visits: u32,
}

struct Drift {
    /// The board with a wall around it.
    squares: Vec<Square>,
    stride: usize,
    /// What a visit costs now.
    toll: i64,
    tries: u64,
}

/// Makes the moves that leave the least work, in about `seconds`.
pub fn settle(
    position: &mut PartialSolution,
    seconds: f64,
    budget: &Budget,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let mut budget = budget.clone();
    let region = position.unsolved;
    let mut drift = Drift::new(position);
    let mut blank = drift.index(position.blank());
    let tiles = region.spots().filter(|&tile| tile != position.blank_home());
    let mut distance = tiles.map(|tile| tile.distance(position.place_of(tile)) as usize).sum();
    let depth = depth_for(distance, seconds);
    let mut moves: Vec<Move> = Vec::new();
    // The least total of moves made and moves to come, and how many had been made then.
    let mut least = MOVES_A_CELL * distance;
    let mut worthwhile = 0;
    while moves.len() + MOVES_A_CELL * distance <= least + least / PATIENCE + region.cells() {
        match budget.check(effort.generated + drift.tries) {
            Ok(()) => {}
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            Err(_) => break,
        }
        drift.toll = WEAR * distance as i64 / region.cells() as i64 + 1;
        let (_, step) = drift.best(blank, moves.last().copied(), depth);
        let next = drift.beside(blank, step);
        let Square { tile, spot, .. } = drift.squares[next];
        distance += tile.distance(drift.squares[blank].spot) as usize;
        distance -= tile.distance(spot) as usize;
        drift.squares[blank].tile = tile;
        drift.squares[next].visits += 1;
        blank = next;
        moves.push(step);
        if moves.len() + MOVES_A_CELL * distance < least {
            least = moves.len() + MOVES_A_CELL * distance;
            worthwhile = moves.len();
        }
    }
    effort.generated += drift.tries;
    effort.expanded += moves.len() as u64;
    for &step in &moves[..worthwhile] {
        position.slide(step);
    }
    Ok(())
}

/// It makes about two moves for each cell of distance, and each further move ahead triples the tries.
fn depth_for(distance: usize, seconds: f64) -> u32 {
    let tries_a_move = seconds * TRIES_A_SECOND / (2 * distance + 1) as f64;
    ((tries_a_move / 1.5).log(3.0) as u32).clamp(*DEPTHS.start(), *DEPTHS.end())
}

impl Drift {
    fn new(position: &PartialSolution) -> Self {
        let region = position.unsolved;
        let stride = usize::from(region.width()) + 1;
        let squares = vec![Square::default(); stride * (usize::from(region.height()) + 2)];
        let mut drift = Self { squares, stride, toll: 0, tries: 0 };
        for spot in region.spots() {
            let index = drift.index(spot);
            let tile = position.tile_at(spot);
            drift.squares[index] = Square { spot, tile, is_inside: true, visits: 0 };
        }
        drift
    }

    fn index(&self, spot: Spot) -> usize {
        (usize::from(spot.y) + 1) * self.stride + usize::from(spot.x)
    }

    #[inline(always)]
    fn beside(&self, index: usize, step: Move) -> usize {
        match step {
            Move::Right => index + 1,
            Move::Left => index - 1,
            Move::Down => index + self.stride,
            Move::Up => index - self.stride,
        }
    }

    /// The highest score of `depth` moves that do not turn back, and the first of them.
    fn best(&mut self, blank: usize, last: Option<Move>, depth: u32) -> (i64, Move) {
        // Most tries are of the last move, which is worth keeping free of calls.
        self.best_with(blank, last, |drift, next, step| match depth {
            2 => drift.best_with(next, Some(step), |_, _, _| 0).0,
            _ => drift.best(next, Some(step), depth - 1).0,
        })
    }

    /// The best move, where `rest` scores what can follow each.
    #[inline(always)]
    fn best_with(
        &mut self,
        blank: usize,
        last: Option<Move>,
        rest: impl Fn(&mut Self, usize, Move) -> i64,
    ) -> (i64, Move) {
        let mut best = (i64::MIN, Move::Up);
        self.tries += 3;
        for step in Move::ALL {
            let next = self.beside(blank, step);
            let Square { spot, tile, is_inside, visits } = self.squares[next];
            if is_inside && last != Some(step.reverse()) {
                self.squares[blank].tile = tile;
                let score = PARTS * fall(tile, spot, step) - self.toll * i64::from(visits)
                    + rest(self, next, step);
                self.squares[next].tile = tile;
                best = std::cmp::max_by_key(best, (score, step), |(score, _)| *score);
            }
        }
        best
    }
}

/// How much a tile's squared distance from `home` falls when the blank steps onto its `spot`.
#[inline(always)]
fn fall(home: Spot, spot: Spot, step: Move) -> i64 {
    let across = i64::from(spot.x) - i64::from(home.x);
    let down = i64::from(spot.y) - i64::from(home.y);
    let to_go = match step {
        Move::Right => across,
        Move::Left => -across,
        Move::Down => down,
        Move::Up => -down,
    };
    2 * to_go - 1
}
