//! Moving bits about within bands, in every lane.
//!
//! A *triad* is the three cells that a row shares with a box, and a *pillar* the three that a column
//! does. A grid has 27 of each, so one word can hold a bit for all of them:
//!
//! ```text
//! triads   bit 10 * row + 3 * box + band
//! pillars  bit 10 * band + column
//! ```
//!
//! Closures are avoided in the kernel, since they are compiled without the back end's instructions.

use super::state::{BANDS, ROWS};
use super::vector::Vector;

/// The first cell of each triad.
const TRIADS: u32 = 0o111 * ROWS;
const ROW: u32 = 0o777;

pub type Bands<V> = [V; BANDS];

/// Combines a triad's or a pillar's three cells.
pub trait Fold {
    fn of<V: Vector>(a: V, b: V, c: V) -> V;
}

pub struct Any;
/// The low bit of their sum.
pub struct Odd;
/// The high bit of their sum.
pub struct Most;

impl Fold for Any {
    #[inline(always)]
    fn of<V: Vector>(a: V, b: V, c: V) -> V {
        a.or(b).or(c)
    }
}

impl Fold for Odd {
    #[inline(always)]
    fn of<V: Vector>(a: V, b: V, c: V) -> V {
        a.xor(b).xor(c)
    }
}

impl Fold for Most {
    #[inline(always)]
    fn of<V: Vector>(a: V, b: V, c: V) -> V {
        a.and(b).or(c.and(a.or(b)))
    }
}

#[inline(always)]
pub fn triads<F: Fold, V: Vector>([a, b, c]: Bands<V>) -> V {
    let first = F::of(a, a.down(1), a.down(2));
    let second = F::of(b, b.up(1), b.down(1));
    let third = F::of(c, c.up(1), c.up(2));
    Any::of(first.masked(TRIADS), second.masked(TRIADS << 1), third.masked(TRIADS << 2))
}

#[inline(always)]
pub fn pillars<F: Fold, V: Vector>([a, b, c]: Bands<V>) -> V {
    let first = F::of(a, a.down(10), a.down(20));
    let second = F::of(b, b.up(10), b.down(10));
    let third = F::of(c, c.up(10), c.up(20));
    Any::of(first.masked(ROW), second.masked(ROW << 10), third.masked(ROW << 20))
}

#[inline(always)]
pub fn cells_of_triads<V: Vector>(triads: V) -> Bands<V> {
    let [a, b, c] =
        [triads.masked(TRIADS), triads.down(1).masked(TRIADS), triads.down(2).masked(TRIADS)];
    [a.up(3).minus(a), b.up(3).minus(b), c.up(3).minus(c)]
}

#[inline(always)]
pub fn cells_of_pillars<V: Vector>(pillars: V) -> Bands<V> {
    let [a, b, c] = [pillars.masked(ROW), pillars.masked(ROW << 10), pillars.masked(ROW << 20)];
    [
        Any::of(a, a.up(10), a.up(20)),
        Any::of(b, b.up(10), b.down(10)),
        Any::of(c, c.down(10), c.down(20)),
    ]
}

/// Each ten bits replaced by the next ten, round and round. The top two bits must be clear, and are
/// left with rubbish.
#[inline(always)]
pub fn next_row<V: Vector>(rows: V) -> V {
    rows.down(10).or(rows.up(20))
}

/// Likewise by the ten bits before.
#[inline(always)]
pub fn previous_row<V: Vector>(rows: V) -> V {
    rows.down(20).or(rows.up(10))
}

/// Each triad replaced by the one in the next box, and by the one after that.
#[inline(always)]
pub fn other_boxes<V: Vector>(triads: V) -> [V; 2] {
    [
        triads.down(3).masked(0o077 * ROWS).or(triads.up(6).masked(0o700 * ROWS)),
        triads.down(6).masked(0o007 * ROWS).or(triads.up(3).masked(0o770 * ROWS)),
    ]
}

/// Each pillar replaced by the next in its box, and by the one after that.
#[inline(always)]
pub fn other_columns<V: Vector>(pillars: V) -> [V; 2] {
    [
        pillars.down(1).masked(0o333 * ROWS).or(pillars.up(2).masked(0o444 * ROWS)),
        pillars.down(2).masked(TRIADS).or(pillars.up(1).masked(0o666 * ROWS)),
    ]
}

#[inline(always)]
pub fn both<V: Vector>([a, b, c]: Bands<V>, [x, y, z]: Bands<V>) -> Bands<V> {
    [a.and(x), b.and(y), c.and(z)]
}
