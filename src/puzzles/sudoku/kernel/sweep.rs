//! One round of naked singles, locked candidates and hidden singles, in every lane.
//!
//! Within a band, a digit pairs the three rows with the three boxes, one to one. Within a stack of
//! boxes, it pairs the three bands with the three columns. Both are 3x3 matrices of bits, and
//! dropping the bits that belong to no pairing is all of pointing and claiming. It also leaves any
//! hidden single alone in its row, where one test finds it.
//!
//! Closures are avoided here, since they would be compiled without the back end's instructions.

use super::state::{BANDS, CELLS, DIGITS, GUARDS, ROWS, SINGLES, WORDS};
use super::vector::Vector;

/// The first cell of each box in each row.
const TRIADS: u32 = 0o111 * ROWS;

/// Masks of lanes, and the cells with two candidates.
pub struct Swept<V> {
    pub dead: u32,
    pub changed: u32,
    pub open: u32,
    pub pairs: [V; BANDS],
}

/// All the cells of each row whose guard is set.
#[inline(always)]
fn rows_under<V: Vector>(guards: V) -> V {
    guards.minus(guards.down(9))
}

/// Subtracting one from each row. The guard survives if the row had a bit.
#[inline(always)]
fn decremented<V: Vector>(rows: V) -> V {
    rows.or(V::splat(GUARDS)).minus(V::splat(ROWS))
}

/// Each row of the band replaced by the next. The top two bits are left with rubbish.
#[inline(always)]
fn next_row<V: Vector>(rows: V) -> V {
    rows.down(10).merged((1 << 20) - 1, rows.up(20))
}

/// The bits of 3x3 matrices for which the other two rows can take the other two columns. `one` and
/// `two` are the matrices with their columns turned by one and by two.
#[inline(always)]
fn pairable<V: Vector>(one: V, two: V) -> V {
    next_row(one.and(next_row(two)).or(two.and(next_row(one))))
}

/// The matrices of the three bands are interleaved in one word, and done together.
#[inline(always)]
fn lock_rows<V: Vector>([a, b, c]: [V; BANDS]) -> [V; BANDS] {
    let (first, second, third) =
        (a.or(a.down(1)).or(a.down(2)), b.or(b.up(1)).or(b.down(1)), c.or(c.up(1)).or(c.up(2)));
    let present = first.merged(TRIADS, second.merged(TRIADS << 1, third));
    let kept = pairable(
        present.down(3).merged(0o077 * ROWS, present.up(6)),
        present.down(6).merged(0o007 * ROWS, present.up(3)),
    );
    let [x, y, z] = [kept.masked(TRIADS), kept.down(1).masked(TRIADS), kept.down(2).masked(TRIADS)];
    [a.and(x.up(3).minus(x)), b.and(y.up(3).minus(y)), c.and(z.up(3).minus(z))]
}

/// The columns that each band has are stacked in one word, a band to a row.
#[inline(always)]
fn lock_columns<V: Vector>([a, b, c]: [V; BANDS]) -> [V; BANDS] {
    let (first, second, third) = (
        a.or(a.down(10)).or(a.down(20)),
        b.or(b.up(10)).or(b.down(10)),
        c.or(c.up(10)).or(c.up(20)),
    );
    let present = first.merged(0o777, second.merged(0o777 << 10, third));
    let kept = pairable(
        present.down(1).merged(0o333 * ROWS, present.up(2)),
        present.down(2).merged(TRIADS, present.up(1)),
    );
    let [x, y, z] = [kept.masked(0o777), kept.masked(0o777 << 10), kept.masked(0o777 << 20)];
    [
        a.and(x.or(x.up(10)).or(x.up(20))),
        b.and(y.or(y.up(10)).or(y.down(10))),
        c.and(z.or(z.down(10)).or(z.down(20))),
    ]
}

#[inline(always)]
pub fn sweep<V: Vector>(state: &mut [V; WORDS]) -> Swept<V> {
    let zero = V::splat(0);
    // The cells that each digit is sure of, and all those of the digits so far.
    let (mut sure, mut taken) = ([zero; SINGLES], [zero; BANDS]);
    let mut fewest = V::splat(u32::MAX);
    for digit in 0..DIGITS {
        let mut bands = [zero; BANDS];
        for band in 0..BANDS {
            // A row with a naked single keeps only its first. A second is then left with nothing.
            let places = state[BANDS * digit + band].without(taken[band]);
            let singles = places.and(state[SINGLES + band]);
            let lower = decremented(singles);
            bands[band] =
                places.without(rows_under(lower.masked(GUARDS))).or(singles.without(lower));
        }
        let bands = lock_columns(lock_rows(bands));
        // A band with no place empties the others too, so testing one is enough.
        fewest = fewest.min(bands[0]);
        for band in 0..BANDS {
            let places = bands[band];
            let crowded = decremented(places.and(decremented(places))).masked(GUARDS);
            state[BANDS * digit + band] = places;
            sure[BANDS * digit + band] = places.without(rows_under(crowded));
            taken[band] = taken[band].or(sure[BANDS * digit + band]);
        }
    }

    let (mut starved, mut changed, mut open, mut pairs) = (zero, zero, zero, [zero; BANDS]);
    for band in 0..BANDS {
        let [mut later, mut once, mut twice, mut thrice] = [zero; 4];
        for digit in (0..DIGITS).rev() {
            let places = state[BANDS * digit + band].without(later);
            state[BANDS * digit + band] = places;
            later = later.or(sure[BANDS * digit + band]);
            thrice = thrice.or(twice.and(places));
            twice = twice.or(once.and(places));
            once = once.or(places);
        }
        let singles = once.without(twice);
        starved = starved.or(once.xor(V::splat(CELLS)));
        changed = changed.or(singles.xor(state[SINGLES + band]));
        (state[SINGLES + band], open, pairs[band]) =
            (singles, open.or(twice), twice.without(thrice));
    }
    Swept {
        dead: starved.nonzero() | !fewest.nonzero(),
        changed: changed.nonzero(),
        open: open.nonzero(),
        pairs,
    }
}
