//! A running program's questions, which are answered at the page's prompt.

use std::cell::RefCell;
use std::time::Duration;

use super::host;
use crate::verbs::frontend::Console;
use crate::verbs::{Error, Result};

#[derive(Default)]
pub struct Questions {
    put_back: RefCell<Vec<String>>,
}

impl Console for Questions {
    fn read(&self, prompt: &str) -> Result<Option<String>> {
        let line = self.put_back.borrow_mut().pop().or_else(|| host::ask(prompt));
        if host::is_stopped() { Err(Error::interrupted()) } else { Ok(line) }
    }

    fn unread(&self, line: String) {
        self.put_back.borrow_mut().push(line);
    }

    fn is_ready(&self, _: Duration) -> bool {
        !self.put_back.borrow().is_empty()
    }

    /// A worker can sleep only on shared memory, which a plain host does not allow.
    fn pause(&self, time: Duration) {
        let end = host::now() + time;
        while host::now() < end && !host::is_stopped() {}
    }
}
