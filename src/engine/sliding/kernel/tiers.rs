//! The ways to split a frame's tiles into groups, from the cheapest tables to the strongest.

use super::frame::BoardFrame;
use crate::engine::sliding::board::Size;

pub const MAX_GROUPS: usize = 4;

/// With the blank's home in the corner. The 7-8 layout is that of Korf and Felner (2002). The others
/// were the best of a dozen on random boards.
const FOUR_BY_FOUR: [&[&str]; 5] = [
    &[".aaa/bbaa/bbcc/bccc"],
    &[".caa/ccaa/bbaa/bbbb"],
    &[".aaa/aaaa/cbbb/cbbb"],
    &[".aaa/aaaa/bbbb/bbbc"],
    &[".aaa/aaaa/bbbb/bbbb"],
];
/// The first layout is Korf and Felner's, and the rest are those of Clausecker and Reinefeld (2019).
const FIVE_BY_FIVE: [&str; 15] = [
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
/// How many times sooner a search ends when it has several splits to choose from.
const GAIN_OF_CHOICE: f64 = 1.6;
const LARGE_BYTES: f64 = 40e6;

/// Each group's home cells.
type Split = Vec<u32>;

#[derive(Clone)]
pub struct Tier {
    /// The home cells of each group. Splits may share a group.
    pub groups: Vec<u32>,
    /// Each split's places in `groups`.
    pub splits: Vec<Vec<usize>>,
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
        Self { groups, splits, cells }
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

    /// A search takes nodes in inverse proportion to this. The powers fit the 4x4 tiers, which gain
    /// less from their size once they are large.
    pub fn strength(&self) -> f64 {
        let bytes: f64 = self.splits[0].iter().map(|&it| self.table_bytes(self.groups[it])).sum();
        let choice = if self.splits.len() > 1 { GAIN_OF_CHOICE } else { 1.0 };
        bytes.max(1.0).powf(0.45) * bytes.clamp(1.0, LARGE_BYTES).powf(0.35) * choice
    }
}

pub fn tiers(frame: BoardFrame) -> Vec<Tier> {
    let cells = frame.size.cells();
    let draw = |layouts: &&[&str]| layouts.iter().map(|it| with_blank_home(it, frame)).collect();
    let mut tiers: Vec<Vec<Split>> = match frame.size {
        Size { width: 4, height: 4 } => FOUR_BY_FOUR.iter().map(draw).collect(),
        Size { width: 5, height: 5 } => {
            [&FIVE_BY_FIVE[..1], &FIVE_BY_FIVE].iter().map(draw).collect()
        }
        // Groups of eight are too large for a board of more than 16 cells.
        _ => [5, 6, 8]
            .into_iter()
            .filter(|&most| most < 8 || cells <= 16)
            .filter_map(|most| Some(vec![in_row_order(frame, most)?]))
            .collect(),
    };
    tiers.dedup();
    tiers.iter().map(|splits| Tier::new(splits, cells)).collect()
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
