//! The estimates that a database offers for one board.

use super::database::Database;
use super::expand::GroupState;
use super::frame::{View, Views};
use super::tiers::MAX_GROUPS;
use crate::engine::sliding::board::Board;

/// The most that one search looks through.
pub const MAX_LENSES: usize = 4;

/// One split's tables, read in one view.
#[derive(Clone, Copy)]
pub struct Lens {
    pub view: View,
    /// Their places in the database. A split of fewer groups is filled out with the first.
    pub tables: [usize; MAX_GROUPS],
    /// The groups on the board to be solved. Those that fill out a split have no tiles.
    pub start: [GroupState; MAX_GROUPS],
}

impl Lens {
    /// Every lens, split by split.
    pub fn all(board: &Board, views: &Views, database: &Database) -> Vec<Self> {
        let lens = |split: &[usize], view: &View| {
            let mut lens = Self { view: *view, tables: [0; _], start: Default::default() };
            for (group, &index) in split.iter().enumerate() {
                let table = &database.tables[index];
                let placement = views.placement(view, board.tiles(), table.homes);
                let distance = table.distance(placement, view[board.blank()].into(), |_| None);
                lens.tables[group] = index;
                lens.start[group] =
                    GroupState { occupied: placement.occupied, order: placement.order, distance };
            }
            lens
        };
        let splits = database.splits.iter();
        splits.flat_map(|split| views.maps.iter().map(|view| lens(split, view))).collect()
    }

    pub fn estimate(&self) -> u8 {
        self.start.iter().map(|group| group.distance).sum()
    }
}
