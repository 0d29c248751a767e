//! The inner loop: the children of a batch of nodes.
//!
//! A table read that is waited for costs as much as thirty that are not. So each pass first asks
//! for the entries of all the children, and only then reads them. An index is taken modulo its
//! array's length, which changes nothing and spares the check of its bounds.

use std::ops::Range;

use super::automaton::{Automaton, Cursor};
use super::frame::View;
use super::lens::{Lens, MAX_LENSES};
use super::space::Space;
use super::table::{PatternTable, has_risen};
use super::tiers::MAX_GROUPS;
use super::with_bit_instructions;
use crate::engine::limits::cpu::Level;
use crate::engine::limits::memory::prefetch;

/// The most nodes that are expanded together.
pub const MAX_BATCH: usize = 256;
const MAX_CHILDREN: usize = 4 * MAX_BATCH;
/// Fewer children than this cannot hide the wait for memory, so their lenses wait together.
const FEW: usize = 80;

/// Where one group's tiles are, and how far from home.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub struct GroupState {
    pub occupied: u32,
    pub order: u16,
    pub distance: u8,
}

/// A board as `L` lenses see it. The tiles themselves are never needed.
#[derive(Clone, Copy)]
pub struct BatchNode<const L: usize> {
    pub groups: [[GroupState; MAX_GROUPS]; L],
    pub cursor: Cursor,
    /// Its parent's place in the level above.
    pub parent: u16,
    pub estimates: [u8; L],
}

impl<const L: usize> BatchNode<L> {
    pub fn estimate(&self) -> u8 {
        self.estimates.into_iter().fold(0, u8::max)
    }
}

/// What the searches from one board have in common, whatever their lenses.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub tables: &'a [PatternTable],
    pub automaton: &'a Automaton,
    pub blank: usize,
    pub instructions: Level,
}

impl Tree<'_> {
    pub fn branches_at_root(self) -> usize {
        self.automaton.branches(Cursor::start(self.blank))
    }

    pub fn root<const L: usize>(self, lenses: &[Lens]) -> BatchNode<L> {
        BatchNode {
            groups: std::array::from_fn(|lens| lenses[lens].start),
            cursor: Cursor::start(self.blank),
            parent: 0,
            estimates: std::array::from_fn(|lens| lenses[lens].estimate()),
        }
    }
}

/// A move that is being tried.
#[derive(Clone, Copy, Default)]
struct Trial {
    cursor: Cursor,
    parent: u16,
}

/// What that move does to one group of one lens.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct GroupChange {
    group: GroupState,
    /// Its places in the tables that give the new order and the new row, and then its entry's.
    turned: u32,
    set: u32,
    index: u32,
    which: u8,
    blank: u8,
    estimate: u8,
}

