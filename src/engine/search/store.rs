//! The nodes that a search has made, with the way back to the start. A graph search holds each
//! state once, and a tree search holds every node.

use std::ops::Index;

pub use super::ids::NodeId;
use super::ids::{GROUP_BYTES, IdTable, Key, MAX_GROUPS, PLACES, Slots};
use super::problem::{Problem, Trail, action_between};
use super::{Ending, Event, Found, Search, Visit};
use crate::engine::limits::memory::{prefer_huge_pages, prefetch};
use crate::engine::limits::{Budget, Stop};

pub const ROOT: NodeId = 0;

/// What a frontier holds for each state, which is counted here with the rest.
const FRONTIER_BYTES: usize = 8;
const FEWEST_GROUPS: usize = 128;
/// A smaller table fits the processor's cache, and is the faster for being tight.
const CACHED_GROUPS: usize = 1 << 16;
/// How many states are prefetched together when the table is made again.
const TOGETHER: usize = 32;
const NODES_PER_CANCEL_CHECK: NodeId = 1 << 16;

pub struct StoredNode<P: Problem> {
    pub state: P::State,
    pub parent: NodeId,
    pub trail: P::Trail,
}

pub enum Seen {
    New(NodeId),
    Before(NodeId),
}

/// What a store is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Graph,
    Tree,
    /// The two sides of a bidirectional search, which have half the memory each.
    Forward,
    Backward,
}

/// Ids count up in the order of insertion. The table holds only ids, so a small state costs
/// 16 bytes and 7 to 14 more for its place in the table.
pub struct Store<P: Problem> {
    nodes: Vec<StoredNode<P>>,
    /// There is none until the root has a child, and never in a tree.
    ids: Option<IdTable>,
    /// It stands in for `ids` where the states have numbers.
    slots: Option<Slots>,
    state_count: Option<usize>,
    purpose: Purpose,
    node_bytes: usize,
    /// The most nodes that fit before the table grows or the memory runs out.
    room: usize,
    /// The size of the next table.
    next_groups: usize,
}

impl<P: Problem> Store<P> {
    pub fn new(problem: &P, root: &P::State, purpose: Purpose) -> Self {
        Self {
            nodes: vec![StoredNode { state: root.clone(), parent: ROOT, trail: P::Trail::START }],
            ids: None,
            slots: None,
            state_count: problem.state_count(),
            purpose,
            node_bytes: size_of::<StoredNode<P>>() + problem.heap_bytes() + FRONTIER_BYTES,
            room: 0,
            next_groups: FEWEST_GROUPS,
        }
    }

    /// The id that the next new node will have.
    #[inline]
    pub fn end(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline(always)]
    fn insert(&mut self, node: StoredNode<P>, budget: &Budget) -> Result<Seen, Stop> {
        if self.nodes.len() >= self.room {
            self.grow(budget)?;
        }
        let id = self.end();
        if let (Some(number), Some(slots)) = (P::number(&node.state), &mut self.slots) {
            match slots.get(number) {
                Some(known) => return Ok(Seen::Before(known)),
                None => slots.set(number, id),
            }
        } else if let Some(ids) = &mut self.ids {
            let key = Key::of(&node.state);
            match ids.find(key, |id| self.nodes[id as usize].state == node.state) {
                Ok(known) => return Ok(Seen::Before(known)),
                Err(vacancy) => ids.fill(vacancy, key, id),
            }
        }
        self.nodes.push(node);
        Ok(Seen::New(id))
    }

    /// The node that has this state. A tree knows of none.
    pub fn find(&self, state: &P::State) -> Option<NodeId> {
        let is_it = |id| self[id].state == *state;
        if self.purpose != Purpose::Tree && is_it(ROOT) {
            return Some(ROOT);
        }
        if let (Some(number), Some(slots)) = (P::number(state), &self.slots) {
            return slots.get(number);
        }
        self.ids.as_ref()?.find(Key::of(state), is_it).ok()
    }

