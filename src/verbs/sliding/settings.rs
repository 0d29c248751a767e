//! The options for boards, and the parts of a plan that they make.

use std::sync::LazyLock;

use strum::VariantArray;

use super::SLIDING;
use crate::engine::search::{Algorithm, Plan};
use crate::engine::sliding::board::{Size, Tile};
use crate::engine::sliding::fast::FastPlan;
use crate::engine::sliding::goal::{Goal, GoalChoice, StandardGoal};
use crate::engine::sliding::heuristics::Estimate;
use crate::engine::sliding::moves::{Move, MoveOrder, Notation};
use crate::engine::sliding::{Convention, Method};
use crate::formats;
use crate::verbs::Result;
use crate::verbs::job::Job;
use crate::verbs::kind::KindSettings;
use crate::verbs::options::common::SIZE;
use crate::verbs::options::{Options, Setting, Settings, parse};
use crate::verbs::reading::WIDTH;
use crate::verbs::search::settings as search;
use crate::verbs::settings::chosen_algorithm;

/// Every method, with its default choices.
pub static METHODS: LazyLock<Vec<Method>> = LazyLock::new(|| {
    let textbook =
        Algorithm::VARIANTS.iter().map(|&algorithm| Method::Textbook(Plan::new(algorithm)));
    [Method::Fast].into_iter().chain(textbook).chain([Method::Reduction]).collect()
});

pub static HEURISTIC: Setting<Estimate> = Setting::new(
    "heuristic",
    "NAME",
    "The estimate for an informed search, or in a form a function of (state goal)",
    parse::variant,
)
.choices(parse::names::<Estimate>)
.or_function()
.naming_a_search();

pub static GOAL: Setting<GoalChoice> =
    Setting::new("goal", "GOAL", "The board to reach, written out or by name", |text| {
        formats::goal::parse(text).map_err(|advice| advice.to_string())
    })
    .choices(parse::names::<StandardGoal>);

pub static MOVE_ORDER: Setting<MoveOrder> =
    Setting::new("move-order", "RLDU", "The order in which the blank's moves are tried", |text| {
        let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let moves: Option<Vec<Move>> = letters.map(Move::from_letter).collect();
        let order = moves.and_then(|moves| MoveOrder::new(&moves));
        order.ok_or_else(|| "give the letters R, L, D and U once each, such as ULRD".into())
    });

pub static CONVENTION: Setting<Convention> =
    Setting::new("convention", "NAME", "Count as a published program does", parse::variant)
        .choices(parse::names::<Convention>);

pub static NOTATION: Setting<Notation> = Setting::new(
    "notation",
    "NAME",
    "Name a move by the blank's direction, the tile's, or its number",
    parse::variant,
)
.choices(parse::names::<Notation>);

pub static OPTIMAL: Setting<bool> =
    Setting::switch("optimal", "Insist on a proven shortest solution, however large the board");

pub static DEPTH: Setting<usize> =
    Setting::new("depth", "D", "Generate boards exactly this many moves from the goal", |text| {
        parse::whole(text, 0..=usize::from(Tile::MAX))
    });

pub fn all() -> KindSettings {
    let own: Settings = vec![&HEURISTIC, &MOVE_ORDER, &CONVENTION, &NOTATION, &OPTIMAL];
    KindSettings {
        reading: vec![&WIDTH, &GOAL],
        solving: [own, search::all()].concat(),
        generating: vec![&DEPTH],
        playing: Vec::new(),
    }
}

pub fn convention(options: &Options) -> Convention {
    options.get(&CONVENTION).copied().unwrap_or_default()
}

pub fn notation(options: &Options) -> Notation {
    options.get(&NOTATION).copied().unwrap_or_default()
}

pub fn move_order(options: &Options) -> MoveOrder {
    options.get(&MOVE_ORDER).copied().unwrap_or_else(|| convention(options).move_order())
}

pub fn fast_plan(options: &Options) -> FastPlan {
    FastPlan { order: move_order(options), must_prove: options.is_on(&OPTIMAL) }
}

/// The method that the options name or imply, if any.
pub fn chosen_method(job: Job) -> Result<Option<Method>> {
    let options = job.options;
    let named = chosen_algorithm(options, &SLIDING, &METHODS, Method::name)?;
    let implied = search::implied_algorithm(options, &HEURISTIC, named.map(Method::is_informed));
    match (implied, named) {
        (Some(algorithm), _) | (None, Some(Method::Textbook(Plan { algorithm, .. }))) => {
            Ok(Some(Method::Textbook(search::plan(algorithm, job)?)))
        }
        (None, other) => Ok(other),
    }
}

/// The goal when there is no board to give the size: `size`, `width` or the goal itself does.
pub fn goal_without_board(options: &Options, default_side: usize) -> Result<Goal> {
    let side = options.get(&SIZE).copied();
    let width = options.get(&WIDTH).copied();
    let size = match options.get(&GOAL) {
        Some(GoalChoice::Custom { tiles, rows }) if side.is_none() => {
            let usual = if *rows > 1 { tiles.len() / rows } else { tiles.len().isqrt() };
            let width = width.unwrap_or(usual);
            Size::new(width, tiles.len() / width.max(1))
        }
        _ => Size::new(
            width.or(side).unwrap_or(default_side),
            side.or(width).unwrap_or(default_side),
        ),
    };
    let size = size.map_err(|error| error.to_string())?;
    let bundled = GoalChoice::Standard(convention(options).goal().unwrap_or_default());
    Ok(options.get(&GOAL).unwrap_or(&bundled).for_size(size).map_err(|error| error.to_string())?)
}
