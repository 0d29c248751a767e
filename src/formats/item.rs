//! What the reader yields: an [`Item`] for each puzzle, and a [`BadItem`] for each that is faulty.

use std::ops::Range;
use std::sync::Arc;

use super::moves::WrittenMove;
use crate::engine::sliding::board::Board;
use crate::engine::sliding::goal::Goal;
use crate::engine::sudoku::Sudoku;
use crate::engine::sudoku::grid::Grid;
use crate::engine::vision::Transcription;
use crate::show::diagnostic::{Diagnostic, Place};

pub type ReadItem = Result<Item, Box<BadItem>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parsed {
    Board { board: Board, goal: Option<Goal> },
    Sudoku(Sudoku),
}

/// Something that a file says about a puzzle's answer, and that puzl must check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The fewest moves that solve the board.
    Length(usize),
    Moves(Vec<WrittenMove>),
    Solution(Grid),
    SolutionCount(u64),
    NoSolution,
    /// An answer that cannot be read, and why.
    Unreadable(String),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub puzzle: Parsed,
    pub id: Option<String>,
    /// Where it starts in its file.
    pub line: usize,
    pub claims: Vec<Claim>,
    /// What the user should be told about how it was read.
    pub notes: Vec<String>,
    /// How it was read from a picture, if it was.
    pub photo: Option<Arc<Transcription>>,
    /// The text of its line, if the plan asks for that.
    pub written: Option<String>,
}

impl Item {
    pub(super) fn new(puzzle: Parsed, line: usize) -> Self {
        Self {
            puzzle,
            id: None,
            line,
            claims: Vec::new(),
            notes: Vec::new(),
            photo: None,
            written: None,
        }
    }
}

/// Text that should have been a puzzle.
#[derive(Clone, Debug)]
pub struct BadItem {
    pub id: Option<String>,
    pub line: usize,
    pub diagnostic: Diagnostic,
    /// A Sudoku whose digits conflict, which can still be examined.
    pub flawed: Option<Item>,
}

impl BadItem {
    /// A fault in the bytes `span` of `text`, which is that `line` of the input called `name`.
    pub(super) fn at(
        name: &str,
        line: usize,
        text: &str,
        span: Range<usize>,
        message: String,
    ) -> Box<Self> {
        let diagnostic = Diagnostic::at(message, Place::new(name, line, text, span));
        Box::new(Self { id: None, line, diagnostic, flawed: None })
    }
}

/// Gives an item, good or bad, an id in place of any that it had.
pub(super) fn named(mut read: ReadItem, id: Option<&str>) -> ReadItem {
    let Some(id) = id.filter(|id| !id.is_empty()).map(str::to_owned) else { return read };
    match &mut read {
        Ok(item) => item.id = Some(id),
        Err(bad) => {
            if let Some(flawed) = &mut bad.flawed {
                flawed.id = Some(id.clone());
            }
            bad.id = Some(id);
        }
    }
    read
}

/// The line that an item is being read from, for its messages.
#[derive(Clone, Copy)]
pub(super) struct SourceLine<'a> {
    /// The input's name.
    pub name: &'a str,
    pub number: usize,
    pub text: &'a str,
}

impl SourceLine<'_> {
    pub fn fault(self, message: impl Into<String>) -> Box<BadItem> {
        BadItem::at(self.name, self.number, self.text, 0..self.text.len(), message.into())
    }

    /// Refuses a Sudoku whose rules are in an unknown form: solving it without them would mislead.
    pub fn variant_fault(self, what: &str) -> Box<BadItem> {
        self.fault(format!("{what} has rules that puzl cannot read; give them with `:rules`"))
    }
}
