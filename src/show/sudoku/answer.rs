//! The answer to a Sudoku: its status, message and figures, and its view, picture and frames.

use super::{picture, view, words};
use crate::engine::limits::Stop;
use crate::engine::sudoku::digits::EMPTY;
use crate::engine::sudoku::grid::Grid;
use crate::engine::sudoku::shape::Cell;
use crate::engine::sudoku::{Answer, Effort, Ending, Method, Sudoku};
use crate::show::answer::{Caption, Figures, Status};
use crate::show::csp::answer::choices;
use crate::show::limits::remedy;
use crate::show::picture::{Ink, Picture};
use crate::show::player::{Frame, Frames};
use crate::show::record::{Elapsed, Record};
use crate::show::text::{Role, Text};
use crate::words::{counted, sentence, wrapped};

/// The columns between the puzzle and its solution.
const PANEL_GAP: usize = 4;

pub fn status(answer: &Answer) -> Status {
    match answer.ending {
        Ending::Solved(_) => Status::Solved,
        Ending::Several(_) => Status::Multiple,
        Ending::Unsolvable => Status::Unsolvable,
        Ending::Conflicting => Status::Invalid,
        Ending::Stuck(_) | Ending::Ambiguous(_) | Ending::Stopped(_) | Ending::Unproven(_) => {
            Status::GaveUp
        }
    }
}

pub fn message(puzzle: &Sudoku, answer: &Answer) -> Option<String> {
    let method = answer.plan.method();
    let stuck = |cause: &str, reached: &Grid| {
        format!("{cause} with {} open", counted(reached.open_cells().count(), "cell"))
    };
    Some(match &answer.ending {
        Ending::Solved(_) => return None,
        Ending::Conflicting => return words::conflicts(puzzle),
        Ending::Several(_) => {
            "it has several solutions, and this is one; `diagnose` shows where they differ".into()
        }
        Ending::Unsolvable => {
            let givens = match puzzle.marks() {
                Some(_) => "digits and pencil marks",
                None if puzzle.variant().is_some() => "clues and rules",
                None => "clues",
            };
            format!("no grid fits these {givens}; `diagnose` shows which are at fault")
        }
        Ending::Stuck(reached) if method == Method::Singles => {
            stuck("no cell has a single candidate, so singles is stuck", reached)
        }
        Ending::Stuck(reached) => stuck("logic ran out", reached),
        Ending::Ambiguous(reached) => stuck("it has several solutions, so logic ran out", reached),
        Ending::Stopped(stop @ Stop::Cancelled) | Ending::Unproven(stop @ Stop::Cancelled) => {
            stop.to_string()
        }
        Ending::Stopped(stop) if method == Method::Fast => format!("{stop}; {}", remedy(*stop)),
        Ending::Stopped(stop) => format!("{stop}; {}, or give `:algorithm 'fast`", remedy(*stop)),
        Ending::Unproven(stop) => format!(
            "{stop}; it has a solution, which `:first t` gives without a proof that it is the only one"
        ),
    })
}

pub fn figures(answer: &Answer) -> Figures {
    let ran = Figures {
        algorithm: Some(answer.plan.method().name()),
        heuristic: answer.plan.changed_choices().map(choices),
        time: Some(answer.time),
        ..Figures::default()
    };
    match answer.effort {
        Effort::None => Figures::default(),
        Effort::Guesses(guesses) => Figures { expanded: Some(guesses), ..ran },
        Effort::Search(statistics) => Figures {
            expanded: Some(statistics.expanded),
            placements: Some(statistics.placements),
            extra: Record::default()
                .with("backtracks", statistics.backtracks)
                .with("arcs_revised", statistics.arcs_revised),
            ..ran
        },
        Effort::Logic { steps, placements } => Figures {
            placements: Some(placements),
            extra: Record::default().with("steps", steps),
            ..ran
        },
    }
}

