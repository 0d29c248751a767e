//! The priority queue of best-first search. Estimates take few values, so nodes wait in one bucket
//! for each, at four bytes a node.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};

use super::store::NodeId;

/// Roughly what a bucket costs, which matters when an estimate takes many values.
const BUCKET_BYTES: usize = 128;

/// Which of the nodes with the lowest f goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    #[default]
    Newest,
    Oldest,
    /// And of those the newest.
    LowestH,
}

impl Ties {
    pub const ALL: [Self; 3] = [Self::Newest, Self::Oldest, Self::LowestH];

    pub fn name(self) -> &'static str {
        ["newest", "oldest", "lowest-h"][self as usize]
    }
}

#[derive(PartialEq)]
struct Rank {
    f: f64,
    h: f64,
}

impl Eq for Rank {}

impl Ord for Rank {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.f.total_cmp(&other.f).then_with(|| self.h.total_cmp(&other.h))
    }
}

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct Frontier {
    ties: Ties,
    buckets: BTreeMap<Rank, VecDeque<NodeId>>,
}

impl Frontier {
    pub fn new(ties: Ties) -> Self {
        Self { ties, buckets: BTreeMap::new() }
    }

    pub fn bucket_bytes(&self) -> usize {
        self.buckets.len() * BUCKET_BYTES
    }

    #[inline]
    pub fn push(&mut self, id: NodeId, f: f64, h: f64) {
        let h = if self.ties == Ties::LowestH { h } else { 0.0 };
        self.buckets.entry(Rank { f, h }).or_default().push_back(id);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        loop {
            let mut first = self.buckets.first_entry()?;
            let bucket = first.get_mut();
            match if self.ties == Ties::Oldest { bucket.pop_front() } else { bucket.pop_back() } {
                None => drop(first.remove()),
                id => return id,
            }
        }
    }
}
