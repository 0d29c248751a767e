//! A line that can only be a whole puzzle: a code, one long word, rows between slashes or in
//! brackets, or cells that have a label before them or a field after them.

use super::splitter::{Splitter, is_cell};
use super::word;
use crate::engine::sliding::board::Size;
use crate::engine::sliding::moves::Move;
use crate::formats::cells::{Block, Row, even_out, is_blank_mark, is_separator, pencil, words};
use crate::formats::fields::{FieldName, Fields, Meaning};
use crate::formats::{ReadItem, codes};

/// The fields that may end a line, each after a space: `1 2/3 0 goal blank-last`.
const KEYWORDS: [&str; 5] = ["goal", "box", "placed", "marks", "rules"];
/// The length of `1 2/3 0`.
const SHORTEST_PUZZLE: usize = 7;
/// Fewer cells after a label are the words of a title, such as `Puzzle 1 2 3 4`.
const FEWEST_LABELLED_CELLS: usize = 9;

/// The puzzle on a line, whose text without its comment is `body`.
pub fn read(splitter: Splitter, body: &str) -> Option<ReadItem> {
    let (body, fields, has_fields) = split_fields(body);
    let Splitter { source, plan, .. } = splitter;
    if is_rules_alone(body) {
        let advice = "put them after a puzzle of one line, or give them with `:rules`";
        return Some(Err(source.fault(format!("these rules belong to no puzzle; {advice}"))));
    }
    if let Some(read) = codes::read(body, source, plan) {
        let with_fields = |plan: &_| has_fields.then(|| codes::read(body, source, plan)).flatten();
        return Some(fields.read(source, plan, |plan| with_fields(plan).unwrap_or(read)));
    }
    let (rows, fields) = match word::find(splitter, body) {
        Some(found) => (vec![found.row.clone()], found.add_to(fields)),
        None => labelled(splitter, body, fields, has_fields)?,
    };
    Some(fields.read(source, plan, |plan| Block::new(&rows).read(source.name, plan)))
}

/// `rules ((diagonals))`, which would otherwise pass for the title of a plain grid.
fn is_rules_alone(line: &str) -> bool {
    const WORD: &str = "rules";
    line.trim_start().split_at_checked(WORD.len()).is_some_and(|(word, rest)| {
        word.eq_ignore_ascii_case(WORD)
            && rest.trim_start_matches([':', '=', ' ', '\'']).starts_with("((")
    })
}

/// Parts a line's cells from the fields after them, and says whether it had any.
fn split_fields(line: &str) -> (&str, Fields, bool) {
    let mut fields = Fields::default();
    let mut body = line;
    while let Some((before, name, value)) = last_keyword(body) {
        fields.add(name, value);
        body = before;
    }
    if let Some((before, last)) = body.trim_end().rsplit_once([' ', '\t', ',', ';'])
        && are_moves(last.trim_matches('"'), before)
    {
        fields = fields.with(Meaning::Answer, Some(last.trim_matches('"')));
        body = before;
    }
    (body, fields, body.len() < line.len())
}

/// The text before the last keyword, that keyword, and the text after it.
fn last_keyword(text: &str) -> Option<(&str, FieldName, &str)> {
    if !text.contains(char::is_lowercase) {
        return None;
    }
    let found = KEYWORDS.iter().filter_map(|keyword| {
        let (before, after) = text.rsplit_once(keyword)?;
        let is_word = before.ends_with([' ', '\t']) && after.starts_with(' ');
        is_word.then_some((before.trim_end(), FieldName::known(keyword)?, after))
    });
    let follows_cells = |(before, ..): &(&str, _, _)| {
        before.len() >= SHORTEST_PUZZLE
            && !before.ends_with(',')
            && before.chars().filter(|&c| c.is_ascii_digit() || c == '.').count() >= 4
    };
    found.filter(follows_cells).max_by_key(|(before, ..)| before.len())
}

/// Whether a line's last word is a board's moves. `L` and `D` are digits of a large Sudoku too,
/// which has more letters before them.
fn are_moves(word: &str, before: &str) -> bool {
    let tiles = || words(before).skip(1).flat_map(str::chars);
    !word.is_empty()
        && word.chars().all(|letter| Move::from_letter(letter).is_some())
        && (word.len() > 1 || before.contains('/'))
        && before.len() >= SHORTEST_PUZZLE
        && tiles().all(|c| c.is_ascii_digit() || c == '/' || c == '_')
        && before.ends_with(|c: char| c.is_ascii_digit() || "_\")]".contains(c))
}

