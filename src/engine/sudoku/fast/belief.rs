//! Which candidates are likely to be in a solution, by belief propagation.
//!
//! Each need tells each of its candidates the odds that their rivals leave them. A candidate's own
//! odds are the product of what its four needs say.

use super::cover::{Cover, Row};

const ROUNDS: usize = 15;
/// A grid's needs overlap, so they would soon convince one another of anything. None may say more
/// than this, or less than its inverse.
const SUREST: f32 = 100.0;
const LIKELY: f32 = 0.3;

pub struct Beliefs {
    odds: Vec<f32>,
}

impl Beliefs {
    pub fn new(cover: &Cover) -> Self {
        let mut odds = vec![1.0; cover.row_count()];
        let needs: Vec<Vec<Row>> =
            cover.open_needs().map(|it| cover.options(it).collect()).collect();
        let mut said: Vec<Vec<f32>> = needs.iter().map(|rows| vec![1.0; rows.len()]).collect();
        for _ in 0..ROUNDS {
            for (rows, said) in needs.iter().zip(&mut said) {
                revise(rows, said, &mut odds);
            }
        }
        Self { odds }
    }

    pub fn is_likely(&self, row: Row) -> bool {
        self.odds[row] > LIKELY
    }
}

/// One need takes back what it `said` to its rows, and speaks again.
fn revise(rows: &[Row], said: &mut [f32], odds: &mut [f32]) {
    let mut total = 0.0;
    for (&row, said) in rows.iter().zip(&*said) {
        odds[row] /= said;
        total += odds[row];
    }
    for (&row, said) in rows.iter().zip(said) {
        let rivals = (total - odds[row]).clamp(1.0 / SUREST, SUREST);
        // Going only half-way keeps the odds from swinging.
        *said = (*said / rivals).sqrt();
        odds[row] *= *said;
    }
}
