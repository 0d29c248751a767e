//! `generate`, and what the kinds' generators share: how many to make, and how long to try.

use std::time::Duration;

use super::call::Call;
use super::data::Data;
use super::entry::Entry;
use super::job::Job;
use super::kind::Kind;
use super::options::Options;
use super::options::common::COUNT;
use super::settings::find_kind;
use super::{KINDS, Result};
use crate::engine::limits::{Budget, Limits, MIB, Stop};
use crate::show::exit::Exit;
use crate::words::{counted, listed};

/// The time allowed between two finds, unless `time-limit` gives another.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn generate(call: &mut Call) -> Result<Data> {
    let name = call.argument(0)?;
    let kind = find_kind(&name.as_input())
        .map_err(|advice| format!("{} is no kind of puzzle: {advice}", name.quoted()))?;
    let generate = kind.generate.ok_or_else(|| format!("a {} cannot be generated", kind.noun))?;
    refuse_foreign_options(kind, &call.options)?;
    let generated = call.run(generate)?;
    match generated.shortfall {
        Some(stop @ (Stop::Cancelled | Stop::Threads)) => return Err(stop.into()),
        stop if generated.puzzles.len() < wanted(&call.options) => {
            let found = generated.puzzles.len();
            let wanted = counted(wanted(&call.options), "puzzle");
            let cause = match stop {
                Some(stop) => format!("{stop} without a find"),
                None => "every further find was equivalent to one of them".to_owned(),
            };
            call.session.output.note(format!("found {found} of {wanted}: {cause}"));
            call.session.output.raise(Exit::Unsolved);
        }
        _ => {}
    }
    Ok(Data::objects(generated.puzzles.into_iter().map(Entry::from)))
}

fn refuse_foreign_options(kind: &Kind, options: &Options) -> Result<()> {
    let names = |kind: &Kind| (kind.settings)().generating.into_iter().map(|it| it.about().name);
    let own: Vec<&str> = names(kind).collect();
    let mut all = KINDS.iter().flat_map(|kind| (kind.settings)().generating);
    let Some(foreign) = all.find(|&it| options.is_given(it) && !own.contains(&it.about().name))
    else {
        return Ok(());
    };
    let foreign = options.spell(foreign.about().name);
    let own = listed(own.iter().map(|name| options.spell(name)), "and");
    Err(format!("a {} has no {foreign}; it has {own}", kind.noun).into())
}

fn wanted(options: &Options) -> usize {
    options.get(&COUNT).copied().unwrap_or(1)
}

/// How many puzzles of so many cells to make, if they fit in memory.
pub fn count(cells: usize, job: Job) -> Result<usize> {
    let count = wanted(job.options);
    let needed = count.saturating_mul(Entry::bytes_for(cells));
    match job.budget().hold(needed) {
        Ok(()) => Ok(count),
        Err(_) => {
            Err(format!("{count} such puzzles need {} MiB; raise `:max-memory`", needed / MIB)
                .into())
        }
    }
}

/// A budget whose time is what a generator may take between two finds.
pub fn budget(job: Job) -> Budget {
    let budget = job.budget();
    let limits = budget.limits();
    budget.with_limits(Limits { time: limits.time.or(Some(PATIENCE)), ..limits })
}
