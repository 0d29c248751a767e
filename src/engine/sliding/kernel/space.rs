//! How the placements of a group's tiles are numbered.
//!
//! A table has a *row* for each set of occupied cells and each region of free cells that the blank
//! can be in. A row has an entry for each *order* of the tiles, read in row order. A sideways move
//! keeps the order, and an upright one *turns* it: one tile jumps over those in between.

use rustc_hash::FxHashMap;

use super::cells_of;
use crate::engine::sliding::board::Size;

pub const MAX_TILES: usize = 8;
/// A set of cells is ranked in two halves of this many bits.
const LOW_BITS: usize = 13;

/// For each free cell, which of a set's regions it lies in. Few sets differ in this, so that the
/// maps in use stay in the processor's cache.
type RegionMap = [u8; 32];

/// The rows of one set of cells.
#[derive(Clone, Copy, Default)]
struct SetRows {
    first: u32,
    /// Its place in the list of maps.
    map: u32,
}

pub struct Space {
    pub size: Size,
    pub tiles: usize,
    pub orders: usize,
    /// The bits of a row, which is a whole number of words.
    pub stride: usize,
    /// Rows whose cells have an even sum of coordinates come first. A move changes that parity.
    pub even_rows: usize,
    pub regions: Vec<BlankRegion>,
    /// A set's rank is the sum of an entry for its low bits and one for its high bits.
    low_ranks: Box<[u16; 1 << LOW_BITS]>,
    high_ranks: Box<[u32; 1 << LOW_BITS]>,
    rows: Vec<SetRows>,
    region_maps: Vec<RegionMap>,
    /// The order after each turn.
    turned: Vec<u16>,
    /// Where each turn starts in `turned`, by the tile's place before and after.
    turn_starts: [u32; MAX_TILES * MAX_TILES],
    not_left: u32,
    not_right: u32,
}

#[derive(Clone, Copy)]
pub struct BlankRegion {
    pub occupied: u32,
    pub free: u32,
}

/// A group's tiles on the board.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    pub occupied: u32,
    pub order: u16,
}

impl Space {
    pub fn new(size: Size, tiles: usize) -> Self {
        let cells = size.cells();
        let column =
            |column| (0..size.height).map(|row| 1_u32 << (row * size.width + column)).sum::<u32>();
        let orders = (1..=tiles).product();
        let mut space = Self {
            size,
            tiles,
            orders,
            stride: usize::next_multiple_of(orders, 64),
            even_rows: 0,
            regions: Vec::new(),
            low_ranks: Box::new([0; 1 << LOW_BITS]),
            high_ranks: Box::new([0; 1 << LOW_BITS]),
            rows: Vec::new(),
            region_maps: Vec::new(),
            turned: Vec::new(),
            turn_starts: [0; MAX_TILES * MAX_TILES],
            not_left: !column(0),
            not_right: !column(size.width - 1),
        };
        let sets: Vec<u32> = sets(cells, tiles).collect();
        space.rank_sets(&sets);
        space.number_rows(&sets);
        space.tabulate_turns();
        space
    }

    fn rank_sets(&mut self, sets: &[u32]) {
        let mut rank = 0;
        for alike in sets.chunk_by(|a, b| a >> LOW_BITS == b >> LOW_BITS) {
            self.high_ranks[(alike[0] >> LOW_BITS) as usize] = rank;
            for (low_rank, set) in (0..).zip(alike) {
                self.low_ranks[*set as usize % (1 << LOW_BITS)] = low_rank;
            }
            rank += alike.len() as u32;
        }
    }

    fn number_rows(&mut self, sets: &[u32]) {
        let size = self.size;
        let odd_cells: u32 =
            (0..size.cells()).map(|cell| (size.distance(0, cell) as u32 % 2) << cell).sum();
        self.rows = vec![SetRows::default(); sets.len()];
        let mut known = FxHashMap::default();
        for parity in 0..2 {
            self.even_rows = self.regions.len();
            for (rank, &occupied) in sets
                .iter()
                .enumerate()
                .filter(|(_, set)| (*set & odd_cells).count_ones() % 2 == parity)
            {
                let first = self.regions.len() as u32;
                let map = self.add_regions(occupied);
                let place = *known.entry(map).or_insert_with(|| {
                    self.region_maps.push(map);
                    self.region_maps.len() as u32 - 1
                });
                self.rows[rank] = SetRows { first, map: place };
            }
        }
    }

    /// The occupied cells are mapped with the largest region, which makes most maps alike.
    fn add_regions(&mut self, occupied: u32) -> RegionMap {
        let first = self.regions.len();
        let mut unseen = !occupied & ((1 << self.size.cells()) - 1);
        while unseen != 0 {
            let free = self.region(occupied, unseen.trailing_zeros() as usize);
            self.regions.push(BlankRegion { occupied, free });
            unseen &= !free;
        }
        let regions = (0..).zip(&self.regions[first..]);
        let largest = regions.clone().max_by_key(|(_, region)| region.free.count_ones());
        let mut map = [largest.map_or(0, |(index, _)| index); _];
        for (index, region) in regions {
            for cell in cells_of(region.free) {
                map[cell] = index;
            }
        }
        map
    }

