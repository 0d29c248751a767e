//! Short chains on one digit. A *strong link* is a unit where the digit must be at one of two ends.
//! An end may be a group of cells that share another unit.

use super::marks::Marks;
use super::step::{Deduction, name_cells};
use crate::puzzles::sudoku::digits::{Digit, Digits};
use crate::puzzles::sudoku::shape::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Two rows, or two columns.
    Skyscraper,
    /// A row and a column.
    Kite,
    /// One of the links is in a box.
    Turbot,
}

struct Link {
    unit: usize,
    from: Vec<Cell>,
    to: Vec<Cell>,
}

impl Link {
    fn is_grouped(&self) -> bool {
        self.from.len() + self.to.len() > 2
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.from.iter().chain(&self.to).copied()
    }
}

/// Each link in both directions.
fn strong_links(marks: &Marks, digit: Digit) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let share_unit = |cells: &[Cell], own: usize| {
        let seats = marks.layout.seats(cells[0]).into_iter().enumerate();
        seats.filter(|(_, seat)| usize::from(seat.unit) != own).any(|(sort, seat)| {
            cells.iter().all(|&it| marks.layout.seats(it)[sort].unit == seat.unit)
        })
    };
    for unit in marks.lines().chain(marks.boxes()) {
        let (cells, first_link) = (marks.cells_with(unit, digit), links.len());
        for (sort, seat) in
            cells.clone().flat_map(|cell| marks.layout.seats(cell).into_iter().enumerate())
        {
            let (from, to): (Vec<_>, Vec<_>) =
                cells.clone().partition(|&cell| marks.layout.seats(cell)[sort].unit == seat.unit);
            if !to.is_empty()
                && share_unit(&to, unit)
                && links[first_link..].iter().all(|link| link.from != from)
            {
                links.extend([
                    Link { unit, from: from.clone(), to: to.clone() },
                    Link { unit, from: to, to: from },
                ]);
            }
        }
    }
    links
}

/// The links that must end at `to` if the chain so far ends at its own.
fn followers<'a>(marks: &Marks, links: &'a [Link], chain: &[&Link]) -> Vec<&'a Link> {
    let last = chain[chain.len() - 1];
    let is_joined = |next: &&Link| {
        last.to.iter().all(|&one| next.from.iter().all(|&other| marks.layout.sees(one, other)))
    };
    let is_apart = |next: &&Link| {
        chain.iter().all(|link| link.cells().all(|cell| next.cells().all(|other| other != cell)))
    };
    links.iter().filter(is_joined).filter(is_apart).collect()
}

fn conclude(marks: &Marks, digit: Digit, chain: &[&Link], surcharge: u8) -> Option<Deduction> {
    let (shape, ends) = (marks.shape(), [&chain[0].from[..], &chain[chain.len() - 1].to].concat());
    let eliminations = Some(marks.seeing(&ends, digit)).filter(|found| !found.is_empty())?;
    let group = |cells: &[Cell]| {
        cells.iter().map(|&cell| shape.position(cell).to_string()).collect::<Vec<_>>().join("/")
    };
    let links = chain.iter().map(|link| {
        format!("{} or {} in {}", group(&link.from), group(&link.to), marks.layout.unit(link.unit))
    });
    let reason = format!(
        "{} is at {}; the inner ends see each other, which puts it at {}",
        shape.symbol(digit),
        links.collect::<Vec<_>>().join(", and at "),
        name_cells(ends, "or", shape)
    );
    let pattern = marks.among(chain.iter().flat_map(|link| link.cells()), Digits::only(digit));
    Some(Deduction { surcharge, pattern, eliminations, reason, ..Deduction::default() })
}

/// With a group, every form rates 4.3.
pub fn two(marks: &Marks, form: Form) -> Option<Deduction> {
    let side = marks.shape().side();
    let form_of = |first: &Link, second: &Link| match [first.unit / side, second.unit / side] {
        [2, _] | [_, 2] => Form::Turbot,
        [one, other] if one == other => Form::Skyscraper,
        _ => Form::Kite,
    };
    let mut found = Vec::new();
    for digit in marks.digits() {
        let links = strong_links(marks, digit);
        for first in &links {
            for second in followers(marks, &links, &[first])
                .into_iter()
                .filter(|second| form_of(first, second) == form)
            {
                let surcharge = u8::from(first.is_grouped() || second.is_grouped())
                    * if form == Form::Skyscraper { 3 } else { 2 };
                found.extend(conclude(marks, digit, &[first, second], surcharge));
            }
        }
    }
    found.into_iter().min_by_key(|deduction| deduction.surcharge)
}

/// 5.4 in parallel lines, 5.5 in others, and 5.7 with a group.
pub fn three(marks: &Marks) -> Option<Deduction> {
    let (side, mut found) = (marks.shape().side(), Vec::new());
    for digit in marks.digits() {
        let links = strong_links(marks, digit);
        for first in &links {
            for second in followers(marks, &links, &[first]) {
                for third in followers(marks, &links, &[first, second]) {
                    let chain = [first, second, third];
                    let is_parallel =
                        chain.iter().all(|link| link.unit / side == first.unit / side);
                    let surcharge = if chain.iter().any(|link| link.is_grouped()) {
                        3
                    } else {
                        u8::from(!is_parallel)
                    };
                    found.extend(conclude(marks, digit, &chain, surcharge));
                }
            }
        }
    }
    found.into_iter().min_by_key(|deduction| deduction.surcharge)
}
