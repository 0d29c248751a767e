//! Where stuck lanes guess: in the cell with the fewest candidates that has the most open peers,
//! since each of its digits then rules out most. A lane's choice depends on its own state alone.
//!
//! The peers of all 81 cells are counted at once, with a word for each bit of the counts.

use super::bands::{
    Any, Bands, Fold, Most, Odd, both, cells_of_pillars, cells_of_triads, next_row, other_boxes,
    pillars, previous_row, triads,
};
use super::state::{BANDS, CELLS, DIGITS, SINGLES, WORDS};
use super::sweep::Swept;
use super::vector::Vector;

/// A sum's low and high bit.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (Odd::of(a, b, c), Most::of(a, b, c))
}

/// Counts the set bits of a triad and of the four that share its row or its box.
#[inline(always)]
fn add_five<V: Vector>(triads: V) -> (V, [V; 2]) {
    let [left, right] = other_boxes(triads);
    let (sum, first_carry) = add(triads, left, right);
    let (sum, second_carry) = add(sum, next_row(triads), previous_row(triads));
    (sum, [first_carry, second_carry])
}

/// The bits of each cell's count of open peers, the lowest first.
#[inline(always)]
fn open_peers<V: Vector>(open: Bands<V>) -> [Bands<V>; 5] {
    let zero = V::splat(0);
    let (ones, [a, b]) = add_five(triads::<Odd, V>(open));
    let (twos, [c, d]) = add_five(triads::<Most, V>(open));
    let (twos, e) = add(twos, a, b);
    let (fours, eights) = add(c, d, e);
    let in_band = [ones, twos, fours, eights];

    let low = pillars::<Odd, V>(open);
    let high = pillars::<Most, V>(open);
    let (ones, carry) = add(next_row(low), previous_row(low), zero);
    let (twos, fours) = add(next_row(high), previous_row(high), carry);
    let in_column = [ones, twos, fours, zero];

    let mut bits = [[zero; BANDS]; 5];
    for bit in 0..4 {
        let across = cells_of_triads(in_band[bit]);
        let down = cells_of_pillars(in_column[bit]);
        for band in 0..BANDS {
            (bits[bit][band], bits[bit + 1][band]) = add(across[band], down[band], bits[bit][band]);
        }
    }
    bits
}

/// All ones in the lanes where `word` is zero.
#[inline(always)]
fn if_empty<V: Vector>(word: V) -> V {
    word.min(V::splat(1)).minus(V::splat(1))
}

/// Those of `cells` that are `wanted`, or all of them if none is.
#[inline(always)]
fn prefer<V: Vector>(cells: Bands<V>, wanted: Bands<V>) -> Bands<V> {
    let [a, b, c] = both(cells, wanted);
    let none = if_empty(Any::of(a, b, c));
    [a.or(cells[0].and(none)), b.or(cells[1].and(none)), c.or(cells[2].and(none))]
}

/// The cells with at most three candidates.
#[inline(always)]
fn up_to_three<V: Vector>(state: &[V; WORDS]) -> Bands<V> {
    let mut cells = [V::splat(CELLS); BANDS];
    for (band, cells) in cells.iter_mut().enumerate() {
        let [mut once, mut twice, mut thrice] = [V::splat(0); 3];
        for digit in 0..DIGITS {
            let places = state[BANDS * digit + band];
            *cells = cells.without(thrice.and(places));
            thrice = thrice.or(twice.and(places));
            twice = twice.or(once.and(places));
            once = once.or(places);
        }
    }
    cells
}

/// In each lane that is neither broken nor changing, tries the chosen cell's lowest digit, and puts
/// the grid without that digit in `other`.
#[inline(always)]
pub fn guess<V: Vector>(state: &mut [V; WORDS], swept: &Swept<V>, other: &mut [V; WORDS]) {
    let mut wants = if_empty(swept.broken.or(swept.changed));
    let mut cells = swept.pairs;
    if wants.and(if_empty(Any::of(cells[0], cells[1], cells[2]))).nonzero() != 0 {
        cells = prefer(prefer(swept.open, up_to_three(state)), cells);
    }
    for bit in open_peers(swept.open).into_iter().rev() {
        cells = prefer(cells, bit);
    }
    for band in 0..BANDS {
        let cell = cells[band].and(V::splat(0).minus(cells[band])).and(wants);
        wants = wants.and(if_empty(cell));
        let mut seen = V::splat(0);
        for word in (0..DIGITS).map(|digit| BANDS * digit + band) {
            let places = state[word];
            state[word] = places.without(seen);
            let tried = state[word].and(cell);
            other[word] = places.xor(tried);
            seen = seen.or(tried);
        }
        let singles = state[SINGLES + band];
        state[SINGLES + band] = singles.or(cell);
        other[SINGLES + band] = singles.or(cell.and(swept.pairs[band]));
    }
}
