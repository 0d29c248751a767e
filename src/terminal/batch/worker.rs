//! One share of a batch: some puzzles in, their formatted results out. It runs on any thread.

use std::time::{Duration, Instant};

use super::collection::{Collection, Lot, Wanted};
use super::shares::Share;
use crate::engine::limits::Limits;
use crate::formats::{Input, Reader};
use crate::show::Show;
use crate::show::exit::Exit;
use crate::show::format::{Format, Rows};
use crate::show::record::Field;
use crate::show::text::Text;
use crate::terminal::cli::Mode;
use crate::terminal::spelling::as_flags;
use crate::verbs::Result;
use crate::verbs::entry::Entry;
use crate::verbs::finder::outcome_of;
use crate::verbs::job::Job;
use crate::verbs::kind::LineSolver;
use crate::verbs::many::solve_in_turn;
use crate::verbs::outcome::Outcome;
use crate::verbs::query::Row;
use crate::verbs::reading::{Reading, notes, plan, reading};
use crate::verbs::tally::Tally;
use crate::words::{excerpt, harmless};

#[derive(Default)]
pub struct Done {
    pub rows: Rows,
    /// For people, results that are more than a row each.
    pub pages: Vec<Text>,
    pub asides: Vec<String>,
    pub tally: Tally,
    pub exit: Exit,
    pub time: Duration,
    /// How many puzzles the share had, and how many of them are shown.
    pub read: usize,
    pub shown: usize,
}

/// How far a worker got with a share.
pub enum Step {
    Done(Done),
    /// It must go through the sieve, and then to a worker again.
    Paused(Lot),
}

#[derive(Clone, Copy)]
pub struct Worker<'a> {
    pub mode: Mode,
    pub format: Format,
    pub width: usize,
    pub line_solver: Option<&'a dyn LineSolver>,
    pub collection: Option<Collection<'a>>,
}

/// Some lines of one length, one after the other.
#[derive(Clone, Copy)]
struct PlainLines<'a> {
    solver: &'a dyn LineSolver,
    first_line: usize,
    bytes: &'a [u8],
}

