//! Skips runs of moves that a shorter or an earlier run makes redundant (Taylor and Korf, 1993).
//!
//! Of all the paths to a board, the first shortest one in move order holds no such run. So the
//! search finds the same solution with this as without it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::sliding::board::Size;
use crate::engine::sliding::moves::MoveOrder;

/// The bits that hold a cell's number, or a tile's.
const CELL_BITS: usize = 5;
const CELL_MASK: usize = (1 << CELL_BITS) - 1;

/// The automaton's state, and in the lowest bits the blank's cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor(u32);

impl Cursor {
    pub const NONE: Self = Self(u32::MAX);

    /// The first states are those of an empty path from each cell.
    pub fn start(cell: usize) -> Self {
        Self::new(cell, cell)
    }

    fn new(state: usize, cell: usize) -> Self {
        Self((state << CELL_BITS | cell) as u32)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        self.0 as usize & CELL_MASK
    }
}

/// Moves from a cell. They are places in the move order, two bits each, with the last lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MoveRun {
    start: u8,
    length: u8,
    moves: u32,
}

pub struct Automaton {
    /// The cursors after each move in order, or [`Cursor::NONE`].
    next: Vec<[Cursor; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AutomatonKey {
    pub size: Size,
    pub order: MoveOrder,
    /// The longest redundant runs that are known.
    pub depth: u8,
}

impl Automaton {
    #[inline(always)]
    pub fn next(&self, cursor: Cursor) -> &[Cursor; 4] {
        &self.next[(cursor.0 >> CELL_BITS) as usize]
    }

    /// How many moves it allows from here.
    pub fn branches(&self, cursor: Cursor) -> usize {
        self.next(cursor).iter().filter(|&&next| next != Cursor::NONE).count()
    }
}

impl MoveRun {
    fn then(self, step: usize) -> Self {
        Self { length: self.length + 1, moves: self.moves << 2 | step as u32, ..self }
    }

    fn without_last(self) -> Option<Self> {
        Some(Self { length: self.length.checked_sub(1)?, moves: self.moves >> 2, ..self })
    }
}

impl AutomatonKey {
    fn step(self, cell: usize, step: usize) -> Option<usize> {
        self.size.neighbour(cell, self.order.0[step])
    }

    /// The path, then each shorter ending of it, down to the empty one.
    fn endings(self, path: MoveRun) -> impl Iterator<Item = MoveRun> {
        std::iter::successors(Some(path), move |path| {
            let length = path.length.checked_sub(1)?;
            let start = self.step(path.start.into(), (path.moves >> (2 * length)) as usize)? as u8;
            Some(MoveRun { start, length, moves: path.moves & ((1 << (2 * length)) - 1) })
        })
    }

    /// The runs that are redundant and hold no shorter such run. A breadth-first search in move
    /// order reaches each board first by the path that is kept.
    fn redundant(self) -> Vec<MoveRun> {
        let cells = self.size.cells();
        let tiles = (0..cells).map(|cell| (cell as u128) << (CELL_BITS * cell)).sum::<u128>();
        let mut redundant = Vec::new();
        let mut seen = FxHashSet::default();
        for start in 0..cells {
            seen.clear();
            seen.insert(tiles);
            let mut layer =
                vec![(tiles, start, MoveRun { start: start as u8, length: 0, moves: 0 })];
            for _ in 0..self.depth {
                for (tiles, blank, path) in std::mem::take(&mut layer) {
                    for (step, to) in
                        (0..4).filter_map(|step| Some((step, self.step(blank, step)?)))
                    {
                        // A step back is caught by the runs of two moves.
                        let last = self.order.0[path.moves as usize % 4];
                        if path.length >= 2 && self.order.0[step] == last.reverse() {
                            continue;
                        }
                        let swap = (tiles >> (CELL_BITS * blank) ^ tiles >> (CELL_BITS * to))
                            & CELL_MASK as u128;
                        let next = tiles ^ swap << (CELL_BITS * blank) ^ swap << (CELL_BITS * to);
                        if seen.insert(next) {
                            layer.push((next, to, path.then(step)));
                        } else {
                            redundant.push(path.then(step));
                        }
                    }
                }
            }
        }
        let all: FxHashSet<MoveRun> = redundant.iter().copied().collect();
        redundant.retain(|&path| !self.endings(path).skip(1).any(|ending| all.contains(&ending)));
        redundant
    }

    /// A state is the longest ending of the path so far that begins some redundant run.
    pub fn automaton(self) -> Automaton {
        let redundant = self.redundant();
        let mut paths: Vec<MoveRun> = (0..self.size.cells() as u8)
            .map(|start| MoveRun { start, length: 0, moves: 0 })
            .collect();
        paths.extend(
            redundant
                .iter()
                .flat_map(|run| std::iter::successors(run.without_last(), |it| it.without_last())),
        );
        paths.sort_unstable_by_key(|path| (path.length, path.start, path.moves));
        paths.dedup();
        let states: FxHashMap<MoveRun, usize> = paths.iter().copied().zip(0..).collect();
        let redundant: FxHashSet<MoveRun> = redundant.into_iter().collect();
        let after = |path: MoveRun, step: usize| {
            let cell = self.step(self.endings(path).last()?.start.into(), step)?;
            let endings = || self.endings(path.then(step));
            let state = endings().find_map(|ending| states.get(&ending))?;
            (!endings().any(|ending| redundant.contains(&ending)))
                .then(|| Cursor::new(*state, cell))
        };
        let next =
            |&path: &MoveRun| std::array::from_fn(|step| after(path, step).unwrap_or(Cursor::NONE));
        Automaton { next: paths.iter().map(next).collect() }
    }
}
