//! The methods that have names, and the way from a problem and a plan to an answer.

use std::ops::ControlFlow;
use std::time::Duration;

use super::local::{self, Conflicts, OnMove};
use super::{Checker, Choices, Csp, Effort, fast, textbook};
use crate::engine::limits::Stop;
use crate::engine::random::Random;
use crate::engine::search::local::{LocalPlan, annealing, hill_climbing};
use crate::engine::search::{Abort, Statistics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    Fast,
    Backtracking,
    PriorityQueue,
    OrderedValues,
    Ac3,
    Norvig,
    MinConflicts,
    HillClimbing,
    Annealing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Fast {
        proves_uniqueness: bool,
    },
    /// It stops at its first solution. The choices are the method's own, unless some were changed.
    Textbook {
        method: Method,
        choices: Choices,
    },
    Local {
        method: Method,
        tries: LocalPlan,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The only solution, or the first where the plan does not look for another.
    Solved(Vec<i64>),
    /// One of several solutions.
    Several(Vec<i64>),
    Unsolvable,
    /// A local search ended here, which proves nothing.
    Missed {
        values: Vec<i64>,
        conflicts: usize,
    },
    Stopped(Stop),
    /// It found a solution, and stopped before it knew that there is no other.
    Unproven(Stop),
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub plan: Plan,
    pub ending: Ending,
    pub effort: Effort,
    /// The neighbours that hill climbing or annealing measured.
    pub generated: Option<u64>,
    pub time: Duration,
}

/// Whoever is told of a search's steps. [`Plan::Fast`] has none.
#[derive(Default)]
pub struct Audience<'a> {
    pub of_backtracking: Option<&'a mut dyn textbook::Observer>,
    pub of_moves: Option<&'a mut OnMove<'a>>,
}

impl Answer {
    /// One of many solutions that a single search found, which has no counts of its own.
    pub fn listed(plan: Plan, ending: Ending) -> Self {
        Self { plan, ending, effort: Effort::default(), generated: None, time: Duration::ZERO }
    }
}

impl Method {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The three choices, if this is a form of backtracking.
    pub fn choices(self) -> Option<Choices> {
        Choices::named(self.name())
    }
}

impl Plan {
    pub fn method(self) -> Method {
        match self {
            Self::Fast { .. } => Method::Fast,
            Self::Textbook { method, .. } | Self::Local { method, .. } => method,
        }
    }

    /// The search's choices, if they are not the method's own.
    pub fn changed_choices(self) -> Option<Choices> {
        match self {
            Self::Textbook { method, choices } if method.choices() != Some(choices) => {
                Some(choices)
            }
            _ => None,
        }
    }
}

impl Ending {
    fn of(solutions: &[Vec<i64>]) -> Self {
        match solutions {
            [] => Self::Unsolvable,
            [only] => Self::Solved(only.clone()),
            [first, ..] => Self::Several(first.clone()),
        }
    }

    pub fn solution(&self) -> Option<&[i64]> {
        match self {
            Self::Solved(solution) | Self::Several(solution) => Some(solution),
            _ => None,
        }
    }
}

/// An error is that of a user's test. A limit that is reached is an answer.
pub fn solve<E>(
    csp: &Csp,
    plan: Plan,
    checker: &mut Checker<E>,
    audience: Audience,
) -> Result<Answer, E> {
    let mut effort = Effort::default();
    let mut generated = None;
    let mut solutions = Vec::new();
    let wanted = if plan == (Plan::Fast { proves_uniqueness: true }) { 2 } else { 1 };
    let mut keep = |solution: &[i64]| {
        solutions.push(solution.to_vec());
        if solutions.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let ending = match plan {
        Plan::Fast { .. } => {
            fast::search(csp, checker, &mut effort, &mut keep).map(|()| Ending::of(&solutions))
        }
        Plan::Textbook { choices, .. } => {
            let observer = audience.of_backtracking;
            textbook::search(csp, choices, checker, observer, &mut effort, &mut keep)
                .map(|()| Ending::of(&solutions))
        }
        Plan::Local { method, tries } => {
            let search =
                LocalSearch { method, tries, effort: &mut effort, generated: &mut generated };
            search.run(csp, checker, audience.of_moves)
        }
    };
    let ending = match ending {
        Ok(ending) => ending,
        Err(Abort::Stopped(stop)) if solutions.is_empty() => Ending::Stopped(stop),
        Err(Abort::Stopped(stop)) => Ending::Unproven(stop),
        Err(Abort::Failed(failure)) => return Err(failure),
    };
    Ok(Answer { plan, ending, effort, generated, time: checker.budget.reported_time() })
}

struct LocalSearch<'a> {
    method: Method,
    tries: LocalPlan,
    effort: &'a mut Effort,
    generated: &'a mut Option<u64>,
}

impl LocalSearch<'_> {
    fn run<E>(
        self,
        csp: &Csp,
        checker: &mut Checker<E>,
        on_move: Option<&mut OnMove>,
    ) -> Result<Ending, Abort<E>> {
        let mut budget = checker.budget.clone();
        let on_move = on_move.map(|on_move| on_move as &mut OnMove);
        let Some(mut conflicts) = Conflicts::new(csp, checker, on_move)? else {
            return Ok(Ending::Unsolvable);
        };
        let is_solved = if self.method == Method::MinConflicts {
            let mut random = Random::new(self.tries.seed, 0);
            local::min_conflicts(&mut conflicts, self.tries.restarts, &mut random, self.effort)?
        } else {
            let walk = if self.method == Method::Annealing { annealing } else { hill_climbing };
            let mut statistics = Statistics::default();
            let walked = walk(&mut conflicts, self.tries, &mut budget, &mut statistics);
            self.effort.expanded = statistics.expanded;
            *self.generated = Some(statistics.generated);
            walked?
        };
        let values = conflicts.assignment();
        if is_solved {
            return Ok(Ending::Solved(values));
        }
        Ok(Ending::Missed { values, conflicts: conflicts.total() })
    }
}
