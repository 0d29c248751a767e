//! The search for large grids. It branches where dead ends have been common (Boussemart and
//! others, 2004), and restarts so that what it has learnt decides the first guesses too.

use super::cover::{Candidate, Cover, Need};
use super::{Answer, PROVE_UNIQUE, sat};
use crate::puzzles::sudoku::grid::Grid;
use crate::search::budget::{Budget, Stop};

/// Dead ends allowed in the first run. Each later run gets a tenth more.
const FIRST_PATIENCE: u64 = 50;
/// After this many, the grid is in the hard tail, where learning clauses pays.
const MOST_GUESSES: u64 = 20_000;

struct Search<'a> {
    cover: Cover,
    /// The needs that the clues leave open.
    open: Vec<Need>,
    weights: Vec<f32>,
    limit: u64,
    budget: &'a mut Budget,
    answer: &'a mut Answer,
}

pub fn search(
    grid: &Grid,
    limit: u64,
    budget: &mut Budget,
    answer: &mut Answer,
) -> Result<(), Stop> {
    budget.hold(Cover::bytes(grid.shape()))?;
    let Some(cover) = Cover::new(grid) else { return Ok(()) };
    let (open, weights) = (cover.open_needs().collect(), vec![1.0; cover.needs()]);
    let mut search = Search { cover, open, weights, limit, budget, answer };
    let mut patience = FIRST_PATIENCE;
    while !search.run(patience)? {
        search.cover.undo(0);
        if limit <= PROVE_UNIQUE && search.answer.guesses > MOST_GUESSES {
            return sat::search(&search.cover, limit, search.budget, search.answer);
        }
        patience += patience / 10;
    }
    Ok(())
}

impl Search<'_> {
    /// Searches depth first, and gives up after `patience` dead ends without a solution.
    /// Returns whether the answer is complete.
    fn run(&mut self, patience: u64) -> Result<bool, Stop> {
        let mut guesses: Vec<(usize, Candidate)> = Vec::new();
        let (mut solutions, mut dead_ends) = (0, 0);
        let mut outcome = Ok(());
        loop {
            if let Err(unmet) = outcome {
                self.weights[unmet] += 1.0;
                dead_ends += 1;
            } else if let Some(candidate) = self.choose() {
                self.budget.check(self.answer.guesses)?;
                self.answer.guesses += 1;
                guesses.push((self.cover.mark(), candidate));
                outcome = self.cover.place(candidate);
                continue;
            } else {
                (solutions, dead_ends) = (solutions + 1, 0);
                self.answer.solutions = self.answer.solutions.max(solutions);
                self.answer.solution.get_or_insert_with(|| self.cover.grid(|_| true));
            }
            let Some((mark, candidate)) = guesses.pop() else { return Ok(true) };
            if solutions == self.limit || dead_ends > patience {
                return Ok(solutions == self.limit);
            }
            self.cover.undo(mark);
            outcome = self.cover.forbid(candidate);
        }
    }

    fn choose(&self) -> Option<Candidate> {
        let urgency = |need: Need| self.weights[need] / self.cover.choices(need) as f32;
        let open = self.open.iter().copied().filter(|&need| self.cover.choices(need) > 1);
        let need = open.max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))?;
        self.cover.options(need).next()
    }
}
