//! Keeps the lanes busy: each has a puzzle, and a stack of the alternatives to its guesses.

use super::guess::{Guess, choose};
use super::state::{self, BANDS, DIGITS, SINGLES, State, WORDS};
use super::sweep::sweep;
use super::vector::{MAX_LANES, Vector};
use super::{Cells, Found};
use crate::puzzles::sudoku::digits::bits;
use crate::search::budget::{Budget, Stop};

pub struct Task<'a> {
    pub grids: &'a [Cells],
    pub limit: u64,
    /// Whether idle lanes may take alternatives from busy ones.
    pub may_share: bool,
    pub budget: &'a mut Budget,
}

#[derive(Default)]
pub struct Memory {
    pub found: Vec<Found>,
    stacks: [Vec<State>; MAX_LANES],
}

struct Lanes<'a, V> {
    state: [V; WORDS],
    /// A bit for each lane that has work.
    live: u32,
    /// Each lane's grid.
    grids: [usize; MAX_LANES],
    next_grid: usize,
    task: Task<'a>,
    memory: &'a mut Memory,
}

#[inline(always)]
pub fn run<V: Vector>(task: Task, memory: &mut Memory) -> Result<(), Stop> {
    memory.found.clear();
    memory.found.resize(
        task.grids.len(),
        Found { solutions: 0, solution: [0; 81], guesses: 0, was_shared: false },
    );
    memory.stacks.iter_mut().for_each(Vec::clear);
    let mut lanes = Lanes {
        state: [V::splat(0); WORDS],
        live: 0,
        grids: [0; MAX_LANES],
        next_grid: 0,
        task,
        memory,
    };
    for lane in 0..V::LANES {
        lanes.refill(lane);
    }
    let (all, mut guesses) = ((1 << V::LANES) - 1, 0);
    while lanes.live != 0 {
        let swept = sweep(&mut lanes.state);
        let still = lanes.live & !swept.dead & !swept.changed;
        let (stuck, solved) = (still & swept.open, still & !swept.open);
        if stuck != 0 {
            lanes.task.budget.check(guesses)?;
            guesses += u64::from(stuck.count_ones());
        }
        for lane in bits(stuck.into()) {
            let [first, second, third] = &swept.pairs;
            lanes.guess(
                lane % V::LANES,
                [first.words()[lane], second.words()[lane], third.words()[lane]],
            );
        }
        for lane in bits(solved.into()) {
            lanes.record(lane % V::LANES);
        }
        for lane in bits((solved | swept.dead & lanes.live).into()) {
            lanes.go_back(lane % V::LANES);
        }
        if lanes.live != all && lanes.task.may_share {
            lanes.share();
        }
    }
    Ok(())
}

impl<V: Vector> Lanes<'_, V> {
    #[inline(always)]
    fn read(&self, lane: usize) -> State {
        let mut state = [0; WORDS];
        for (word, vector) in state.iter_mut().zip(&self.state) {
            *word = vector.words()[lane];
        }
        state
    }

    #[inline(always)]
    fn write(&mut self, lane: usize, state: &State) {
        for (word, vector) in state.iter().zip(&mut self.state) {
            vector.words_mut()[lane] = *word;
        }
    }

    #[inline(always)]
    fn refill(&mut self, lane: usize) {
        let Some(cells) = self.task.grids.get(self.next_grid) else {
            return self.live &= !(1 << lane);
        };
        self.write(lane, &state::from_cells(cells));
        (self.grids[lane], self.live) = (self.next_grid, self.live | 1 << lane);
        self.next_grid += 1;
    }

    /// Tries the cell's lowest digit, and stacks the grid without it.
    #[inline(always)]
    fn guess(&mut self, lane: usize, pairs: [u32; BANDS]) {
        let mut other = self.read(lane);
        let Guess { band, bit, is_pair } =
            choose([other[SINGLES], other[SINGLES + 1], other[SINGLES + 2]], pairs);
        let mut seen = 0;
        for digit in 0..DIGITS {
            let word = BANDS * digit + band;
            let places = other[word];
            self.state[word].words_mut()[lane] = places & !seen;
            other[word] = places & (seen | !bit);
            seen |= places & bit;
        }
        self.state[SINGLES + band].words_mut()[lane] |= bit;
        other[SINGLES + band] |= if is_pair { bit } else { 0 };
        self.memory.stacks[lane].push(other);
        self.memory.found[self.grids[lane]].guesses += 1;
    }

    #[inline(always)]
    fn record(&mut self, lane: usize) {
        let state = self.read(lane);
        let found = &mut self.memory.found[self.grids[lane]];
        if found.solutions == 0 {
            state::write_cells(&state, &mut found.solution);
        }
        found.solutions = self.task.limit.min(found.solutions + 1);
        if found.solutions == self.task.limit {
            self.memory.stacks[lane].clear();
        }
    }

    #[inline(always)]
    fn go_back(&mut self, lane: usize) {
        match self.memory.stacks[lane].pop() {
            Some(state) => self.write(lane, &state),
            None => self.refill(lane),
        }
    }

    /// Once no grid is waiting, idle lanes take the oldest alternatives, which hold the most work.
    #[inline(always)]
    fn share(&mut self) {
        for busy in bits(self.live.into()) {
            let (grid, idle) = (self.grids[busy], self.live.trailing_ones() as usize);
            if self.memory.found[grid].solutions == self.task.limit {
                self.memory.stacks[busy].clear();
                self.live &= !(1 << busy);
            } else if idle < V::LANES && !self.memory.stacks[busy].is_empty() {
                let state = self.memory.stacks[busy].remove(0);
                self.write(idle, &state);
                (self.grids[idle], self.live) = (grid, self.live | 1 << idle);
                self.memory.found[grid].was_shared = true;
            }
        }
    }
}
