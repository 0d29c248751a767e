//! Where a running program's questions are answered.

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
}
