//! What the generators share: randomness that is the same everywhere, and when to give up.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::job::Job;
use crate::options::Options;
use crate::options::common::{COUNT, SEED, TIME_LIMIT};
use crate::search::budget::{MIB, Stop};

/// The sampling is puzl's own, since a seed must give the same puzzles in every release.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// How many puzzles are wanted, and from which seed.
#[derive(Clone, Copy)]
pub struct Order {
    pub count: usize,
    seed: u64,
}

impl Order {
    pub fn of(options: &Options) -> Self {
        let seed = options.get(&SEED).copied().unwrap_or_else(|| RandomState::new().hash_one(()));
        Self { count: options.get(&COUNT).copied().unwrap_or(1), seed }
    }

    pub fn dice(self, stream: u64) -> Dice {
        Dice::new(self.seed, stream)
    }

    pub fn fits(self, cells: usize, job: Job) -> Result<(), String> {
        let needed = self.count.saturating_mul(400 + 2 * cells);
        let fault =
            |_| format!("{} such puzzles need {} MiB; raise max-memory", self.count, needed / MIB);
        job.budget().hold(needed).map_err(fault)
    }

    pub fn patience(self, job: Job) -> Patience {
        let most = job.options.get(&TIME_LIMIT).copied().unwrap_or(Duration::from_secs(60));
        Patience { most, since: Instant::now() }
    }
}

/// The time allowed between two finds.
pub struct Patience {
    most: Duration,
    since: Instant,
}

impl Patience {
    pub fn left(&self) -> Result<Duration, Stop> {
        if crate::interrupt::requested() {
            return Err(Stop::Interrupted);
        }
        self.most.checked_sub(self.since.elapsed()).filter(|left| !left.is_zero()).ok_or(Stop::Time)
    }

    /// Makes what is left the `time-limit` of `options`.
    pub fn check(&self, options: &mut Options) -> Result<(), Stop> {
        options.unset(&TIME_LIMIT);
        options.set(&TIME_LIMIT, &self.left()?.as_secs_f64().to_string()).map_err(|_| Stop::Time)
    }

    pub fn renew(&mut self) {
        self.since = Instant::now();
    }
}
