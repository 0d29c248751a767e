//! A search of a graph, a maze or a problem, and what it says in words, figures and pictures.

use std::sync::Arc;

use super::{Leg, Look, Route, State};
use crate::engine::limits::Stop;
use crate::engine::search::{Ending, Plan, Run};
use crate::show::Show;
use crate::show::answer::{Caption, Figures, Status};
use crate::show::limits::remedy;
use crate::show::picture::Picture;
use crate::show::player::{Frame, Frames};
use crate::show::record::{Elapsed, Record};
use crate::show::search::words::{self as search, amount, amount_field, one_line};
use crate::show::table::Table;
use crate::show::text::{Role, Text};
use crate::words::{counted, sentence, wrapped};

pub struct ProblemResult {
    pub title: String,
    pub look: Arc<dyn Look>,
    pub start: State,
    /// `None` where it is a test.
    pub goal: Option<String>,
    pub plan: Plan,
    pub heuristic: Option<String>,
    pub run: Run<Leg>,
    /// Whether any solution that this search finds is a cheapest one.
    pub is_guaranteed: bool,
    /// What stands between two actions in the solution.
    pub separator: &'static str,
}

impl ProblemResult {
    pub fn heading(&self) -> String {
        search::heading(&self.plan, self.heuristic.as_deref().unwrap_or("none"))
    }

    pub fn route(&self) -> Option<Route<'_>> {
        Some(Route { start: &self.start, legs: self.run.actions()? })
    }

    pub fn cost(&self) -> Option<f64> {
        self.route().map(Route::cost)
    }

    pub fn status(&self) -> Status {
        match self.run.ending {
            Ending::Found(_) => Status::Solved,
            Ending::Exhausted => Status::Unsolvable,
            Ending::Missed | Ending::Stopped(_) => Status::GaveUp,
        }
    }

    pub fn solution(&self) -> Option<String> {
        let actions: Vec<&str> = self.run.actions()?.iter().map(|leg| &*leg.action).collect();
        Some(actions.join(self.separator))
    }

    pub fn message(&self) -> Option<String> {
        Some(match self.run.ending {
            Ending::Found(_) => return None,
            Ending::Exhausted => "no goal can be reached from the start".into(),
            Ending::Missed => search::missed(&self.plan),
            Ending::Stopped(stop @ Stop::Cancelled) => stop.to_string(),
            Ending::Stopped(stop) => {
                format!("{stop}; {}, or see if the space is endless", remedy(stop))
            }
        })
    }

    /// "solved in 4 steps, at a cost of 418", or else the message.
    pub fn ending(&self) -> String {
        self.route().map_or_else(
            || self.message().unwrap_or_default(),
            |it| format!("solved in {}", extent(it)),
        )
    }

    pub fn figures(&self) -> Figures {
        let length = self.run.actions().map(<[_]>::len);
        Figures {
            length,
            optimal: length.map(|length| self.is_guaranteed || length == 0),
            goal: self.goal.clone(),
            algorithm: Some(self.plan.algorithm.name()),
            heuristic: self.heuristic.clone(),
            own: Record::default().with("cost", self.cost().map(amount_field)),
            ..search::figures(&self.run)
        }
    }

    /// Its heading, its counts and its route.
    fn section(&self, caption: Caption, width: usize) -> Text {
        let mut text = search::ruled(&self.heading(), width);
        match (self.route(), self.status()) {
            (Some(route), _) => {
                text.line(Role::Good, format!("Solution found in {}", extent(route)))
            }
            (None, Status::Unsolvable) => text.line(Role::Bad, "Unsolvable"),
            (None, _) => text.line(Role::Warning, "Gave up"),
        };
        let counts = self.run.statistics;
        text.line(Role::Plain, search::counts(counts.generated, counts.distinct, counts.expanded));
        text.append(caption.remark(width));
        if let Some(route) = self.route() {
            text.newline().append(self.look.route(route, width));
        }
        text
    }

    pub fn view(&self, caption: Caption, width: usize) -> Text {
        let mut text = Text::of(Role::Heading, wrapped(&(caption.prefix() + &self.title), width));
        text.newline().append(self.section(caption, width));
        if let Some(is_optimal) = self.figures().optimal {
            let proof = if is_optimal { "The cheapest possible" } else { "Not proven cheapest" };
            text.newline()
                .line(Role::Plain, format!("{proof}; found in {}.", Elapsed(self.run.time)));
        }
        text
    }

    pub fn picture(&self) -> Picture {
        let route = self.route().unwrap_or(Route { start: &self.start, legs: &[] });
        self.look.picture(route).titled(&self.title).noted(&sentence(&self.ending()))
    }

    pub fn frames(&self, facts: Record) -> Frames {
        let legs = self.run.actions().unwrap_or_default();
        let frame = |made: usize| {
            let route = Route { start: &self.start, legs: &legs[..made] };
            let caption = match route.legs.last() {
                Some(leg) => {
                    format!("{made}. {}, g={}", one_line(&leg.action), amount(route.cost()))
                }
                None => "Start".into(),
            };
            Frame { caption, picture: self.look.frame(route) }
        };
        let title = format!("{}: {}", self.title, self.ending());
        Frames::new(title, facts, (0..=legs.len()).map(frame), legs.len() + 1)
    }
}

/// "4 steps, at a cost of 418". A cost that only counts the steps goes unsaid.
pub(super) fn extent(route: Route) -> String {
    let steps = counted(route.legs.len(), "step");
    if route.legs.iter().all(|leg| leg.cost == 1.0) {
        return steps;
    }
    format!("{steps}, at a cost of {}", amount(route.cost()))
}

/// A section for each search, with the caption at its place, and then a table of them.
pub fn report(results: &[Arc<ProblemResult>], captions: &[Caption], width: usize) -> Text {
    let mut text = Text::of(Role::Heading, wrapped(&results[0].title, width));
    for (result, &caption) in results.iter().zip(captions) {
        text.newline().append(result.section(caption, width));
    }
    let row = |result: &Arc<ProblemResult>| {
        let figures = result.figures();
        Record::default()
            .with("search", figures.algorithm)
            .with("steps", figures.length)
            .joined(&figures.own)
            .with("generated", figures.generated)
            .with("distinct", figures.distinct)
            .with("expanded", figures.expanded)
            .with("", if result.route().is_some() { "" } else { result.status().name() })
    };
    text.newline().append(Table::new(results.iter().map(row)).pretty(width));
    text
}
