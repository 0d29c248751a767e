//! A file of puzzles, of any length: read in shares, worked on by all cores, written in order.

mod collection;
mod shares;
mod worker;
mod writer;

use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::Duration;

use self::collection::{Collection, Lot, Wanted};
use self::shares::{Share, Shares};
use self::worker::{Step, Worker};
use self::writer::Writer;
use super::Terminal;
use super::cli::{Mode, Request};
use crate::formats::{Input, Reader};
use crate::show::format::Format;
use crate::show::sudoku::logic::rating;
use crate::verbs::entry::qualifier_fields;
use crate::verbs::interpreter::Interpreter;
use crate::verbs::job::Job;
use crate::verbs::output::Output;
use crate::verbs::present::show_readings;
use crate::verbs::query::{self, DISTINCT, Query, Task};
use crate::verbs::reading::{self, Reading, reading};
use crate::verbs::settings::KIND;
use crate::verbs::{KINDS, Result};

/// How long the pretty format waits for a second puzzle, before it shows the first one in full.
const PATIENCE: Duration = Duration::from_millis(20);
/// Enough shares under way that a slow one leaves no thread idle.
const SHARES_PER_THREAD: usize = 8;
/// A CSV's header has the optional columns that any of so many first puzzles of a file needs.
const CSV_LOOK_AHEAD: usize = 1000;

/// Takes a lot through one stage of the sieve. Lots must come to each stage in the input's order.
type Sift<'a> = dyn FnMut(Lot) -> Result<Share> + 'a;

pub fn run(
    input: Input,
    request: &Request,
    interpreter: &mut Interpreter,
    terminal: &Terminal,
) -> Result<()> {
    let session = &interpreter.session.clone();
    let options = &request.options;
    let output = &session.output;
    let job = session.job(options);
    let task = if request.mode == Mode::Rate { Task::Rate } else { Task::Solve };
    let (query, mut sieve) = Query::new(task, options, || interpreter.machine())?;
    let is_collection = query::is_asked(options) || request.mode == Mode::Canonical;
    let mut reader = Reader::new(input, reading::plan(options)).within(job.budget());
    let first = reading(reader.first()?);
    let first = match &mut *terminal.earlier.borrow_mut() {
        Some(_) if is_collection => {
            return Err(
                "--resume needs whole results, so leave out --fields, --where and --distinct"
                    .into(),
            );
        }
        Some(earlier) => earlier.skip(first, &mut reader, output)?,
        None => Some(first),
    };
    let Some(first) = first else { return Ok(()) };
    let mut first = vec![first];
    if output.is_pretty() && reader.has_more(PATIENCE) {
        first.extend(reader.next()?.map(reading));
    }
    if output.format() == Format::Csv {
        look_ahead(&mut reader, &mut first);
        expect_columns(&first, request.mode, output);
    }
    if output.is_pretty() && first.len() == 1 && !is_collection {
        reading::announce(&first, output);
        match (first.remove(0), request.mode) {
            (Ok(entry), Mode::Rate) => output.show(&entry.rate(job)?),
            (Ok(entry), Mode::Explain) => {
                output.show(&*entry.explain(true, job)?);
            }
            (reading, _) => drop(show_readings(vec![reading], true, job, output)?),
        }
    }
    let wanted = options.get(&KIND).copied();
    let kinds = KINDS.into_iter().filter(|&kind| wanted.is_none_or(|wanted| wanted == kind));
    let line_solver = kinds.filter_map(|kind| kind.batch_solver?.line_solver(options)).next();
    let worker = Worker {
        mode: request.mode,
        format: output.format(),
        width: output.width(),
        line_solver: line_solver.as_deref(),
        collection: if is_collection { Some(collection(&query, &first, request)?) } else { None },
    };
    let mut sift = |mut lot: Lot| {
        sieve.pass(lot.stage, &mut lot.rows, session, || interpreter.machine())?;
        lot.stage += 1;
        Ok(Share::Sifted(lot))
    };
    let mut shares = Shares::new(reader, first, worker, options);
    let mut writer = Writer::new(output, terminal, worker);
    let result = stream(&mut shares, &mut writer, &mut sift, worker, job);
    writer.summarise();
    session.check_cancelled().and(result)
}

