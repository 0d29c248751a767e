//! One round of naked singles, locked candidates and hidden singles, in every lane.
//!
//! Within a band, a digit pairs the three rows with the three boxes, one to one. Within a stack of
//! boxes, it pairs the three bands with the three columns. Both are 3x3 matrices of bits, and
//! dropping the bits that belong to no pairing is all of pointing and claiming. It also leaves any
//! hidden single alone in its row, where one test finds it.
//!
//! Most of the work is on all three bands at once: see [`super::bands`].

use super::bands::{
    Any, Bands, both, cells_of_pillars, cells_of_triads, next_row, other_boxes, other_columns,
    pillars, triads,
};
use super::state::{BANDS, CELLS, DIGITS, GUARDS, ROWS, SINGLES, WORDS};
use super::vector::Vector;

/// Each digit would wait for the last one's hidden singles. Taking a few at a time lets the
/// processor overlap them, for a little less progress a sweep.
const TOGETHER: usize = 3;

pub struct Swept<V> {
    /// Not zero in a lane that has broken a rule.
    pub broken: V,
    /// Not zero in a lane that has a new single.
    pub changed: V,
    /// The cells with two candidates or more, and with just two.
    pub open: Bands<V>,
    pub pairs: Bands<V>,
}

/// All the cells of each row whose guard is set.
#[inline(always)]
fn rows_under<V: Vector>(guards: V) -> V {
    guards.minus(guards.down(9))
}

/// Subtracting one from each row. The guard, which must be clear, is set if the row had a bit.
#[inline(always)]
fn decremented<V: Vector>(rows: V) -> V {
    rows.minus(V::splat(ROWS.wrapping_sub(GUARDS)))
}

/// The bits of 3x3 matrices for which the other two rows can take the other two columns. It is
/// given the matrices with their columns turned by one and by two, and each row of its result is
/// that of the row before.
#[inline(always)]
fn pairable<V: Vector>([one, two]: [V; 2]) -> V {
    one.and(next_row(two)).or(two.and(next_row(one)))
}

#[inline(always)]
pub fn sweep<V: Vector>(state: &mut [V; WORDS]) -> Swept<V> {
    let zero = V::splat(0);
    // The cells that each digit is sure of, and all those of the digits so far.
    let mut sure = [zero; SINGLES];
    let mut taken = [zero; BANDS];
    let mut fewest = V::splat(u32::MAX);
    for first in (0..DIGITS).step_by(TOGETHER) {
        let mut group = [[zero; BANDS]; TOGETHER];
        for (bands, digit) in group.iter_mut().zip(first..) {
            for band in 0..BANDS {
                // A row with a naked single keeps only its first. A second is then left with nothing.
                let places = state[BANDS * digit + band].without(taken[band]);
                let singles = places.and(state[SINGLES + band]);
                let lower = decremented(singles);
                bands[band] =
                    places.without(rows_under(lower.masked(GUARDS))).or(singles.without(lower));
            }
        }
        for bands in &mut group {
            let kept = next_row(pairable(other_boxes(triads::<Any, V>(*bands))));
            *bands = both(*bands, cells_of_triads(kept));
        }
        for bands in &mut group {
            let [third, first, second] =
                cells_of_pillars(pairable(other_columns(pillars::<Any, V>(*bands))));
            *bands = both(*bands, [first, second, third]);
        }
        for (bands, digit) in group.into_iter().zip(first..) {
            // A band with no place empties the others too, so testing one is enough.
            fewest = fewest.min(bands[0]);
            for (band, places) in bands.into_iter().enumerate() {
                let crowded = decremented(places.and(decremented(places))).masked(GUARDS);
                let alone = places.without(rows_under(crowded));
                state[BANDS * digit + band] = places;
                sure[BANDS * digit + band] = alone;
                taken[band] = taken[band].or(alone);
            }
        }
    }

    let broken = fewest.min(V::splat(1)).xor(V::splat(1));
    let mut swept = Swept { broken, changed: zero, open: [zero; BANDS], pairs: [zero; BANDS] };
    for band in 0..BANDS {
        let [mut once, mut twice, mut thrice] = [zero; 3];
        for digit in 0..DIGITS {
            let places =
                state[BANDS * digit + band].without(taken[band]).or(sure[BANDS * digit + band]);
            state[BANDS * digit + band] = places;
            thrice = thrice.or(twice.and(places));
            twice = twice.or(once.and(places));
            once = once.or(places);
        }
        let singles = once.without(twice);
        // A cell has no digit, or two digits are sure of it.
        swept.broken = swept.broken.or(once.xor(V::splat(CELLS))).or(twice.and(taken[band]));
        swept.changed = swept.changed.or(singles.xor(state[SINGLES + band]));
        state[SINGLES + band] = singles;
        swept.open[band] = twice;
        swept.pairs[band] = twice.without(thrice);
    }
    swept
}
