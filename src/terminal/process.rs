//! This process as the engine sees it: the clock, Ctrl-C, the progress line and the processor.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use strum::VariantArray;

use super::progress::{ProgressLine, ProgressLog};
use super::signals::Signals;
use crate::engine::limits::cpu::Level;
use crate::engine::limits::{MIB, Progress, Supervisor};
use crate::words::excerpt;

pub struct Process {
    pub signals: Arc<Signals>,
    /// There is one when stderr is a terminal.
    pub progress: Option<ProgressLine>,
    log: ProgressLog,
    started: Instant,
    is_clock_frozen: bool,
}

impl Process {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            signals: Signals::catch_ctrl_c(),
            progress: std::io::stderr().is_terminal().then(ProgressLine::default),
            log: ProgressLog::default(),
            started: Instant::now(),
            is_clock_frozen: is_set("PUZL_FROZEN_CLOCK"),
        })
    }

    pub fn clear_progress(&self) {
        if let Some(line) = &self.progress {
            line.clear();
        }
    }
}

impl Supervisor for Process {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.signals.is_cancelled()
    }

    fn report(&self, progress: Progress) {
        match &self.progress {
            Some(_) if self.signals.is_full_screen() => {}
            Some(line) => line.report(progress),
            None => self.log.report(progress, self.now()),
        }
    }

    fn hides_times(&self) -> bool {
        self.is_clock_frozen
    }
}

/// Whether an environment variable has a value.
pub fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn count_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// What the language may use of the main thread's stack. The rest is for the solvers that it calls.
#[cfg(unix)]
pub fn language_stack() -> usize {
    const USUAL: u64 = 8 * MIB as u64;
    let limit = rustix::process::getrlimit(rustix::process::Resource::Stack).current;
    limit.unwrap_or(USUAL).min(USUAL) as usize / 2
}

/// Half of the main thread's stack.
#[cfg(not(unix))]
pub fn language_stack() -> usize {
    MIB / 2
}

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// The highest level that `PUZL_SIMD` allows, or what is wrong with it.
pub fn instruction_cap() -> Result<Level, String> {
    let name = std::env::var("PUZL_SIMD").unwrap_or_default().to_lowercase();
    if name.is_empty() {
        return Ok(Level::BEST);
    }
    let named = Level::VARIANTS.iter().find(|&level| <&str>::from(level) == name);
    named.copied().ok_or_else(|| {
        format!("PUZL_SIMD cannot be `{}`: choose scalar, neon, avx2 or avx512", excerpt(&name))
    })
}