fn collection<'a>(
    query: &'a Query,
    first: &[Reading],
    request: &Request,
) -> Result<Collection<'a>> {
    let wanted = match (&query.fields, request.mode) {
        (Some(_), Mode::Explain) => return Err("--explain has no --fields; try --rate".into()),
        (Some(columns), _) => Wanted::Fields(columns),
        (None, Mode::Canonical) => Wanted::Puzzles,
        (None, Mode::Solve) if request.options.is_on(&DISTINCT) => Wanted::Puzzles,
        (None, _) => Wanted::Results,
    };
    let widths = first.iter().flatten().map(|entry| entry.puzzle.to_string().len());
    Ok(Collection { query, wanted, puzzle_width: widths.max().unwrap_or_default() })
}

/// Reads the start of a file. A pipe is not waited for, since its sender may be waiting too.
fn look_ahead(reader: &mut Reader, readings: &mut Vec<Reading>) {
    while reader.input().size.is_some() && readings.len() < CSV_LOOK_AHEAD {
        match reader.next() {
            Ok(Some(read)) => readings.push(reading(read)),
            Ok(None) => return,
            Err(failure) => return reader.fail_later(failure),
        }
    }
}

fn expect_columns(readings: &[Reading], mode: Mode, output: &Output) {
    if mode == Mode::Rate {
        output.expect_columns(&rating::fields(None));
    }
    for entry in readings.iter().flatten() {
        output.expect_columns(&qualifier_fields(&*entry.puzzle));
    }
}

/// Work stays on this thread while it comes one share at a time, which may then use every core.
fn stream(
    shares: &mut Shares,
    writer: &mut Writer,
    sift: &mut Sift,
    worker: Worker,
    job: Job,
) -> Result<()> {
    loop {
        if !shares.is_ready() {
            writer.flush();
        }
        let Some(mut share) = shares.next()?.filter(|_| !writer.is_cancelled()) else {
            return Ok(());
        };
        let has_more = shares.has_more_now();
        if has_more && job.threads() > 1 && !job.needs_host() {
            let Some(long) = stream_in_parallel(share, shares, writer, sift, worker, job)? else {
                return Ok(());
            };
            share = long;
        }
        if matches!(share, Share::Long(_)) {
            writer.flush();
        }
        let batch_size = if has_more { shares.expected() } else { shares.taken() };
        loop {
            match worker.run(share, Job { batch_size, ..job }) {
                Step::Done(done) => break writer.write(done, shares),
                Step::Paused(_) if writer.is_cancelled() => return Ok(()),
                Step::Paused(lot) => share = sift(lot)?,
            }
        }
    }
}

/// A sifted share goes to the back of the queue. Every share has as many stages, so they come to
/// each stage, and to the writer, in the order in which they were read. It ends at a long puzzle, which
/// it returns.
fn stream_in_parallel(
    first: Share,
    shares: &mut Shares,
    writer: &mut Writer,
    sift: &mut Sift,
    worker: Worker,
    job: Job,
) -> Result<Option<Share>> {
    let detached = job.detached();
    let most_pending = SHARES_PER_THREAD * job.threads();
    job.budget().threads()?.in_place_scope_fifo(|scope| {
        let start = |share: Share, batch_size: usize| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                // Nobody is waiting if the batch has ended early.
                let _ = sender.send(worker.run(share, detached.in_batch(batch_size)));
            });
            receiver
        };
        let mut pending = VecDeque::new();
        let mut next = Ok(Some(first));
        loop {
            let ending = match next {
                Ok(Some(share @ (Share::Read(_) | Share::Plain { .. } | Share::Sifted(_)))) => {
                    pending.push_back(start(share, shares.expected()));
                    None
                }
                other => Some(other),
            };
            while (ending.is_some() || pending.len() >= most_pending || !shares.is_ready())
                && let Some(receiver) = pending.pop_front()
            {
                match writer.wait_for(&receiver).filter(|_| !writer.is_cancelled()) {
                    Some(Step::Done(done)) => writer.write(done, shares),
                    Some(Step::Paused(lot)) => {
                        pending.push_back(start(sift(lot)?, shares.expected()))
                    }
                    None => {}
                }
            }
            if let Some(ending) = ending {
                return ending;
            }
            if pending.is_empty() {
                writer.flush();
            }
            next = if writer.is_cancelled() { Ok(None) } else { shares.next() };
        }
    })
}
