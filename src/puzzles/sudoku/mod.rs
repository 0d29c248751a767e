//! Sudoku, from 4x4 to 64x64.
//!
//! A *cell* holds a *digit*. A *unit* is a row, a column or a box, and holds each digit once. A
//! cell's *peers* share a unit with it. A *clue* is a digit given at the start, and a *candidate*
//! is a digit that an open cell can still take.

mod builtins;
mod check;
mod diagnose;
pub mod digits;
mod explain;
mod fast;
mod game;
mod generate;
pub mod grid;
mod hint;
mod kernel;
mod layout;
mod logic;
mod picture;
pub mod puzzle;
pub mod rate;
pub mod reading;
pub mod settings;
pub mod shape;
mod solve;
mod solvers;
mod trace;
mod view;

pub use explain::explain;

use super::entry::Entry;
use super::game::Game;
use super::game::record::{Damage, Lines};
use super::job::Job;
use super::kind::{Algorithm, Bulk, Generated, Kind, KindSettings, Named, Puzzle};
use super::outcome::Outcome;
use super::reading::{Block, Misfit, Row};
use crate::lang::builtin::Group;
use crate::options::Options;

pub struct Sudoku;

impl Kind for Sudoku {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn noun(&self) -> &'static str {
        "Sudoku"
    }

    fn settings(&self) -> KindSettings {
        settings::all()
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        settings::METHODS.iter().map(settings::Method::about).collect()
    }

    fn usual_rivals(&self) -> &'static str {
        "(backtracking priority-queue ordered-values ac3 norvig dlx fast)"
    }

    fn builtins(&self) -> Group {
        Group { title: "Sudoku", builtins: builtins::BUILTINS }
    }

    /// Made with `generate`, and picked by what the strategies make of them.
    #[rustfmt::skip]
    fn named(&self) -> &'static [Named] {
        &[
            Named { name: "easy", text: "EASY" },
            Named { name: "medium", text: "MEDIUM" },
            Named { name: "hard", text: "HARD" },
            Named { name: "hardest", text: "HARDEST" },
            Named { name: "impossible", text: "IMPOSSIBLE" },
            Named { name: "evil", text: "EVIL" },
        ]
    }

    fn read(&self, block: &Block, options: &Options) -> Result<Entry, Misfit> {
        reading::read(block, options)
    }

    fn could_begin(&self, rows: &[Row]) -> bool {
        reading::could_begin(rows)
    }

    fn generate(&self, job: Job) -> Result<Generated, String> {
        generate::generate(job)
    }

    fn resume(&self, lines: &mut Lines) -> Result<Box<dyn Game>, Damage> {
        game::resume(lines)
    }

    fn solve_together(&self, puzzles: &[&dyn Puzzle], job: Job) -> Vec<Option<Outcome>> {
        solve::together(puzzles, job)
    }

    fn bulk(&self, options: &Options) -> Option<Box<dyn Bulk>> {
        let limit = solve::kernel_limit(options).filter(|_| {
            options.get(&reading::ALPHABET).is_none() && options.get(&reading::BOX).is_none()
        })?;
        Some(Box::new(fast::bulk::Lines { limit }))
    }
}
