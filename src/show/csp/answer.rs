//! The answer to a CSP: its status, message and figures, and its view and picture.

use super::picture::Position;
use super::{Legend, view};
use crate::engine::csp::{Answer, Choices, Csp, Effort, Ending, Method, Plan};
use crate::engine::limits::Stop;
use crate::show::answer::{Caption, Figures, Status};
use crate::show::limits::remedy;
use crate::show::picture::Picture;
use crate::show::record::{Elapsed, Record};
use crate::show::text::{Role, Text};
use crate::words::{counted, sentence, wrapped};

pub fn status(answer: &Answer) -> Status {
    match answer.ending {
        Ending::Solved(_) => Status::Solved,
        Ending::Several(_) => Status::Multiple,
        Ending::Unsolvable => Status::Unsolvable,
        Ending::Missed { .. } | Ending::Stopped(_) | Ending::Unproven(_) => Status::GaveUp,
    }
}

pub fn message(answer: &Answer) -> Option<String> {
    Some(match &answer.ending {
        Ending::Solved(_) => return None,
        Ending::Several(_) => {
            "it has several solutions, and this is one; `solutions` lists them".into()
        }
        Ending::Unsolvable => "no values keep all the rules".into(),
        Ending::Missed { conflicts, .. } => format!(
            "{} ended with {}, which proves nothing; `:restarts 10` tries again",
            answer.plan.method().name(),
            counted(conflicts, "conflict")
        ),
        Ending::Stopped(stop @ Stop::Cancelled) | Ending::Unproven(stop @ Stop::Cancelled) => {
            stop.to_string()
        }
        Ending::Stopped(stop) => format!("{stop}; {}, or try another `:algorithm`", remedy(*stop)),
        Ending::Unproven(stop) => format!(
            "{stop}; it has a solution, which `:first t` gives without a proof that it is the only one"
        ),
    })
}

pub fn figures(answer: &Answer) -> Figures {
    let effort = answer.effort;
    let common = Figures {
        algorithm: Some(answer.plan.method().name()),
        heuristic: answer.plan.changed_choices().map(choices),
        generated: answer.generated,
        expanded: Some(effort.expanded),
        time: Some(answer.time),
        ..Figures::default()
    };
    match answer.plan {
        Plan::Fast { .. } => common,
        Plan::Textbook { .. } => {
            Figures { placements: Some(effort.placements), extra: extra(effort), ..common }
        }
        Plan::Local { method, .. } => {
            let conflicts = match answer.ending {
                Ending::Missed { conflicts, .. } => Some(conflicts),
                _ => answer.ending.solution().map(|_| 0),
            };
            Figures {
                placements: (method == Method::MinConflicts).then_some(effort.placements),
                extra: Record::default().with("conflicts", conflicts),
                ..common
            }
        }
    }
}

/// What backtracking counts beside the columns that every result has.
pub fn extra(effort: Effort) -> Record {
    Record::default()
        .with("backtracks", effort.backtracks)
        .with("arcs_revised", effort.arcs_revised)
}

/// `mrv, ascending, ac3`.
pub fn choices(choices: Choices) -> String {
    let names: [&str; 3] =
        [choices.next_var.into(), choices.values.into(), choices.inference.into()];
    names.join(", ")
}

/// `4 nodes expanded`, `6 placements` and `2 backtracks`.
pub fn counts(effort: Effort) -> Vec<String> {
    let mut counts = vec![
        expanded(effort.expanded),
        counted(effort.placements, "placement"),
        counted(effort.backtracks, "backtrack"),
    ];
    counts.extend(effort.arcs_revised.map(|arcs| format!("{} revised", counted(arcs, "arc"))));
    counts
}

fn expanded(nodes: u64) -> String {
    format!("{} expanded", counted(nodes, "node"))
}

/// The solution, or where a local search ended.
fn reached(answer: &Answer) -> Option<&[i64]> {
    match &answer.ending {
        Ending::Missed { values, .. } => Some(values),
        ending => ending.solution(),
    }
}

pub fn view(legend: &Legend, answer: &Answer, caption: Caption, width: usize) -> Text {
    let mut text = Text::of(Role::Heading, format!("{}{}", caption.prefix(), legend.title()));
    if let Some(values) = reached(answer) {
        text.newline().append(view::values(legend, values, width));
    }
    let (role, verdict) = match status(answer) {
        Status::Solved | Status::Multiple => (Role::Good, "Solved"),
        Status::Unsolvable => (Role::Bad, "Shown unsolvable"),
        Status::GaveUp | Status::Invalid => (Role::Warning, "Given up"),
    };
    text.newline().line(role, wrapped(&format!("{verdict} {}", effort(answer)), width));
    text.append(caption.remark(width));
    text
}

/// "by norvig in 2 ms: 4 nodes expanded, 6 placements, 2 backtracks."
fn effort(answer: &Answer) -> String {
    let effort = answer.effort;
    let counts = match (answer.plan, answer.generated) {
        (Plan::Fast { .. }, _) => vec![expanded(effort.expanded)],
        (Plan::Textbook { .. }, _) => counts(effort),
        (_, Some(generated)) => vec![expanded(effort.expanded), format!("{generated} generated")],
        (_, None) => {
            vec![counted(effort.placements, "placement"), counted(effort.expanded, "repair")]
        }
    };
    let method = answer.plan.method().name();
    let changed = answer.plan.changed_choices();
    let changed = changed.map_or(String::new(), |changed| format!(" ({})", choices(changed)));
    format!("by {method}{changed} in {}: {}.", Elapsed(answer.time), counts.join(", "))
}

/// The values that were reached, or else the whole domains.
pub fn drawing(csp: &Csp, legend: &Legend, answer: &Answer) -> Picture {
    match reached(answer) {
        Some(values) => Position::settled(values).picture(csp, legend),
        None => Position::open(csp).picture(csp, legend),
    }
}

pub fn picture(csp: &Csp, legend: &Legend, answer: &Answer, caption: Caption) -> Picture {
    let heading = format!("{}{}: {}", caption.prefix(), legend.title(), status(answer).name());
    let picture = drawing(csp, legend, answer).titled(&heading);
    match caption.message {
        Some(message) => picture.noted(&sentence(message)),
        None => picture,
    }
}
