//! The three choices of backtracking, which Sudokus share, and the plan that a CSP's options make.

use strum::VariantArray;

use super::CSP;
use crate::engine::csp::{Choices, Inference, Method, NextVar, Plan, Values};
use crate::engine::search::Algorithm as Search;
use crate::show::search::words::summary;
use crate::verbs::Result;
use crate::verbs::job::Job;
use crate::verbs::kind::{Algorithm, Kind, KindSettings};
use crate::verbs::options::common::SEED;
use crate::verbs::options::parse::{names, variant};
use crate::verbs::options::{AnySetting, Options, Setting, Settings};
use crate::verbs::search::settings::{RESTARTS, SIDEWAYS, local_plan};
use crate::verbs::settings::{ALGORITHM, chosen_algorithm};

pub static NEXT_VAR: Setting<NextVar> =
    Setting::new("next-var", "RULE", "Which cell or variable to branch on", |text| {
        let is_old_name = ["lvp", "lpv"].iter().any(|old| old.eq_ignore_ascii_case(text));
        if is_old_name { Ok(NextVar::Mrv) } else { variant(text) }
    })
    .choices(names::<NextVar>)
    .naming_a_search();

pub static VALUES: Setting<Values> =
    Setting::new("values", "RULE", "The order of a cell's digits or a variable's values", variant)
        .choices(names::<Values>)
        .naming_a_search();

pub static INFERENCE: Setting<Inference> =
    Setting::new("inference", "RULE", "What to work out after each choice", variant)
        .choices(names::<Inference>)
        .naming_a_search();

pub static FIRST: Setting<bool> =
    Setting::switch("first", "Stop at the first solution, without proving it unique");

pub fn all() -> KindSettings {
    KindSettings {
        solving: vec![&NEXT_VAR, &VALUES, &INFERENCE, &FIRST, &RESTARTS, &SIDEWAYS, &SEED],
        ..KindSettings::default()
    }
}

/// The options that choose a form of backtracking.
pub fn backtracking() -> Settings {
    vec![&ALGORITHM, &NEXT_VAR, &VALUES, &INFERENCE]
}

pub fn about(method: Method) -> Algorithm {
    let (guarantee, summary) = match method {
        Method::Fast => {
            ("proves uniqueness", "Bit sets, derived sums, and guesses where dead ends were")
        }
        Method::Backtracking => ("a solution", "Variables and values in order, no inference"),
        Method::PriorityQueue => {
            ("a solution", "Backtracking with the variables sorted once by their values")
        }
        Method::OrderedValues => ("a solution", "The same, with the rarest value first"),
        Method::Ac3 => ("a solution", "Fewest values first, with arc consistency"),
        Method::Norvig => {
            ("a solution", "Fewest values first, settling each last value and last place")
        }
        Method::MinConflicts => {
            ("none", "Gives a variable in conflict the value with the fewest conflicts")
        }
        Method::HillClimbing => ("none", summary(Search::HillClimbing)),
        Method::Annealing => ("none", summary(Search::Annealing)),
    };
    let is_random = method != Method::Fast && method.choices().is_none();
    Algorithm { name: method.name(), guarantee, summary, is_random }
}

/// A method's own choices, with any that the options change.
pub fn choices(own: Choices, options: &Options) -> Choices {
    Choices {
        next_var: options.get(&NEXT_VAR).copied().unwrap_or(own.next_var),
        values: options.get(&VALUES).copied().unwrap_or(own.values),
        inference: options.get(&INFERENCE).copied().unwrap_or(own.inference),
    }
}

/// The methods of one kind, for [`method`].
pub struct Methods<M: 'static> {
    pub kind: &'static Kind,
    pub all: &'static [M],
    pub name: fn(M) -> &'static str,
    pub choices: fn(M) -> Option<Choices>,
    pub fast: M,
    pub backtracking: M,
}

/// A choice alone modifies `backtracking`. So does a wish to see the steps, of which `fast` has none.
pub fn method<M: Copy + PartialEq>(
    methods: &Methods<M>,
    options: &Options,
    is_observed: bool,
) -> Result<M> {
    let named = chosen_algorithm(options, methods.kind, methods.all, methods.name)?;
    let choices: [&dyn AnySetting; 3] = [&NEXT_VAR, &VALUES, &INFERENCE];
    let given = choices.into_iter().find(|&choice| options.is_given(choice));
    match (named, given) {
        (Some(method), None) if method == methods.fast && is_observed => {
            Err("fast has no steps to show; choose another search, such as `:algorithm 'norvig`"
                .into())
        }
        (Some(method), None) => Ok(method),
        (Some(method), _) if (methods.choices)(method).is_some() => Ok(method),
        (Some(method), Some(choice)) if options.is_given(&ALGORITHM) => Err(format!(
            "{} has no `{}`; that is for backtracking and its variants",
            (methods.name)(method),
            choice.about().name
        )
        .into()),
        _ if is_observed || choices.into_iter().any(|choice| options.text(choice).is_some()) => {
            Ok(methods.backtracking)
        }
        _ => Ok(methods.fast),
    }
}

/// `is_observed` says that its steps will be shown.
pub fn plan(job: Job, is_observed: bool) -> Result<Plan> {
    let methods = Methods {
        kind: &CSP,
        all: Method::VARIANTS,
        name: Method::name,
        choices: Method::choices,
        fast: Method::Fast,
        backtracking: Method::Backtracking,
    };
    let method = method(&methods, job.options, is_observed)?;
    Ok(match (method, method.choices()) {
        (_, Some(own)) => Plan::Textbook { method, choices: choices(own, job.options) },
        (Method::Fast, _) => Plan::Fast { proves_uniqueness: !job.options.is_on(&FIRST) },
        (Method::HillClimbing, _) => {
            Plan::Local { method, tries: local_plan(Search::HillClimbing, job) }
        }
        _ => Plan::Local { method, tries: local_plan(Search::Annealing, job) },
    })
}