/// The puzzle beside its solution, or above it where `width` is too little.
pub fn view(puzzle: &Sudoku, answer: &Answer, caption: Caption, width: usize) -> Text {
    let panel = |name: &str, grid: &Grid| {
        let mut panel = Text::of(Role::Plain, name);
        panel.append(view::grid(puzzle, grid, &[]));
        panel
    };
    let mut panels = vec![panel("Puzzle", puzzle.grid())];
    if let Some(reached) = answer.ending.reached() {
        panels.push(panel(if reached.is_full() { "Solution" } else { "So far" }, reached));
    }
    let clues = counted(puzzle.clues().filled_count(), "clue");
    let title = format!("{}{}, {clues}", caption.prefix(), words::title(puzzle));
    let mut text = Text::of(Role::Heading, title);
    let beside = Text::beside(&panels, PANEL_GAP);
    for block in if beside.width() <= width { vec![beside] } else { panels } {
        text.newline().append(block);
    }
    text.append(view::rules(puzzle));
    let (role, verdict) = match status(answer) {
        Status::Solved | Status::Multiple => (Role::Good, "Solved"),
        Status::Unsolvable => (Role::Bad, "Shown unsolvable"),
        Status::GaveUp => (Role::Warning, "Given up"),
        Status::Invalid => (Role::Bad, "Invalid"),
    };
    text.newline().line(role, wrapped(&format!("{verdict}{}", effort(answer)), width));
    text.append(caption.remark(width));
    text
}

/// " by norvig in 2 ms: 4 nodes expanded, 6 placements, 2 backtracks."
fn effort(answer: &Answer) -> String {
    let expanded = |count| format!("{} expanded", counted(count, "node"));
    let counts = match answer.effort {
        Effort::None => return String::new(),
        Effort::Guesses(guesses) => vec![expanded(guesses)],
        Effort::Search(statistics) => {
            let mut counts = vec![
                expanded(statistics.expanded),
                counted(statistics.placements, "placement"),
                counted(statistics.backtracks, "backtrack"),
            ];
            if let Some(arcs) = statistics.arcs_revised {
                counts.push(format!("{} revised", counted(arcs, "arc")));
            }
            counts
        }
        Effort::Logic { steps, placements } => {
            vec![counted(placements, "placement"), counted(steps, "step")]
        }
    };
    let method = answer.plan.method().name();
    let changed = answer.plan.changed_choices();
    let changed = changed.map_or(String::new(), |changed| format!(" ({})", choices(changed)));
    format!(" by {method}{changed} in {}: {}.", Elapsed(answer.time), counts.join(", "))
}

fn heading(puzzle: &Sudoku, answer: &Answer, caption: Caption) -> String {
    format!("{}{}: {}", caption.prefix(), words::title(puzzle), status(answer).name())
}

pub fn picture(puzzle: &Sudoku, answer: &Answer, caption: Caption) -> Picture {
    let reached = answer.ending.reached().unwrap_or(puzzle.grid());
    let picture = picture::grid(puzzle, reached).titled(&heading(puzzle, answer, caption));
    match caption.message {
        Some(message) => picture.noted(&sentence(message)),
        None => picture,
    }
}

pub fn frames(puzzle: &Sudoku, answer: &Answer, caption: Caption, facts: Record) -> Frames {
    let reached = answer.ending.reached().unwrap_or(puzzle.grid());
    let found: Vec<Cell> =
        reached.filled_cells().filter(|&cell| puzzle.grid()[cell] == EMPTY).collect();
    let start = Frame {
        caption: "The puzzle. Its answer is filled in row order.".into(),
        picture: picture::puzzle(puzzle),
    };
    let mut now = puzzle.grid().clone();
    let fills = found.iter().map(|&cell| {
        now[cell] = reached[cell];
        Frame {
            caption: words::candidate(now.shape(), now.candidate_at(cell)),
            picture: picture::marked(puzzle, &now, &[cell], Ink::Focus),
        }
    });
    let title = heading(puzzle, answer, caption);
    Frames::new(title, facts, std::iter::once(start).chain(fills), found.len() + 1)
}
