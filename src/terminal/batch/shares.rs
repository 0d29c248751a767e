//! Cutting a stream of puzzles into shares, each a few milliseconds of work.

use std::collections::VecDeque;
use std::time::Duration;

use super::collection::Lot;
use super::worker::{Done, Worker};
use crate::formats::{ReadError, Reader};
use crate::terminal::cli::Mode;
use crate::verbs::Result;
use crate::verbs::kind::LineSolver;
use crate::verbs::options::Options;
use crate::verbs::reading::{Reading, reading};

/// A share grows or shrinks until it takes about this long.
pub const SHARE_TIME: Duration = Duration::from_millis(4);
const LARGEST_SHARE: usize = 1024;
/// A vector kernel needs many puzzles to fill its lanes, so its shares start large.
const KERNEL_SHARE: usize = 512;
const FASTEST_GROWTH: usize = 32;
/// The most cells in a share, so that large puzzles come fewer at a time.
const SHARE_CELLS: usize = 1 << 18;
/// How many more puzzles a pipe is taken to hold, when tables are weighed against them.
const PUZZLES_IN_A_PIPE: usize = 16;

pub enum Share {
    Read(Vec<Reading>),
    /// A puzzle that may take hours. All before it are written first, and it has every thread.
    Long(Reading),
    /// Lines for a [`LineSolver`], without their endings.
    Plain {
        first_line: usize,
        lines: Vec<u8>,
    },
    /// Rows that have been through the sieve.
    Sifted(Lot),
}

pub struct Shares<'a> {
    reader: Reader<'a>,
    /// Puzzles that have been read, and are not yet in a share.
    first: VecDeque<Reading>,
    options: &'a Options,
    line_solver: Option<&'a dyn LineSolver>,
    /// Whether plain lines go to the kernel, and need nothing more.
    only_solves: bool,
    /// How many puzzles the next share may have.
    size: usize,
    taken: usize,
}

impl<'a> Shares<'a> {
    pub fn new(
        reader: Reader<'a>,
        first: Vec<Reading>,
        worker: Worker<'a>,
        options: &'a Options,
    ) -> Self {
        Self {
            reader,
            first: first.into(),
            options,
            line_solver: worker.line_solver,
            only_solves: worker.mode == Mode::Solve && worker.collection.is_none(),
            size: 1,
            taken: 0,
        }
    }

    /// Whether [`Self::next`] would return without waiting.
    pub fn is_ready(&mut self) -> bool {
        !self.first.is_empty() || self.reader.is_ready()
    }

    pub fn has_more_now(&mut self) -> bool {
        !self.first.is_empty() || self.reader.has_more(Duration::ZERO)
    }

    /// It waits only for its first puzzle, so that a program can converse over a pipe.
    pub fn next(&mut self) -> Result<Option<Share>> {
        if let Some(share) = self.next_plain() {
            return Ok(Some(share));
        }
        let mut readings = Vec::new();
        let mut cells = 0;
        while readings.is_empty() || self.has_room(readings.len(), cells) {
            let next = match self.next_reading() {
                Ok(Some(next)) => next,
                Ok(None) => break,
                Err(failure) if readings.is_empty() => return Err(failure.into()),
                Err(failure) => {
                    self.reader.fail_later(failure);
                    break;
                }
            };
            if next.as_ref().is_ok_and(|entry| entry.puzzle.is_long(self.options)) {
                if readings.is_empty() {
                    self.taken += 1;
                    return Ok(Some(Share::Long(next)));
                }
                self.first.push_front(next);
                break;
            }
            cells += next.as_ref().map_or(0, |entry| entry.puzzle.cells());
            readings.push(next);
        }
        self.taken += readings.len();
        Ok((!readings.is_empty()).then_some(Share::Read(readings)))
    }

    fn next_reading(&mut self) -> Result<Option<Reading>, ReadError> {
        match self.first.pop_front() {
            Some(first) => Ok(Some(first)),
            None => Ok(self.reader.next()?.map(reading)),
        }
    }

    pub fn taken(&self) -> usize {
        self.taken
    }

    /// A guess at how many puzzles there are in all.
    pub fn expected(&self) -> usize {
        let input = self.reader.input();
        let Some(size) = input.size else { return self.taken + PUZZLES_IN_A_PIPE };
        let lines_read = input.line_number() - 1;
        let lines = size as f64 / input.bytes_read().max(1) as f64 * lines_read as f64;
        (lines as usize).max(self.taken + 1)
    }

    /// The size of the input, unless it is a pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.reader.input().size
    }

    /// About how many bytes of the input the first `puzzles` took. The reader is ahead of them.
    pub fn bytes_for(&self, puzzles: u64) -> u64 {
        let part = (puzzles as f64 / self.taken.max(1) as f64).min(1.0);
        (self.reader.input().bytes_read() as f64 * part) as u64
    }

    /// Sizes the next shares by how long this one took.
    pub fn adapt(&mut self, done: &Done) {
        let seconds_each = done.time.as_secs_f64() / done.read.max(1) as f64;
        let size = (SHARE_TIME.as_secs_f64() / seconds_each) as usize;
        self.size = size.clamp(1, LARGEST_SHARE.min(self.size * FASTEST_GROWTH));
    }

    fn next_plain(&mut self) -> Option<Share> {
        let solver = self.line_solver.filter(|_| self.first.is_empty())?;
        let input = self.reader.plain_input()?;
        let first_line = input.line_number();
        let most = if self.only_solves { KERNEL_SHARE } else { self.size };
        let mut lines = Vec::new();
        input.take_lines(solver.line_length(), most, |line| solver.takes(line), &mut lines);
        self.taken += lines.len() / solver.line_length();
        (!lines.is_empty()).then_some(Share::Plain { first_line, lines })
    }

    fn has_room(&mut self, puzzles: usize, cells: usize) -> bool {
        puzzles < self.size
            && cells < SHARE_CELLS
            && (!self.first.is_empty() || (self.is_ready() && !self.is_plain_next()))
    }

    fn is_plain_next(&mut self) -> bool {
        let Some((solver, input)) = self.line_solver.zip(self.reader.plain_input()) else {
            return false;
        };
        input.line_of_length(solver.line_length()).is_some_and(|line| solver.takes(line))
    }
}
