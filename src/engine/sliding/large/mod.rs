//! Good answers for boards too large to solve optimally. `docs/large-boards.md` has the method.

mod beam;
mod drift;
mod geometry;
mod position;
mod reduction;

use std::time::Duration;

use self::beam::Beam;
use self::position::PartialSolution;
use super::board::Board;
use super::fast::{Effort, Solution, Unfinished};
use super::moves::Move;
use crate::engine::limits::{Budget, Limits, Stop};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// A board of more cells first has its tiles brought near home, in this part of the time.
const DRIFT_CELLS: usize = 81;
const DRIFT_SHARE: f64 = 0.6;
/// Lines are placed by reduction until this few cells are left, then by a beam for each line.
const BEAM_CELLS: usize = 900;
/// This many are finished by one beam.
const FINAL_CELLS: usize = 36;
const FIRST_WIDTH: usize = 8;
/// How many times wider each pass is than the last, until the final one.
const WIDENING: usize = 8;
/// A line's beam is far longer than the final one and gains less from width, so it is narrower.
const LINE_NARROWING: usize = 4;
/// A pass is planned to take this part of the time that is left, since its pace varies.
const MARGIN: f64 = 0.7;

/// Solves a board line by line, with no search. `start` must reach `goal`.
pub fn reduction(start: &Board, goal: &Board) -> Vec<Move> {
    reduction::finish(PartialSolution::new(start, goal), 0).into_moves()
}

/// The shortest solution that ever wider beams find in the time. `start` must reach `goal`.
pub fn anytime(
    start: &Board,
    goal: &Board,
    lower_bound: usize,
    budget: &Budget,
) -> Result<Solution, Unfinished> {
    let limits = budget.limits();
    let time = limits.time.unwrap_or(DEFAULT_TIME);
    let budget = budget.restart(Limits { time: Some(time), ..limits });
    let mut effort = Effort::default();
    let mut position = PartialSolution::new(start, goal);
    if position.unsolved.cells() > DRIFT_CELLS {
        let seconds = time.as_secs_f64() * DRIFT_SHARE;
        drift::settle(&mut position, seconds, &budget, &mut effort).map_err(|stop| Unfinished {
            stop,
            lower_bound,
            effort,
        })?;
    }
    let mut core = reduction::finish(position, BEAM_CELLS);
    let mut moves = core.take_moves();
    let mut best = reduction::finish(core.clone(), 0).into_moves();
    let mut width = FIRST_WIDTH;
    while moves.len() + best.len() > lower_bound {
        let began = budget.elapsed();
        match pass(core.clone(), width, &budget, &mut effort) {
            Ok(found) => best = std::cmp::min_by_key(best, found, Vec::len),
            Err(Stop::Cancelled) => {
                return Err(Unfinished { stop: Stop::Cancelled, lower_bound, effort });
            }
            Err(_) => break,
        }
        let taken = budget.elapsed() - began;
        let left = time.saturating_sub(budget.elapsed());
        let affordable = (width as f64 * MARGIN * left.div_duration_f64(taken)) as usize;
        if affordable <= width {
            break;
        }
        // Narrow passes mostly measure the pace, and the last takes what time there is.
        width =
            if affordable > WIDENING * WIDENING * width { WIDENING * width } else { affordable };
    }
    moves.append(&mut best);
    Ok(Solution { moves, lower_bound, effort: Effort { time: budget.reported_time(), ..effort } })
}

fn pass(
    mut position: PartialSolution,
    width: usize,
    budget: &Budget,
    effort: &mut Effort,
) -> Result<Vec<Move>, Stop> {
    while let Some(line) = position.next_line() {
        let is_final = position.unsolved.cells() <= FINAL_CELLS;
        if is_final && Beam::for_all(&position).run(&mut position, width, budget, effort)? {
            return Ok(position.into_moves());
        }
        Beam::for_line(&position, line).run(
            &mut position,
            width.div_ceil(LINE_NARROWING),
            budget,
            effort,
        )?;
        reduction::finish_line(&mut position, line);
    }
    Ok(reduction::finish(position, 0).into_moves())
}
