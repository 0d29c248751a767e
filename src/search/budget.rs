//! Limits on time, nodes and memory, and the reasons that a search stops early.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::interrupt;

pub const MIB: usize = 1 << 20;

/// Reading the clock costs about as much as a node, so it is read once in this many.
const NODES_PER_POLL: u64 = 1024;

/// What one puzzle may cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Option<Duration>,
    /// Nodes generated, or a Sudoku's placements.
    pub nodes: Option<u64>,
    /// Bytes.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, nodes: None, memory: 2048 * MIB }
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Nodes,
    Memory,
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "reached the time-limit",
            Self::Nodes => "reached max-nodes",
            Self::Memory => "reached max-memory",
            Self::Interrupted => "interrupted",
        })
    }
}

/// Hears how long work is going. It is called often, and decides for itself when to draw.
pub trait Progress: Send + Sync {
    fn searching(&self, nodes: u64, elapsed: Duration);
    /// Work of known length, such as building a table. `done == total` ends it.
    fn working(&self, what: &str, done: u64, total: u64);
}

/// Limits with a running clock. A clone shares the start, so each thread can hold its own.
#[derive(Clone)]
pub struct Budget {
    limits: Limits,
    started: Instant,
    next_poll: u64,
    nodes_per_poll: u64,
    progress: Option<Arc<dyn Progress>>,
}

impl Budget {
    pub fn start(limits: Limits, progress: Option<Arc<dyn Progress>>) -> Self {
        Self {
            limits,
            started: Instant::now(),
            next_poll: 0,
            nodes_per_poll: NODES_PER_POLL,
            progress,
        }
    }

    /// A budget with a fresh clock and other limits, which reports to the same listener.
    pub fn restart(&self, limits: Limits) -> Self {
        Self::start(limits, self.progress.clone())
    }

    /// For a search whose nodes are so slow that a thousand of them would delay Ctrl-C.
    pub fn poll_at_every_node(&mut self) {
        self.nodes_per_poll = 0;
    }

    /// Takes time that was not spent searching off the clock.
    pub fn excuse(&mut self, time: Duration) {
        self.started += time;
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether a search that has made `nodes` in all may go on. Cheap enough for every node.
    #[inline]
    pub fn check(&mut self, nodes: u64) -> Result<(), Stop> {
        if nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = (nodes + self.nodes_per_poll).min(self.limits.nodes.unwrap_or(u64::MAX));
        self.poll(nodes)
    }

    /// Like [`Self::check`], but always reads the clock: for searches whose nodes are slow.
    #[cold]
    pub fn poll(&self, nodes: u64) -> Result<(), Stop> {
        if interrupt::requested() {
            return Err(Stop::Interrupted);
        }
        if self.limits.nodes.is_some_and(|most| nodes >= most) {
            return Err(Stop::Nodes);
        }
        let elapsed = self.elapsed();
        if self.limits.time.is_some_and(|most| elapsed >= most) {
            return Err(Stop::Time);
        }
        if let Some(progress) = &self.progress {
            progress.searching(nodes, elapsed);
        }
        Ok(())
    }

    /// Whether the search may hold `bytes` in all. Ask before allocating.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.limits.memory { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn report_work(&self, what: &str, done: u64, total: u64) {
        if let Some(progress) = &self.progress {
            progress.working(what, done, total);
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::start(Limits::default(), None)
    }
}
