//! Where a lane that is stuck guesses. The choice depends on that lane's state alone.

use super::state::{BANDS, CELLS, ROWS};

/// Cells as three words side by side, so that a cell's number is `32 * band + bit`.
type Board = u128;

static PEERS: [Board; 128] = {
    let (mut table, mut cell) = ([0; 128], 0);
    while cell < 32 * BANDS {
        let (band, row, column) = (cell / 32, cell % 32 / 10 % 3, cell % 32 % 10 % 9);
        let down = (ROWS << column) as Board * (1 | 1 << 32 | 1 << 64);
        let across = (0o777 << (10 * row) | (7 * ROWS) << (column / 3 * 3)) as Board;
        table[cell] = down | across << (32 * band);
        cell += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Guess {
    pub band: usize,
    pub bit: u32,
    pub is_pair: bool,
}

#[inline(always)]
fn board(bands: [u32; BANDS]) -> Board {
    Board::from(bands[0]) | Board::from(bands[1]) << 32 | Board::from(bands[2]) << 64
}

/// The cell of two candidates that has the most open peers, since either digit then rules out most.
#[inline(always)]
pub fn choose(singles: [u32; BANDS], pairs: [u32; BANDS]) -> Guess {
    let (open, pairs) = (board([CELLS; BANDS]) & !board(singles), board(pairs));
    let (mut cells, mut best) = (if pairs == 0 { open } else { pairs }, 0);
    while cells != 0 {
        let cell = cells.trailing_zeros();
        let peers = PEERS[cell as usize % 128];
        best = u32::max(best, (peers & open).count_ones() << 7 | cell);
        cells &= cells - 1;
    }
    Guess {
        band: (best as usize % 128 / 32).min(BANDS - 1),
        bit: 1 << (best % 32),
        is_pair: pairs != 0,
    }
}
