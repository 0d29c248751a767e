//! A board's answer together with its question, and what that says in words and figures.

use super::words::{estimate_summary, puzzle_name, unsolvable};
use crate::engine::limits::Stop;
use crate::engine::search::{Algorithm, Ending, Plan};
use crate::engine::sliding::board::Board;
use crate::engine::sliding::fast::{Effort, OPTIMAL_CELLS, Unfinished};
use crate::engine::sliding::goal::{Goal, StandardGoal};
use crate::engine::sliding::heuristics::Estimate;
use crate::engine::sliding::moves::Notation;
use crate::engine::sliding::{Answer, Convention, Method};
use crate::show::answer::{Figures, Status};
use crate::show::limits::remedy;
use crate::show::record::Record;
use crate::show::search::words as search;

#[derive(Clone)]
pub enum HeuristicName {
    Builtin(Estimate, Convention),
    /// The name of the user's function.
    Custom(String),
}

impl HeuristicName {
    pub fn name(&self) -> &str {
        match self {
            Self::Builtin(estimate, _) => estimate.name(),
            Self::Custom(name) => name,
        }
    }

    fn heading(&self) -> String {
        match *self {
            Self::Builtin(estimate, convention) if estimate.is_admissible(convention) => {
                format!("{} ( Admissible )", estimate_summary(estimate))
            }
            Self::Builtin(estimate, _) => {
                format!("{} ( Inadmissible )", estimate_summary(estimate))
            }
            Self::Custom(ref name) => format!("{name} ( Not Checked )"),
        }
    }
}

pub struct BoardResult {
    pub start: Board,
    pub goal: Goal,
    /// Whether nobody chose the goal.
    pub is_goal_assumed: bool,
    /// `None` if no one method is meant, as in the report on an unsolvable board.
    pub method: Option<Method>,
    pub heuristic: HeuristicName,
    pub notation: Notation,
    /// Whether its limit on nodes was the report's own.
    pub had_allowance: bool,
    pub answer: Answer,
}

impl BoardResult {
    /// "8-puzzle, spiral goal".
    pub fn title(&self) -> String {
        format!("{}, {}", puzzle_name(self.start.size()), self.goal)
    }

    /// The method's name in full.
    pub fn heading(&self) -> String {
        match &self.method {
            Some(Method::Textbook(plan)) => search::heading(plan, self.heuristic.heading()),
            Some(Method::Reduction) => "Reduction".into(),
            Some(Method::Fast) | None => "Fast solver".into(),
        }
    }

    pub fn length(&self) -> Option<usize> {
        self.answer.moves().map(<[_]>::len)
    }

    pub fn status(&self) -> Status {
        match self.answer {
            Answer::Unsolvable => Status::Unsolvable,
            _ if self.answer.moves().is_some() => Status::Solved,
            _ => Status::GaveUp,
        }
    }

    /// The moves in the chosen notation.
    pub fn written_moves(&self) -> Option<String> {
        Some(self.notation.write(&self.start, self.answer.moves()?))
    }

    /// A word on the goal, when the default may not be what the user meant.
    pub(super) fn goal_advice(&self) -> Option<&'static str> {
        let blank_last = StandardGoal::BlankLast.board(self.start.size());
        (self.is_goal_assumed && self.length().is_some() && self.start.reaches(&blank_last)).then_some(
            "this board also reaches blank-last, with the tiles in row order; for that, give `:goal 'blank-last`",
        )
    }

    pub fn message(&self) -> Option<String> {
        let at_least = |bound: &usize| format!("no solution has fewer than {bound} moves");
        match (&self.answer, &self.method) {
            (Answer::Unsolvable, _) => Some(unsolvable(&self.start, &self.goal)),
            (Answer::Fast(Ok(solution)), _) if !solution.is_optimal() => {
                Some(format!("not proven shortest; {}", at_least(&solution.lower_bound)))
            }
            (Answer::Fast(Err(Unfinished { stop, lower_bound, .. })), _) => {
                Some(format!("{stop}; {}", at_least(lower_bound)))
            }
            (Answer::Searched { run, .. }, Some(Method::Textbook(plan))) => match run.ending {
                Ending::Found(_) => None,
                Ending::Exhausted | Ending::Missed => Some(search::missed(plan)),
                Ending::Stopped(stop) => Some(self.gave_up(plan, stop)),
            },
            _ => None,
        }
    }

    fn gave_up(&self, plan: &Plan, stop: Stop) -> String {
        let advice = match stop {
            Stop::Cancelled => return stop.to_string(),
            Stop::Nodes if self.had_allowance => {
                return "it used up the report's budget of nodes; `:max-nodes` sets another".into();
            }
            _ if self.start.size().cells() > OPTIMAL_CELLS => {
                "`:algorithm 'fast` answers a board of any size".into()
            }
            Stop::Memory if plan.algorithm == Algorithm::Astar => {
                "`:algorithm 'idastar` needs almost none, and `fast` would finish".into()
            }
            _ if plan.algorithm.is_informed() => {
                format!("{}, or try `:heuristic 'pdb` or `:algorithm 'fast`", remedy(stop))
            }
            _ => format!("{}, or try `:algorithm 'astar` or `fast`", remedy(stop)),
        };
        format!("{stop}; {advice}")
    }

    pub fn figures(&self) -> Figures {
        let of_effort = |effort: &Effort| Figures {
            generated: Some(effort.generated),
            expanded: Some(effort.expanded),
            time: Some(effort.time),
            ..Figures::default()
        };
        let work = match &self.answer {
            Answer::Unsolvable => Figures::default(),
            Answer::Searched { run, .. } => search::figures(run),
            Answer::Fast(Ok(solution)) => Figures {
                extra: Record::default().with("lower_bound", solution.lower_bound),
                ..of_effort(&solution.effort)
            },
            Answer::Fast(Err(unfinished)) => of_effort(&unfinished.effort),
            Answer::Reduced { time, .. } => Figures { time: Some(*time), ..Figures::default() },
        };
        let is_informed = self.method.is_some_and(Method::is_informed);
        Figures {
            length: self.length(),
            optimal: self.length().map(|_| self.answer.is_optimal()),
            goal: Some(self.goal.board.to_string()),
            algorithm: self.method.map(Method::name),
            heuristic: is_informed.then(|| self.heuristic.name().to_owned()),
            ..work
        }
    }
}
