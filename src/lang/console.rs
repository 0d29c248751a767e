//! Where a running program's questions are answered.

use std::rc::Rc;

use super::builtin::Native;
use super::error::Result;

pub trait Console {
    /// The next line, or several if they were pasted at once. `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> Result<Option<String>>;

    /// Puts back a line that was read too early. The last one put back is read first.
    fn unread(&mut self, line: String);

    /// Whether [`Self::read`] would return, after waiting at most `patience`.
    fn is_ready(&mut self, patience: std::time::Duration) -> bool;

    /// What messages call it.
    fn name(&self) -> &'static str;

    /// The number of the line that will be read next.
    fn line_number(&self) -> usize;

    /// Whether a person is typing.
    fn is_interactive(&self) -> bool;

    /// For completion.
    fn learn(&mut self, _: Vocabulary) {}

    /// For the history.
    fn remember(&mut self, _entry: &str) {}
}

/// The names that a program can use now.
#[derive(Default)]
pub struct Vocabulary {
    pub functions: Vec<String>,
    pub variables: Vec<String>,
    pub natives: Vec<Rc<Native>>,
}
