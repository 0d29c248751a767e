//! Limits on time, nodes, memory and threads, and the reasons that work stops early.

use std::sync::Arc;
use std::time::Duration;

use super::cpu::Level;
use super::platform::{Outlook, Platform, Progress, Work};

pub const MIB: usize = 1 << 20;
const DEFAULT_MEMORY: usize = 2048 * MIB;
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
    pub threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, nodes: None, memory: DEFAULT_MEMORY, threads: 1 }
    }
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Nodes,
    Memory,
    /// The system would not start the threads that the limits allow.
    Threads,
    Cancelled,
}

/// Limits with a running clock. A clone shares the start, so each thread can hold its own.
#[derive(Clone)]
pub struct Budget {
    limits: Limits,
    pub(super) platform: Arc<Platform>,
    started: Duration,
    next_poll: u64,
    nodes_per_poll: u64,
    outlook: Option<Outlook>,
}

impl Budget {
    pub fn start(limits: Limits, platform: Arc<Platform>) -> Self {
        let started = platform.supervisor.now();
        Self {
            limits,
            platform,
            started,
            next_poll: 0,
            nodes_per_poll: NODES_PER_POLL,
            outlook: None,
        }
    }

    /// A budget with a fresh clock and other limits, on the same platform.
    pub fn restart(&self, limits: Limits) -> Self {
        Self::start(limits, self.platform.clone())
    }

    /// A budget with other limits, whose clock has run as long as this one's.
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, next_poll: 0, ..self.clone() }
    }

    /// For a search whose nodes are so slow that a thousand of them would delay Ctrl-C.
    pub fn poll_at_every_node(&mut self) {
        self.nodes_per_poll = 0;
    }

    /// Takes time that was not spent searching off the clock.
    pub fn excuse(&mut self, time: Duration) {
        self.started += time;
    }

    /// What its reports of progress say from now on.
    pub fn expect(&mut self, outlook: Outlook) {
        self.outlook = Some(outlook);
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The instructions that kernels may use.
    pub fn instructions(&self) -> Level {
        self.platform.instructions
    }

    pub fn elapsed(&self) -> Duration {
        self.platform.supervisor.now().saturating_sub(self.started)
    }

    /// The time to give in an answer. Decisions go by [`Self::elapsed`].
    pub fn reported_time(&self) -> Duration {
        self.platform.reported(self.elapsed())
    }

    /// When the time runs out, on the platform's clock.
    pub fn deadline(&self) -> Option<Duration> {
        self.limits.time.map(|time| self.started + time)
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

    /// Like [`Self::check`], but always reads the clock. Work that counts no nodes passes 0.
    #[cold]
    pub fn poll(&self, nodes: u64) -> Result<(), Stop> {
        self.check_cancelled()?;
        if self.limits.nodes.is_some_and(|most| nodes >= most) {
            return Err(Stop::Nodes);
        }
        let elapsed = self.elapsed();
        if self.limits.time.is_some_and(|most| elapsed >= most) {
            return Err(Stop::Time);
        }
        if nodes > 0 {
            self.report(Progress::Searching { nodes, elapsed, outlook: self.outlook });
        }
        Ok(())
    }

    /// For work that is not on the clock, such as building a table.
    pub fn check_cancelled(&self) -> Result<(), Stop> {
        self.platform.check_cancelled()
    }

    /// Whether the work may hold `bytes` in all. Ask before allocating.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.limits.memory { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn report(&self, progress: Progress) {
        self.platform.supervisor.report(progress);
    }

    pub fn report_work(&self, work: Work, done: u64, total: u64) {
        self.report(Progress::Working { work, done, total });
    }
}

/// The default limits, on one thread, with no clock and nobody to cancel.
impl Default for Budget {
    fn default() -> Self {
        Self::start(Limits::default(), Platform::unsupervised(Level::BEST))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

    use super::super::Supervisor;
    use super::*;

    #[derive(Default)]
    struct Scripted {
        seconds: AtomicU64,
        is_cancelled: AtomicBool,
    }

    impl Supervisor for Scripted {
        fn now(&self) -> Duration {
            Duration::from_secs(self.seconds.load(Relaxed))
        }

        fn is_cancelled(&self) -> bool {
            self.is_cancelled.load(Relaxed)
        }
    }

    fn supervised(limits: Limits) -> (Budget, Arc<Scripted>) {
        let supervisor = Arc::new(Scripted::default());
        (Budget::start(limits, Platform::new(supervisor.clone(), Level::Scalar)), supervisor)
    }

    #[test]
    fn the_node_limit_is_exact() {
        let (mut budget, _) = supervised(Limits { nodes: Some(1500), ..Limits::default() });
        let first_refused = (0..).find(|&nodes| budget.check(nodes).is_err());
        assert_eq!(first_refused, Some(1500));
    }

    #[test]
    fn excused_time_does_not_count() {
        let limits = Limits { time: Some(Duration::from_secs(5)), ..Limits::default() };
        let (mut budget, supervisor) = supervised(limits);
        supervisor.seconds.store(6, Relaxed);
        assert_eq!(budget.poll(0), Err(Stop::Time));
        assert_eq!(budget.with_limits(limits).poll(0), Err(Stop::Time));
        assert_eq!(budget.restart(limits).poll(0), Ok(()));
        budget.excuse(Duration::from_secs(2));
        assert_eq!(budget.poll(0), Ok(()));
    }

    #[test]
    fn cancelling_reaches_every_budget_of_a_platform() {
        let (budget, supervisor) = supervised(Limits::default());
        let other = budget.restart(Limits::default());
        supervisor.is_cancelled.store(true, Relaxed);
        assert_eq!(other.poll(0), Err(Stop::Cancelled));
    }
}
