//! The hard tail of large grids, handed to a SAT library.
//!
//! Each open need becomes the clauses "at least one of these" and "no two of these". The library
//! puts no bound on the bytes of the clauses that it learns, so they are counted here.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Count;
use super::belief::Beliefs;
use super::cover::Cover;
use crate::engine::limits::{Budget, Stop};

/// The library keeps a clause as a word a literal, a header and an activity.
const WORD_BYTES: usize = 4;
const WORDS_BESIDE_LITERALS: usize = 2;
/// A clause's two watchers and its place in a list, with room for those lists to grow.
const INDEX_BYTES: usize = 48;
/// The clock is read once in this many decisions.
const DECISIONS_PER_POLL: u64 = 64;

/// Roughly what the search holds.
struct Footprint {
    cover_bytes: usize,
    clauses: usize,
    /// The words of all clauses, with those of deleted ones until the library collects them.
    arena_bytes: usize,
}

impl Footprint {
    fn add(&mut self, clauses: usize, literals_each: usize) {
        self.clauses += clauses;
        self.arena_bytes += clauses * (literals_each + WORDS_BESIDE_LITERALS) * WORD_BYTES;
    }

    /// A collection copies the arena, so the peak has two.
    fn peak_bytes(&self) -> usize {
        self.cover_bytes + 2 * self.arena_bytes + self.clauses * INDEX_BYTES
    }
}

/// Hears what the library learns and forgets, and tells it when to stop.
struct Watch {
    budget: Budget,
    footprint: Footprint,
    /// How often the library has asked whether to stop, which it does before each decision.
    decisions: Cell<u64>,
    stop: Cell<Option<Stop>>,
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, literals: &[Lit], _: ClauseKind) {
        self.footprint.add(1, literals.len());
        if let Err(stop) = self.budget.hold(self.footprint.peak_bytes()) {
            self.stop.set(Some(stop));
        }
    }

    fn on_delete_clause(&mut self, _: &[Lit]) {
        self.footprint.clauses -= 1;
    }

    fn on_gc(&mut self, _: usize, arena_bytes: usize) {
        self.footprint.arena_bytes = arena_bytes;
    }

    fn stop(&self) -> bool {
        let decisions = self.decisions.get() + 1;
        self.decisions.set(decisions);
        if self.stop.get().is_none() && decisions.is_multiple_of(DECISIONS_PER_POLL) {
            self.stop.set(self.budget.poll(decisions).err());
        }
        self.stop.get().is_some()
    }
}

/// How many clauses say "no two of these".
pub fn pair_clauses(cover: &Cover) -> usize {
    let pairs = |choices: usize| choices * (choices - 1) / 2;
    cover.open_needs().map(|need| pairs(cover.choices(need) as usize)).sum()
}

/// Goes on from `count`, whose solutions it finds again.
pub fn search(cover: &Cover, limit: u64, budget: &Budget, count: &mut Count) -> Result<(), Stop> {
    let mut footprint =
        Footprint { cover_bytes: Cover::bytes(cover.shape()), clauses: 0, arena_bytes: 0 };
    for need in cover.open_needs() {
        footprint.add(1, cover.choices(need) as usize);
    }
    footprint.add(pair_clauses(cover), 2);
    budget.hold(footprint.peak_bytes())?;
    let watch = Watch {
        budget: budget.clone(),
        footprint,
        decisions: Cell::new(count.guesses),
        stop: Cell::new(None),
    };
    let mut solver = Solver::new(SolverOpts::default(), watch);
    let literals = add_clauses(&mut solver, cover, budget)?;
    for solutions in 1..=limit {
        let result = solver.solve_limited(&[]);
        count.guesses = solver.cb().decisions.get();
        if result == lbool::FALSE {
            break;
        }
        if result == lbool::UNDEF {
            return solver.cb().stop.get().map_or(Ok(()), Err);
        }
        let holds = |literal: &Lit| solver.value_lit(*literal) == lbool::TRUE;
        let is_chosen = |row: usize| literals[row].as_ref().is_none_or(holds);
        count.solution.get_or_insert_with(|| cover.grid(is_chosen));
        count.solutions = count.solutions.max(solutions);
        let chosen = literals.iter().flatten().copied().filter(holds);
        let mut some_other_solution = chosen.map(|literal| !literal).collect();
        solver.add_clause_reuse(&mut some_other_solution);
    }
    Ok(())
}

/// Returns the literal of each candidate that is in doubt. A guess at a likely one is to place it.
fn add_clauses(
    solver: &mut Solver<Watch>,
    cover: &Cover,
    budget: &Budget,
) -> Result<Vec<Option<Lit>>, Stop> {
    // A limit on guesses must always mean the same, since the puzzle of a seed can depend on one.
    let beliefs = budget.limits().nodes.is_none().then(|| Beliefs::new(cover));
    let mut literals = vec![None; cover.row_count()];
    for need in cover.open_needs() {
        budget.poll(0)?;
        let literal = |row: usize| {
            let is_likely = beliefs.as_ref().is_some_and(|it| it.is_likely(row));
            let first_try = if is_likely { lbool::TRUE } else { lbool::UNDEF };
            *literals[row].get_or_insert_with(|| Lit::new(solver.new_var(first_try, true), true))
        };
        let mut options: Vec<Lit> = cover.options(need).map(literal).collect();
        for (index, &one) in options.iter().enumerate() {
            for &other in &options[..index] {
                solver.add_clause_reuse(&mut vec![!one, !other]);
            }
        }
        solver.add_clause_reuse(&mut options);
    }
    Ok(literals)
}
