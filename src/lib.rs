//! puzl solves sliding puzzles and Sudokus, and shows how.
//!
//! Its interface is the `puzl` program: see `README.md` and `grammar.md`. `docs/architecture.md`
//! is the map of this crate.

mod app;
mod cpu;
mod exit;
mod files;
mod interrupt;
mod lang;
mod options;
mod puzzles;
mod render;
mod search;
mod syntax;
mod words;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use app::fuzz;

/// Runs puzl on this process's arguments and standard streams.
pub fn run() -> std::process::ExitCode {
    app::run().into()
}
