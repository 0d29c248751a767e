//! The ways to split a frame's tiles into groups, from the cheapest tables to the strongest.

use super::frame::BoardFrame;
use crate::engine::sliding::board::Size;

pub const MAX_GROUPS: usize = 4;

/// A tier as it is drawn, with the blank's home in the corner.
struct Drawn {
    layouts: &'static [&'static str],
    /// As measured on hard boards.
    strength: f64,
}

/// The 7-8 layout is that of Korf and Felner (2002). The others were the best of a dozen.
const FOUR_BY_FOUR: [Drawn; 5] = [
    Drawn { layouts: &[".aaa/bbaa/bbcc/bccc"], strength: 1.0 },
    Drawn { layouts: &[".caa/ccaa/bbaa/bbbb"], strength: 6.0 },
    Drawn { layouts: &[".aaa/aaaa/cbbb/cbbb"], strength: 28.0 },
    Drawn { layouts: &[".aaa/aaaa/bbbb/bbbc"], strength: 60.0 },
    Drawn { layouts: &[".aaa/aaaa/bbbb/bbbb"], strength: 130.0 },
];
const FIVE_BY_FIVE: [Drawn; 2] =
    [Drawn { layouts: &[SIXES[0]], strength: 1.0 }, Drawn { layouts: &SIXES, strength: 1.6 }];
/// The first layout is Korf and Felner's, and the rest are from Clausecker's catalogues.
const SIXES: [&str; 15] = [
    ".aabb/aaabb/ccabb/ccddd/ccddd",
    ".abbb/aabbb/aaacc/dddcc/dddcc",
    ".aabb/aabbb/aabcc/dddcc/dddcc",
    ".abbb/aabbb/aaacc/ccccd/ddddd",
    ".aabb/aabbb/aabcc/ccccd/ddddd",
    ".abbb/aabbb/accdd/accdd/accdd",
    ".aabb/aaccb/aaccb/dddcb/dddcb",
    ".abbb/aabbb/acccd/acccd/adddd",
    ".abbc/aabbc/addbc/addbc/addcc",
    ".abbc/aabbc/aaabc/dddbc/dddcc",
    ".aabb/aabbb/acccb/acccd/ddddd",
    ".aabb/aaccb/adccb/addcb/dddcb",
    ".aabb/aabbb/acbdd/accdd/cccdd",
    ".aabb/aabbb/aaccb/dddcc/dddcc",
    ".aabb/aabbb/acddb/accdd/cccdd",
];
/// Any other tier's strength is its size to this power, which fits the small 4x4 tiers.
const POWER_OF_SIZE: f64 = 0.8;

/// Each group's home cells.
type Split = Vec<u32>;

#[derive(Clone)]
pub struct Tier {
    /// The home cells of each group. Splits may share a group.
    pub groups: Vec<u32>,
    /// Each split's places in `groups`.
    pub splits: Vec<Vec<usize>>,
    /// A search takes time in inverse proportion to this, among the tiers of one frame.
    pub strength: f64,
    cells: usize,
}

impl Tier {
    pub fn new(splits: &[Split], cells: usize) -> Self {
        let mut groups = Vec::new();
        let mut place = |&group: &u32| {
            groups.iter().position(|&known| known == group).unwrap_or_else(|| {
                groups.push(group);
                groups.len() - 1
            })
        };
        let splits = splits.iter().map(|split| split.iter().map(&mut place).collect()).collect();
        let tier = Self { groups, splits, strength: 1.0, cells };
        Self { strength: (tier.bytes().max(1) as f64).powf(POWER_OF_SIZE), ..tier }
    }

    pub fn largest_group(&self) -> usize {
        self.groups.iter().map(|group| group.count_ones() as usize).max().unwrap_or(0)
    }

    /// An estimate: the placements, times the regions that the blank has on average.
    fn entries(&self, group: u32) -> f64 {
        let tiles = group.count_ones() as usize;
        let regions = 1.0 + 12.0 * (tiles as f64 / self.cells as f64).powf(2.7);
        (self.cells - tiles + 1..=self.cells).map(|choices| choices as f64).product::<f64>()
            * regions
    }

    pub fn table_bytes(&self, group: u32) -> f64 {
        self.entries(group) / 8.0
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|&group| self.table_bytes(group)).sum::<f64>() as usize
    }

    /// A table needs two more bitsets of its size while it is built.
    pub fn building_bytes(&self) -> usize {
        let largest = self.groups.iter().map(|&group| self.entries(group)).fold(0.0, f64::max);
        self.bytes() + (largest / 3.0) as usize
    }
}

pub fn tiers(frame: BoardFrame) -> Vec<Tier> {
    let cells = frame.size.cells();
    let draw = |&Drawn { layouts, strength }: &Drawn| {
        let splits: Vec<Split> = layouts.iter().map(|it| with_blank_home(it, frame)).collect();
        Tier { strength, ..Tier::new(&splits, cells) }
    };
    match frame.size {
        Size { width: 4, height: 4 } => FOUR_BY_FOUR.iter().map(draw).collect(),
        Size { width: 5, height: 5 } => FIVE_BY_FIVE.iter().map(draw).collect(),
        _ => {
            // Groups of eight are too large for a board of more than 16 cells.
            let sizes = [5, 6, 8].into_iter().filter(|&most| most < 8 || cells <= 16);
            let mut splits: Vec<Split> =
                sizes.filter_map(|most| in_row_order(frame, most)).collect();
            splits.dedup();
            splits.into_iter().map(|split| Tier::new(&[split], cells)).collect()
        }
    }
}

/// Brings the blank from the corner: straight there if that keeps the first group together, and
/// otherwise by sliding down and then right.
fn with_blank_home(layout: &str, BoardFrame { size, blank_home }: BoardFrame) -> Split {
    let mut labels: Vec<char> = layout.chars().filter(|&label| label != '/').collect();
    let mut blank = 0;
    while blank != blank_home {
        let step = if blank / size.width < blank_home / size.width { size.width } else { 1 };
        let next = if blank == 0 && labels[blank_home] == 'a' && size.width == 5 {
            blank_home
        } else {
            blank + step
        };
        labels.swap(blank, next);
        blank = next;
    }
    let group =
        |label| (0..).zip(&labels).filter(|&(_, &it)| it == label).map(|(cell, _)| 1 << cell).sum();
    ('a'..='d').map(group).filter(|&group| group != 0).collect()
}

/// Even groups of at most `most` tiles. A frame is narrow, so row order keeps them compact.
fn in_row_order(BoardFrame { size, blank_home }: BoardFrame, most: usize) -> Option<Split> {
    let homes: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
    let count = homes.len().div_ceil(most).max(2);
    let group = |index| {
        homes[index * homes.len() / count..(index + 1) * homes.len() / count]
            .iter()
            .map(|cell| 1 << cell)
            .sum()
    };
    (count <= MAX_GROUPS).then(|| (0..count).map(group).collect())
}
