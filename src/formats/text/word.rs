//! A line that holds a Sudoku as one word, perhaps with an id before it and its answer after.

use super::splitter::Splitter;
use crate::engine::sudoku::shape::Shape;
use crate::formats::answers;
use crate::formats::cells::{Row, is_separator, span_of, word_spans};
use crate::formats::fields::{Fields, Meaning};

/// No row of a grid is one word this long, so such a word is a whole puzzle.
const LONG_WORD: usize = 30;
/// The cells of a 4x4 Sudoku.
const SHORT_WORD: usize = 16;
/// A word of this length is more often a hash, serving as an id, than an 8x8 grid.
const HASH: usize = 64;
/// A later word takes the place of an earlier one only if it is longer by more than a slip.
const SLIP: usize = 8;

pub struct FoundWord<'a> {
    pub row: Row,
    id: Option<&'a str>,
    count: Option<&'a str>,
    answer: Option<&'a str>,
}

impl FoundWord<'_> {
    pub fn add_to(&self, fields: Fields) -> Fields {
        let fields = fields.with(Meaning::Id, self.id).with(Meaning::SolutionCount, self.count);
        fields.with(Meaning::Answer, self.answer)
    }
}

pub fn find<'a>(splitter: Splitter<'a>, body: &'a str) -> Option<FoundWord<'a>> {
    let text: &str = splitter.text;
    let spans = word_spans(text, body, |c| is_separator(c) || "=&#/".contains(c));
    let words: Vec<&str> = spans.into_iter().map(|span| &text[span]).collect();
    let index = puzzle_among(splitter, body, &words)?;
    let word = words[index];
    // A 9x9 grid may have been broken into several long words.
    if !is_square(word)
        && let row = splitter.row(body).packed()
        && row.len() == Shape::CLASSIC.cells()
    {
        return Some(FoundWord { row, id: None, count: None, answer: None });
    }
    let span = span_of(word, text);
    let before = text[..span.start].trim_matches(is_separator);
    let id = Some(before).filter(|before| !before.contains('/'));
    let mut after = words[index + 1..].iter().copied().peekable();
    let count = after.next_if(|next| text[span.end..].starts_with(':') && answers::is_count(next));
    let answer = after.next().filter(|next| is_answer(splitter, next, word));
    Some(FoundWord { row: splitter.row(word).packed(), id, count, answer })
}

/// The index of the word that is most likely the puzzle.
fn puzzle_among(splitter: Splitter, body: &str, words: &[&str]) -> Option<usize> {
    // An export sets an id of any sort apart by a tab, so what follows it needs no other sign.
    let follows_id = |index| index == 1 && words.len() == 2 && body.contains('\t');
    let is_candidate = |&index: &usize| match words[index].len() {
        SHORT_WORD.. if follows_id(index) && is_sparse_grid(words[index]) => true,
        LONG_WORD.. => is_long_puzzle(splitter, words[index]),
        SHORT_WORD => is_short_puzzle(words, index),
        _ => false,
    };
    (0..words.len()).filter(is_candidate).reduce(|best, next| {
        let is_id = words[best].len() <= HASH && !is_square(words[best]) && is_square(words[next]);
        if is_id || words[next].len() > words[best].len() + SLIP { next } else { best }
    })
}

/// A 4x4 grid, or an empty one of any size.
fn is_sparse_grid(word: &str) -> bool {
    is_square(word) && word.bytes().all(|byte| b".01234".contains(&byte))
}

fn is_square(word: &str) -> bool {
    word.len().isqrt().pow(2) == word.len() && word.len() != HASH
}

fn is_long_puzzle(splitter: Splitter, word: &str) -> bool {
    let classic = Shape::CLASSIC.cells();
    let count = word.chars().count();
    let cells = word.chars().filter(|&c| splitter.is_cell_character(c) || "xX".contains(c)).count();
    let is_square = count >= classic && count.isqrt().pow(2) == count;
    if word.contains(char::is_alphanumeric) {
        cells * 2 > count || is_square
    } else {
        // Any other run of dashes or dots is a rule.
        count == classic || (is_square && word.contains('.'))
    }
}

/// A 4x4 Sudoku alone looks like a row of a 16x16, so it needs an id or an answer beside it.
fn is_short_puzzle(words: &[&str], index: usize) -> bool {
    const MOST_WORDS: usize = 4;
    let is_id_or_answer =
        |word: &str| word.len() == SHORT_WORD || word.contains(char::is_alphabetic);
    words.len() <= MOST_WORDS
        && is_sparse_grid(words[index])
        && (0..words.len()).any(|other| other != index && is_id_or_answer(words[other]))
}

/// Whether the word after a puzzle was meant as its answer, even if it is too short or too long.
fn is_answer(splitter: Splitter, word: &str, puzzle: &str) -> bool {
    let is_digit = |c: char| {
        splitter.is_cell_character(c) || (puzzle.contains(char::is_alphabetic) && c.is_alphabetic())
    };
    word.len() == puzzle.len() || (word.len() * 2 >= puzzle.len() && word.chars().all(is_digit))
}