    /// Takes the way through `parent` to a known state, if its trail `is_better` than the old one.
    #[inline(always)]
    pub fn reroute(
        &mut self,
        id: NodeId,
        parent: NodeId,
        action: P::Action,
        is_better: impl Fn(P::Trail, P::Trail) -> bool,
    ) -> bool {
        let trail = self[parent].trail.then(action);
        let node = &mut self.nodes[id as usize];
        let is_taken = is_better(trail, node.trail);
        if is_taken {
            node.trail = trail;
            node.parent = parent;
        }
        is_taken
    }

    /// Marks every state but the root as not yet reached.
    pub fn forget_trails(&mut self) {
        for node in &mut self.nodes[1..] {
            node.trail = P::Trail::UNREACHED;
        }
    }

    /// A depth-first search is done with the nodes from `end` on. Only a tree may drop them.
    #[inline(always)]
    pub fn release_from(&mut self, end: NodeId) {
        if self.purpose == Purpose::Tree {
            self.nodes.truncate(end as usize);
        }
    }

    /// The id that events give a node. The two sides of a bidirectional search must not clash.
    #[inline(always)]
    pub fn event_id(&self, id: NodeId) -> u64 {
        u64::from(self.purpose == Purpose::Backward) << NodeId::BITS | u64::from(id)
    }

    #[inline(always)]
    pub fn visit(&self, id: NodeId) -> Visit<&P::State> {
        Visit::blind(self.event_id(id), &self[id].state, self[id].trail)
    }

    /// The nodes from the root to `id`.
    pub fn path(&self, id: NodeId) -> Vec<&StoredNode<P>> {
        let ids = std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent));
        let mut path: Vec<_> = ids.map(|id| &self[id]).collect();
        path.reverse();
        path
    }

    #[inline]
    pub fn prefetch_node(&self, id: NodeId) {
        prefetch(self.nodes.as_ptr().wrapping_add(id as usize));
    }

    #[inline]
    pub fn prefetch_place(&self, state: &P::State) {
        if let Some(ids) = &self.ids {
            ids.prefetch(Key::of(state));
        }
    }

    /// Lets the lookups of a node's children wait for memory together.
    #[inline]
    pub fn prefetch_children(&self, problem: &P, id: NodeId) {
        if let Some(node) = self.nodes.get(id as usize) {
            for &action in problem.cheap_actions(&node.state) {
                self.prefetch_place(&problem.apply(&node.state, action));
            }
        }
    }

    /// Makes more room, if the memory allows.
    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        let sharers = if matches!(self.purpose, Purpose::Graph | Purpose::Tree) { 1 } else { 2 };
        let memory = budget.limits().memory / sharers;
        let groups = self.next_groups;
        let slots = self.state_count.filter(|&count| Slots::bytes(count) <= memory / 2);
        let index_bytes = slots.map_or(groups * GROUP_BYTES, Slots::bytes);
        let affordable = memory.saturating_sub(index_bytes) / self.node_bytes;
        // A table is filled to three quarters.
        let room = (groups * PLACES / 4 * 3).min(affordable);
        let stored = self.nodes.len();
        if room <= stored || groups > MAX_GROUPS {
            return Err(Stop::Memory);
        }
        self.nodes.try_reserve_exact(room - stored).map_err(|_| Stop::Memory)?;
        prefer_huge_pages(&mut self.nodes);
        if let Some(count) = slots.filter(|_| self.purpose != Purpose::Tree) {
            if self.slots.is_none() {
                let mut slots = Slots::new(count)?;
                slots.set(P::number(&self[ROOT].state).unwrap_or_default(), ROOT);
                self.slots = Some(slots);
            }
        } else if self.purpose != Purpose::Tree {
            // The old table goes before the new one is made, so the two never count at once.
            self.ids = None;
            self.ids = Some(self.index_all(groups, budget)?);
        }
        self.room = room;
        // Each new table means placing every node again, so a large one grows faster while memory is ample.
        let quadrupled = 4 * groups * (GROUP_BYTES + PLACES * self.node_bytes);
        self.next_groups *= if groups >= CACHED_GROUPS && quadrupled <= memory / 4 { 4 } else { 2 };
        Ok(())
    }

    fn index_all(&self, groups: usize, budget: &Budget) -> Result<IdTable, Stop> {
        let mut ids = IdTable::new(groups)?;
        let mut keys = [Key::default(); TOGETHER];
        for (first, nodes) in (ROOT..).step_by(TOGETHER).zip(self.nodes.chunks(TOGETHER)) {
            if first.is_multiple_of(NODES_PER_CANCEL_CHECK) {
                budget.check_cancelled()?;
            }
            for (key, node) in keys.iter_mut().zip(nodes) {
                *key = Key::of(&node.state);
                ids.prefetch(*key);
            }
            for (id, &key) in (first..).zip(&keys[..nodes.len()]) {
                if let Err(vacancy) = ids.find(key, |_| false) {
                    ids.fill(vacancy, key, id);
                }
            }
        }
        Ok(ids)
    }
}

