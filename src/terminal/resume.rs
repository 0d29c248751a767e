//! `--resume`: a file of results that grows as they come, so that a run can be killed and begun again.
//!
//! Results are written in the puzzles' order, so those in the file belong to the first puzzles. Each
//! is checked against its puzzle before anything is added.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use strum::VariantArray;

use crate::formats::Reader;
use crate::show::answer::Status;
use crate::show::file_error::FileError;
use crate::verbs::Result;
use crate::verbs::output::Output;
use crate::verbs::reading::{Reading, accept, reading};
use crate::words::counted;

/// How every result begins.
const OPENING: &[u8] = b"{\"id\":";

/// The results of an earlier run.
pub struct Earlier {
    path: PathBuf,
    lines: BufReader<File>,
    /// How many have been matched with their puzzles.
    matched: usize,
}

/// What is needed of an earlier result.
struct Done {
    /// `None` for text that was no puzzle.
    puzzle: Option<String>,
    status: Status,
}

impl Earlier {
    /// Also gives the file to add to, which no other run may have at the same time.
    pub fn open(path: &Path) -> Result<(Self, File), FileError> {
        let open = || {
            if path.exists() && !path.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            let file = File::options().read(true).append(true).create(true).open(path)?;
            file.try_lock().map_err(|_| io::Error::other("another run is adding to it"))?;
            let lines = BufReader::new(file.try_clone()?);
            Ok((Self { path: path.to_owned(), lines, matched: 0 }, file))
        };
        open().map_err(|cause| FileError::writing(path, cause))
    }

    /// Passes over the puzzles that are done, from `first` on, and gives the one after them.
    pub fn skip(
        &mut self,
        first: Reading,
        reader: &mut Reader,
        output: &Output,
    ) -> Result<Option<Reading>> {
        let before = self.matched;
        let mut next = Some(first);
        while let Some(puzzle) = &next
            && let Some(done) = self.next()?
        {
            if accept(puzzle.clone()).ok().map(|entry| entry.puzzle.to_string()) != done.puzzle {
                return Err(self.fault("is the result of another puzzle"));
            }
            self.matched += 1;
            output.raise(done.status.exit());
            next = reader.next()?.map(reading);
        }
        if self.matched > before {
            let skipped = counted(self.matched - before, "result");
            output.note(format!("{} already has {skipped}", self.path.display()));
        }
        Ok(next)
    }

    /// Every result must have had its puzzle.
    pub fn finish(&mut self) -> Result<()> {
        self.next()?.map_or(Ok(()), |_| Err(self.fault("is a result beyond the last puzzle")))
    }

    /// A last line that the killing cut short is removed.
    fn next(&mut self) -> Result<Option<Done>> {
        let mut line = Vec::new();
        let failed = |cause| FileError::reading(&self.path, cause);
        self.lines.read_until(b'\n', &mut line).map_err(failed)?;
        if line.ends_with(b"\n") || !line.iter().zip(OPENING).all(|(one, other)| one == other) {
            return Ok(Some(Done::parse(&line).ok_or_else(|| self.fault("is no result in JSON"))?));
        }
        if !line.is_empty() {
            let whole = self.lines.stream_position().map_err(failed)? - line.len() as u64;
            self.lines.get_ref().set_len(whole).map_err(failed)?;
        }
        Ok(None)
    }

    fn fault(&self, problem: &str) -> crate::verbs::Error {
        let line = self.matched + 1;
        format!("line {line} of {} {problem}; give --resume another file", self.path.display())
            .into()
    }
}

impl Done {
    fn parse(line: &[u8]) -> Option<Self> {
        let result: serde_json::Value = serde_json::from_slice(line).ok()?;
        let status = *Status::VARIANTS.iter().find(|status| result["status"] == status.name())?;
        Some(Self { puzzle: result["puzzle"].as_str().map(str::to_owned), status })
    }
}
