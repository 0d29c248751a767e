//! `check` on a board: the moves are replayed by code that shares nothing with the solvers.

use super::puzzle::SlidingPuzzle;
use super::settings::{fast_plan, notation};
use super::solve::context;
use crate::engine::sliding::check::assess;
use crate::engine::sliding::moves::Notation;
use crate::formats::moves::{self, replay};
use crate::show::sliding::{verdicts, words};
use crate::show::verdict::Verdict;
use crate::verbs::Result;
use crate::verbs::job::Job;

pub fn check(puzzle: &SlidingPuzzle, answer: &str, job: Job) -> Result<Verdict> {
    let start = &puzzle.board;
    let goal = puzzle.goal(job.options)?;
    let moves = moves::parse(answer).map_err(|error| error.to_string())?;
    let notation = notation(job.options);
    let replayed = replay(start, &moves, notation);
    let end = &replayed.end;
    let verdict = match replayed.illegal {
        Some(illegal) => verdicts::illegal(moves.len(), illegal.number, &illegal.to_string(), end),
        None => {
            let plan = fast_plan(job.options);
            let assessment = assess(start, end, moves.len(), &goal.board, plan, &context(job));
            verdicts::assessed(assessment, moves.len(), end, &goal)
        }
    };
    let other = if notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
    if !replayed.reaches(&goal.board) && replay(start, &moves, other).reaches(&goal.board) {
        let advice = format!(
            "the moves are right as the {0}'s directions; give `:notation '{0}`",
            other.name()
        );
        return Ok(verdict.and(advice));
    }
    Ok(if start.reaches(&goal.board) { verdict } else { verdict.and(words::other_goals(start)) })
}
