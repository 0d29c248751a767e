//! The pattern databases as a heuristic for the textbook searches.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::database::Database;
use super::frame::Views;
use super::tiers::Tier;
use crate::engine::limits::Stop;
use crate::engine::sliding::Context;
use crate::engine::sliding::board::{BLANK, Board, Tile};

/// It takes the largest single split with no larger group, so that counts do not depend on the store.
const LARGEST_GROUP: usize = 6;
const MOST_REMEMBERED: usize = 1 << 19;

pub struct PatternHeuristic {
    views: Views,
    database: Arc<Database>,
    /// Distances found lately, by group and index. A search asks for their neighbours next.
    known: FxHashMap<(usize, usize), u8>,
}

impl PatternHeuristic {
    /// The goal has at most [`super::MAX_CELLS`] cells.
    pub fn new(goal: &Board, context: &Context) -> Result<Self, Stop> {
        let views = Views::new(goal);
        let databases = context.cache.kernel.databases(views.frame);
        let suits = |tier: &Tier| tier.splits.len() == 1 && tier.largest_group() <= LARGEST_GROUP;
        let rank = databases.tiers.iter().rposition(suits);
        let database = databases.get(rank.expect("every frame has such a tier"), context)?;
        Ok(Self { views, database, known: FxHashMap::default() })
    }

    /// The sum over the groups, in the view where that is highest.
    pub fn estimate(&mut self, tiles: &[Tile]) -> usize {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
        }
        let blank = tiles.iter().take_while(|&&tile| tile != BLANK).count();
        let mut highest = 0;
        for view in &self.views.maps {
            let blank = view[blank].into();
            let mut sum = 0;
            for (group, table) in self.database.tables.iter().enumerate() {
                let placement = self.views.placement(view, tiles, table.homes);
                let distance = table
                    .distance(placement, blank, |index| self.known.get(&(group, index)).copied());
                self.known.insert((group, table.space.index(placement, blank)), distance);
                sum += usize::from(distance);
            }
            highest = highest.max(sum);
        }
        highest
    }
}