impl Worker<'_> {
    pub fn run(self, share: Share, job: Job) -> Step {
        let started = Instant::now();
        let mut done = Done::default();
        match (share, self.collection) {
            (Share::Long(reading), _) => return self.run(Share::Read(vec![reading]), job),
            (Share::Read(readings), None) => self.work(readings, job, &mut done),
            (Share::Read(readings), Some(collection)) => {
                let rows = readings.into_iter().map(Row::new).collect();
                return collection.begin(rows, started, self, job);
            }
            (Share::Plain { first_line, lines }, collection) => {
                let solver = self.line_solver.expect("plain lines are taken only for a solver");
                let lines = PlainLines { solver, first_line, bytes: &lines };
                if let Some(collection) = collection {
                    return collection.begin(lines.rows(job), started, self, job);
                } else if self.format == Format::Line && self.mode == Mode::Solve {
                    self.solve_plain(lines, job, &mut done);
                } else {
                    let readings = (0..lines.count()).map(|index| lines.read(index, job));
                    self.work(readings.collect(), job, &mut done);
                }
            }
            (Share::Sifted(lot), collection) => {
                return collection.expect("only a collection is sifted").advance(lot, self, job);
            }
        }
        let read = done.tally.total() as usize;
        Step::Done(Done { time: started.elapsed(), read, shown: read, ..done })
    }

    /// What heads the results, if they are the rows of a table for people.
    pub fn table_header(self) -> Option<String> {
        match self.collection.map(|collection| (collection, collection.wanted)) {
            _ if self.format != Format::Pretty => None,
            Some((collection, Wanted::Fields(columns))) => Some(collection.table_header(columns)),
            Some((_, Wanted::Puzzles)) => None,
            _ if self.mode == Mode::Explain => None,
            _ => Some(table_row(COLUMNS.map(str::to_owned))),
        }
    }

    /// From text to text, with a value made only for a puzzle that needs a message.
    fn solve_plain(self, lines: PlainLines, job: Job, done: &mut Done) {
        // The limits are for each puzzle, and a solver of lines is used only where they are ample.
        let mut budget = job.budget().with_limits(Limits::default());
        let mut results = Vec::new();
        let tally =
            lines.solver.solve(lines.bytes, &mut results, &mut budget, &mut |index, out| {
                self.work(vec![lines.read(index, job)], job, done);
                out.append(done.rows.bytes());
            });
        *done.rows.bytes() = results;
        done.tally.merge(tally);
    }

    /// An option that does not fit one puzzle makes that one invalid.
    pub fn work(self, readings: Vec<Reading>, job: Job, done: &mut Done) {
        done.asides.extend(notes(&readings));
        let entries: Vec<Entry> = readings.iter().flatten().cloned().collect();
        let mut results = self.results(&entries, job).into_iter();
        for reading in readings {
            let shown = match reading {
                Ok(entry) => {
                    results.next().expect("each entry has a result").unwrap_or_else(|error| {
                        Box::new(Outcome::refused(&entry, error.diagnostic().message))
                    })
                }
                Err(unreadable) => Box::new(unreadable.outcome()),
            };
            self.add(&*shown, done);
        }
    }

    fn results(self, entries: &[Entry], job: Job) -> Vec<Result<Box<dyn Show>>> {
        let boxed = |outcome: Result<Outcome>| Ok(Box::new(outcome?) as Box<dyn Show>);
        let explain = |entry: &Entry| entry.explain(true, job);
        match self.mode {
            Mode::Rate => entries.iter().map(|entry| boxed(entry.rate(job))).collect(),
            Mode::Explain => entries.iter().map(explain).collect(),
            Mode::Solve | Mode::Hint | Mode::Diagnose | Mode::Play | Mode::Canonical => {
                solve_in_turn(entries, job).into_iter().map(boxed).collect()
            }
        }
    }

    pub fn add(self, shown: &dyn Show, done: &mut Done) {
        let outcome = outcome_of(shown).expect("every result stands for an outcome");
        done.tally.count(outcome);
        done.exit = done.exit.max(shown.exit());
        let respelled = outcome.reworded(as_flags).filter(|_| self.mode != Mode::Explain);
        let outcome = respelled.as_ref().unwrap_or(outcome);
        let shown = respelled.as_ref().map_or(shown, |outcome| outcome);
        match self.format {
            Format::Pretty if self.mode == Mode::Explain => {
                done.pages.push(shown.pretty(self.width))
            }
            Format::Pretty => {
                done.rows.bytes().extend(table_row(table_cells(outcome)).as_bytes());
                done.asides.extend(outcome.answer.assumption());
            }
            Format::Line => {
                done.rows.add(shown, self.format);
                done.asides.extend(shown.asides());
            }
            Format::Json | Format::Csv => done.rows.add(shown, self.format),
        }
    }
}

impl PlainLines<'_> {
    fn count(self) -> usize {
        self.bytes.len() / self.solver.line_length()
    }

    fn rows(self, job: Job) -> Vec<Row> {
        let row = |(index, line)| {
            let plain = Row::plain(line, self.first_line + index);
            plain.unwrap_or_else(|| Row::new(self.read(index, job)))
        };
        self.bytes.chunks_exact(self.solver.line_length()).enumerate().map(row).collect()
    }

    fn read(self, index: usize, job: Job) -> Reading {
        let length = self.solver.line_length();
        let line = &self.bytes[index * length..][..length];
        let number = self.first_line + index;
        if let Some(entry) = self.solver.read(line) {
            return Ok(Entry { line: Some(number), ..entry });
        }
        let input = Input::text("", number, &String::from_utf8_lossy(line));
        let read = Reader::new(input, plan(job.options)).first();
        reading(read.expect("a plain line is always read as one puzzle"))
    }
}

const COLUMNS: [&str; 7] = ["line", "id", "status", "length", "expanded", "time", "answer"];

fn table_cells(outcome: &Outcome) -> [String; COLUMNS.len()] {
    let figures = outcome.answer.figures();
    [
        Field::from(outcome.line).to_string(),
        Field::from(outcome.id.as_deref().map(excerpt)).to_string(),
        outcome.status().name().to_owned(),
        Field::from(figures.length).to_string(),
        Field::from(figures.expanded).to_string(),
        Field::from(figures.time).to_string(),
        harmless(&outcome.brief()).into_owned(),
    ]
}

/// The columns have fixed widths, since the rows are printed as they come.
fn table_row(
    [line, id, status, length, expanded, time, answer]: [String; COLUMNS.len()],
) -> String {
    format!("{line:>6}  {id:<8}  {status:<10}  {length:>6}  {expanded:>9}  {time:>9}  {answer}\n")
}
