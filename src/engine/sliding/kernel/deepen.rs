//! The outer loop of IDA*. Before each iteration it takes the tables, the automaton, the lenses, the
//! batch size and the threads that suit the work that it expects.

use std::sync::atomic::Ordering::Relaxed;

use super::MAX_CELLS;
use super::automaton::AutomatonKey;
use super::database::Database;
use super::expand::{MAX_BATCH, Tree};
use super::forecast::Forecaster;
use super::frame::Views;
use super::iteration::Iteration;
use super::lens::Lens;
use crate::engine::limits::{MIB, Outlook};
use crate::engine::sliding::Context;
use crate::engine::sliding::board::{Board, Size};
use crate::engine::sliding::fast::{Effort, Solution, Unfinished};
use crate::engine::sliding::moves::{Move, MoveOrder};

/// About how many times the nodes of the last iteration the next one takes.
const GROWTH: u64 = 6;
/// An iteration of fewer nodes is over before threads could help.
const WORTH_SHARING: u64 = 200_000;
/// An iteration of fewer nodes is over before a forecast could help.
const WORTH_SAMPLING: u64 = 10_000_000;
/// A batch is this part of an iteration, since the last one does a batch a level in vain.
const BATCHES_AN_ITERATION: usize = 1024;
const MIN_BATCH: usize = 64;

/// A shortest solution of a solvable board, or `None` if no tables fit the board and the limits.
pub fn solve(
    start: &Board,
    goal: &Board,
    order: MoveOrder,
    context: &Context,
) -> Result<Option<Solution>, Unfinished> {
    let size = start.size();
    if size.cells() > MAX_CELLS {
        return Ok(None);
    }
    let cache = &context.cache.kernel;
    let views = Views::new(goal);
    let openings = views.openings(start, order);
    let databases = cache.databases(views.frame);
    let mut scratch = cache.scratches.lend();
    let mut budget = context.fresh_budget();
    let has_node_limit = budget.limits().nodes.is_some();
    let mut effort = Effort::default();
    let mut bound: u8 = 0;
    let mut expected = 0;
    let mut rank = None;
    let mut offered = Vec::new();
    databases.boards.fetch_add(1, Relaxed);
    loop {
        let paused = budget.elapsed();
        let database = match databases.choose(expected, context) {
            Ok(Some(database)) => database,
            Ok(None) => return Ok(None),
            Err(stop) => return Err(Unfinished { stop, effort, lower_bound: bound.into() }),
        };
        let nodes = (!has_node_limit).then(|| databases.nodes.load(Relaxed) + expected);
        let depth = automaton_depth(nodes, &database);
        let automaton = cache.automaton(AutomatonKey { size, order, depth });
        budget.excuse(budget.elapsed().saturating_sub(paused));

        if rank != Some(database.rank) {
            rank = Some(database.rank);
            offered = Lens::all(start, &views, &database);
            bound = offered.iter().map(Lens::estimate).fold(bound, u8::max);
        }
        let tree = Tree {
            tables: &database.tables,
            automaton: &automaton,
            blank: start.blank(),
            instructions: budget.instructions(),
        };
        let mut lenses = offered[..views.maps.len()].to_vec();
        if expected > WORTH_SAMPLING {
            let mut forecaster = Forecaster::new(tree, bound, expected, &mut scratch, &budget);
            let forecast = match offered.len() > lenses.len() {
                true => forecaster.choose(&offered),
                false => forecaster.forecast(lenses),
            };
            lenses = forecast.lenses;
            // The sample takes every opening, and the search leaves out their twins.
            let share = f64::from(openings.count_ones()) / tree.branches_at_root() as f64;
            let nodes = effort.generated + (forecast.nodes * share) as u64;
            budget.expect(Outlook { bound: bound.into(), nodes });
        }

        let is_shared = expected > WORTH_SHARING && !has_node_limit && budget.limits().threads > 1;
        let iteration = Iteration {
            tree,
            lenses: &lenses,
            openings,
            budget: &budget,
            batch: (expected as usize / BATCHES_AN_ITERATION).clamp(MIN_BATCH, MAX_BATCH),
            shared: is_shared.then_some(&cache.scratches),
            generated: effort.generated.into(),
            expanded: effort.expanded.into(),
        };
        let found = iteration.run(bound, &mut scratch);
        let generated = iteration.generated.into_inner();
        let expanded = iteration.expanded.into_inner();
        databases.record(generated - effort.generated, &database);
        expected = (generated - effort.generated) * GROWTH;
        effort = Effort { generated, expanded, time: budget.reported_time() };
        let lower_bound = bound.into();
        match found {
            Ok(Some(route)) => {
                let moves = moves_along(&route, size);
                return Ok(Some(Solution { moves, lower_bound, effort }));
            }
            // Every solution has the parity of the estimate.
            Ok(None) => bound += 2,
            Err(stop) => return Err(Unfinished { stop, effort, lower_bound }),
        }
    }
}

/// The moves that take the blank through these cells.
fn moves_along(route: &[usize], size: Size) -> Vec<Move> {
    let step = |pair: &[usize]| {
        Move::ALL.into_iter().find(|&step| size.neighbour(pair[0], step) == Some(pair[1]))
    };
    route.windows(2).filter_map(step).collect()
}

/// A deeper automaton prunes more, and takes longer to make. `nodes` is the work so far and ahead,
/// or `None` under a limit on nodes, which must mean the same whatever was solved before.
fn automaton_depth(nodes: Option<u64>, database: &Database) -> u8 {
    const LARGE_TABLE: usize = 20 * MIB;
    match nodes {
        None if database.tables.iter().any(|table| table.bits.len() > LARGE_TABLE) => 14,
        None | Some(..500_000) => 2,
        Some(500_000..=100_000_000) => 12,
        Some(_) => 14,
    }
}