/// Rows in one line, or cells with a label or fields, which no row of a grid has.
fn labelled(
    splitter: Splitter,
    body: &str,
    fields: Fields,
    has_fields: bool,
) -> Option<(Vec<Row>, Fields)> {
    if !body.contains(|c: char| c.is_alphanumeric() || c == '.') {
        return None;
    }
    let (id, rest) = split_label(splitter, body);
    let fields = fields.with(Meaning::Id, id);
    if let Some(rows) = parted(splitter, rest) {
        let is_puzzle = rows.iter().filter(|row| splitter.is_row(row)).count() * 2 > rows.len();
        return is_puzzle.then(|| trim_ends(rows, fields));
    }
    if id.is_none() && !has_fields {
        return None;
    }
    let row = splitter.row(rest);
    (row.len() >= FEWEST_LABELLED_CELLS && splitter.is_row(&row)).then(|| (vec![row], fields))
}

/// A label is a first word that cannot be a cell, or any text that a tab or a colon sets apart
/// from rows with slashes.
fn split_label<'a>(splitter: Splitter, body: &'a str) -> (Option<&'a str>, &'a str) {
    let text = body.trim_start();
    let before_slashes = |&at: &usize| {
        !text[..at].contains('/') && text[at..].contains('/') && !text[at + 1..].contains('\t')
    };
    let is_no_cell = |&at: &usize| {
        let word = &text[..at];
        word.contains(char::is_alphabetic)
            && !is_cell(word)
            && !splitter.is_row(&splitter.row(word))
            && is_whole_count(&text[at..])
    };
    let set_apart = text.find(['\t', ':']).filter(before_slashes);
    match set_apart.or_else(|| text.find(is_separator).filter(is_no_cell)) {
        Some(at) => (Some(&text[..at]), text[at..].trim_start_matches([' ', '\t', ':', ',', ';'])),
        None => (None, body),
    }
}

/// Whether `text` has rows, or as many words as a square puzzle has cells.
fn is_whole_count(text: &str) -> bool {
    let count = words(text).count();
    text.contains(['/', '(', '[']) || count.isqrt().pow(2) == count
}

/// The rows of `1 2/3 0`, `[[1, 2], [3, 0]]` or `((1 2) (3 0))`.
fn parted(splitter: Splitter, text: &str) -> Option<Vec<Row>> {
    const ROW_ENDS: [char; 4] = ['/', ']', ')', '}'];
    if !text.contains(ROW_ENDS) || pencil::bracketed(splitter.text, text).is_some() {
        return None;
    }
    let parts = text.split(ROW_ENDS).filter_map(|part| part.rsplit(['[', '(', '{']).next());
    let parts = parts.filter(|part| part.contains(|c| !is_separator(c)));
    // One more than any puzzle has, so that too many are refused.
    let mut rows: Vec<Row> = parts.take(Size::MAX_SIDE + 1).map(|it| splitter.row(it)).collect();
    even_out(&mut rows);
    // Brackets may also stand round each cell, or round each box of one row.
    let is_grid = rows.len() >= 2 && rows[0].len() >= 2 && !is_one_boxed_row(&rows);
    is_grid.then_some(rows)
}

/// `[5 3 .] [. 7 .] [. . .]`, which has more blanks than a board, even with a slip.
fn is_one_boxed_row(rows: &[Row]) -> bool {
    let blanks = rows.iter().flat_map(Row::cells).filter(|&it| it == "0" || is_blank_mark(it));
    rows.len() <= 3 && blanks.count() > 2
}

/// Takes an id from before the first row and a length from after the last, if the rows between show
/// that they are too long by one.
fn trim_ends(mut rows: Vec<Row>, mut fields: Fields) -> (Vec<Row>, Fields) {
    if let [first, between @ .., last] = rows.as_mut_slice()
        && let Some(width) = between.first().map(Row::len)
        && between.iter().all(|row| row.len() == width)
    {
        let is_too_long = |row: &Row| row.len() == width + 1 && !row.is_packed;
        if is_too_long(first) && fields.get(Meaning::Id).is_none() {
            fields = fields.with(Meaning::Id, first.cells().next());
            *first = first.slice(1..width + 1);
        }
        if is_too_long(last) {
            fields = fields.with(Meaning::Length, last.cells().next_back());
            *last = last.slice(0..width);
        }
    }
    (rows, fields)
}
