//! One iteration of IDA*, a batch of one level at a time.
//!
//! Each level's nodes are in move order, and the first of them are followed to the bottom before
//! the rest. Every goal of an iteration is at its bound, so the first one met is the first in
//! move order, whatever the batch size, the tables or the number of threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::expand::{BatchNode, BatchScratch, Expander, Tree};
use super::lens::{Lens, MAX_LENSES};
use crate::engine::limits::{Budget, Stop};
use crate::engine::sliding::context::Spares;

/// A shared iteration is cut into at least this many subtrees, of which a thread takes a few.
const SUBTREES: usize = 4096;
const SUBTREES_A_TURN: usize = 16;
const NODES_A_POLL: u64 = 1 << 14;

/// The blank's cells, from the start to the goal.
type Route = Vec<usize>;

pub struct Iteration<'a> {
    pub tree: Tree<'a>,
    pub lenses: &'a [Lens],
    /// The cells to which the first move may take the blank, a bit each.
    pub openings: u32,
    pub budget: &'a Budget,
    /// How many nodes are expanded together.
    pub batch: usize,
    /// If all the budget's threads are to share the work, a scratch for each.
    pub shared: Option<&'a Spares<BatchScratch>>,
    pub generated: AtomicU64,
    pub expanded: AtomicU64,
}

/// A goal under the root of that index.
struct Hit {
    root: usize,
    route: Route,
}

/// How the threads take the roots in order. One that ends the search stops only those after it.
struct Turns {
    next: AtomicUsize,
    earliest_end: AtomicUsize,
}

/// How the search ended, in the turn that began at that root.
struct TurnEnd {
    first_root: usize,
    result: Result<Hit, Stop>,
}

impl Iteration<'_> {
    /// No lens may put the start beyond `bound`.
    pub fn run(&self, bound: u8, scratch: &mut BatchScratch) -> Result<Option<Route>, Stop> {
        match self.lenses.len() {
            1 => self.search::<1>(bound, scratch),
            2 => self.search::<2>(bound, scratch),
            3 => self.search::<3>(bound, scratch),
            _ => self.search::<MAX_LENSES>(bound, scratch),
        }
    }

    /// Adds an expander's counts to the totals, and asks the budget.
    fn report<const L: usize>(&self, expander: &mut Expander<L>) -> Result<(), Stop> {
        self.expanded.fetch_add(std::mem::take(&mut expander.expanded), Relaxed);
        let generated = std::mem::take(&mut expander.generated);
        self.budget.poll(self.generated.fetch_add(generated, Relaxed) + generated)
    }

    fn search<const L: usize>(
        &self,
        bound: u8,
        scratch: &mut BatchScratch,
    ) -> Result<Option<Route>, Stop> {
        let top = self.spread::<L>(bound, scratch)?;
        let roots = &top[top.len() - 1];
        let left = bound - (top.len() - 1) as u8;
        let turns = Turns { next: AtomicUsize::new(0), earliest_end: AtomicUsize::new(usize::MAX) };
        let end = match self.shared {
            None => self.take_turns(roots, left, &turns, scratch),
            Some(scratches) => {
                let work = || self.take_turns(roots, left, &turns, &mut scratches.lend());
                let ends = self.budget.on_every_thread(work)?;
                ends.into_iter().flatten().min_by_key(|end| end.first_root)
            }
        };
        let Some(end) = end else { return Ok(None) };
        let hit = end.result?;
        let above = trace(&top, end.first_root + hit.root).route;
        Ok(Some([&above[..top.len() - 1], &hit.route].concat()))
    }

    /// The levels down to the openings, or until the last has enough subtrees to share out.
    fn spread<const L: usize>(
        &self,
        bound: u8,
        scratch: &mut BatchScratch,
    ) -> Result<Vec<Vec<BatchNode<L>>>, Stop> {
        let mut expander = Expander::new(self.tree, self.lenses);
        let mut top = vec![vec![self.tree.root(self.lenses)]];
        for left in (0..bound).rev() {
            let mut next = expander.expand_all(scratch, &top[top.len() - 1], left);
            if top.len() == 1 {
                next.retain(|node| self.openings >> node.cursor.cell() & 1 == 1);
            }
            let is_enough = self.shared.is_none() || next.len() >= SUBTREES;
            top.push(next);
            if is_enough {
                break;
            }
        }
        self.report(&mut expander)?;
        Ok(top)
    }

    /// One thread's part: it searches under a few roots at a time, `left` moves deep.
    fn take_turns<const L: usize>(
        &self,
        roots: &[BatchNode<L>],
        left: u8,
        turns: &Turns,
        scratch: &mut BatchScratch,
    ) -> Option<TurnEnd> {
        let mut expander = Expander::new(self.tree, self.lenses);
        let mut levels = vec![Vec::new(); usize::from(left) + 1];
        loop {
            let first_root = turns.next.fetch_add(SUBTREES_A_TURN, Relaxed);
            let is_wanted = || first_root < turns.earliest_end.load(Relaxed);
            if first_root >= roots.len() || !is_wanted() {
                return None;
            }
            levels[0] = roots[first_root..roots.len().min(first_root + SUBTREES_A_TURN)].to_vec();
            let found = self.descend(&mut expander, scratch, &mut levels, &is_wanted);
            let result = match (found, self.report(&mut expander)) {
                (Ok(Some(hit)), _) => Ok(hit),
                (Err(stop), _) | (Ok(None), Err(stop)) => Err(stop),
                (Ok(None), Ok(())) => continue,
            };
            turns.earliest_end.fetch_min(first_root, Relaxed);
            return Some(TurnEnd { first_root, result });
        }
    }

    /// Searches under `levels[0]`. There is a level for each move up to the bound.
    fn descend<const L: usize>(
        &self,
        expander: &mut Expander<L>,
        scratch: &mut BatchScratch,
        levels: &mut [Vec<BatchNode<L>>],
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Hit>, Stop> {
        let bottom = levels.len() - 1;
        let mut depth = 0;
        // How many nodes of each level have been expanded.
        let mut done = [0; 1 << u8::BITS];
        let poll_after = if self.budget.limits().nodes.is_some() { 0 } else { NODES_A_POLL };
        while depth < bottom {
            let (upper, lower) = levels.split_at_mut(depth + 1);
            let level = &upper[depth];
            let below = &mut lower[0];
            below.clear();
            // Batches that leave few children are pooled, to keep the next level's batch full.
            while done[depth] < level.len() && below.len() < self.batch / 2 {
                let batch = done[depth]..level.len().min(done[depth] + self.batch);
                done[depth] = batch.end;
                expander.expand(scratch, level, batch, (bottom - depth - 1) as u8, below);
            }
            if !below.is_empty() {
                depth += 1;
                done[depth] = 0;
            } else if let Some(above) = (0..depth).rfind(|&above| done[above] < levels[above].len())
            {
                depth = above;
            } else {
                return Ok(None);
            }
            if expander.generated > poll_after {
                self.report(expander)?;
                if !is_wanted() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(trace(levels, 0)))
    }
}

/// The way down to a node of the last level.
fn trace<const L: usize>(levels: &[Vec<BatchNode<L>>], mut index: usize) -> Hit {
    let mut hit = Hit { root: index, route: vec![0; levels.len()] };
    for (cell, level) in hit.route.iter_mut().zip(levels).rev() {
        *cell = level[index].cursor.cell();
        hit.root = index;
        index = level[index].parent.into();
    }
    hit
}