/// A lens, with its tables at hand.
struct Lookup<'a> {
    view: View,
    spaces: [&'a Space; MAX_GROUPS],
    bits: [&'a [u8]; MAX_GROUPS],
}

pub struct Expander<'a, const L: usize> {
    lookups: [Lookup<'a>; L],
    tree: Tree<'a>,
    pub generated: u64,
    pub expanded: u64,
}

/// The children of a batch.
pub struct BatchScratch {
    children: [Trial; MAX_CHILDREN],
    changes: [[GroupChange; MAX_CHILDREN]; MAX_LENSES],
    /// The children that no lens has ruled out yet.
    alive: [u16; MAX_CHILDREN],
}

impl Default for BatchScratch {
    fn default() -> Self {
        Self {
            children: [Trial::default(); MAX_CHILDREN],
            changes: [[GroupChange::default(); MAX_CHILDREN]; MAX_LENSES],
            alive: [0; MAX_CHILDREN],
        }
    }
}

impl<'a, const L: usize> Expander<'a, L> {
    pub fn new(tree: Tree<'a>, lenses: &[Lens]) -> Self {
        let lookups = std::array::from_fn(|index| {
            let Lens { view, tables, .. } = lenses[index];
            Lookup {
                view,
                spaces: tables.map(|table| &*tree.tables[table].space),
                bits: tables.map(|table| &tree.tables[table].bits[..]),
            }
        });
        Self { lookups, tree, generated: 0, expanded: 0 }
    }

    /// The whole of the next level.
    pub fn expand_all(
        &mut self,
        scratch: &mut BatchScratch,
        level: &[BatchNode<L>],
        left: u8,
    ) -> Vec<BatchNode<L>> {
        let mut next = Vec::with_capacity(2 * level.len());
        for first in (0..level.len()).step_by(MAX_BATCH) {
            self.expand(scratch, level, first..level.len().min(first + MAX_BATCH), left, &mut next);
        }
        next
    }

    /// Appends, in move order, the children of `level[batch]` whose estimates are at most `left`.
    #[inline(never)]
    pub fn expand(
        &mut self,
        scratch: &mut BatchScratch,
        level: &[BatchNode<L>],
        batch: Range<usize>,
        left: u8,
        out: &mut Vec<BatchNode<L>>,
    ) {
        with_bit_instructions(
            self.tree.instructions,
            #[inline(always)]
            || self.expand_inline(scratch, level, batch, left, out),
        );
    }

    #[inline(always)]
    fn expand_inline(
        &mut self,
        scratch: &mut BatchScratch,
        level: &[BatchNode<L>],
        batch: Range<usize>,
        left: u8,
        out: &mut Vec<BatchNode<L>>,
    ) {
        let BatchScratch { children, changes, alive } = scratch;
        let mut count = 0;
        self.expanded += batch.len() as u64;
        for (parent, node) in batch.clone().zip(&level[batch]) {
            for &cursor in self.tree.automaton.next(node.cursor) {
                children[count % MAX_CHILDREN] = Trial { cursor, parent: parent as u16 };
                alive[count % MAX_CHILDREN] = count as u16;
                count += usize::from(cursor != Cursor::NONE);
            }
        }
        self.generated += count as u64;
        let together = if count < FEW { L } else { 1 };
        for lenses in (0..L).step_by(together).map(|first| first..first + together) {
            for lens in lenses.clone() {
                let changes = &mut changes[lens];
                self.lookups[lens].locate(level, lens, children, &alive[..count], changes);
            }
            for lens in lenses.clone() {
                self.lookups[lens].look_up(&alive[..count], &mut changes[lens]);
            }
            for lens in lenses {
                count = self.lookups[lens].prune(&mut alive[..count], &mut changes[lens], left);
            }
        }
        let first = out.len();
        out.extend(
            alive[..count].iter().map(|&child| {
                level[usize::from(children[usize::from(child) % MAX_CHILDREN].parent)]
            }),
        );
        for (node, &child) in out[first..].iter_mut().zip(&*alive) {
            let child = usize::from(child) % MAX_CHILDREN;
            node.cursor = children[child].cursor;
            node.parent = children[child].parent;
            prefetch(self.tree.automaton.next(node.cursor));
            for (lens, changes) in changes[..L].iter().enumerate() {
                let GroupChange { group, which, estimate, .. } = changes[child];
                node.groups[lens][usize::from(which) % MAX_GROUPS] = group;
                node.estimates[lens] = estimate;
            }
        }
    }
}

impl Lookup<'_> {
    /// Finds the group that each move disturbs.
    #[inline(always)]
    fn locate<const L: usize>(
        &self,
        level: &[BatchNode<L>],
        lens: usize,
        children: &[Trial; MAX_CHILDREN],
        alive: &[u16],
        changes: &mut [GroupChange; MAX_CHILDREN],
    ) {
        let cells = &self.view;
        for child in alive.iter().map(|&child| usize::from(child) % MAX_CHILDREN) {
            let parent = &level[usize::from(children[child].parent)];
            // The tile goes where the blank was.
            let from = cells[children[child].cursor.cell()] % 32;
            let to = cells[parent.cursor.cell()] % 32;
            let groups = &parent.groups[lens];
            // Each bit of the group's number is looked up at once, with no branch.
            let holders = |bit: usize| {
                (0..MAX_GROUPS)
                    .filter(|group| group & bit != 0)
                    .fold(0, |all, group| all | groups[group].occupied)
            };
            let which = (holders(1) >> from & 1) as usize + 2 * (holders(2) >> from & 1) as usize;
            let GroupState { occupied, order, distance } = groups[which];
            let space = self.spaces[which];
            let turned = space.turn(occupied, from.into(), to.into()) + usize::from(order);
            let occupied = occupied ^ 1 << from ^ 1 << to;
            let set = space.set_rank(occupied);
            for address in space.addresses(turned, set) {
                prefetch(address);
            }
            let change = &mut changes[child];
            change.group.occupied = occupied;
            change.group.distance = distance;
            change.turned = turned as u32;
            change.set = set as u32;
            change.which = which as u8;
            change.blank = from;
            change.estimate = parent.estimates[lens];
        }
    }

    /// Finds the entry that each change leads to, and starts to fetch it.
    #[inline(always)]
    fn look_up(&self, alive: &[u16], changes: &mut [GroupChange; MAX_CHILDREN]) {
        for &child in alive {
            let change = &mut changes[usize::from(child) % MAX_CHILDREN];
            let which = usize::from(change.which) % MAX_GROUPS;
            let space = self.spaces[which];
            let order = space.order_at(change.turned as usize);
            let index = space.row_of_set(change.set as usize, change.blank.into()) * space.stride
                + usize::from(order);
            prefetch(self.bits[which].as_ptr().wrapping_add(index / 8));
            change.group.order = order;
            change.index = index as u32;
        }
    }

    /// Closes up the children that stay, without a branch, and returns how many they are.
    #[inline(always)]
    fn prune(
        &self,
        alive: &mut [u16],
        changes: &mut [GroupChange; MAX_CHILDREN],
        left: u8,
    ) -> usize {
        let mut kept = 0;
        for index in 0..alive.len() {
            let change = &mut changes[usize::from(alive[index]) % MAX_CHILDREN];
            let bits = self.bits[usize::from(change.which) % MAX_GROUPS];
            let step =
                (2 * u8::from(has_risen(bits, change.index as usize, change.group.distance)))
                    .wrapping_sub(1);
            change.group.distance = change.group.distance.wrapping_add(step);
            change.estimate = change.estimate.wrapping_add(step);
            alive[kept] = alive[index];
            kept += usize::from(change.estimate <= left);
        }
        kept
    }
}
