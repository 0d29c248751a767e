//! A block of cells as a Sudoku.

use super::block::{Block, Rejection};
use super::pencil;
use super::row::Row;
use super::spelling::{LAST_NUMERAL, Spelling};
use crate::engine::sudoku::Sudoku;
use crate::engine::sudoku::digits::{Digit, EMPTY};
use crate::engine::sudoku::grid::Grid;
use crate::engine::sudoku::shape::Shape;
use crate::formats::item::SourceLine;
use crate::formats::{Item, Parsed, PuzzleKind, ReadItem, ReadPlan};
use crate::show::sudoku::words::conflicts;
use crate::words::{counted, excerpt};

/// The sides that a list of the wrong length is compared with.
const USUAL_SIDES: [usize; 10] = [4, 6, 8, 9, 12, 16, 25, 36, 49, 64];
/// How many cells nearer another size must be before it is named in place of 9x9.
const LEANING_TO_CLASSIC: usize = 12;

/// The commonest form by far, 81 digits and dots, without the work of splitting it.
pub fn plain(text: &str, plan: &ReadPlan) -> Option<Grid> {
    let shape = Shape::CLASSIC;
    let is_allowed = plan.allows(PuzzleKind::Sudoku)
        && plan.alphabet.is_none()
        && plan.rules.is_empty()
        && plan.boxes.is_none_or(|boxes| boxes == shape);
    let is_plain = text.len() == shape.cells()
        && text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    if !is_allowed || !is_plain {
        return None;
    }
    Grid::new(shape, text.bytes().map(|byte| byte.saturating_sub(b'0')).collect())
}

pub fn item(sudoku: Sudoku, line: usize) -> Item {
    Item::new(Parsed::Sudoku(sudoku), line)
}

/// Checks a Sudoku that a format decoded by itself.
pub fn decoded(sudoku: Sudoku, source: SourceLine, plan: &ReadPlan) -> ReadItem {
    if !plan.allows(PuzzleKind::Sudoku) {
        return Err(source.fault("this is a Sudoku, where a board is needed"));
    }
    if plan.boxes.is_some_and(|boxes| boxes != sudoku.shape()) {
        return Err(source.fault("this Sudoku has boxes of its own, which are not those of `:box`"));
    }
    let sudoku = plan.rules.attach(sudoku).map_err(|reason| source.fault(reason))?;
    let conflicts = conflicts(&sudoku);
    let item = item(sudoku, source.number);
    let Some(conflicts) = conflicts else { return Ok(item) };
    let mut bad = source.fault(conflicts);
    bad.flawed = Some(item);
    Err(bad)
}

pub(super) fn could_begin(rows: &[Row], plan: &ReadPlan) -> bool {
    let side = rows[0].len();
    let Some(shape) = plan.shape_for(side).or(Shape::squarest(side)) else { return false };
    if rows.len() > side || rows.iter().any(|row| row.len() != shape.side()) {
        return false;
    }
    let cells = rows.iter().flat_map(Row::cells);
    let spelling = Spelling::of(cells.clone(), side, plan.alphabet.as_ref());
    let digit = |cell| spelling.digit(cell, side).or(pencil::content(cell, side).map(|_| EMPTY));
    let Some(mut digits) = cells.map(digit).collect::<Option<Vec<_>>>() else { return false };
    digits.resize(shape.cells(), EMPTY);
    Grid::new(shape, digits).is_some_and(|grid| !grid.has_conflict())
}

pub(super) fn read(block: Block, plan: &ReadPlan) -> Result<Item, Rejection> {
    let sudoku = plan.rules.attach(sudoku(block, plan)?);
    let sudoku = sudoku.map_err(|reason| Rejection::of_content(reason, None))?;
    let Some(conflicts) = conflicts(&sudoku) else {
        return Ok(item(sudoku, block.line()));
    };
    let shape = sudoku.shape();
    let repeat = sudoku.grid().conflicts().first().map(|conflict| shape.cell(conflict.second));
    let at = repeat.and_then(|cell| block.locate(cell * block.cell_count() / shape.cells()));
    let flawed = item(sudoku, block.line());
    Err(Rejection { flawed: Some(Box::new(flawed)), ..Rejection::of_content(conflicts, at) })
}

