//! A length that no solution can beat.

use super::geometry::Spot;
use super::position::Position;

/// Manhattan distance, plus two moves for each tile that must leave its home line to let others
/// pass.
pub fn lower_bound(position: &Position) -> usize {
    let (width, height) = (position.unsolved.width(), position.unsolved.height());
    let tile = |x, y| Some(position.tile_at(Spot { x, y })).filter(|&t| t != position.blank_home());
    let rows = (0..height).map(|y| {
        out_of_order((0..width).filter_map(|x| tile(x, y)).filter(|t| t.y == y).map(|t| t.x))
    });
    let columns = (0..width).map(|x| {
        out_of_order((0..height).filter_map(|y| tile(x, y)).filter(|t| t.x == x).map(|t| t.y))
    });
    position.manhattan() + 2 * rows.chain(columns).sum::<usize>()
}

/// How many values lie outside a longest rising subsequence, by patience sorting.
fn out_of_order(values: impl Iterator<Item = u8>) -> usize {
    let mut piles = Vec::new();
    let mut covered = 0;
    for value in values {
        let pile = piles.partition_point(|&top| top < value);
        match piles.get_mut(pile) {
            Some(top) => {
                *top = value;
                covered += 1;
            }
            None => piles.push(value),
        }
    }
    covered
}
