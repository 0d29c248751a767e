//! `--hint` and `--diagnose`, on each puzzle in a file or on a saved game.

use super::cli::Mode;
use crate::formats::{Input, Reader};
use crate::show::record::Record;
use crate::show::sudoku::logic::Advice;
use crate::show::text::{Role, Text};
use crate::show::verdict::Verdict;
use crate::verbs::Result;
use crate::verbs::entry::Entry;
use crate::verbs::game::current::CurrentGame;
use crate::verbs::job::Job;
use crate::verbs::reading::{self, reading};
use crate::verbs::session::Session;
use crate::verbs::sudoku::builtins::diagnosis;

pub fn hint_in_game(
    CurrentGame { mut game, .. }: CurrentGame,
    session: &Session,
    job: Job,
) -> Result<()> {
    game.analyse(job)?;
    session.output.show(&with_puzzle(game.hint(Some(Advice::IN_FULL)), &game.position()));
    Ok(())
}

/// A puzzle that cannot be read is reported, and the rest still get their advice.
pub fn for_file(input: Input, mode: Mode, session: &Session, job: Job) -> Result<()> {
    let output = &session.output;
    let mut reader = Reader::new(input, reading::plan(job.options));
    let mut next = Some(reader.first()?);
    let mut is_first = true;
    while let Some(read) = next {
        let read = reading(read);
        if output.is_pretty() && !std::mem::take(&mut is_first) {
            output.print("\n");
        }
        reading::announce(std::slice::from_ref(&read), output);
        let shown = reading::accept(read).and_then(|entry| advise(&entry, mode, session, job));
        session.check_cancelled()?;
        if let Err(error) = shown {
            output.error(&error.diagnostic());
        }
        output.flush();
        next = reader.next()?;
    }
    Ok(())
}

fn advise(entry: &Entry, mode: Mode, session: &Session, job: Job) -> Result<()> {
    let advice = match mode {
        Mode::Diagnose => diagnosis(entry.puzzle.as_a().ok_or("--diagnose is for Sudokus")?, job)?,
        _ => entry.puzzle.as_playable()?.hint(Advice::IN_FULL, job)?,
    };
    if session.output.is_pretty() && entry.id.is_some() {
        session.output.text(&Text::of(Role::Heading, entry.heading()));
    }
    session.output.show(&with_puzzle(advice, entry));
    Ok(())
}

fn with_puzzle(advice: Verdict, entry: &Entry) -> Verdict {
    let puzzle =
        Record::default().with("id", entry.id.clone()).with("puzzle", entry.puzzle.to_string());
    Verdict { later_fields: advice.later_fields.joined(&puzzle), ..advice }
}
