//! What long work is doing, and why it stopped early, in words.

use std::fmt;
use std::time::Duration;

use crate::engine::limits::{Outlook, Progress, Stop, Work};
use crate::words::counted;

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "reached the time-limit",
            Self::Nodes => "reached max-nodes",
            Self::Memory => "reached max-memory",
            Self::Threads => "the system would not start that many threads",
            Self::Cancelled => "interrupted",
        })
    }
}

/// What would let work that stopped go further.
pub fn remedy(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "raise `:time-limit`",
        Stop::Nodes => "raise `:max-nodes`",
        Stop::Memory => "raise `:max-memory`",
        Stop::Threads => "lower `:threads`",
        Stop::Cancelled => "wait longer",
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Searching { nodes, elapsed, outlook: None } => {
                write!(f, "searching: {} nodes in {}", rounded(nodes), roughly(elapsed))
            }
            Self::Searching { nodes, elapsed, outlook: Some(Outlook { bound, nodes: all }) } => {
                write!(f, "at least {bound} moves; ")?;
                match all.checked_sub(nodes) {
                    Some(left) => {
                        let left = elapsed.mul_f64(left as f64 / nodes.max(1) as f64);
                        write!(f, "about {} more to try {bound}", roughly(left))?;
                    }
                    None => write!(f, "{bound} is nearly tried")?,
                }
                write!(f, ", after {}", roughly(elapsed))
            }
            Self::LargerTables { bytes } => {
                let megabytes = bytes / 1_000_000;
                write!(f, "the search is long, so puzl is building larger tables of {megabytes} MB")
            }
            Self::Working { work, .. } => work.fmt(f),
        }
    }
}

fn rounded(nodes: u64) -> String {
    const MILLION: u64 = 1_000_000;
    if nodes < 10 * MILLION { nodes.to_string() } else { format!("{} million", nodes / MILLION) }
}

fn roughly(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds => counted(seconds / 3600, "hour"),
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuildingTables { rows, columns, largest_group } => {
                write!(f, "building the {largest_group}-tile tables for {rows}x{columns} boards")
            }
            Self::Rating => f.write_str("following nested chains"),
            Self::Generating => f.write_str("generating"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_search_tells_its_bound_and_the_time_that_is_left() {
        let outlook = Some(Outlook { bound: 104, nodes: 9_000_000_000 });
        let elapsed = Duration::from_secs(150);
        assert_eq!(
            Progress::Searching { nodes: 3_000_000_000, elapsed, outlook }.to_string(),
            "at least 104 moves; about 5 min more to try 104, after 2 min"
        );
    }
}
