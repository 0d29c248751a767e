//! What a kind of puzzle provides.
//!
//! A kind is a [`Kind`], which describes it, and a type that implements [`Puzzle`], whose solving
//! gives an [`Answer`]. The rest is optional: [`Playable`], [`Watchable`], [`Searchable`],
//! [`Rateable`], a generator and a [`BatchSolver`]. A verb that needs a part which a kind lacks says so.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use super::Result;
use super::answer::{Answer, Positions};
use super::csp::puzzle::CspPuzzle;
use super::data::Data;
use super::entry::Entry;
use super::game::Game;
use super::game::watch::Viewer;
use super::job::Job;
use super::options::{Options, Settings};
use super::settings::ALGORITHM;
use super::tally::Tally;
use super::verb::Verb;
use crate::engine::limits::{Budget, Stop};
use crate::formats::Claim;
use crate::show::Show;
use crate::show::picture::Picture;
use crate::show::search::{Extent, History};
use crate::show::text::Text;
use crate::show::verdict::Verdict;

pub struct Kind {
    /// As the `kind` option and field spell it.
    pub name: &'static str,
    /// As a sentence names one.
    pub noun: &'static str,
    pub settings: fn() -> KindSettings,
    pub algorithms: fn() -> Vec<Algorithm>,
    /// What `compare` runs when it is given no algorithms.
    pub usual_rivals: &'static [UsualRival],
    /// The verbs that only this kind has.
    pub verbs: &'static [Verb],
    pub built_in: &'static [Named],
    pub generate: Option<fn(Job) -> Result<Generated>>,
    pub batch_solver: Option<&'static dyn BatchSolver>,
}

/// The options of one kind.
#[derive(Default)]
pub struct KindSettings {
    pub reading: Settings,
    pub solving: Settings,
    pub generating: Settings,
    pub playing: Settings,
}

/// A row of `(algorithms)`.
pub struct Algorithm {
    pub name: &'static str,
    pub guarantee: &'static str,
    pub summary: &'static str,
    /// Whether its outcome depends on the seed.
    pub is_random: bool,
}

pub struct UsualRival {
    pub algorithm: &'static str,
    pub heuristic: Option<&'static str>,
}

/// A built-in puzzle.
pub struct Named {
    pub name: &'static str,
    pub text: &'static str,
}

pub struct Generated {
    pub puzzles: Vec<Arc<dyn Puzzle>>,
    /// Why there are fewer than were asked for, unless it ran out of distinct puzzles.
    pub shortfall: Option<Stop>,
}

/// It displays as its one-line form.
pub trait Puzzle: Any + Display + Send + Sync {
    fn kind(&self) -> &'static Kind;

    /// Such as "8-puzzle" or "9x9 Sudoku".
    fn title(&self) -> String;

    /// How many parts it has, which tells what it costs to hold and to show.
    fn cells(&self) -> usize;

    fn view(&self) -> Text;

    fn picture(&self) -> Picture;

    /// An error is a misuse of the options. A limit that is reached is an answer.
    fn solve(&self, job: Job) -> Result<Arc<dyn Answer>>;

    fn check(&self, answer: &str, job: Job) -> Result<Verdict>;

    /// Tests the heuristic that the options name, or else the puzzle's own.
    fn check_heuristic(&self, _: Job) -> Result<Verdict> {
        Err(format!("a {} is solved with no heuristic", self.kind().noun).into())
    }

    /// For a page that sets it as an exercise, with its goal.
    fn handout(&self) -> Picture {
        self.picture()
    }

    /// What a file needs beside the one-line form to give this same puzzle.
    fn qualifiers(&self) -> Vec<Qualifier> {
        Vec::new()
    }

    /// Whether one of its kind's algorithms can work on it.
    fn suits(&self, _algorithm: &str) -> bool {
        true
    }

    /// What it has that no file can hold.
    fn why_unsavable(&self) -> Option<String> {
        None
    }

    /// What is wrong with something that its file says about its answer. `answer` is puzl's own.
    fn dispute(&self, _claim: &Claim, _answer: &dyn Answer) -> Option<String> {
        None
    }

    /// This puzzle with what `options` say about it, such as its goal, if that changes anything.
    fn with_options(&self, _: &Options) -> Result<Option<Arc<dyn Puzzle>>> {
        Ok(None)
    }

    /// What one puzzle alone gets in the pretty format, where that is more than its answer.
    fn report(&self, _: &Entry, _: Job) -> Option<Result<Box<dyn Show>>> {
        None
    }

    /// Whether solving it runs the user's code, which only the interpreter's thread can do.
    fn needs_host(&self) -> bool {
        false
    }

    /// Whether solving it may take hours, so that in a file it has all the threads to itself.
    fn is_long(&self, _: &Options) -> bool {
        false
    }

    fn searchable(&self) -> Option<&dyn Searchable> {
        None
    }

    /// What `cells` gives: a value for each cell, in row order.
    fn cell_values(&self) -> Option<Vec<Data>> {
        None
    }

