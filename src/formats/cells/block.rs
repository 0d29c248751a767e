//! The one rule that chooses among the kinds: a block of cells is the puzzle that it is valid as.

use rustc_hash::FxHashSet;

use super::row::Row;
use super::split::TOO_MANY_CELLS;
use super::{board, sudoku};
use crate::formats::{BadItem, Item, Parsed, PuzzleKind, ReadItem, ReadPlan};
use crate::words::counted;

/// The rows that may be one puzzle. A single row holds all its cells.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// There is at least one.
    pub rows: &'a [Row],
    pub margins: Margins,
}

/// What a number too many on a board's line is taken for first: an id before the tiles, or a
/// length after them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Margins {
    Refused,
    #[default]
    IdFirst,
    LengthFirst,
}

#[derive(Clone, Copy)]
pub(super) struct CellAt {
    row: usize,
    column: usize,
}

/// Why a block is not a valid puzzle of some kind.
pub(super) struct Rejection {
    pub message: String,
    pub at: Option<CellAt>,
    /// Whether the block has the right number of cells for the kind.
    pub has_its_shape: bool,
    /// A puzzle that breaks the rules and can still be examined.
    pub flawed: Option<Box<Item>>,
}

impl Rejection {
    pub fn of_shape(message: String) -> Self {
        Self { message, at: None, has_its_shape: false, flawed: None }
    }

    pub fn of_content(message: String, at: Option<CellAt>) -> Self {
        Self { message, at, has_its_shape: true, flawed: None }
    }
}

/// Whether these could be the first rows of a valid square puzzle.
pub fn could_begin(rows: &[Row], plan: &ReadPlan) -> bool {
    (plan.allows(PuzzleKind::Sliding) && board::could_begin(rows))
        || (plan.allows(PuzzleKind::Sudoku) && sudoku::could_begin(rows, plan))
}

impl<'a> Block<'a> {
    pub fn new(rows: &'a [Row]) -> Self {
        Self { rows, margins: Margins::default() }
    }

    /// `name` is the file's, for the message.
    pub fn read(self, name: &str, plan: &ReadPlan) -> ReadItem {
        let read = self.choose_kind(plan).or_else(|rejection| match self.rows {
            // On a line by itself, empty cells may be a spreadsheet's padding.
            [row] if row.has_empty_cells() => {
                let unpadded = Block { rows: &[row.without_empty_cells()], ..self };
                unpadded.choose_kind(plan).or(Err(rejection))
            }
            _ => Err(rejection),
        });
        let mut item = read.map_err(|rejection| self.bad_item(name, rejection))?;
        if !plan.rules.is_empty() && matches!(item.puzzle, Parsed::Board { .. }) {
            item.notes.push("rules are for a Sudoku, and are passed over for a board".into());
        }
        Ok(item)
    }

    fn choose_kind(self, plan: &ReadPlan) -> Result<Item, Rejection> {
        if self.rows.iter().any(|row| row.len() >= TOO_MANY_CELLS) {
            let limits = "boards go to 128x128, and Sudokus to 64x64";
            let message = format!("this line has more cells than any puzzle: {limits}");
            return Err(Rejection::of_shape(message));
        }
        match plan.kind {
            Some(PuzzleKind::Sliding) => board::read(self, plan),
            Some(PuzzleKind::Sudoku) => sudoku::read(self, plan),
            // A board has every number up to its last, so no cells are valid as both kinds.
            None => board::read(self, plan).or_else(|as_board| {
                sudoku::read(self, plan).map_err(|as_sudoku| self.likelier(as_board, as_sudoku))
            }),
        }
    }

    /// The rejection by the kind that the block was more likely meant as.
    fn likelier(self, as_board: Rejection, as_sudoku: Rejection) -> Rejection {
        let distinct: FxHashSet<&str> = self.cells().collect();
        let is_mostly_distinct = distinct.len() * 3 > self.cell_count() * 2;
        let is_board = match as_board.has_its_shape == as_sudoku.has_its_shape {
            true => is_mostly_distinct,
            false => as_board.has_its_shape,
        };
        let [(kind, likely), (other_kind, other)] = match is_board {
            true => [(PuzzleKind::Sliding, as_board), (PuzzleKind::Sudoku, as_sudoku)],
            false => [(PuzzleKind::Sudoku, as_sudoku), (PuzzleKind::Sliding, as_board)],
        };
        let is_plain_list = matches!(self.rows, [row] if !row.is_packed);
        if !is_plain_list || !other.has_its_shape {
            return likely;
        }
        let message = format!(
            "this is neither a {} ({}) nor a {} ({}); give `:kind 'sudoku` or `:kind 'sliding`",
            kind.noun(),
            likely.message,
            other_kind.noun(),
            other.message
        );
        Rejection { message, ..likely }
    }

    fn bad_item(self, name: &str, rejection: Rejection) -> Box<BadItem> {
        let row = &self.rows[rejection.at.map_or(0, |at| at.row)];
        let whole = row.extent();
        let span = match rejection.at {
            Some(at) => row.spans.get(at.column).cloned().unwrap_or(whole.end..whole.end),
            None => whole,
        };
        let mut bad = BadItem::at(name, row.line, &row.text, span, rejection.message);
        bad.flawed = rejection.flawed.map(|item| *item);
        bad
    }

    pub(super) fn line(self) -> usize {
        self.rows[0].line
    }

    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().flat_map(Row::cells)
    }

    pub(super) fn cell_count(self) -> usize {
        self.rows.iter().map(Row::len).sum()
    }

    /// Where the cell of that index in [`Self::cells`] is.
    pub(super) fn locate(self, index: usize) -> Option<CellAt> {
        let mut column = index;
        for (row, cells) in self.rows.iter().enumerate() {
            if column < cells.len() {
                return Some(CellAt { row, column });
            }
            column -= cells.len();
        }
        None
    }

    /// The length of most rows. A tie goes to the length that makes a square.
    pub(super) fn width(self) -> usize {
        let lengths = || self.rows.iter().map(Row::len);
        let votes = |length: usize| lengths().filter(|&other| other == length).count();
        let rank = |&length: &usize| (votes(length), length == self.rows.len());
        lengths().rev().max_by_key(rank).unwrap_or(0)
    }

    /// The rejection of a row that is longer or shorter than the others.
    pub(super) fn ragged_row(self) -> Option<Rejection> {
        let width = self.width();
        let row = self.rows.iter().position(|row| row.len() != width)?;
        let found = self.rows[row].len();
        let fault = if found < width { "is missing" } else { "is one too many" };
        let column = found.min(width);
        let message = format!(
            "row {} has {} where {width} are needed: column {} {fault}",
            row + 1,
            counted(found, "cell"),
            column + 1,
        );
        Some(Rejection { at: Some(CellAt { row, column }), ..Rejection::of_shape(message) })
    }
}
