//! One puzzle's words, and the way between them and digits.

use super::Cells;

pub const DIGITS: usize = 9;
pub const BANDS: usize = 3;
/// Where the marks of cells with one candidate start, after the digits' words.
pub const SINGLES: usize = DIGITS * BANDS;
pub const WORDS: usize = SINGLES + BANDS;

/// The first cell of each row of a band.
pub const ROWS: u32 = 1 | 1 << 10 | 1 << 20;
pub const GUARDS: u32 = ROWS << 9;
pub const CELLS: u32 = GUARDS - ROWS;

/// `state[3 * digit + band]`, with digits from 0.
pub type State = [u32; WORDS];

const LOW_BITS: u64 = u64::MAX / 255;
/// Multiplying by this gathers the low bits of eight bytes in the top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

/// Works on the four bit planes of the digits, eight cells at a time.
#[inline(always)]
pub fn from_cells(cells: &Cells) -> State {
    let mut state = [0; WORDS];
    for band in 0..BANDS {
        let mut planes = [0_u32; 4];
        for row in 0..3 {
            let cells = &cells[27 * band + 9 * row..][..9];
            let eight = u64::from_le_bytes(*cells.first_chunk().expect("a row has nine cells"));
            for (bit, plane) in planes.iter_mut().enumerate() {
                let gathered = ((eight >> bit & LOW_BITS).wrapping_mul(GATHER) >> 56) as u32;
                *plane |= (gathered | u32::from(cells[8] >> bit & 1) << 8) << (10 * row);
            }
        }
        let clues = planes[0] | planes[1] | planes[2] | planes[3];
        for digit in 0..DIGITS {
            let agrees =
                |bit: usize| if (digit + 1) >> bit & 1 == 1 { planes[bit] } else { !planes[bit] };
            state[BANDS * digit + band] =
                agrees(0) & agrees(1) & agrees(2) & agrees(3) | CELLS & !clues;
        }
        state[SINGLES + band] = clues;
    }
    state
}

/// Each bit of a byte as a byte of its own.
static SPREAD: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};

/// For a state in which every cell has one candidate.
#[inline(always)]
pub fn write_cells(state: &State, cells: &mut Cells) {
    for band in 0..BANDS {
        let mut planes = [0; 4];
        for digit in 0..DIGITS {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= state[BANDS * digit + band] * ((digit as u32 + 1) >> bit & 1);
            }
        }
        for row in 0..3 {
            let (mut eight, mut ninth) = (0, 0);
            for (bit, plane) in planes.into_iter().enumerate() {
                eight |= SPREAD[(plane >> (10 * row)) as usize % 256] << bit;
                ninth |= (plane >> (10 * row + 8) & 1) << bit;
            }
            cells[27 * band + 9 * row..][..8].copy_from_slice(&eight.to_le_bytes());
            cells[27 * band + 9 * row + 8] = ninth as u8;
        }
    }
}
