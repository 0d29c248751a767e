//! Backtracking, recorded for `trace-search` and `search-tree`. A node is a choice of one value.

use std::convert::Infallible;
use std::sync::Arc;

use super::puzzle::CspPuzzle;
use super::settings::plan;
use crate::engine::csp::textbook::{Domains, Happening, Network, Observer};
use crate::engine::csp::{Audience, Plan, Variable};
use crate::engine::limits::Stop;
use crate::engine::search::{Event, Visit};
use crate::show::csp::answer::{choices, message};
use crate::show::csp::picture::Position;
use crate::show::csp::reel::Shrinking;
use crate::show::search::{Extent, Face, Heading, Recorder, Scoring};
use crate::verbs::Result;
use crate::verbs::answer::Answer;
use crate::verbs::job::Job;
use crate::verbs::kind::Recorded;
use crate::words::excerpt;

/// `None` at the root.
type Choice = Option<(Variable, i64)>;

struct Scribe {
    recorder: Recorder<Choice, ()>,
    /// From the root to the node in hand.
    path: Vec<Visit<Choice>>,
    /// The last is tried next.
    waiting: Vec<Visit<Choice>>,
    next_id: u64,
    shrinking: Shrinking,
}

pub fn record(puzzle: &CspPuzzle, extent: Extent, job: Job) -> Result<Recorded> {
    let plan = plan(job, true)?;
    let Plan::Textbook { method, choices: chosen } = plan else {
        return Err(
            format!("{} makes no tree; `:trace t` shows its moves", plan.method().name()).into()
        );
    };
    let root = Visit { id: 0, state: None, g: 0.0, h: None, f: None };
    let mut scribe = Scribe {
        recorder: Recorder::new(extent, 1),
        path: vec![root],
        waiting: Vec::new(),
        next_id: 1,
        shrinking: Shrinking::new(puzzle.csp.clone(), puzzle.legend.clone()),
    };
    scribe.recorder.hear(Event::Start(root.borrowed()))?;
    let answer =
        puzzle.run(plan, Audience { of_backtracking: Some(&mut scribe), of_moves: None }, job)?;
    let solved = || format!("solved: {}", excerpt(&answer.solution().unwrap_or_default()));
    let heading = Heading {
        title: format!("{}, by {} ({})", puzzle.legend.title(), method.name(), choices(chosen)),
        scoring: Scoring::Depth,
        ending: message(&answer.found).unwrap_or_else(solved),
        map: Some(Box::new(scribe.shrinking)),
    };
    let name = |choice: &Choice| {
        choice.map_or("start".into(), |(variable, value)| puzzle.legend.assignment(variable, value))
    };
    let face = |choice: &Choice, _| Ok::<_, Infallible>(Face::of_text(name(choice)));
    let Ok(history) = scribe.recorder.finish(heading, face, |()| Ok(String::new()));
    Ok(Recorded { history, answer: Arc::new(answer) })
}

impl Scribe {
    fn branch(
        &mut self,
        parent: Visit<Choice>,
        variable: Variable,
        values: &[i64],
    ) -> Result<(), Stop> {
        self.recorder
            .hear(Event::Expand { node: parent.borrowed(), frontier: self.waiting.len() + 1 })?;
        let first = self.waiting.len();
        for &value in values {
            let node = Visit {
                id: self.next_id,
                state: Some((variable, value)),
                g: parent.g + 1.0,
                ..parent
            };
            self.next_id += 1;
            self.recorder.hear(Event::Keep {
                parent: parent.id,
                action: (),
                node: node.borrowed(),
            })?;
            self.waiting.push(node);
        }
        self.waiting[first..].reverse();
        self.recorder.hear(Event::frontier(self.waiting.iter().rev().map(Visit::borrowed)))
    }
}

impl Observer for Scribe {
    fn observe(
        &mut self,
        happening: Happening,
        network: &Network,
        domains: &Domains,
    ) -> Result<(), Stop> {
        let here = self.path[self.path.len() - 1];
        match happening {
            Happening::Branch { variable, values } => {
                self.shrinking.add(|| Position::of(network.csp, domains).focused(variable, &[]));
                self.branch(here, variable, values)?;
            }
            Happening::Try { .. } => self.path.extend(self.waiting.pop()),
            Happening::Retract { .. } => self.path.truncate(self.path.len() - 1),
            Happening::DeadEnd(_) => self.recorder.hear(Event::Prune(here.id))?,
            Happening::Solution => {
                self.shrinking.add(|| Position::of(network.csp, domains));
                self.recorder.hear(Event::Goal(here.id))?;
            }
            Happening::Revised { .. } | Happening::OnlyPlace { .. } | Happening::Consistent => {}
        }
        Ok(())
    }
}
