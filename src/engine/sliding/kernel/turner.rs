//! Applies one turn to 64 rows of bits at once.
//!
//! A turn scatters a row's bits, which would cost a step for each. In the transpose, a word holds
//! the same bit of every row, so one step moves that bit in all of them.

/// The rows that are turned together, and the bits of a word.
pub const BLOCK: usize = 64;

pub struct Turner {
    row_words: usize,
    rows: Vec<u64>,
    turned: Vec<u64>,
}

impl Turner {
    pub fn new(row_words: usize) -> Self {
        let block = vec![0; BLOCK * row_words];
        Self { row_words, rows: block.clone(), turned: block }
    }

    /// A row to fill before [`Self::turn`], and to read after it.
    #[inline(always)]
    pub fn row(&mut self, index: usize) -> &mut [u64] {
        &mut self.rows[index * self.row_words..][..self.row_words]
    }

    /// Moves bit `n` of each row to bit `targets[n]`.
    #[inline(always)]
    pub fn turn(&mut self, targets: &[u16]) {
        let row_words = self.row_words;
        transpose(&mut self.rows, row_words);
        for (word, targets) in targets.chunks(BLOCK).enumerate() {
            for (bit, &target) in targets.iter().enumerate() {
                let target = usize::from(target);
                self.turned[target % BLOCK * row_words + target / BLOCK] =
                    self.rows[bit * row_words + word];
            }
        }
        for unused in targets.len()..BLOCK * row_words {
            self.turned[unused % BLOCK * row_words + unused / BLOCK] = 0;
        }
        transpose(&mut self.turned, row_words);
        std::mem::swap(&mut self.rows, &mut self.turned);
    }
}

/// Transposes each column of words as a square of bits, by swapping ever smaller quarters.
#[inline(always)]
fn transpose(rows: &mut [u64], row_words: usize) {
    swap_quarters::<32, 16>(rows, row_words);
    for rows in rows.chunks_exact_mut(16 * row_words) {
        swap_quarters::<8, 4>(rows, row_words);
        swap_quarters::<2, 1>(rows, row_words);
    }
}

/// Two sizes at a time halve the trips to memory. `HALF` is half of `SIDE`.
#[inline(always)]
fn swap_quarters<const SIDE: usize, const HALF: usize>(rows: &mut [u64], row_words: usize) {
    let run = HALF * row_words;
    for square in rows.chunks_exact_mut(4 * run) {
        let (first, rest) = square.split_at_mut(run);
        let (second, rest) = rest.split_at_mut(run);
        let (third, fourth) = rest.split_at_mut(run);
        for (((first, second), third), fourth) in
            first.iter_mut().zip(second).zip(third).zip(fourth)
        {
            swap_bits::<SIDE>(first, third);
            swap_bits::<SIDE>(second, fourth);
            swap_bits::<HALF>(first, second);
            swap_bits::<HALF>(third, fourth);
        }
    }
}

/// Swaps every second run of `SIDE` bits of `upper` with the run before it in `lower`.
#[inline(always)]
fn swap_bits<const SIDE: usize>(upper: &mut u64, lower: &mut u64) {
    let first_runs = u64::MAX / ((1 << SIDE) + 1);
    let change = (*upper >> SIDE ^ *lower) & first_runs;
    *upper ^= change << SIDE;
    *lower ^= change;
}
