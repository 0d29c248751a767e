//! A line's cells. Each is kept as its place in the line, so that a message can point at it.

use std::ops::Range;
use std::rc::Rc;

use super::cell::{is_bar, is_separator, number};
use super::split::{self, TOO_MANY_CELLS};
use crate::engine::sliding::board::Size;
use crate::engine::sudoku::shape::Shape;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub(super) text: Rc<str>,
    pub(super) spans: Vec<Range<usize>>,
    /// Whether its cells are characters with nothing between them.
    pub is_packed: bool,
}

impl Row {
    /// The cells in the bytes `range` of a line.
    pub fn split(line: usize, text: &Rc<str>, range: Range<usize>) -> Self {
        let part = &text[range];
        let words = Self::new(line, text, split::word_spans(text, part, is_separator));
        if let Some(spans) = split::aligned(text, part) {
            Self::new(line, text, spans)
        } else if split::are_packed(words.cells(), part) {
            words.packed()
        } else if let Some(spans) = split::delimited(text, part) {
            Self::new(line, text, spans)
        } else {
            words
        }
    }

    pub fn new(line: usize, text: &Rc<str>, spans: Vec<Range<usize>>) -> Self {
        Self { line, text: text.clone(), spans, is_packed: false }
    }

    /// The row that has each of this one's characters as a cell.
    pub fn packed(&self) -> Self {
        let characters = self.cells().flat_map(|cell| split::characters(&self.text, cell));
        let spans = characters.take(TOO_MANY_CELLS).collect();
        Self { is_packed: true, ..Self::new(self.line, &self.text, spans) }
    }

    /// A packed row as its words, if those could be its cells after all: `100 101` may be two
    /// tiles of a tall board, and nine long groups may be pencil marks.
    pub fn as_words(&self) -> Option<Self> {
        if !self.is_packed {
            return None;
        }
        let spans = split::word_spans(&self.text, &self.text[self.extent()], is_separator);
        let words = Self::new(self.line, &self.text, spans);
        // A board that is too tall must still be seen as one, to be refused for that.
        let most_tiles = words.len() * (Size::MAX_SIDE + 1);
        let is_tile = |word: &str| {
            !word.starts_with('0') && number(word).is_some_and(|tile| tile < most_tiles)
        };
        let are_tiles = words.len() > 1 && words.cells().all(is_tile);
        (are_tiles || words.len() >= Shape::CLASSIC.side()).then_some(words)
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The bytes from its first cell to its last.
    pub(super) fn extent(&self) -> Range<usize> {
        let start = self.spans.first().map_or(0, |span| span.start);
        start..self.spans.last().map_or(0, |span| span.end)
    }

    pub fn has_empty_cells(&self) -> bool {
        self.spans.iter().any(Range::is_empty)
    }

    pub fn without_empty_cells(&self) -> Self {
        let mut row = self.clone();
        row.spans.retain(|span| !span.is_empty());
        row
    }

    pub fn slice(&self, cells: Range<usize>) -> Self {
        Self { spans: self.spans[cells].to_vec(), text: self.text.clone(), ..*self }
    }

    /// How many cells lie between one bar and the next, if bars part the row evenly.
    pub(super) fn cells_between_bars(&self) -> Option<usize> {
        let has_bar_before = |cell: usize| {
            let between = self.spans[cell - 1].end..self.spans[cell].start;
            self.text.get(between).is_some_and(|between| between.contains(is_bar))
        };
        let group = (1..self.len()).find(|&cell| has_bar_before(cell))?;
        let is_even = (1..self.len()).all(|cell| has_bar_before(cell) == (cell % group == 0));
        (is_even && self.len().is_multiple_of(group)).then_some(group)
    }
}

/// Takes packed rows as their words, where that makes them as long as a row that is spaced.
pub fn even_out(rows: &mut [Row]) {
    let Some(width) = rows.iter().find(|row| !row.is_packed).map(Row::len) else { return };
    for row in rows {
        if let Some(words) = row.as_words().filter(|words| words.len() == width) {
            *row = words;
        }
    }
}
