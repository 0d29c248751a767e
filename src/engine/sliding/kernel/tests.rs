//! The numbering of rows, and forecasts and lenses on a 4x4 board with a choice of small splits.

use super::automaton::AutomatonKey;
use super::database::FrameDatabases;
use super::expand::{BatchScratch, Tree};
use super::forecast::Forecaster;
use super::frame::Views;
use super::iteration::Iteration;
use super::lens::{Lens, MAX_LENSES};
use super::space::Space;
use super::tiers::Tier;
use crate::engine::limits::Budget;
use crate::engine::limits::cpu::Level;
use crate::engine::sliding::board::{Board, Size};
use crate::engine::sliding::moves::MoveOrder;
use crate::engine::sliding::{Context, TableCache};

/// The first of Korf's 100, which takes 57 moves.
const TILES: [u16; 16] = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
const LENGTH: u8 = 57;

#[test]
fn a_forecast_is_near_the_count_and_any_lenses_find_the_same_route() {
    let size = Size { width: 4, height: 4 };
    let start = Board::new(size, TILES.to_vec()).unwrap();
    let views = Views::new(&Board::new(size, (0..16).collect()).unwrap());
    let mut databases = FrameDatabases::new(views.frame);
    let splits = [vec![0x00ce, 0x1330, 0xec00], vec![0x003e, 0x3340, 0xcc80]];
    databases.tiers = vec![Tier::new(&splits, size.cells())];
    let cache = TableCache::new(None);
    let budget = Budget::default();
    let context = Context { budget, cache: &cache, batch_size: 1, building_threads: 1 };
    let database = databases.get(0, &context).unwrap();
    let offered = Lens::all(&start, &views, &database);
    let tree = Tree {
        tables: &database.tables,
        automaton: &AutomatonKey { size, order: MoveOrder::default(), depth: 2 }.automaton(),
        blank: start.blank(),
        instructions: Level::Scalar,
    };
    let search = |lenses: &[Lens], bound| {
        let iteration = Iteration {
            tree,
            lenses,
            openings: u32::MAX,
            budget: &context.budget,
            batch: 64,
            shared: None,
            generated: 0.into(),
            expanded: 0.into(),
        };
        let route = iteration.run(bound, &mut BatchScratch::default()).unwrap();
        (route, iteration.generated.into_inner() as f64)
    };

    let mut scratch = BatchScratch::default();
    let chosen = Forecaster::new(tree, LENGTH - 2, 100_000_000, &mut scratch, &context.budget)
        .choose(&offered);
    let (route, nodes) = search(&chosen.lenses, LENGTH - 2);
    assert_eq!(route, None);
    assert!((0.7..1.4).contains(&(chosen.nodes / nodes)), "{} for {nodes}", chosen.nodes);
    assert!(nodes < search(&offered[..1], LENGTH - 2).1 / 2.0);

    let first = search(&offered[..1], LENGTH).0.unwrap();
    assert_eq!(first.len(), usize::from(LENGTH) + 1);
    for count in 2..=MAX_LENSES {
        assert_eq!(search(&offered[..count], LENGTH).0.as_ref(), Some(&first));
    }
}

/// Tiles cut a narrow board into far more shapes of region than a square one.
#[test]
fn every_region_of_the_narrowest_large_board_has_its_own_row() {
    let space = Space::new(Size { width: 2, height: 12 }, 6);
    for (row, region) in space.regions.iter().enumerate() {
        assert!(super::cells_of(region.free).all(|blank| space.row(region.occupied, blank) == row));
    }
}