impl<P: Problem> Index<NodeId> for Store<P> {
    type Output = StoredNode<P>;

    #[inline]
    fn index(&self, id: NodeId) -> &StoredNode<P> {
        &self.nodes[id as usize]
    }
}

impl<P: Problem> Search<'_, '_, P> {
    pub(super) fn new_store(&mut self) -> Store<P> {
        self.statistics.distinct = (!self.is_tree).then_some(1);
        let purpose = if self.is_tree { Purpose::Tree } else { Purpose::Graph };
        Store::new(self.problem, self.problem.start(), purpose)
    }

    /// Generates a child of `parent`, and stores it if it is new.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        store: &mut Store<P>,
        parent: NodeId,
        action: P::Action,
    ) -> Result<Seen, Stop> {
        let state = self.generate(&store[parent].state, action);
        // A third of a board's children undo the last action, and this spares them the table.
        let grandparent = store[parent].parent;
        if state == store[grandparent].state && !self.is_tree {
            return Ok(Seen::Before(grandparent));
        }
        self.admit(store, parent, action, state)
    }

    /// Stores a child that has been generated, if it is new.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        store: &mut Store<P>,
        parent: NodeId,
        action: P::Action,
        state: P::State,
    ) -> Result<Seen, Stop> {
        let trail = store[parent].trail.then(action);
        let seen = store.insert(StoredNode { state, parent, trail }, &self.budget)?;
        if let (Seen::New(_), Some(distinct)) = (&seen, &mut self.statistics.distinct) {
            *distinct += 1;
        }
        Ok(seen)
    }

    /// Like [`Self::reach`], but also takes a better way to a known state. Returns the child
    /// unless the known way is as good.
    #[inline(always)]
    pub(super) fn improve(
        &mut self,
        store: &mut Store<P>,
        parent: NodeId,
        action: P::Action,
        is_better: impl Fn(P::Trail, P::Trail) -> bool,
    ) -> Result<Option<NodeId>, Stop> {
        Ok(match self.reach(store, parent, action)? {
            Seen::New(id) => Some(id),
            Seen::Before(id) => store.reroute(id, parent, action, is_better).then_some(id),
        })
    }

    /// Tells of a child in a search that has no heuristic.
    #[inline(always)]
    pub(super) fn tell_kept(
        &mut self,
        store: &Store<P>,
        child: NodeId,
        action: P::Action,
    ) -> Result<(), Stop> {
        self.tell(|| {
            let parent = store.event_id(store[child].parent);
            Event::Keep { parent, action, node: store.visit(child) }
        })
    }

    /// Lists these nodes as the frontier, in a search that has no heuristic.
    #[cold]
    pub(super) fn tell_waiting(
        &mut self,
        store: &Store<P>,
        ids: impl Iterator<Item = NodeId>,
    ) -> Result<(), Stop> {
        self.tell(|| Event::frontier(ids.map(|id| store.visit(id))))
    }

    /// The actions from the root to `goal`.
    pub(super) fn solution(&mut self, store: &Store<P>, goal: NodeId) -> Found<P> {
        self.tell(|| Event::Goal(store.event_id(goal)))?;
        let mut actions = Vec::new();
        for pair in store.path(goal).windows(2) {
            actions.push(match pair[1].trail.last_action() {
                Some(action) => action,
                None => action_between(self.problem, &pair[0].state, &pair[1].state)?,
            });
        }
        Ok(Ending::Found(actions))
    }
}
