//! A block of cells as a board.

use rustc_hash::FxHashSet;

use super::block::{Block, Margins, Rejection};
use super::cell::{is_blank_mark, number};
use super::row::Row;
use crate::engine::sliding::board::{BLANK, Board, Size, Tile};
use crate::formats::{Claim, Item, Parsed, ReadPlan};
use crate::words::{counted, excerpt};

/// A board of so few tiles takes no id or length, since five numbers are more often a slip.
const SMALLEST_BOARD: usize = 4;

pub fn tile(cell: &str) -> Option<Tile> {
    if is_blank_mark(cell) || matches!(cell, "x" | "X" | "b" | "B") {
        return Some(BLANK);
    }
    number(cell)?.try_into().ok()
}

pub(super) fn could_begin(rows: &[Row]) -> bool {
    let width = rows[0].len();
    let mut seen = FxHashSet::default();
    let mut is_new = |tile: Tile| usize::from(tile) < width * width && seen.insert(tile);
    rows.iter().all(|row| {
        row.len() == width && row.cells().all(|cell| tile(cell).is_some_and(&mut is_new))
    })
}

pub(super) fn read(block: Block, plan: &ReadPlan) -> Result<Item, Rejection> {
    match block.rows {
        [row] => read_line(block, row, plan.width),
        _ => read_rows(block, plan.width).map(|board| item(board, block)),
    }
}

fn item(board: Board, block: Block) -> Item {
    Item::new(Parsed::Board { board, goal: None }, block.line())
}

/// Which of the cells at the ends of a line are not tiles.
#[derive(Clone, Copy)]
struct Ends {
    has_id: bool,
    has_length: bool,
}

impl Ends {
    const NEITHER: Self = Self { has_id: false, has_length: false };
    const ID: Self = Self { has_id: true, has_length: false };
    const LENGTH: Self = Self { has_id: false, has_length: true };
    const BOTH: Self = Self { has_id: true, has_length: true };

    fn to_try(margins: Margins, row: &Row) -> &'static [Self] {
        match margins {
            Margins::IdFirst if !row.is_packed => {
                &[Self::NEITHER, Self::ID, Self::LENGTH, Self::BOTH]
            }
            Margins::LengthFirst if !row.is_packed => {
                &[Self::NEITHER, Self::LENGTH, Self::ID, Self::BOTH]
            }
            _ => &[Self::NEITHER],
        }
    }
}

/// All the tiles, or those after an id, or before a length, or between the two.
fn read_line(block: Block, row: &Row, width: Option<usize>) -> Result<Item, Rejection> {
    let mut first_rejection = None;
    for ends in Ends::to_try(block.margins, row) {
        let skipped = usize::from(ends.has_id);
        let tiles = row.len().saturating_sub(skipped + usize::from(ends.has_length));
        let length = row.cells().next_back().filter(|_| ends.has_length).and_then(number);
        if (tiles < row.len() && tiles <= SMALLEST_BOARD) || ends.has_length != length.is_some() {
            continue;
        }
        let Some(size) = size_of_list(tiles, width) else { continue };
        match size.and_then(|size| board(block, size, skipped)) {
            Ok(board) => {
                let id = row.cells().next().filter(|_| ends.has_id);
                let id = id.map(|id| id.trim_end_matches(".0").to_owned());
                let id = id.filter(|id| !id.is_empty());
                let claims = length.map(Claim::Length).into_iter().collect();
                return Ok(Item { id, claims, ..item(board, block) });
            }
            Err(rejection) => first_rejection = first_rejection.or(Some(rejection)),
        }
    }
    Err(first_rejection.unwrap_or_else(|| no_size_fits(row.len(), width)))
}

fn no_size_fits(count: usize, width: Option<usize>) -> Rejection {
    let tiles = counted(count, "tile");
    let side = count.isqrt().max(2);
    Rejection::of_shape(match width {
        Some(width) => format!("{tiles} do not fill rows of {width}"),
        None => format!(
            "{tiles} make no square board, which has {} or {}; for a rectangle, give its `:width`",
            side.pow(2),
            (side + 1).pow(2)
        ),
    })
}

/// `None` if that many tiles make no rectangle of that width, or without one no square.
fn size_of_list(tiles: usize, width: Option<usize>) -> Option<Result<Size, Rejection>> {
    let side = width.unwrap_or(tiles.isqrt());
    let fits = side >= 2 && tiles.is_multiple_of(side) && (width.is_some() || tiles == side * side);
    fits.then(|| checked_size(side, tiles / side))
}

fn checked_size(width: usize, height: usize) -> Result<Size, Rejection> {
    let has_its_shape = width > Size::MAX_SIDE && height > 1;
    Size::new(width, height)
        .map_err(|error| Rejection { has_its_shape, ..Rejection::of_shape(error.to_string()) })
}

/// The rows as they stand, or else one list that was broken into lines anywhere.
fn read_rows(block: Block, list_width: Option<usize>) -> Result<Board, Rejection> {
    let as_list = || {
        let size = size_of_list(block.cell_count(), list_width)?.ok()?;
        board(block, size, 0).ok()
    };
    if let Some(rejection) = block.ragged_row() {
        return as_list().ok_or(rejection);
    }
    let width = block.width();
    let height = block.rows.len();
    checked_size(width, height).and_then(|size| board(block, size, 0)).or_else(|rejection| {
        // Almost any rows make a rectangle, so only a square is a sign that a board was meant.
        let has_its_shape = rejection.has_its_shape && width == height;
        as_list().ok_or(Rejection { has_its_shape, ..rejection })
    })
}

/// The board whose tiles start after `skipped` cells.
fn board(block: Block, size: Size, skipped: usize) -> Result<Board, Rejection> {
    let mut tiles = Vec::with_capacity(size.cells());
    for (index, cell) in block.cells().skip(skipped).take(size.cells()).enumerate() {
        let Some(tile) = tile(cell) else {
            let row = index / size.width + 1;
            let column = index % size.width + 1;
            let message =
                format!("`{}` at row {row}, column {column} is not a tile", excerpt(cell));
            return Err(Rejection::of_content(message, block.locate(skipped + index)));
        };
        tiles.push(tile);
    }
    Board::new(size, tiles).map_err(|error| Rejection::of_content(error.to_string(), None))
}
