//! Names and sentences for boards, goals, heuristics and their errors.

use std::fmt;

use crate::engine::limits::MIB;
use crate::engine::sliding::board::{Board, BoardError, Repeat, Size, Tile};
use crate::engine::sliding::goal::{Goal, GoalError, StandardGoal};
use crate::engine::sliding::heuristics::Estimate;
use crate::engine::sliding::kernel::{BuildError, MAX_CELLS};
use crate::words::{excerpt, listed};

/// "8-puzzle", or "11-puzzle (3x4)".
pub fn puzzle_name(size: Size) -> String {
    let name = format!("{}-puzzle", size.cells() - 1);
    if size.width == size.height { name } else { format!("{name} ({size})") }
}

/// What it counts, as the report's headings say it.
pub fn estimate_summary(estimate: Estimate) -> &'static str {
    match estimate {
        Estimate::Manhattan => "Count Manhattan Distance of Incorrect Elements",
        Estimate::Misplaced => "Count Incorrect Elements",
        Estimate::Nilsson => "Count Manhattan Distance and Nilsson Sequence Score",
        Estimate::LinearConflict => "Count Manhattan Distance and Linear Conflicts",
        Estimate::WalkingDistance => "Count Moves to Sort the Rows and the Columns",
        Estimate::Pdb => "Count Moves of Groups of Tiles in Pattern Databases",
    }
}

/// That the goal has the other parity, and which goals the board can reach.
pub fn unsolvable(start: &Board, goal: &Goal) -> String {
    format!("the {goal} cannot be reached, by parity; {}", other_goals(start))
}

pub fn other_goals(start: &Board) -> String {
    let board = |standard: &StandardGoal| standard.board(start.size());
    let itself = StandardGoal::ALL.into_iter().find(|standard| board(standard) == *start);
    let reachable =
        StandardGoal::ALL.into_iter().filter(|standard| start.reaches(&board(standard)));
    let names: Vec<_> = reachable.map(StandardGoal::name).collect();
    match itself {
        Some(standard) => {
            format!("this board is itself the {} goal; `:goal` chooses another", standard.name())
        }
        None => match names.first() {
            Some(first) => {
                format!("it can reach {}, as with `:goal '{first}`", listed(&names, "and"))
            }
            None => "it reaches no standard goal, unless two tiles are swapped".into(),
        },
    }
}

/// "spiral goal", or "goal 1 2/3 0".
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.standard {
            Some(standard) => write!(f, "{} goal", standard.name()),
            None => write!(f, "goal {}", excerpt(&self.board.to_string())),
        }
    }
}

impl fmt::Display for GoalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rows { rows, size } => {
                write!(f, "the goal has {rows} rows, and the board is {size}")
            }
            Self::Tiles(error) => write!(f, "in the goal, {error}"),
        }
    }
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.times {
            2 => write!(f, "{} appears twice", self.tile),
            times => write!(f, "{} appears {times} times", self.tile),
        }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Size(size) => {
                write!(f, "a board is from 2x2 to {0}x{0}, and this one is {size}", Size::MAX_SIDE)
            }
            Self::Count { size, found } => {
                write!(f, "{found} tiles where a {size} board needs {}", size.cells())
            }
            Self::Tiles { repeated, too_large, missing } => {
                let are = |tiles: &[Tile], fault: &str| {
                    let verb = if tiles.len() == 1 { "is" } else { "are" };
                    (!tiles.is_empty()).then(|| format!("{} {verb} {fault}", listed(tiles, "and")))
                };
                let repeats = (!repeated.is_empty()).then(|| listed(repeated, "and"));
                let faults = [repeats, are(too_large, "too large"), are(missing, "missing")];
                f.write_str(&listed(faults.into_iter().flatten(), "and"))
            }
        }
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge(size) => {
                write!(
                    f,
                    "there are tables for boards of up to {MAX_CELLS} cells, and this is {size}"
                )
            }
            Self::Memory { needed } => {
                write!(
                    f,
                    "building these tables takes {} MiB; raise `:max-memory`",
                    needed.div_ceil(MIB)
                )
            }
            Self::Stopped(stop) => stop.fmt(f),
            Self::NotSaved(error) => error.fmt(f),
        }
    }
}
