//! The outside world, as the engine sees it.

use std::sync::Arc;
use std::time::Duration;

use super::budget::Stop;
use super::cpu::Level;
use super::parallel::Pool;

/// Keeps the time for long work, hears how it is going, and can call it off.
pub trait Supervisor: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Whether the user has asked to stop, as with Ctrl-C.
    fn is_cancelled(&self) -> bool;

    /// This is called often, so it decides for itself when to draw.
    fn report(&self, _progress: Progress) {}

    /// Whether answers should give every time as zero, so that two runs can be compared.
    fn hides_times(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A search whose end is not in sight.
    Searching { nodes: u64, elapsed: Duration, outlook: Option<Outlook> },
    /// A search has grown so long that tables of this size are worth building.
    LargerTables { bytes: usize },
    /// Work of known length. It is over when `done` reaches `total`.
    Working { work: Work, done: u64, total: u64 },
}

/// Where a search stands that tries ever longer solutions.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// No solution is shorter.
    pub bound: usize,
    /// About how many nodes it will have made when it has tried every solution of that length.
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Pattern databases for boards of this size, in groups of up to this many tiles.
    BuildingTables {
        rows: usize,
        columns: usize,
        largest_group: usize,
    },
    Generating,
    /// A Sudoku that needs nested chains. The work is its candidates.
    Rating,
}

/// All that the budgets of one program share.
pub struct Platform {
    pub(super) supervisor: Arc<dyn Supervisor>,
    pub(super) instructions: Level,
    pub(super) pool: Pool,
}

impl Platform {
    /// The kernels use the best instructions that the processor has, up to `cap`.
    pub fn new(supervisor: Arc<dyn Supervisor>, cap: Level) -> Arc<Self> {
        Arc::new(Self { supervisor, instructions: Level::best_up_to(cap), pool: Pool::default() })
    }

    /// A platform on which no time passes and nobody cancels.
    pub fn unsupervised(cap: Level) -> Arc<Self> {
        Self::new(Arc::new(Absent), cap)
    }

    pub fn now(&self) -> Duration {
        self.supervisor.now()
    }

    /// A measured time as it is to be shown.
    pub fn reported(&self, time: Duration) -> Duration {
        if self.supervisor.hides_times() { Duration::ZERO } else { time }
    }

    pub fn check_cancelled(&self) -> Result<(), Stop> {
        if self.supervisor.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

struct Absent;

impl Supervisor for Absent {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}
