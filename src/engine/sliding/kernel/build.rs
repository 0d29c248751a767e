//! Fills a table by breadth-first search on bitsets, a whole row at a time.
//!
//! A move goes between the even rows and the odd ones. So a layer reads one half of the frontier and
//! writes the other, and threads can take shares of the written half with no locking.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::space::{BlankRegion, Space};
use super::table::PatternTable;
use super::turner::{BLOCK, Turner};
use super::with_bit_instructions;
use crate::engine::limits::memory::pages;
use crate::engine::limits::{Budget, Stop, on_own_threads};
use crate::engine::sliding::context::locked;

/// The rows that a thread takes at a time. They are enough to fill a few blocks for each turn.
const SHARE_ROWS: usize = 2048;

type Word = [u8; 8];

/// A move into a row.
#[derive(Clone, Copy)]
struct RowEdge {
    turn: u32,
    /// The row's place in its share.
    target: u16,
    /// The place of the row that it comes from, among those of that parity.
    source: u32,
}

/// The moves between the rows of a space, for each share of the even rows and of the odd ones.
pub struct RowGraph([Vec<Vec<RowEdge>>; 2]);

impl RowGraph {
    pub fn new(space: &Space) -> Self {
        let share = |regions: &[BlankRegion], first_source: usize| {
            let mut edges = Vec::new();
            for (target, &region) in (0..).zip(regions) {
                edges.extend(space.moves(region).map(|[from, to]| {
                    let before = region.occupied ^ 1 << from ^ 1 << to;
                    let turn = space.turn(before, to, from) as u32;
                    RowEdge {
                        turn,
                        target,
                        source: (space.row(before, from) - first_source) as u32,
                    }
                }));
            }
            edges.sort_by_key(|edge| edge.turn);
            edges
        };
        let half = |regions: &[BlankRegion], first_source| {
            regions.chunks(SHARE_ROWS).map(|regions| share(regions, first_source)).collect()
        };
        let (even, odd) = space.regions.split_at(space.even_rows);
        Self([half(even, space.even_rows), half(odd, 0)])
    }
}

#[derive(Clone, Copy, Default)]
struct RowState {
    reached: u32,
    /// Whether its frontier holds the latest layer of its parity.
    is_live: bool,
}

/// The rows of the other parity, which this layer reads.
struct Sources<'a> {
    frontier: &'a [u8],
    states: &'a [RowState],
}

/// Some of the rows that this layer writes.
struct Share<'a> {
    /// The moves into them, by turn and then by row.
    edges: &'a [RowEdge],
    frontier: &'a mut [u8],
    visited: &'a mut [u8],
    bits: &'a mut [u8],
    states: &'a mut [RowState],
}

/// `report` hears how many entries are done.
pub fn fill(
    table: &mut PatternTable,
    graph: &RowGraph,
    budget: &Budget,
    threads: usize,
    report: &(dyn Fn(u64) + Sync),
) -> Result<(), Stop> {
    let space = &*table.space.clone();
    let goal_row = table.goal_row();
    let row_bytes = space.stride / 8;
    let rows = space.regions.len();
    let mut frontier = pages(rows * row_bytes)?;
    let mut visited = pages(rows * row_bytes)?;
    let mut states = vec![RowState::default(); rows];
    frontier[goal_row * row_bytes] = 1;
    visited[goal_row * row_bytes] = 1;
    states[goal_row] = RowState { reached: 1, is_live: true };
    let done = AtomicU64::new(1);

    for depth in 1_usize.. {
        let writes_even = (goal_row < space.even_rows) == depth.is_multiple_of(2);
        let first = if writes_even { 0 } else { space.even_rows };
        let (own_frontier, frontier) =
            halves(&mut frontier, space.even_rows * row_bytes, writes_even);
        let (own_states, states) = halves(&mut states, space.even_rows, writes_even);
        let sources = Sources { frontier, states };
        let edges = &graph.0[usize::from(!writes_even)];
        let threads = threads.min(edges.len());
        let share_bytes = SHARE_ROWS * row_bytes;
        let frontiers = own_frontier.chunks_mut(share_bytes);
        let visited = visited[first * row_bytes..].chunks_mut(share_bytes);
        let bits = table.bits[first * row_bytes..].chunks_mut(share_bytes);
        let shares =
            own_states.chunks_mut(SHARE_ROWS).zip(frontiers).zip(visited).zip(bits).zip(edges);
        let shares = Mutex::new(shares.map(|((((states, frontier), visited), bits), edges)| {
            Share { edges, frontier, visited, bits, states }
        }));
        let before = done.load(Relaxed);
        let work = || {
            let mut layer = LayerBuilder::new(space, &sources, depth);
            while budget.check_cancelled().is_ok() {
                let Some(share) = locked(&shares).next() else { break };
                let found = with_bit_instructions(
                    budget.instructions(),
                    #[inline(always)]
                    || layer.advance(share),
                );
                report(done.fetch_add(found, Relaxed));
            }
        };
        on_own_threads(threads, work);
        budget.check_cancelled()?;
        if done.load(Relaxed) == before {
            break;
        }
    }
    Ok(())
}

