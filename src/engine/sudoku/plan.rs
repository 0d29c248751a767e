//! How to solve: the methods that have names, and the plan that [`super::solve()`] carries out.

use super::fast;
use super::solvers::{Choices, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    Fast,
    Singles,
    Backtracking,
    PriorityQueue,
    OrderedValues,
    Ac3,
    Norvig,
    Dlx,
    Logic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Looks for up to `limit` solutions: [`fast::FIRST`] or [`fast::PROVE_UNIQUE`].
    Fast { limit: u64 },
    /// A method that stops at its first solution. The strategy is the method's own, unless some of
    /// its choices were changed.
    Classic { method: Method, strategy: Strategy },
    /// The easiest technique at each step, and never a guess.
    Logic,
}

impl Method {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The three choices, if this is a form of backtracking.
    pub fn choices(self) -> Option<Choices> {
        Choices::named(self.name())
    }

    /// The plan that uses this method as it is.
    pub fn plan(self) -> Plan {
        let strategy = match (self, self.choices()) {
            (_, Some(choices)) => Strategy::Search(choices),
            (Self::Singles, _) => Strategy::Singles,
            (Self::Dlx, _) => Strategy::DancingLinks,
            (Self::Logic, _) => return Plan::Logic,
            (_, None) => return Plan::default(),
        };
        Plan::Classic { method: self, strategy }
    }
}

impl Plan {
    pub fn method(self) -> Method {
        match self {
            Self::Fast { .. } => Method::Fast,
            Self::Classic { method, .. } => method,
            Self::Logic => Method::Logic,
        }
    }

    /// The search's choices, if they are not the method's own.
    pub fn changed_choices(self) -> Option<Choices> {
        match self {
            Self::Classic { method, strategy: Strategy::Search(choices) } => {
                (method.choices() != Some(choices)).then_some(choices)
            }
            _ => None,
        }
    }
}

/// The fastest method, with a proof that the solution is the only one.
impl Default for Plan {
    fn default() -> Self {
        Self::Fast { limit: fast::PROVE_UNIQUE }
    }
}
