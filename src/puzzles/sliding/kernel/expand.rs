//! The inner loop: the children of a batch of nodes.
//!
//! A table read that is waited for costs as much as thirty that are not. So each pass first asks
//! for the entries of all the children, and only then reads them.

use super::automaton::{Automaton, Position};
use super::frame::View;
use super::space::{Placement, Space};
use super::table::{Table, has_risen};

/// The most nodes that are expanded together.
pub const MAX_BATCH: usize = 256;
const MAX_CHILDREN: usize = 4 * MAX_BATCH;

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub struct Group {
    pub occupied: u32,
    pub order: u16,
    pub distance: u8,
}

/// A board as `V` views of `G` groups. The tiles themselves are never needed.
#[derive(Clone, Copy)]
pub struct Node<const G: usize, const V: usize> {
    pub groups: [[Group; G]; V],
    pub position: Position,
    /// Its parent's place in the level above.
    pub parent: u16,
    pub estimates: [u8; V],
}

/// A move that is being tried, with what it does to one group of each view.
#[derive(Clone, Copy)]
struct Child<const V: usize> {
    changed: [Group; V],
    position: Position,
    parent: u16,
    which: [u8; V],
    estimates: [u8; V],
    index: u32,
}

pub struct Expander<'a, const G: usize, const V: usize> {
    spaces: [&'a Space; G],
    bits: [&'a [u8]; G],
    views: [View; V],
    automaton: &'a Automaton,
    children: Box<[Child<V>; MAX_CHILDREN]>,
    pub generated: u64,
    pub expanded: u64,
}

impl<'a, const G: usize, const V: usize> Expander<'a, G, V> {
    pub fn new(tables: &'a [Table], views: &[View], automaton: &'a Automaton) -> Self {
        let child = Child {
            changed: [Group::default(); V],
            position: Position::NONE,
            parent: 0,
            which: [0; V],
            estimates: [0; V],
            index: 0,
        };
        Self {
            spaces: std::array::from_fn(|group| &*tables[group].space),
            bits: std::array::from_fn(|group| &tables[group].bits[..]),
            views: std::array::from_fn(|view| views[view]),
            automaton,
            children: Box::new([child; MAX_CHILDREN]),
            generated: 0,
            expanded: 0,
        }
    }

    /// Appends, in move order, the children of `level[batch]` whose estimates are at most `left`.
    #[inline(always)]
    pub fn expand(
        &mut self,
        level: &[Node<G, V>],
        batch: std::ops::Range<usize>,
        left: u8,
        out: &mut Vec<Node<G, V>>,
    ) {
        let mut count = 0;
        self.expanded += batch.len() as u64;
        for (parent, node) in batch.clone().zip(&level[batch]) {
            for &position in self.automaton.next(node.position) {
                let child = &mut self.children[count % MAX_CHILDREN];
                (child.position, child.parent) = (position, parent as u16);
                count += usize::from(position != Position::NONE);
            }
        }
        self.generated += count as u64;
        for view in 0..V {
            self.look_up(level, view, count);
            count = self.prune(view, count, left);
        }
        out.extend(self.children[..count].iter().map(|child| {
            let Child { position, parent, estimates, .. } = *child;
            Node { groups: level[usize::from(parent)].groups, position, parent, estimates }
        }));
        let first = out.len() - count;
        for (node, child) in out[first..].iter_mut().zip(self.children.iter()) {
            for view in 0..V {
                node.groups[view][usize::from(child.which[view]).min(G - 1)] = child.changed[view];
            }
        }
    }

    #[inline(always)]
    fn look_up(&mut self, level: &[Node<G, V>], view: usize, count: usize) {
        let cells = &self.views[view];
        for child in &mut self.children[..count] {
            let parent = &level[usize::from(child.parent)];
            // The tile goes where the blank was.
            let [from, to] =
                [child.position, parent.position].map(|it| usize::from(cells[it.cell()]) % 32);
            let groups = &parent.groups[view];
            let which = (1..G)
                .map(|group| group * (groups[group].occupied >> from & 1) as usize)
                .sum::<usize>()
                .min(G - 1);
            let (Group { occupied, order, distance }, space) = (groups[which], self.spaces[which]);
            let placement = space.moved(Placement { occupied, order }, from, to);
            let index = space.index(placement, from);
            prefetch(self.bits[which], index / 8);
            child.changed[view] =
                Group { occupied: placement.occupied, order: placement.order, distance };
            (child.which[view], child.estimates[view], child.index) =
                (which as u8, parent.estimates[view], index as u32);
        }
    }

    /// Closes up the children that stay, without a branch, and returns how many they are.
    #[inline(always)]
    fn prune(&mut self, view: usize, count: usize, left: u8) -> usize {
        let mut kept = 0;
        for index in 0..count.min(MAX_CHILDREN) {
            let child = self.children[index];
            let (bits, before) = (
                self.bits[usize::from(child.which[view]).min(G - 1)],
                child.changed[view].distance,
            );
            let change =
                (2 * u8::from(has_risen(bits, child.index as usize, before))).wrapping_sub(1);
            let estimate = child.estimates[view].wrapping_add(change);
            let place = &mut self.children[kept % MAX_CHILDREN];
            *place = child;
            (place.changed[view].distance, place.estimates[view]) =
                (before.wrapping_add(change), estimate);
            kept += usize::from(estimate <= left);
        }
        kept
    }
}

#[inline(always)]
fn prefetch(bytes: &[u8], index: usize) {
    let address = bytes.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing and never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
