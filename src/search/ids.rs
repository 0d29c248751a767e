//! The hash table of a [`super::store::Store`]. It is not a library's because a search knows its
//! next lookups early, and prefetching them makes it several times faster.
//!
//! A place is one word: an id plus one in the low bits, and above it what is left of the hash after
//! choosing the place. Zero is an empty place. A collision goes on to the next.

use std::hash::{BuildHasher, Hash};

use memmap2::MmapMut;
use rustc_hash::FxBuildHasher;

use super::budget::Stop;
use super::memory::{pages, prefetch};

pub type NodeId = u32;

pub const PLACE_BYTES: usize = size_of::<u32>();
pub const MAX_PLACES: usize = 1 << 31;

#[derive(Clone, Copy, Default)]
pub struct Key(u32);

impl Key {
    /// The multiplication lets every bit of the state reach the top ones, which choose the place.
    #[inline]
    pub fn of(state: &impl Hash) -> Self {
        Self((FxBuildHasher.hash_one(state).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }
}

pub struct Ids {
    places: MmapMut,
    /// There are two to this power of places.
    id_bits: u32,
}

pub struct Vacancy(usize);

impl Ids {
    /// `places` is a power of two, and some must always stay empty.
    pub fn new(places: usize) -> Result<Self, Stop> {
        Ok(Self { places: pages(places * PLACE_BYTES)?, id_bits: places.ilog2() })
    }

    pub fn places(&self) -> usize {
        1 << self.id_bits
    }

    #[inline]
    fn home(&self, Key(key): Key) -> usize {
        (key >> (u32::BITS - self.id_bits)) as usize
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.places.as_ptr().wrapping_add(self.home(key) * PLACE_BYTES));
    }

    #[inline]
    pub fn find(&self, key: Key, is_it: impl Fn(NodeId) -> bool) -> Result<NodeId, Vacancy> {
        let (places, mut place) = (self.places.as_chunks().0, self.home(key));
        loop {
            let word = u32::from_ne_bytes(places[place]);
            if word == 0 {
                return Err(Vacancy(place));
            }
            let low = word ^ key.0 << self.id_bits;
            if low >> self.id_bits == 0 && is_it(low - 1) {
                return Ok(low - 1);
            }
            place = (place + 1) & (self.places() - 1);
        }
    }

    #[inline]
    pub fn fill(&mut self, Vacancy(place): Vacancy, Key(key): Key, id: NodeId) {
        self.places.as_chunks_mut().0[place] = (key << self.id_bits | (id + 1)).to_ne_bytes();
    }
}
