//! Uniform-cost search, greedy search and A*, which differ only in their [`Priority`].

use super::frontier::{Frontier, Ties};
use super::problem::{Heuristic, Problem};
use super::store::{ROOT, Seen};
use super::{Event, Found, Search, Visit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    /// f = h. A known state is never inserted again.
    Greedy,
    /// f = g + weight x h. A cheaper path to a known state, even a closed one, inserts it again.
    Weighted(f64),
}

impl Priority {
    #[inline]
    pub(super) fn visit<S>(self, state: S, g: u32, h: f64) -> Visit<S> {
        Visit { state, g, h: Some(h), f: Some(self.f(g, h)) }
    }

    #[inline]
    pub(super) fn f(self, g: u32, h: f64) -> f64 {
        match self {
            Self::Greedy => h,
            Self::Weighted(weight) => f64::from(g) + weight * h,
        }
    }
}

impl<P: Problem> Search<'_, P> {
    pub fn best_first(
        &mut self,
        heuristic: &mut impl Heuristic<P>,
        priority: Priority,
        ties: Ties,
    ) -> Found<P> {
        let (problem, mut store, mut frontier) =
            (self.problem, self.new_store(), Frontier::new(ties));
        // A state inserted again leaves a stale entry, which these flags tell from a live one.
        let (mut is_open, mut open) = (vec![true], 1);
        frontier.push(ROOT, 0.0, 0.0);
        while let Some(id) = frontier.pop() {
            if !std::mem::take(&mut is_open[id as usize]) {
                continue;
            }
            let (state, g) = (&store[id].state, store[id].g);
            if state == problem.goal() {
                return self.solution(&store, id);
            }
            store.prefetch_children(problem, id);
            let h = heuristic.estimate(state)?;
            self.expand(priority.visit(state, g, h), open)?;
            self.budget.hold(4 * frontier.bucket_bytes())?;
            open -= 1;
            for &action in problem.actions(state) {
                let child = match priority {
                    Priority::Weighted(_) => self.improve(&mut store, id, action)?,
                    Priority::Greedy => match self.reach(&mut store, id, action)? {
                        Seen::New(child) => Some(child),
                        Seen::Before(_) => None,
                    },
                };
                let Some(child) = child else { continue };
                let h = heuristic.update(h, action, &store[child].state)?;
                is_open.resize(store.len(), false);
                open += usize::from(!std::mem::replace(&mut is_open[child as usize], true));
                frontier.push(child, priority.f(g + 1, h), h);
                self.tell(Event::Keep(priority.visit(&store[child].state, g + 1, h)))?;
            }
        }
        Ok(None)
    }
}