    /// The positions one move away, in the order in which a search tries them.
    fn successors(&self, _: Job) -> Option<Result<Positions<'_>>> {
        None
    }

    /// The same puzzle as a CSP.
    fn constraints(&self) -> Option<CspPuzzle> {
        None
    }

    fn playable(&self) -> Option<&dyn Playable> {
        None
    }

    fn watchable(&self) -> Option<&dyn Watchable> {
        None
    }

    fn rateable(&self) -> Option<&dyn Rateable> {
        None
    }
}

pub trait Playable {
    fn start_game(&self, options: &Options) -> Result<Box<dyn Game>>;

    /// The next step. A later stage, up to 3, reveals more.
    fn hint(&self, stage: usize, job: Job) -> Result<Verdict>;
}

pub trait Watchable {
    /// Runs the chosen algorithm, and shows the viewer each step.
    fn watch(&self, job: Job, viewer: &mut dyn Viewer) -> Result<Arc<dyn Answer>>;
}

pub trait Searchable {
    /// Runs the chosen algorithm, and keeps what it did.
    fn record(&self, extent: Extent, job: Job) -> Result<Recorded>;
}

pub struct Recorded {
    pub history: History,
    pub answer: Arc<dyn Answer>,
}

pub trait Rateable {
    fn rate(&self, job: Job) -> Arc<dyn Answer>;

    /// `entry` holds this puzzle.
    fn explain(&self, entry: &Entry, folds_singles: bool, job: Job) -> Box<dyn Show>;
}

/// For a kind that solves many puzzles faster together.
pub trait BatchSolver: Sync {
    /// An answer for each of the puzzles, or `None` to have it solved alone.
    fn solve_together(&self, puzzles: &[&dyn Puzzle], job: Job) -> Vec<Option<Arc<dyn Answer>>>;

    /// `None` if the options rule it out.
    fn line_solver(&self, options: &Options) -> Option<Box<dyn LineSolver>>;
}

/// Solves whole lines of one fixed form, without making a value for each puzzle.
pub trait LineSolver: Sync {
    /// The bytes of such a line, without its ending.
    fn line_length(&self) -> usize;

    /// Whether `line` is one that [`Self::solve`] takes.
    fn takes(&self, line: &[u8]) -> bool;

    /// A line that it takes, unless that breaks a rule.
    fn read(&self, line: &[u8]) -> Option<Entry>;

    /// Appends each puzzle's `line` result. `lines` has no line endings. A puzzle that needs a
    /// message is handed to `fallback` instead, by its index.
    fn solve(
        &self,
        lines: &[u8],
        out: &mut Vec<u8>,
        budget: &mut Budget,
        fallback: &mut Fallback,
    ) -> Tally;
}

pub type Fallback<'a> = dyn FnMut(usize, &mut Vec<u8>) + 'a;

/// A field's name and value, such as a board's `goal`.
pub struct Qualifier {
    pub name: &'static str,
    pub value: String,
}

impl Kind {
    /// The text of its built-in puzzle of this name.
    pub fn named(&self, name: &str) -> Option<&'static str> {
        self.built_in.iter().find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.text)
    }

    pub fn has_algorithm(&self, name: &str) -> bool {
        (self.algorithms)().iter().any(|known| known.name == name)
    }

    /// Whether a call chose an algorithm or an option that this kind has.
    pub fn is_implied_by(&self, options: &Options) -> bool {
        let KindSettings { reading, solving, playing, .. } = (self.settings)();
        let algorithm = options.get(&ALGORITHM).filter(|_| options.is_given(&ALGORITHM));
        [reading, solving, playing].concat().into_iter().any(|setting| options.is_given(setting))
            || algorithm.is_some_and(|name| self.has_algorithm(name))
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl UsualRival {
    pub const fn plain(algorithm: &'static str) -> Self {
        Self { algorithm, heuristic: None }
    }

    pub const fn informed(algorithm: &'static str, heuristic: &'static str) -> Self {
        Self { algorithm, heuristic: Some(heuristic) }
    }
}

impl dyn Puzzle {
    /// The puzzle, if it is a `T`. This is for a verb that takes only one kind.
    pub fn as_a<T: Puzzle>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn as_playable(&self) -> Result<&dyn Playable> {
        self.playable()
            .ok_or_else(|| self.lacks("played by hand; `play` with `:algorithm` shows a search"))
    }

    pub fn as_watchable(&self) -> Result<&dyn Watchable> {
        self.watchable().ok_or_else(|| self.lacks("watched while it is solved"))
    }

    pub fn as_searchable(&self) -> Result<&dyn Searchable> {
        self.searchable().ok_or_else(|| self.lacks("traced as a search"))
    }

    pub fn as_rateable(&self) -> Result<&dyn Rateable> {
        let refusal = || {
            format!("only a Sudoku can be rated or explained, and this is a {}", self.kind().noun)
        };
        Ok(self.rateable().ok_or_else(refusal)?)
    }

    fn lacks(&self, done: &str) -> super::Error {
        format!("a {} cannot be {done}", self.kind().noun).into()
    }
}
