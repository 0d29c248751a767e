//! Everything that puzl shows: text with roles, tables, records and errors. It knows no puzzle.

pub mod diagnostic;
pub mod output;
mod progress;
pub mod record;
pub mod table;
pub mod terminal;
pub mod text;

use std::any::Any;

use crate::exit::Exit;
use record::Record;
use text::Text;

/// A puzzle, a result, a table: a value that every output format can show.
pub trait Show: Any {
    /// A few words for when it is printed inside a list, such as `sudoku 4..8`.
    fn summary(&self) -> String;

    /// For people, in `width` columns where it can be.
    fn pretty(&self, width: usize) -> Text;

    /// For people, as one row of a table of many.
    fn row(&self) -> Option<Record> {
        None
    }

    /// For JSON, CSV and `field`.
    fn records(&self) -> Vec<Record>;

    /// For the `line` format.
    fn lines(&self) -> Vec<String>;

    /// What the `line` format cannot hold but its reader must know. It is said once on stderr.
    fn aside(&self) -> Option<String> {
        None
    }

    /// What showing it does to the exit status.
    fn exit(&self) -> Exit {
        Exit::Success
    }

    /// Roughly the memory that it holds, which counts against a script's limit.
    fn bytes(&self) -> usize {
        1024
    }
}
