//! The states that a search has seen, each once, with the way back to the start.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, Stop};
use super::problem::Problem;

pub type NodeId = u32;

pub const ROOT: NodeId = 0;

/// What a frontier holds for each state, which is counted here with the rest.
const FRONTIER_BYTES: usize = 8;

pub struct Node<S> {
    pub state: S,
    pub parent: NodeId,
    pub g: u32,
}

pub enum Seen {
    New(NodeId),
    Before(NodeId),
}

/// Ids count up in the order of insertion. The table holds only ids, so a small state costs
/// 16 bytes and some 8 more for its place in the table.
pub struct Store<S> {
    nodes: Vec<Node<S>>,
    ids: HashTable<NodeId>,
    node_bytes: usize,
    /// The most nodes that fit before the table grows or the memory runs out.
    room: usize,
    /// This store may use one part in this many of the budget's memory.
    sharers: usize,
}

impl<S: Clone + Eq + std::hash::Hash> Store<S> {
    pub fn new<P: Problem<State = S>>(problem: &P, root: &S, sharers: usize) -> Self {
        let node_bytes = size_of::<Node<S>>() + problem.heap_bytes() + FRONTIER_BYTES;
        let nodes = vec![Node { state: root.clone(), parent: ROOT, g: 0 }];
        Self { nodes, ids: HashTable::new(), node_bytes, room: 0, sharers }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn insert(&mut self, node: Node<S>, budget: &Budget) -> Result<Seen, Stop> {
        if self.nodes.len() >= self.room {
            self.grow(budget)?;
        }
        let nodes = &mut self.nodes;
        let is_it = |&id: &NodeId| nodes[id as usize].state == node.state;
        let rehash = |&id: &NodeId| hash(&nodes[id as usize].state);
        Ok(match self.ids.entry(hash(&node.state), is_it, rehash) {
            Entry::Occupied(known) => Seen::Before(*known.get()),
            Entry::Vacant(place) => {
                let id = *place.insert(nodes.len() as NodeId).get();
                nodes.push(node);
                Seen::New(id)
            }
        })
    }

    pub fn find(&self, state: &S) -> Option<NodeId> {
        let is_it = |&id: &NodeId| self[id].state == *state;
        is_it(&ROOT).then_some(ROOT).or_else(|| self.ids.find(hash(state), is_it).copied())
    }

    /// The old table goes before the new one is made, so the two never count at once.
    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (stored, memory) = (self.nodes.len(), budget.limits().memory / self.sharers);
        if stored < self.ids.capacity() {
            return Err(Stop::Memory);
        }
        let places = (2 * stored).max(64).next_power_of_two();
        let affordable =
            memory.saturating_sub(places * (size_of::<NodeId>() + 1)) / self.node_bytes;
        self.room = (places / 8 * 7).min(affordable).min(NodeId::MAX as usize);
        if self.room <= stored || self.nodes.try_reserve_exact(self.room - stored).is_err() {
            return Err(Stop::Memory);
        }
        self.ids = HashTable::new();
        let rehash = |&id: &NodeId| hash(&self.nodes[id as usize].state);
        self.ids.try_reserve(places / 8 * 7, rehash).map_err(|_| Stop::Memory)?;
        for (id, node) in (0..).zip(&self.nodes) {
            if id % (1 << 20) == 0 && crate::interrupt::requested() {
                return Err(Stop::Interrupted);
            }
            self.ids.insert_unique(hash(&node.state), id, rehash);
        }
        Ok(())
    }

    /// Marks every state but the root as not yet reached.
    pub fn forget_depths(&mut self) {
        self.nodes[1..].iter_mut().for_each(|node| node.g = u32::MAX);
    }

    /// The states from the root to `id`.
    pub fn path(&self, id: NodeId) -> Vec<&S> {
        let ids = std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent));
        let mut path: Vec<_> = ids.map(|id| &self[id].state).collect();
        path.reverse();
        path
    }
}

#[inline]
fn hash(state: &impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one(state)
}

impl<S> Index<NodeId> for Store<S> {
    type Output = Node<S>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<S> {
        &self.nodes[id as usize]
    }
}

impl<S> IndexMut<NodeId> for Store<S> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S> {
        &mut self.nodes[id as usize]
    }
}

impl<P: Problem> super::Search<'_, P> {
    pub(super) fn new_store(&mut self) -> Store<P::State> {
        self.statistics.distinct = Some(1);
        Store::new(self.problem, self.problem.start(), 1)
    }

    /// Generates a child of `parent`, and stores it if it is new.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        store: &mut Store<P::State>,
        parent: NodeId,
        action: P::Action,
    ) -> Result<Seen, Stop> {
        let (state, g) = (self.generate(&store[parent].state, action), store[parent].g + 1);
        // A third of all children undo the last action, and this spares them the table.
        let before = store[parent].parent;
        if state == store[before].state {
            return Ok(Seen::Before(before));
        }
        let seen = store.insert(Node { state, parent, g }, &self.budget)?;
        if let (Seen::New(_), Some(distinct)) = (&seen, &mut self.statistics.distinct) {
            *distinct += 1;
        }
        Ok(seen)
    }

    /// Like [`Self::reach`], but also takes a shorter way to a known state. Returns the child
    /// unless it was known to be at least as near.
    #[inline(always)]
    pub(super) fn improve(
        &mut self,
        store: &mut Store<P::State>,
        parent: NodeId,
        action: P::Action,
    ) -> Result<Option<NodeId>, Stop> {
        let g = store[parent].g + 1;
        Ok(match self.reach(store, parent, action)? {
            Seen::New(id) => Some(id),
            Seen::Before(id) => (g < store[id].g).then(|| {
                (store[id].g, store[id].parent) = (g, parent);
                id
            }),
        })
    }

    pub(super) fn solution(&self, store: &Store<P::State>, goal: NodeId) -> super::Found<P> {
        Ok(Some(self.problem.actions_along(store.path(goal).into_iter())))
    }
}
