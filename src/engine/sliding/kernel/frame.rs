//! Tables depend only on a board's shape and the blank's home, since any goal is a renaming of
//! tiles. Turning and mirroring leave fewer cases still.

use super::space::{Placement, rank};
use crate::engine::sliding::board::{Board, Size, Tile};
use crate::engine::sliding::moves::MoveOrder;

/// The case that a goal's tables are made for: no wider than tall, with the blank's home as early
/// as a symmetry can put it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BoardFrame {
    pub size: Size,
    pub blank_home: usize,
}

/// A symmetry is a sum of these. An odd number of them makes a mirror image.
const FLIP_ROWS: u8 = 1;
const FLIP_COLUMNS: u8 = 2;
const TRANSPOSE: u8 = 4;

/// Each cell of the board as a cell of the frame.
pub type View = [u8; 32];

pub struct Views {
    pub frame: BoardFrame,
    /// The second is the first's mirror image, if the goal has one.
    pub maps: Vec<View>,
    /// Every view that the goal allows.
    symmetries: Vec<View>,
    homes: Vec<usize>,
}

impl Views {
    pub fn new(goal: &Board) -> Self {
        let Size { width, height } = goal.size();
        let size = Size { width: width.min(height), height: width.max(height) };
        let flags = (0..2 * TRANSPOSE)
            .filter(|flags| if flags & TRANSPOSE == 0 { width <= height } else { width >= height });
        let map = |flags: u8| -> View {
            std::array::from_fn(|cell| {
                let row = cell / width % height;
                let column = cell % width;
                let row = if flags & FLIP_ROWS == 0 { row } else { height - 1 - row };
                let column = if flags & FLIP_COLUMNS == 0 { column } else { width - 1 - column };
                (if flags & TRANSPOSE == 0 { row * width + column } else { column * height + row })
                    as u8
            })
        };
        let blank_home = flags.clone().map(|flags| map(flags)[goal.blank()]).min().unwrap_or(0);
        let fitting: Vec<u8> =
            flags.filter(|&flags| map(flags)[goal.blank()] == blank_home).collect();
        let mirrored = fitting.iter().find(|flags| (*flags ^ fitting[0]).count_ones() % 2 == 1);
        let maps = [fitting[0]].into_iter().chain(mirrored.copied()).map(map).collect();
        Self {
            frame: BoardFrame { size, blank_home: blank_home.into() },
            maps,
            symmetries: fitting.into_iter().map(map).collect(),
            homes: goal.cells_by_tile(),
        }
    }

    /// The cells to which the first move may take the blank, a bit each. Where a board looks the same
    /// in two views, each solution has a twin, and only the one that is first in `order` matters.
    pub fn openings(&self, board: &Board, order: MoveOrder) -> u32 {
        let picture = |view: &View| {
            let mut homes = [0; 32];
            for (&cell, &tile) in view.iter().zip(board.tiles()) {
                homes[usize::from(cell)] = view[self.homes[usize::from(tile)]];
            }
            homes
        };
        let first = &self.maps[0];
        let alike = self.symmetries.iter().filter(|view| picture(view) == picture(first));
        let mut twins = 0_u32;
        let mut openings = 0;
        for cell in order.0.iter().filter_map(|&step| board.size().neighbour(board.blank(), step)) {
            if twins >> first[cell] & 1 == 0 {
                openings |= 1 << cell;
                twins = alike.clone().fold(twins, |twins, view| twins | 1 << view[cell]);
            }
        }
        openings
    }

    /// Where the tiles whose homes are the frame's cells `group` stand in a view.
    pub fn placement(&self, view: &View, tiles: &[Tile], group: u32) -> Placement {
        let mut homes = [0; 32];
        let mut occupied = 0;
        for (&cell, &tile) in view.iter().zip(tiles) {
            let home = view[self.homes[usize::from(tile)]];
            homes[usize::from(cell)] = home;
            occupied |= (group >> home & 1) << cell;
        }
        let order: Vec<u8> = super::cells_of(occupied).map(|cell| homes[cell]).collect();
        Placement { occupied, order: rank(&order) }
    }
}