    fn tabulate_turns(&mut self) {
        let all: Vec<_> = (0..self.orders).map(|rank| unrank(rank, self.tiles)).collect();
        self.turned = (0..self.orders).map(|order| order as u16).collect();
        for (from, to) in (0..self.tiles).flat_map(|from| (0..self.tiles).map(move |to| (from, to)))
        {
            if from != to && from.abs_diff(to) < self.size.width {
                self.turn_starts[from * MAX_TILES + to] = self.turned.len() as u32;
                self.turned.extend(all.iter().copied().map(|mut order| {
                    let between = &mut order[from.min(to)..=from.max(to)];
                    if from < to {
                        between.rotate_left(1)
                    } else {
                        between.rotate_right(1)
                    }
                    rank(&order[..self.tiles])
                }));
            }
        }
    }

    #[inline(always)]
    pub fn beside(&self, cells: u32) -> u32 {
        let sideways = (cells & self.not_right) << 1 | (cells & self.not_left) >> 1;
        (sideways | cells << self.size.width | cells >> self.size.width)
            & ((1 << self.size.cells()) - 1)
    }

    /// The cells that the blank reaches without moving a tile of the group.
    pub fn region(&self, occupied: u32, blank: usize) -> u32 {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.beside(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Every move of a tile into the region, as the cells that it leaves and enters.
    pub fn moves(
        &self,
        BlankRegion { occupied, free }: BlankRegion,
    ) -> impl Iterator<Item = [usize; 2]> {
        cells_of(occupied)
            .flat_map(move |from| cells_of(self.beside(1 << from) & free).map(move |to| [from, to]))
    }

    #[inline(always)]
    pub fn set_rank(&self, occupied: u32) -> usize {
        let low = occupied as usize % (1 << LOW_BITS);
        let high = (occupied >> LOW_BITS) as usize % (1 << LOW_BITS);
        usize::from(self.low_ranks[low]) + self.high_ranks[high] as usize
    }

    pub fn row(&self, occupied: u32, blank: usize) -> usize {
        self.row_of_set(self.set_rank(occupied), blank)
    }

    /// What [`Self::order_at`] and [`Self::row_of_set`] will read.
    #[inline(always)]
    pub fn addresses(&self, turned: usize, set: usize) -> [*const u8; 2] {
        [
            self.turned.as_ptr().wrapping_add(turned).cast(),
            self.rows.as_ptr().wrapping_add(set).cast(),
        ]
    }

    /// The order after a turn, at the turn plus the order before.
    #[inline(always)]
    pub fn order_at(&self, turned: usize) -> u16 {
        self.turned[turned]
    }

    #[inline(always)]
    pub fn row_of_set(&self, set: usize, blank: usize) -> usize {
        let SetRows { first, map } = self.rows[set];
        first as usize + usize::from(self.region_maps[map as usize][blank % 32])
    }

    /// The bit of a table that holds a placement's entry.
    #[inline(always)]
    pub fn index(&self, placement: Placement, blank: usize) -> usize {
        self.row(placement.occupied, blank) * self.stride + usize::from(placement.order)
    }

    /// The turn that moving a tile makes. Zero is none.
    #[inline(always)]
    pub fn turn(&self, occupied: u32, from: usize, to: usize) -> usize {
        let before = (occupied & ((1 << from) - 1)).count_ones() as usize;
        let after = ((occupied ^ 1 << from) & ((1 << to) - 1)).count_ones() as usize;
        self.turn_starts[(before * MAX_TILES + after) % (MAX_TILES * MAX_TILES)] as usize
    }

    pub fn turned(&self, turn: usize) -> &[u16] {
        &self.turned[turn..][..self.orders]
    }

    #[inline(always)]
    pub fn moved(
        &self,
        Placement { occupied, order }: Placement,
        from: usize,
        to: usize,
    ) -> Placement {
        let order = self.order_at(self.turn(occupied, from, to) + usize::from(order));
        Placement { occupied: occupied ^ 1 << from ^ 1 << to, order }
    }
}

/// Every set of `count` cells, in rising order, by Gosper's method.
fn sets(cells: usize, count: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    std::iter::successors(Some((1 << count) - 1), next).take_while(move |&set| set < 1 << cells)
}

/// The place of an order among all orders of the same distinct values, in dictionary order.
pub fn rank(order: &[u8]) -> u16 {
    let digit = |place: usize| order[place..].iter().filter(|&&later| later < order[place]).count();
    (0..order.len()).fold(0, |rank, place| rank * (order.len() - place) + digit(place)) as u16
}

fn unrank(mut rank: usize, tiles: usize) -> [u8; MAX_TILES] {
    let mut order = [0; MAX_TILES];
    for place in (0..tiles).rev() {
        let digit = (rank % (tiles - place)) as u8;
        rank /= tiles - place;
        order[place] = digit;
        for later in &mut order[place + 1..tiles] {
            *later += u8::from(*later >= digit);
        }
    }
    order
}
