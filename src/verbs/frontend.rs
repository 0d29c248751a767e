//! What a front end gives the interpreter: somewhere to show things, files, a way to ask
//! questions, and the machine's resources. A terminal supplies one [`Frontend`], and a browser can
//! supply another.

use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::Result;
use super::game::controller::Controller;
use super::game::watch::Viewer;
use super::job::{Job, Resources};
use crate::formats::Input;
use crate::show::Show;
use crate::show::diagnostic::Diagnostic;
use crate::show::file_error::FileError;
use crate::show::format::Format;
use crate::show::text::Text;

pub struct Frontend {
    pub format: Format,
    pub screen: Rc<dyn Screen>,
    pub files: Rc<dyn Files>,
    pub console: Rc<dyn Console>,
    pub full_screen: Box<dyn FullScreen>,
    pub resources: Resources,
}

/// Results go to one place, and remarks and errors to another beside it.
pub trait Screen {
    /// In characters.
    fn width(&self) -> usize;

    /// Whether a person sees the results as they come.
    fn is_watched(&self) -> bool;

    fn has_colour(&self) -> bool;

    /// Results that are already formatted, and hold no control characters.
    fn write(&self, bytes: &[u8]);

    /// Whole lines among the results.
    fn text(&self, text: &Text);

    /// A puzzle, a result or a table, for people. A screen that can draw may show its picture.
    fn value(&self, value: &dyn Show) {
        self.text(&value.pretty(self.width()));
    }

    /// Plain text beside the results, which may end in the middle of a line.
    fn write_aside(&self, text: &str);

    /// Whole lines beside the results.
    fn remark(&self, text: &Text);

    fn error(&self, error: &Diagnostic);

    fn flush(&self);
}

pub trait Files {
    fn open(&self, path: &Path) -> Result<Input<'static>, FileError>;

    /// Writes a file so that it is whole or untouched.
    fn write(&self, path: &Path, contents: &[u8]) -> Result<(), FileError>;

    /// For a program that writes a file bit by bit.
    fn create(&self, path: &Path, appends: bool) -> io::Result<Box<dyn Write>>;

    /// Whether there is an ordinary file, which can be read more than once.
    fn is_file(&self, path: &Path) -> bool;

    /// Whether there is anything, even a folder or a pipe.
    fn exists(&self, path: &Path) -> bool;
}

/// Where a running program's questions are answered.
pub trait Console {
    /// The next line, or several if they were pasted at once. `None` at the end of the input.
    fn read(&self, prompt: &str) -> Result<Option<String>>;

    /// Puts back a line that was read too early. The last one put back is read first.
    fn unread(&self, line: String);

    /// Whether [`Self::read`] would return, after waiting at most `patience`.
    fn is_ready(&self, patience: Duration) -> bool;

    /// What messages call it.
    fn name(&self) -> &'static str {
        "repl"
    }

    /// The number of the line that will be read next. At a prompt each entry starts from 1.
    fn line_number(&self) -> usize {
        1
    }

    /// Whether a person is typing.
    fn is_interactive(&self) -> bool {
        true
    }

    /// Waits, so that a person can follow. It ends early if they interrupt.
    fn pause(&self, time: Duration);
}

/// What `play` takes over.
pub trait FullScreen {
    /// An error says why there is none.
    fn check_available(&self) -> Result<()>;

    /// Feeds the controller the player's keys, and draws its views, until the player leaves.
    fn play(&self, controller: Controller, job: Job) -> Result<()>;

    /// A screen on which to show a search, with this pause between its steps.
    fn watch(&self, delay: Option<Duration>) -> Result<Box<dyn Viewer>>;
}
