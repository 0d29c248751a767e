//! What a solver is given beside its puzzle: the options, and a way to reach the user.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::options::common::TRACE;
use crate::options::{Options, UserFunction};
use crate::search::budget::{Budget, Progress};

pub trait Host {
    /// Calls a function of the user's on lists of numbers.
    fn call(&self, function: &UserFunction, lists: &[&[u16]]) -> Result<f64, String>;
    fn trace(&self, line: String);
    fn note(&self, message: String);
    fn progress(&self) -> Option<Arc<dyn Progress>>;
}

/// The host of a worker thread. Work that needs the user never goes to one.
#[derive(Default)]
pub struct Detached {
    pub progress: Option<Arc<dyn Progress>>,
}

impl Host for Detached {
    fn call(&self, function: &UserFunction, _: &[&[u16]]) -> Result<f64, String> {
        Err(format!("`{}` is written in the language, and cannot run here", function.name))
    }

    fn trace(&self, _: String) {}

    fn note(&self, _: String) {}

    fn progress(&self) -> Option<Arc<dyn Progress>> {
        self.progress.clone()
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub options: &'a Options,
    pub host: &'a dyn Host,
    /// How many threads one puzzle may use.
    pub threads: usize,
    /// How many puzzles are being solved at once, and so share the cores and the tables.
    pub company: usize,
}

impl<'a> Job<'a> {
    pub fn new(options: &'a Options, host: &'a dyn Host) -> Self {
        Self { options, host, threads: options.threads(), company: 1 }
    }

    /// One of many that run side by side.
    pub fn among(options: &'a Options, host: &'a dyn Host, company: usize) -> Self {
        Self { options, host, threads: 1, company }
    }

    pub fn budget(self) -> Budget {
        Budget::start(self.options.limits(), self.host.progress())
    }

    /// Whether the work must stay on this thread, and in order.
    pub fn needs_host(self) -> bool {
        self.options.has_function() || self.options.is_on(&TRACE)
    }
}

/// Threads for independent puzzles. The latest pool is kept, since starting one takes a while.
pub fn pool(threads: usize) -> Result<Arc<ThreadPool>, String> {
    static LATEST: Mutex<Option<Arc<ThreadPool>>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pool) = latest.as_ref().filter(|pool| pool.current_num_threads() == threads) {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build();
    let pool = pool.map_err(|error| format!("cannot start {threads} threads: {error}"))?;
    Ok(latest.insert(Arc::new(pool)).clone())
}