/// The half that is written, and the half that is read.
fn halves<T>(all: &mut [T], middle: usize, writes_first: bool) -> (&mut [T], &[T]) {
    let (first, second) = all.split_at_mut(middle);
    if writes_first { (first, second) } else { (second, first) }
}

/// One thread's working space for one layer.
struct LayerBuilder<'a> {
    space: &'a Space,
    sources: &'a Sources<'a>,
    /// All ones if this depth's second bit is set.
    depth_bit: u64,
    row_words: usize,
    turner: Turner,
    /// The row of the share to which each row of the turner belongs.
    targets: Vec<usize>,
}

impl<'a> LayerBuilder<'a> {
    fn new(space: &'a Space, sources: &'a Sources, depth: usize) -> Self {
        let row_words = space.stride / BLOCK;
        let depth_bit = if depth & 2 == 0 { 0 } else { u64::MAX };
        let turner = Turner::new(row_words);
        Self { space, sources, depth_bit, row_words, turner, targets: Vec::new() }
    }

    /// Returns how many entries it found.
    #[inline(always)]
    fn advance(&mut self, mut share: Share) -> u64 {
        for state in &mut *share.states {
            state.is_live = false;
        }
        for alike in share.edges.chunk_by(|one, other| one.turn == other.turn) {
            self.pull(alike, &mut share);
        }
        self.keep_new(share)
    }

    /// Adds to the share's frontier all that some moves with one turn bring to it.
    #[inline(always)]
    fn pull(&mut self, edges: &[RowEdge], share: &mut Share) {
        let turn = edges[0].turn as usize;
        let frontier: &[Word] = self.sources.frontier.as_chunks().0;
        for edge in edges {
            let source = edge.source as usize;
            let target = usize::from(edge.target);
            let is_full = share.states[target].reached as usize == self.space.orders;
            if is_full || !self.sources.states[source].is_live {
                continue;
            }
            let words = frontier[source * self.row_words..][..self.row_words].iter();
            let words = words.map(|&word| u64::from_le_bytes(word));
            if turn == 0 {
                share.add(target, words);
                continue;
            }
            // A row's first source overwrites what the turner held before.
            let kept = if self.targets.last() == Some(&target) { u64::MAX } else { 0 };
            if kept == 0 {
                if self.targets.len() == BLOCK {
                    self.flush(turn, share);
                }
                self.targets.push(target);
            }
            for (word, more) in self.turner.row(self.targets.len() - 1).iter_mut().zip(words) {
                *word = *word & kept | more;
            }
        }
        if !self.targets.is_empty() {
            self.flush(turn, share);
        }
    }

    #[inline(always)]
    fn flush(&mut self, turn: usize, share: &mut Share) {
        self.turner.turn(self.space.turned(turn));
        for (index, target) in self.targets.drain(..).enumerate() {
            share.add(target, self.turner.row(index).iter().copied());
        }
    }

    /// Leaves in the frontier only what was never reached before, and returns how much that is.
    #[inline(always)]
    fn keep_new(&self, share: Share) -> u64 {
        let mut found = 0;
        let frontier: &mut [Word] = share.frontier.as_chunks_mut().0;
        let visited: &mut [Word] = share.visited.as_chunks_mut().0;
        let bits: &mut [Word] = share.bits.as_chunks_mut().0;
        for (index, state) in share.states.iter_mut().enumerate().filter(|(_, it)| it.is_live) {
            let words = index * self.row_words..(index + 1) * self.row_words;
            let rows = frontier[words.clone()]
                .iter_mut()
                .zip(&mut visited[words.clone()])
                .zip(&mut bits[words]);
            let mut count = 0;
            for ((frontier, visited), bits) in rows {
                let new = u64::from_le_bytes(*frontier) & !u64::from_le_bytes(*visited);
                *frontier = new.to_le_bytes();
                *visited = (u64::from_le_bytes(*visited) | new).to_le_bytes();
                *bits = (u64::from_le_bytes(*bits) | new & self.depth_bit).to_le_bytes();
                count += new.count_ones();
            }
            *state = RowState { reached: state.reached + count, is_live: count > 0 };
            found += u64::from(count);
        }
        found
    }
}

impl Share<'_> {
    /// An earlier layer may still be in the row, and does no harm, since it has been visited.
    #[inline(always)]
    fn add(&mut self, row: usize, words: impl ExactSizeIterator<Item = u64>) {
        self.states[row].is_live = true;
        let frontier: &mut [Word] = self.frontier.as_chunks_mut().0;
        for (word, more) in frontier[row * words.len()..].iter_mut().zip(words) {
            *word = (u64::from_le_bytes(*word) | more).to_le_bytes();
        }
    }
}
