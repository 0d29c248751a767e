//! From a board and options to a plan, and from the engine's answer to a result.

use super::puzzle::SlidingPuzzle;
use super::settings::{self, HEURISTIC, OPTIMAL};
use crate::engine::limits::Budget;
use crate::engine::search::{Algorithm, Event, Statistics};
use crate::engine::sliding::board::{Board, Tile};
use crate::engine::sliding::fast::{self, Solution, Unfinished};
use crate::engine::sliding::heuristics::{BoardHeuristic, Estimate};
use crate::engine::sliding::kernel::MAX_CELLS;
use crate::engine::sliding::moves::{Move, MoveOrder};
use crate::engine::sliding::{self, Context, Method, Plan, SolveError, Watcher};
use crate::show::search::words::trace_line;
use crate::show::sliding::{BoardResult, HeuristicName};
use crate::verbs::job::Job;
use crate::verbs::options::common::TRACE;
use crate::verbs::search::settings as search;
use crate::verbs::{Error, Result};
use crate::words::excerpt;

pub fn context(job: Job<'_>) -> Context<'_> {
    Context {
        budget: job.budget(),
        cache: &job.resources.tables,
        batch_size: job.batch_size,
        building_threads: Job { shares_threads: false, ..job }.threads(),
    }
}

/// The way home by the `fast` solver. `from` must reach `goal`.
pub fn fast(from: &Board, goal: &Board, job: Job) -> Result<Solution, Unfinished> {
    fast::solve(from, goal, settings::fast_plan(job.options), &context(job))
}

/// Gives `work` the heuristic that the options choose for a goal, with its name.
pub fn with_heuristic<T>(
    goal: &Board,
    job: Job,
    work: impl FnOnce(BoardHeuristic<Error>, HeuristicName) -> T,
) -> T {
    let Some(function) = job.options.function(&HEURISTIC) else {
        let estimate = job.options.get(&HEURISTIC).copied().unwrap_or_default();
        let name = HeuristicName::Builtin(estimate, settings::convention(job.options));
        return work(BoardHeuristic::Builtin(estimate), name);
    };
    let call = |tiles: &[Tile], budget: &Budget| {
        let estimate = job.host.call_on_lists(function, &[tiles, goal.tiles()], budget);
        let with_place = |error: Error| {
            let board = Board::new(goal.size(), tiles.to_vec()).expect("a search keeps it valid");
            let board = excerpt(&board.to_string());
            error.within(&format!("the heuristic `{}` failed on the board {board}", function.name))
        };
        estimate.map_err(|abort| abort.map(with_place))
    };
    work(BoardHeuristic::Custom(&call), HeuristicName::Custom(function.name.to_string()))
}

/// With a watcher, or with `trace`, the default is A*, since `fast` has no steps to show.
pub fn solve(puzzle: &SlidingPuzzle, job: Job, watcher: Option<Watcher>) -> Result<BoardResult> {
    let options = job.options;
    if watcher.is_none() && options.is_on(&TRACE) {
        let mut notice = |event: Event<&Board, Move>, statistics: &Statistics| {
            if let Some(line) = trace_line(&event, statistics) {
                job.host.trace(line);
            }
            Ok(())
        };
        return solve(puzzle, job, Some(Watcher { notice: &mut notice, wants_frontier: false }));
    }
    let chosen_goal = puzzle.chosen_goal(options)?;
    let is_goal_assumed = chosen_goal.is_none();
    let goal = chosen_goal.unwrap_or_else(|| puzzle.default_goal());
    let method = match settings::chosen_method(job)? {
        Some(method) => method,
        None if watcher.is_some() => Method::Textbook(search::plan(Algorithm::Astar, job)?),
        None => Method::Fast,
    };
    let convention = settings::convention(options);
    let order = match method {
        Method::Reduction => MoveOrder::default(),
        _ => settings::move_order(options),
    };
    // A default from `use` does not forbid the methods that give no proof.
    let must_prove =
        options.is_on(&OPTIMAL) && (method == Method::Fast || options.is_given(&OPTIMAL));
    let run = |heuristic: BoardHeuristic<Error>, name: HeuristicName| {
        let plan = Plan { method, heuristic, order, convention, must_prove };
        (sliding::solve(&puzzle.board, &goal.board, &plan, &context(job), watcher), name)
    };
    let (answer, heuristic) = if method.is_informed() {
        with_heuristic(&goal.board, job, run)
    } else {
        let unused = Estimate::default();
        run(BoardHeuristic::Builtin(unused), HeuristicName::Builtin(unused, convention))
    };
    Ok(BoardResult {
        start: puzzle.board.clone(),
        goal,
        is_goal_assumed,
        method: Some(method),
        heuristic,
        notation: settings::notation(options),
        had_allowance: false,
        answer: answer?,
    })
}

impl From<SolveError<Error>> for Error {
    fn from(error: SolveError<Error>) -> Self {
        Self::from(match error {
            SolveError::Heuristic(error) => return error,
            SolveError::CannotProve(method) => format!(
                "{} cannot prove a solution shortest here; leave out `:optimal` or `:algorithm`",
                method.name()
            ),
            SolveError::NoSteps(method) => format!(
                "{} has no steps to show; choose a textbook search, such as `:algorithm 'astar`",
                method.name()
            ),
            SolveError::NoTables(size) => {
                format!("pdb has tables for boards of up to {MAX_CELLS} cells, and this is {size}")
            }
        })
    }
}
