//! The search for large grids. It branches where dead ends have been common (Boussemart and
//! others, 2004), and restarts so that what it has learnt decides the first guesses too.

use super::cover::{Column, Cover, Row};
use super::{Count, PROVE_UNIQUE, sat};
use crate::engine::limits::{Budget, Stop};
use crate::engine::sudoku::Sudoku;

/// Dead ends allowed in the first run. Each later run gets a tenth more.
const FIRST_PATIENCE: u64 = 50;
/// After this many, the grid is in the hard tail, where learning clauses pays.
const MOST_GUESSES: u64 = 10_000;
/// Without a limit on guesses, the library takes over as soon as they have cost what its clauses will.
const CLAUSES_A_GUESS: usize = 20;
/// Above any number of choices, and a power of two, so that a lookup needs no bounds check.
const SHARES: usize = 128;

struct Search<'a> {
    cover: Cover,
    /// The needs that the puzzle leaves open.
    open: Vec<Column>,
    /// For each need, one more than the dead ends that it has caused.
    weights: Vec<f32>,
    /// One over each number of choices, and zero where there is no choice.
    shares: [f32; SHARES],
    limit: u64,
    budget: &'a mut Budget,
    count: &'a mut Count,
}

struct Guess {
    row: Row,
    /// Where [`Cover::undo`] goes to take it back.
    checkpoint: usize,
}

pub fn search(
    puzzle: &Sudoku,
    limit: u64,
    budget: &mut Budget,
    count: &mut Count,
) -> Result<(), Stop> {
    budget.hold(Cover::bytes(puzzle.shape()))?;
    let Some(cover) = Cover::new(puzzle) else { return Ok(()) };
    let most_guesses = match budget.limits().nodes {
        Some(_) => MOST_GUESSES,
        None => MOST_GUESSES.min((sat::pair_clauses(&cover) / CLAUSES_A_GUESS) as u64),
    };
    let share = |choices| if choices > 1 { 1.0 / choices as f32 } else { 0.0 };
    let mut search = Search {
        open: cover.open_needs().collect(),
        weights: vec![1.0; cover.need_count()],
        shares: std::array::from_fn(share),
        cover,
        limit,
        budget,
        count,
    };
    let mut patience = FIRST_PATIENCE;
    while !search.run(patience)? {
        search.cover.undo(0);
        if limit <= PROVE_UNIQUE && search.count.guesses > most_guesses {
            return sat::search(&search.cover, limit, search.budget, search.count);
        }
        patience += patience / 10;
    }
    Ok(())
}

impl Search<'_> {
    /// Searches depth first, and gives up after `patience` dead ends without a solution.
    /// Returns whether the count is complete.
    fn run(&mut self, patience: u64) -> Result<bool, Stop> {
        let mut guesses = Vec::new();
        let mut solutions = 0;
        let mut dead_ends = 0;
        let mut propagated = Ok(());
        loop {
            if let Err(unmet) = propagated {
                self.weights[unmet] += 1.0;
                dead_ends += 1;
            } else if let Some(row) = self.choose() {
                self.budget.check(self.count.guesses)?;
                self.count.guesses += 1;
                guesses.push(Guess { row, checkpoint: self.cover.checkpoint() });
                propagated = self.cover.place(row);
                continue;
            } else {
                solutions += 1;
                dead_ends = 0;
                self.count.solutions = self.count.solutions.max(solutions);
                self.count.solution.get_or_insert_with(|| self.cover.grid(|_| true));
            }
            let Some(guess) = guesses.pop() else { return Ok(true) };
            if solutions == self.limit || dead_ends > patience {
                return Ok(solutions == self.limit);
            }
            self.cover.undo(guess.checkpoint);
            propagated = self.cover.forbid(guess.row);
        }
    }

    /// The first candidate of the need that has the most weight for each of its choices.
    fn choose(&self) -> Option<Row> {
        // The bits of positive decimals are in order, so one maximum finds the need too.
        let urgency_and_need = |&need: &Column| {
            let share = self.shares[self.cover.choices(need) as usize % SHARES];
            u64::from((self.weights[need] * share).to_bits()) << u32::BITS | need as u64
        };
        let best = self.open.iter().map(urgency_and_need).max()?;
        let has_choice = best >> u32::BITS != 0;
        if has_choice { self.cover.options(best as u32 as Column).next() } else { None }
    }
}
