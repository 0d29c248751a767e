//! The 81-character form of a 9x9 grid, in loops without branches so that they vectorise.

use super::Cells;
use crate::puzzles::sudoku::digits::EMPTY;

/// `None` unless `line` is exactly 81 digits and dots. A dot or a zero is an empty cell.
#[inline]
pub fn read_line(line: &[u8]) -> Option<Cells> {
    let mut cells = Cells::try_from(line).ok()?;
    let mut highest = 0;
    for cell in &mut cells {
        *cell = if *cell == b'.' { EMPTY } else { cell.wrapping_sub(b'0') };
        highest = highest.max(*cell);
    }
    (highest <= 9).then_some(cells)
}

/// Appends a filled grid, without a line ending.
#[inline]
pub fn write_line(solution: &Cells, out: &mut Vec<u8>) {
    out.extend(solution.iter().map(|digit| digit + b'0'));
}
