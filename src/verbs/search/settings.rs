//! The options of the textbook searches, and the plan that they make.

use crate::engine::search::local::LocalPlan;
use crate::engine::search::{Algorithm, GoalTest, Plan, Ties};
use crate::show::search::words::{guarantee, summary};
use crate::verbs::Result;
use crate::verbs::job::Job;
use crate::verbs::kind;
use crate::verbs::options::common::SEED;
use crate::verbs::options::{AnySetting, Options, Setting, Settings, parse};
use crate::verbs::settings::ALGORITHM;

const BILLION: u32 = 1_000_000_000;

pub static WEIGHT: Setting<f64> =
    Setting::new("weight", "W", "Multiplies h in astar and idastar (default 1)", |text| {
        let weight = text.parse().ok().filter(|weight| (0.0..=BILLION.into()).contains(weight));
        weight.ok_or_else(|| "give a number from 0 up".into())
    });

pub static TIES: Setting<Ties> =
    Setting::new("ties", "RULE", "Which node of equal f goes first", parse::variant)
        .choices(parse::names::<Ties>);

pub static BEAM_WIDTH: Setting<u32> = Setting::new(
    "beam-width",
    "N",
    "The states that beam keeps of each layer (default 1000)",
    |text| parse::whole(text, 1..=BILLION),
);

pub static DEPTH_LIMIT: Setting<u32> =
    Setting::new("depth-limit", "N", "How deep dls goes", |text| parse::whole(text, 0..=BILLION));

pub static TREE: Setting<bool> = Setting::switch("tree", "Make no check for repeated states");

pub static GOAL_TEST: Setting<GoalTest> =
    Setting::new("goal-test", "WHEN", "When a node is tested for the goal", parse::variant)
        .choices(parse::names::<GoalTest>);

pub static RESTARTS: Setting<u32> =
    Setting::new("restarts", "N", "How often a local search starts again (default 0)", |text| {
        parse::whole(text, 0..=BILLION)
    });

pub static SIDEWAYS: Setting<u32> = Setting::new(
    "sideways",
    "N",
    "The level moves in a row of hill-climbing (default 0)",
    |text| parse::whole(text, 0..=BILLION),
);

pub fn all() -> Settings {
    vec![&WEIGHT, &TIES, &BEAM_WIDTH, &DEPTH_LIMIT, &TREE, &GOAL_TEST, &RESTARTS, &SIDEWAYS, &SEED]
}

/// Its row of `(algorithms)`.
pub fn about(algorithm: Algorithm) -> kind::Algorithm {
    kind::Algorithm {
        name: algorithm.name(),
        guarantee: guarantee(algorithm),
        summary: summary(algorithm),
        is_random: algorithm.is_local(),
    }
}

/// The algorithm that an option such as `weight` calls for, where `algorithm` does not settle it.
/// `is_informed` says whether the one that `use` has set takes a heuristic, if it has set any.
pub fn implied_algorithm(
    options: &Options,
    heuristic: &dyn AnySetting,
    is_informed: Option<bool>,
) -> Option<Algorithm> {
    if options.is_given(&ALGORITHM) || is_informed == Some(true) {
        return None;
    }
    let implications: [(&dyn AnySetting, Algorithm); 6] = [
        (&BEAM_WIDTH, Algorithm::Beam),
        (&DEPTH_LIMIT, Algorithm::Dls),
        (&SIDEWAYS, Algorithm::HillClimbing),
        (&RESTARTS, Algorithm::HillClimbing),
        (heuristic, Algorithm::Astar),
        (&WEIGHT, Algorithm::Astar),
    ];
    // An algorithm from `use` gives way only to an option of this very call.
    let speaks = |setting| match is_informed {
        Some(_) => options.is_given(setting),
        None => options.text(setting).is_some(),
    };
    implications.into_iter().find(|&(setting, _)| speaks(setting)).map(|(_, algorithm)| algorithm)
}

/// It reads only the options that the algorithm uses.
pub fn plan(algorithm: Algorithm, job: Job) -> Result<Plan> {
    let options = job.options;
    let mut plan = Plan::new(algorithm);
    if algorithm.is_weighted() {
        plan.weight = options.get(&WEIGHT).copied();
    }
    if algorithm.is_best_first() {
        plan.ties = options.get(&TIES).copied().unwrap_or_default();
    }
    if algorithm.can_test_early() {
        plan.goal_test = options.get(&GOAL_TEST).copied().unwrap_or_default();
    }
    if algorithm.can_search_tree() {
        plan.is_tree = options.is_on(&TREE);
    }
    if algorithm.is_local() {
        plan.local = local_plan(algorithm, job);
    }
    if algorithm == Algorithm::Beam
        && let Some(&width) = options.get(&BEAM_WIDTH)
    {
        plan.beam_width = width as usize;
    }
    if algorithm == Algorithm::Dls {
        plan.depth_limit =
            *options.get(&DEPTH_LIMIT).ok_or("dls needs a limit, such as `:depth-limit 20`")?;
    }
    Ok(plan)
}

pub fn local_plan(algorithm: Algorithm, job: Job) -> LocalPlan {
    let count = |setting| job.options.get::<u32>(setting).map_or(0, |&count| count.into());
    LocalPlan {
        restarts: count(&RESTARTS),
        sideways: if algorithm == Algorithm::HillClimbing { count(&SIDEWAYS) } else { 0 },
        seed: job.seed(),
    }
}
