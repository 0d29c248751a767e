//! A board as a puzzle, and the choice of its goal.

use std::fmt;
use std::sync::Arc;

use super::settings::{CONVENTION, GOAL, OPTIMAL, convention, move_order};
use super::{SLIDING, audit, check, claims, record, report, solve, watch};
use crate::engine::sliding::board::Board;
use crate::engine::sliding::fast::is_long_to_prove;
use crate::engine::sliding::goal::{Goal, GoalChoice, StandardGoal};
use crate::formats::Claim;
use crate::show::Show;
use crate::show::picture::Picture;
use crate::show::search::Extent;
use crate::show::sliding::{picture, view, words};
use crate::show::text::Text;
use crate::show::verdict::Verdict;
use crate::verbs::Result;
use crate::verbs::answer::{Answer, Positions};
use crate::verbs::data::Data;
use crate::verbs::entry::Entry;
use crate::verbs::game::watch::Viewer;
use crate::verbs::game::{self, Game};
use crate::verbs::job::Job;
use crate::verbs::kind::{Kind, Playable, Puzzle, Qualifier, Recorded, Searchable, Watchable};
use crate::verbs::options::Options;
use crate::verbs::parts::numbers;

#[derive(Clone)]
pub struct SlidingPuzzle {
    pub board: Board,
    /// The goal that came with it.
    pub goal: Option<Goal>,
}

impl SlidingPuzzle {
    /// The goal that this call names, or else the puzzle's own, or else the one that `use` set.
    pub fn chosen_goal(&self, options: &Options) -> Result<Option<Goal>, String> {
        let bundled = convention(options).goal().map(GoalChoice::Standard);
        let choice = match &self.goal {
            _ if options.is_given(&GOAL) => options.get(&GOAL),
            Some(own) => return Ok(Some(own.clone())),
            None if options.is_given(&CONVENTION) => bundled.as_ref().or(options.get(&GOAL)),
            None => options.get(&GOAL).or(bundled.as_ref()),
        };
        choice
            .map(|choice| choice.for_size(self.board.size()))
            .transpose()
            .map_err(|error| error.to_string())
    }

    pub fn default_goal(&self) -> Goal {
        let standard = StandardGoal::default();
        Goal { board: standard.board(self.board.size()), standard: Some(standard) }
    }

    pub fn goal(&self, options: &Options) -> Result<Goal, String> {
        Ok(self.chosen_goal(options)?.unwrap_or_else(|| self.default_goal()))
    }

    pub fn name(&self) -> String {
        words::puzzle_name(self.board.size())
    }
}

impl fmt::Display for SlidingPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl Puzzle for SlidingPuzzle {
    fn kind(&self) -> &'static Kind {
        &SLIDING
    }

    fn title(&self) -> String {
        self.goal.as_ref().map_or_else(|| self.name(), |goal| format!("{}, {goal}", self.name()))
    }

    fn cells(&self) -> usize {
        self.board.size().cells()
    }

    fn view(&self) -> Text {
        view::board(&self.board, None, None, "_")
    }

    fn picture(&self) -> Picture {
        picture::board(&self.board, self.goal.as_ref().map(|goal| &goal.board), None)
    }

    fn qualifiers(&self) -> Vec<Qualifier> {
        self.goal.iter().map(|goal| Qualifier { name: "goal", value: goal.value() }).collect()
    }

    fn dispute(&self, claim: &Claim, answer: &dyn Answer) -> Option<String> {
        claims::dispute(self, claim, answer)
    }

    fn with_options(&self, options: &Options) -> Result<Option<Arc<dyn Puzzle>>> {
        Ok(Some(Arc::new(Self { board: self.board.clone(), goal: self.chosen_goal(options)? })))
    }

    fn solve(&self, job: Job) -> Result<Arc<dyn Answer>> {
        Ok(Arc::new(solve::solve(self, job, None)?))
    }

    fn is_long(&self, options: &Options) -> bool {
        options.is_on(&OPTIMAL)
            && self.goal(options).is_ok_and(|goal| is_long_to_prove(&self.board, &goal.board))
    }

    fn report(&self, entry: &Entry, job: Job) -> Option<Result<Box<dyn Show>>> {
        report::is_wanted(job).then(|| report::report(self, entry, job))
    }

    fn check(&self, answer: &str, job: Job) -> Result<Verdict> {
        check::check(self, answer, job)
    }

    fn check_heuristic(&self, job: Job) -> Result<Verdict> {
        audit::audit_for(&self.goal(job.options)?, job)
    }

    fn handout(&self) -> Picture {
        picture::exercise(
            &self.board,
            &self.goal.clone().unwrap_or_else(|| self.default_goal()).board,
        )
    }

    fn cell_values(&self) -> Option<Vec<Data>> {
        Some(numbers(self.board.tiles()))
    }

    fn successors(&self, job: Job) -> Option<Result<Positions<'_>>> {
        let after = |step| {
            let mut next = self.clone();
            next.board.slide(step)?;
            Some(Arc::new(next) as _)
        };
        Some(Ok(Box::new(move_order(job.options).0.into_iter().filter_map(after))))
    }

    fn playable(&self) -> Option<&dyn Playable> {
        Some(self)
    }

    fn searchable(&self) -> Option<&dyn Searchable> {
        Some(self)
    }

    fn watchable(&self) -> Option<&dyn Watchable> {
        Some(self)
    }
}

impl Playable for SlidingPuzzle {
    fn start_game(&self, options: &Options) -> Result<Box<dyn Game>> {
        game::sliding::start(&self.board, &self.goal(options)?)
    }

    fn hint(&self, stage: usize, job: Job) -> Result<Verdict> {
        let mut game = self.start_game(job.options)?;
        game.analyse(job)?;
        Ok(game.hint(Some(stage)))
    }
}

impl Searchable for SlidingPuzzle {
    fn record(&self, extent: Extent, job: Job) -> Result<Recorded> {
        record::record(self, extent, job)
    }
}

impl Watchable for SlidingPuzzle {
    fn watch(&self, job: Job, viewer: &mut dyn Viewer) -> Result<Arc<dyn Answer>> {
        watch::watch(self, job, viewer)
    }
}
