//! What each search is called, and the sentences about a run of one.

use std::fmt::Display;

use crate::engine::search::local::ANNEALING_STEPS;
use crate::engine::search::{Algorithm, Event, Plan, Run, Statistics};
use crate::show::answer::Figures;
use crate::show::record::{Field, Record};
use crate::show::text::{Role, Text};
use crate::words::{clipped, counted};

/// A 6x6 board fits in a name whole.
const LONGEST_NAME: usize = 120;

/// What it promises of its solution, for the table of algorithms.
pub fn guarantee(algorithm: Algorithm) -> &'static str {
    use Algorithm::*;
    match algorithm {
        Bfs | Dfid | Ucs | Bidirectional => "shortest",
        Astar | Idastar | Rbfs | BranchAndBound => "shortest if admissible",
        Dfs | Greedy => "a solution",
        Dls => "a solution within the limit",
        Beam | HillClimbing | Annealing => "none",
    }
}

pub fn summary(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Bfs => "Breadth-first search",
        Algorithm::Dfs => "Depth-first search",
        Algorithm::Dfid => "Depth-first iterative deepening",
        Algorithm::Ucs => "Uniform-cost search",
        Algorithm::Bidirectional => "Breadth-first search from both ends",
        Algorithm::Greedy => "Best-first search on h alone",
        Algorithm::Astar => "Best-first search on g + weight x h",
        Algorithm::Idastar => "Iterative deepening on g + weight x h, in almost no memory",
        Algorithm::Beam => "Breadth-first search that keeps the best beam-width of each layer",
        Algorithm::Dls => "Depth-first search, down to depth-limit",
        Algorithm::Rbfs => "Recursive best-first search, in almost no memory",
        Algorithm::BranchAndBound => "Depth-first search that prunes by the best solution so far",
        Algorithm::HillClimbing => "Steepest descent on h, with sideways moves and restarts",
        Algorithm::Annealing => "Simulated annealing on h, with restarts",
    }
}

/// Such as "A* graph search ( weight: 2, heuristic: NAME )". `heuristic` is left out if unused.
pub fn heading(plan: &Plan, heuristic: impl Display) -> String {
    let scope = if plan.is_tree { "tree" } else { "graph" };
    let name = match plan.algorithm {
        Algorithm::Bfs => format!("BFS {scope} search"),
        Algorithm::Dfs => format!("DFS {scope} search"),
        Algorithm::Dfid => format!("DFID {scope} search"),
        Algorithm::Ucs => format!("Uniform-cost {scope} search"),
        Algorithm::Greedy => format!("Greedy {scope} search"),
        Algorithm::Astar => format!("A* {scope} search"),
        Algorithm::Dls => format!("Depth-limited {scope} search ( limit: {} )", plan.depth_limit),
        Algorithm::Bidirectional => "Bidirectional BFS".into(),
        Algorithm::Idastar => "IDA* tree search".into(),
        Algorithm::Beam => "Beam search".into(),
        Algorithm::Rbfs => "Recursive best-first search".into(),
        Algorithm::BranchAndBound => "Branch and bound".into(),
        Algorithm::HillClimbing => "Hill climbing".into(),
        Algorithm::Annealing => "Simulated annealing".into(),
    };
    match plan.weight {
        _ if !plan.algorithm.is_informed() => name,
        None => format!("{name} ( heuristic: {heuristic} )"),
        Some(weight) => format!("{name} ( weight: {weight}, heuristic: {heuristic} )"),
    }
}

/// Why an incomplete search ended with no solution, and what may help.
pub fn missed(plan: &Plan) -> String {
    let tries = match plan.local.restarts {
        0 => String::new(),
        restarts => format!(" in each of {} tries", restarts + 1),
    };
    match plan.algorithm {
        Algorithm::Beam => "the beam ran out of new states; try a larger `:beam-width`".into(),
        Algorithm::HillClimbing => {
            format!("no neighbour was better{tries}; allow more `:sideways` moves or `:restarts`")
        }
        Algorithm::Annealing => {
            format!("no goal was met in {ANNEALING_STEPS} steps{tries}; allow more `:restarts`")
        }
        _ => format!(
            "there is no solution within {}; try a larger `:depth-limit`",
            counted(plan.depth_limit, "step")
        ),
    }
}

/// "15 nodes generated (12 distinct nodes), 5 nodes expanded".
pub fn counts(generated: u64, distinct: Option<u64>, expanded: u64) -> String {
    let distinct = distinct.map(|count| format!(" ({})", counted(count, "distinct node")));
    format!(
        "{} generated{}, {} expanded",
        counted(generated, "node"),
        distinct.unwrap_or_default(),
        counted(expanded, "node")
    )
}

/// A search's heading, with a rule below it.
pub fn ruled(heading: &str, width: usize) -> Text {
    const RULE: usize = 57;
    let mut text = Text::of(Role::Heading, heading);
    text.line(Role::Faint, "-".repeat(RULE.min(width)));
    text
}

/// The counts so far, for the full screen.
pub fn progress(statistics: &Statistics) -> Vec<String> {
    vec![format!("expanded {}", statistics.expanded), format!("generated {}", statistics.generated)]
}

/// The counts and the time of a run.
pub fn figures<A>(run: &Run<A>) -> Figures {
    Figures {
        generated: Some(run.statistics.generated),
        distinct: run.statistics.distinct,
        expanded: Some(run.statistics.expanded),
        time: Some(run.time),
        extra: Record::default()
            .with("peak_frontier", run.statistics.peak_frontier)
            .with("branching", run.branching_factor()),
        ..Figures::default()
    }
}

/// A cost or an estimate. The language's decimals are single precision, so further digits are noise.
pub fn amount(value: f64) -> String {
    if value.fract() == 0.0 { value.to_string() } else { (value as f32).to_string() }
}

/// The same as a field, in which a whole number has no decimals.
pub fn amount_field(value: f64) -> Field {
    match value as u64 {
        whole if whole as f64 == value => whole.into(),
        _ => amount(value).parse().unwrap_or(value).into(),
    }
}

/// A state's text as a name, with slashes between its lines.
pub fn one_line(text: &str) -> String {
    clipped(text, LONGEST_NAME).replace('\n', "/")
}

/// The line that `trace` prints for an event, if any.
pub fn trace_line<S: Display, A>(event: &Event<S, A>, statistics: &Statistics) -> Option<String> {
    match event {
        Event::Bound(bound) => Some(format!("bound {}", amount(*bound))),
        Event::Expand { node, frontier } => Some(format!(
            "{:>5}  expand {}  g={} h={} f={} frontier={frontier}",
            statistics.expanded,
            node.state,
            amount(node.g),
            amount(node.h.unwrap_or(0.0)),
            amount(node.f.unwrap_or(node.g)),
        )),
        _ => None,
    }
}