fn sudoku(block: Block, plan: &ReadPlan) -> Result<Sudoku, Rejection> {
    let marked = |shape, cells: Option<Vec<_>>| pencil::assemble(shape, &cells?);
    if plan.boxes.is_none_or(|boxes| boxes == Shape::CLASSIC)
        && let Some(sudoku) = marked(Shape::CLASSIC, pencil::nine_to_a_cell(block))
    {
        return Ok(sudoku);
    }
    let shape = shape(block, plan)?;
    let side = shape.side();
    if let Some(sudoku) = marked(shape, pencil::contents(block, side)) {
        return Ok(sudoku);
    }
    let spelling = Spelling::of(block.cells(), side, plan.alphabet.as_ref());
    let digits: Option<Vec<Digit>> = block.cells().map(|cell| spelling.digit(cell, side)).collect();
    match digits.and_then(|digits| Grid::new(shape, digits)) {
        Some(grid) => Ok(Sudoku::new(grid)),
        None => Err(stray_cell(block, shape, &spelling)),
    }
}

/// Names the first cell that is no digit. In a grid of marks, that is the first which is no marks.
fn stray_cell(block: Block, shape: Shape, spelling: &Spelling) -> Rejection {
    let side = shape.side();
    let strays = || block.cells().enumerate().filter(|(_, it)| spelling.digit(it, side).is_none());
    let among_marks = strays().find(|(_, cell)| pencil::content(cell, side).is_none());
    let (index, cell) = among_marks.or(strays().next()).unwrap_or_default();
    let row = index / side + 1;
    let column = index % side + 1;
    let last = shape.symbol(side as Digit);
    let advice = if side > LAST_NUMERAL { "; `:alphabet` sets other symbols" } else { "" };
    let message = format!(
        "`{}` at row {row}, column {column} is not a digit from 1 to {last} or a blank{advice}",
        excerpt(cell)
    );
    Rejection::of_content(message, block.locate(index))
}

/// The boxes are those of the plan, or else those that bars draw, or else the squarest.
fn shape(block: Block, plan: &ReadPlan) -> Result<Shape, Rejection> {
    let side = side(block)?;
    let drawn = || {
        let columns = block.rows[0].cells_between_bars().filter(|_| block.rows.len() == side)?;
        Shape::new(side / columns, columns)
    };
    match plan.shape_for(side).or_else(drawn).or(Shape::squarest(side)) {
        Some(shape) if shape.side() == side => Ok(shape),
        Some(shape) => {
            let message = format!("boxes of {shape} do not fit a {side}x{side} grid");
            Err(Rejection::of_content(message, None))
        }
        None => Err(Rejection::of_shape(format!(
            "{} cells make a {side}x{side} grid, which has no boxes; 9x9 has 81",
            side * side
        ))),
    }
}

fn side(block: Block) -> Result<usize, Rejection> {
    block.ragged_row().map_or(Ok(()), Err)?;
    let count = block.cell_count();
    let height = block.rows.len();
    // The 81 cells of a classic grid may be broken into any even rows.
    let is_list = height == 1 || count == Shape::CLASSIC.cells();
    let side = if is_list { count.isqrt() } else { block.width() };
    if side > Shape::MAX_SIDE && side * side <= count {
        let message = format!("a Sudoku is from 4x4 to 64x64, and this one is {side}x{side}");
        return Err(Rejection::of_content(message, None));
    }
    if side * side == count {
        return Ok(side);
    }
    Err(Rejection::of_shape(match height {
        1 => format!("{} where {} are needed", counted(count, "cell"), nearest_count(count)),
        _ => format!("{height} rows of {side} cells; a Sudoku has as many rows as columns"),
    }))
}

fn nearest_count(count: usize) -> usize {
    let classic = Shape::CLASSIC.cells();
    let distance = |&cells: &usize| {
        let leaning = if cells == classic { LEANING_TO_CLASSIC } else { 0 };
        cells.abs_diff(count).saturating_sub(leaning)
    };
    USUAL_SIDES.map(|side| side * side).into_iter().min_by_key(distance).unwrap_or(classic)
}
