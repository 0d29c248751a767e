//! A puzzle's rating, in words and as fields.

use crate::engine::sudoku::logic::{Course, Difficulty};
use crate::show::answer::Caption;
use crate::show::limits::remedy;
use crate::show::record::Record;
use crate::show::text::{Role, Text};
use crate::words::counted;

/// The name of the hardest technique, or of what stands for one.
pub fn technique(course: &Course) -> &'static str {
    match (course.is_finished(), course.stop, course.technique) {
        (false, None, _) => "beyond-dynamic-chains",
        (_, _, Some(technique)) => technique.name(),
        (_, _, None) => "none",
    }
}

/// `7.2 alternating-chain`.
pub fn line(course: &Course) -> String {
    format!("{:.1} {}", course.rating.number(), technique(course))
}

pub const NO_SCALE: &str = "a variant's rating is on no published scale";

/// Why the rating is only a lower bound, if it is.
pub fn message(course: &Course) -> Option<String> {
    let open = counted(course.reached.open_cells().count(), "cell");
    match course.stop {
        _ if course.is_finished() => None,
        Some(stop) => {
            Some(format!("{stop}, with {open} open; {} for the exact rating", remedy(stop)))
        }
        None => {
            Some(format!("the rating is a lower bound: puzl's techniques ran out with {open} open"))
        }
    }
}

/// A puzzle that has no rating has the same fields, empty, so that a CSV keeps its columns.
pub fn fields(course: Option<&Course>) -> Record {
    Record::default()
        .with("technique", course.map(technique))
        .with("level", course.map(|course| Difficulty::of(course.rating).name()))
        .with("exact", course.map(Course::is_finished))
}

pub fn view(course: &Course, caption: Caption, width: usize) -> Text {
    let rating = course.rating.number();
    let level = Difficulty::of(course.rating).name();
    let words = if course.is_finished() {
        format!("Rated {rating:.1}, {level}. The hardest step: {}.", technique(course))
    } else {
        format!("Rated at least {rating:.1}, {level}.")
    };
    let mut text = Text::of(Role::Plain, caption.prefix() + &words);
    text.append(caption.remark(width));
    text
}
