//! Optimal search on boards of up to 25 cells: IDA* over zero-aware additive pattern databases
//! (Clausecker and Reinefeld, 2019). `docs/tables.md` describes the method.
//!
//! A *group* is a set of tiles. Its *table* gives the moves of those tiles alone that bring them
//! home, so the groups' entries add up to a lower bound. A *split* divides all the tiles into
//! groups. A *tier* is some splits of one size, and a *database* is a tier's tables. A *frame* is a
//! shape of board with a home for the blank, and a *view* is the board turned or mirrored so that
//! a frame's tables apply. A *lens* is one split in one view, and a search takes the highest
//! estimate of a few.
#![allow(unsafe_code)]

mod automaton;
mod build;
mod cache;
mod database;
mod deepen;
mod expand;
mod forecast;
mod frame;
mod heuristic;
mod iteration;
mod lens;
mod space;
mod table;
#[cfg(test)]
mod tests;
mod tiers;
mod turner;

pub(super) use cache::KernelCache;
pub use cache::{TableKey, TableStore};
pub use database::{BuildError, build_largest};
pub(super) use deepen::solve;
pub(super) use heuristic::PatternHeuristic;

use crate::engine::limits::cpu::Level;

pub const MAX_CELLS: usize = 25;

/// Runs `work` compiled for the processor's bit instructions. Mark all that it calls
/// `#[inline(always)]`, or that is compiled without them.
#[inline(always)]
fn with_bit_instructions<T>(level: Level, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if level >= Level::Avx2 {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        fn tuned<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: that level is reported only when the processor has these features.
        return unsafe { tuned(work) };
    }
    let _ = level;
    work()
}

/// The set bits, from the lowest.
#[inline(always)]
fn cells_of(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(cell)
    })
}
