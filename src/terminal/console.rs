//! Standard input as lines: through rustyline on a terminal, and plainly otherwise.

use std::cell::{RefCell, RefMut};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config};

use super::completion::Helper;
use super::files::feeds;
use super::signals::{POLL, Signals};
use crate::formats::Input;
use crate::show::file_error::FileError;
use crate::verbs::completion::Vocabulary;
use crate::verbs::frontend::Console;
use crate::verbs::{Error, Result};

const HISTORY_LINES: usize = 10_000;

type Editor = rustyline::Editor<Helper, FileHistory>;

/// Standard input when it is a file or a pipe. It is opened when first wanted, and shared, so that
/// no line is read by one part and lost to another.
pub struct Stdin {
    input: RefCell<Option<Input<'static>>>,
    signals: Arc<Signals>,
}

impl Stdin {
    pub fn new(signals: Arc<Signals>) -> Self {
        Self { input: RefCell::default(), signals }
    }

    pub fn take(&self) -> Result<Input<'static>, FileError> {
        let open = || feeds::stdin(&self.signals);
        let opened = self.input.take().map_or_else(open, Ok);
        opened.map_err(|cause| FileError::reading(Path::new(self.name()), cause))
    }

    pub fn put_back(&self, input: Input<'static>) {
        self.input.replace(Some(input));
    }

    fn input(&self) -> Result<RefMut<'_, Input<'static>>, FileError> {
        let input = self.take()?;
        Ok(RefMut::map(self.input.borrow_mut(), |place| place.insert(input)))
    }
}

impl Console for Stdin {
    fn read(&self, _: &str) -> Result<Option<String>> {
        Ok(self.input()?.next_line()?)
    }

    fn unread(&self, line: String) {
        if let Ok(mut input) = self.input() {
            input.unread(line);
        }
    }

    fn is_ready(&self, patience: Duration) -> bool {
        self.input().map_or(true, |mut input| input.is_ready(patience))
    }

    fn name(&self) -> &'static str {
        "stdin"
    }

    fn line_number(&self) -> usize {
        self.input().map_or(1, |input| input.line_number())
    }

    fn is_interactive(&self) -> bool {
        false
    }

    /// Nobody is there to follow.
    fn pause(&self, _: Duration) {}
}

/// Standard input when a person is typing.
pub struct Keyboard {
    editor: RefCell<Option<Editor>>,
    unread: RefCell<Vec<String>>,
    signals: Arc<Signals>,
}

impl Keyboard {
    pub fn new(signals: Arc<Signals>) -> Self {
        Self { editor: RefCell::default(), unread: RefCell::default(), signals }
    }

    /// For completion.
    pub fn learn(&self, vocabulary: Vocabulary) {
        if let Ok(mut editor) = self.editor()
            && let Some(helper) = editor.helper_mut()
        {
            helper.vocabulary = vocabulary;
        }
    }

    /// A home that cannot be written costs only the history.
    pub fn remember(&self, entry: &str) {
        if let Ok(mut editor) = self.editor()
            && editor.add_history_entry(entry).unwrap_or(false)
            && let Some(file) = history_file()
        {
            let _ = editor.append_history(&file);
        }
    }

    fn editor(&self) -> rustyline::Result<RefMut<'_, Editor>> {
        let editor = self.editor.take().map_or_else(|| self.new_editor(), Ok)?;
        Ok(RefMut::map(self.editor.borrow_mut(), |place| place.insert(editor)))
    }

    fn new_editor(&self) -> rustyline::Result<Editor> {
        self.signals.guard_terminal();
        // With stdout redirected, the prompt must still reach the person.
        let behavior =
            if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
        let config = Config::builder()
            .max_history_size(HISTORY_LINES)?
            .completion_type(CompletionType::List)
            .behavior(behavior);
        let mut editor = Editor::with_config(config.build())?;
        editor.set_helper(Some(Helper::default()));
        if let Some(file) = history_file() {
            // A first run has no history.
            let _ = editor.load_history(&file);
        }
        Ok(editor)
    }
}

impl Console for Keyboard {
    fn read(&self, prompt: &str) -> Result<Option<String>> {
        if let Some(line) = self.unread.borrow_mut().pop() {
            return Ok(Some(line));
        }
        match self.editor().and_then(|mut editor| editor.readline(prompt)) {
            Ok(text) => Ok(Some(text)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                self.signals.set_cancelled(true);
                Err(Error::interrupted())
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(format!("cannot read the terminal: {error}").into()),
        }
    }

    fn unread(&self, line: String) {
        self.unread.borrow_mut().push(line);
    }

    fn is_ready(&self, _: Duration) -> bool {
        !self.unread.borrow().is_empty()
    }

    fn pause(&self, time: Duration) {
        let started = Instant::now();
        while started.elapsed() < time && !self.signals.is_cancelled() {
            std::thread::sleep(time.saturating_sub(started.elapsed()).min(POLL));
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("puzl");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}
