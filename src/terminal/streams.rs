//! Where a terminal's output goes: results to stdout or the file of `-o`, and all else to stderr.
//!
//! No write returns an error. The first failure is kept for [`Streams::finish`], and it cancels
//! whatever is running.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::atomic::AtomicFile;
use super::paint::Painter;
use super::process::Process;
use super::spelling::{Spelling, as_flags};
use crate::show::diagnostic::Diagnostic;
use crate::show::file_error::FileError;
use crate::show::text::Text;
use crate::verbs::frontend::Screen;

/// An empty pipe takes this much without waiting, so a short output needs no guard against that.
const PIPE_BYTES: usize = 4096;

pub struct Streams {
    process: Arc<Process>,
    /// `None` once it has been finished.
    sink: RefCell<Option<Sink>>,
    results: Painter,
    stderr: Painter,
    bytes_written: Cell<usize>,
    failure: RefCell<Option<io::Error>>,
    /// How the user is giving options now.
    pub spelling: Cell<Spelling>,
}

enum Sink {
    Stdout(BufWriter<io::Stdout>),
    File {
        file: AtomicFile,
        path: PathBuf,
    },
    /// A file that keeps whatever has reached it.
    Growing {
        file: BufWriter<File>,
        path: PathBuf,
    },
}

impl Streams {
    pub fn standard(process: &Arc<Process>) -> Self {
        Self::new(process, Sink::Stdout(BufWriter::new(io::stdout())), Painter::of(&io::stdout()))
    }

    /// The file appears, whole, at [`Self::finish`].
    pub fn to_file(process: &Arc<Process>, path: &Path) -> Result<Self, FileError> {
        let file = AtomicFile::create(path, &process.signals)
            .map_err(|cause| FileError::writing(path, cause))?;
        Ok(Self::new(process, Sink::File { file, path: path.to_owned() }, Painter::default()))
    }

    pub fn adding_to(process: &Arc<Process>, file: File, path: &Path) -> Self {
        let sink = Sink::Growing { file: BufWriter::new(file), path: path.to_owned() };
        Self::new(process, sink, Painter::default())
    }

    fn new(process: &Arc<Process>, sink: Sink, results: Painter) -> Self {
        Self {
            process: process.clone(),
            sink: RefCell::new(Some(sink)),
            results,
            stderr: Painter::of(&io::stderr()),
            bytes_written: Cell::new(0),
            failure: RefCell::default(),
            spelling: Cell::new(Spelling::Flags),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.borrow().is_some()
    }

    /// Ends the output. A file is kept only if the work that wrote it `is_complete`.
    pub fn finish(&self, is_complete: bool) -> Result<(), FileError> {
        self.flush();
        self.process.clear_progress();
        let written = self.failure.take().map_or(Ok(()), Err);
        let (result, path) = match self.sink.take() {
            Some(Sink::File { file, path }) if is_complete => {
                (written.and_then(|()| file.commit()), path)
            }
            Some(Sink::File { path, .. } | Sink::Growing { path, .. }) => (written, path),
            _ => (written, "the output".into()),
        };
        match result {
            // A reader that has had enough, as `head` does, is no failure.
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(FileError::writing(&path, cause))
            }
            _ => Ok(()),
        }
    }

    fn attempt(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.results.is_terminal {
            self.process.clear_progress();
        }
        if !self.has_failed() {
            let result = self.guarded(|| match &mut *self.sink.borrow_mut() {
                Some(Sink::Stdout(stdout)) => write(stdout),
                Some(Sink::File { file, .. }) => write(file),
                Some(Sink::Growing { file, .. }) => write(file),
                None => Ok(()),
            });
            self.failure.replace(result.err());
        }
        if self.has_failed() {
            self.process.signals.set_cancelled(true);
        }
    }

    fn guarded<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.bytes_written.get() > PIPE_BYTES {
            self.process.signals.writing(write)
        } else {
            write()
        }
    }

    fn spelled<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.spelling.get() {
            Spelling::Flags => as_flags(text),
            Spelling::Keywords => text.into(),
        }
    }

    fn count(&self, bytes: usize) {
        self.bytes_written.set(self.bytes_written.get().saturating_add(bytes));
    }
}

impl Screen for Streams {
    fn width(&self) -> usize {
        self.results.width()
    }

    fn is_watched(&self) -> bool {
        self.results.is_terminal
    }

    fn has_colour(&self) -> bool {
        self.results.has_colour
    }

    fn write(&self, bytes: &[u8]) {
        self.count(bytes.len());
        self.attempt(|writer| writer.write_all(bytes));
        if self.results.is_terminal {
            self.flush();
        }
    }

    fn text(&self, text: &Text) {
        self.write(self.spelled(&self.results.paint(text)).as_bytes());
    }

    fn write_aside(&self, text: &str) {
        self.flush();
        self.process.clear_progress();
        self.count(text.len());
        // With stderr closed there is nobody left to tell.
        let _ = self.guarded(|| io::stderr().write_all(self.spelled(text).as_bytes()));
    }

    fn remark(&self, text: &Text) {
        self.write_aside(&self.stderr.paint(text));
    }

    fn error(&self, error: &Diagnostic) {
        self.write_aside(&error.render(self.stderr.has_colour));
    }

    fn flush(&self) {
        self.attempt(|writer| writer.flush());
    }
}
