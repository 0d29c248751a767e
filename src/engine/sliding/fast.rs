//! The `fast` solver: which method a board gets.

use std::convert::Infallible;
use std::time::Duration;

use super::board::Board;
use super::heuristics::{BoardHeuristic, Estimate, Homes};
use super::moves::{Move, MoveOrder};
use super::problem::Packed;
use super::{Context, Convention, Method, Plan, kernel, large, textbook};
use crate::engine::limits::{Limits, Stop};
use crate::engine::search::{self, Algorithm, Ending};

/// Boards of up to this many cells are always solved optimally.
pub const OPTIMAL_CELLS: usize = Packed::MAX_CELLS;
/// A larger board first gets a plain IDA* that may look at this many tiles in all.
const QUICK_TILES: u64 = 15_000_000;
/// Beyond this estimate that search would not finish, and is not begun.
const QUICK_DISTANCE: usize = 70;
/// Beyond this estimate a proof for a larger board may take minutes or hours.
const LONG_DISTANCE: usize = 50;

#[derive(Clone, Copy, Default)]
pub struct FastPlan {
    /// Of the shortest solutions, the first in this order is the one returned.
    pub order: MoveOrder,
    /// Whether a board of any size must get a proven shortest solution.
    pub must_prove: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub generated: u64,
    pub expanded: u64,
    /// Without the time for tables.
    pub time: Duration,
}

impl Effort {
    fn plus(self, other: Self) -> Self {
        Self {
            generated: self.generated + other.generated,
            expanded: self.expanded + other.expanded,
            time: self.time + other.time,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub moves: Vec<Move>,
    /// No solution is shorter.
    pub lower_bound: usize,
    pub effort: Effort,
}

impl Solution {
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound
    }
}

/// How far a search got before its budget ran out.
#[derive(Clone, Copy, Debug)]
pub struct Unfinished {
    pub stop: Stop,
    pub lower_bound: usize,
    pub effort: Effort,
}

/// Whether a proof of the shortest solution may take minutes or hours.
pub fn is_long_to_prove(start: &Board, goal: &Board) -> bool {
    start.size().cells() > OPTIMAL_CELLS
        && Homes::new(goal).linear_conflict(start.tiles()) > LONG_DISTANCE
}

/// `start` must reach `goal`.
pub fn solve(
    start: &Board,
    goal: &Board,
    plan: FastPlan,
    context: &Context,
) -> Result<Solution, Unfinished> {
    let cells = start.size().cells();
    if cells <= OPTIMAL_CELLS {
        return shortest(start, goal, plan.order, context);
    }
    let estimate = Homes::new(goal).linear_conflict(start.tiles());
    let mut spent = Effort::default();
    if estimate <= QUICK_DISTANCE {
        let limits = context.budget.limits();
        let nodes = limits.nodes.unwrap_or(u64::MAX).min(QUICK_TILES / cells as u64);
        let quick =
            context.with_budget(context.budget.restart(Limits { nodes: Some(nodes), ..limits }));
        match without_tables(start, goal, plan.order, &quick) {
            Err(unfinished) if unfinished.stop != Stop::Cancelled => spent = unfinished.effort,
            settled => return settled,
        }
    }
    let solution = match plan.must_prove {
        true => shortest(start, goal, plan.order, context)?,
        false => large::anytime(start, goal, estimate, &context.budget)?,
    };
    Ok(Solution { effort: spent.plus(solution.effort), ..solution })
}

fn shortest(
    start: &Board,
    goal: &Board,
    order: MoveOrder,
    context: &Context,
) -> Result<Solution, Unfinished> {
    match kernel::solve(start, goal, order, context)? {
        Some(solution) => Ok(solution),
        None => without_tables(start, goal, order, context),
    }
}

/// IDA* with linear conflict. It too finds the first shortest solution in move order.
fn without_tables(
    start: &Board,
    goal: &Board,
    order: MoveOrder,
    context: &Context,
) -> Result<Solution, Unfinished> {
    let search = search::Plan::new(Algorithm::Idastar);
    let plan = Plan::<Infallible> {
        method: Method::Textbook(search),
        heuristic: BoardHeuristic::Builtin(Estimate::LinearConflict),
        order,
        convention: Convention::Textbook,
        must_prove: true,
    };
    let run = textbook::run(start, goal, &plan, search, context, None);
    let run = run.expect("linear conflict needs no tables, and cannot fail");
    let statistics = run.statistics;
    let effort =
        Effort { generated: statistics.generated, expanded: statistics.expanded, time: run.time };
    match run.ending {
        Ending::Found(moves) => Ok(Solution { lower_bound: moves.len(), moves, effort }),
        Ending::Stopped(stop) => {
            let lower_bound = Homes::new(goal).linear_conflict(start.tiles());
            Err(Unfinished { stop, lower_bound, effort })
        }
        Ending::Exhausted | Ending::Missed => unreachable!("a board always has another move"),
    }
}
