//! The three choices of the backtracking search, and the combinations that have names.
//!
//! They mean the same for any CSP as for a Sudoku, whose variables are its cells in row order and
//! whose values are digits. A *given* is a variable with one value in its domain, such as a clue.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub next_var: NextVar,
    pub values: Values,
    pub inference: Inference,
}

/// Which variable to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum NextVar {
    /// The first open variable.
    Trivial,
    /// Variables sorted once by the values that the givens leave, ties to the later variable.
    Static,
    /// The fewest values now, ties to the earlier variable.
    Mrv,
    /// The fewest values now, ties to the most open neighbours, then to the earlier variable.
    Degree,
}

/// In which order to try a variable's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Values {
    /// In the domain's order.
    Ascending,
    /// The rarest among the givens first, ties to the later value.
    LeastPlaced,
    /// The commonest among the givens first, ties to the earlier value.
    MostPlaced,
    /// The value that takes the fewest from open neighbours first, ties to the earlier value.
    #[strum(serialize = "lcv")]
    LeastConstraining,
}

/// What to work out at the start and after each choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Inference {
    None,
    ForwardChecking,
    Ac3,
    Norvig,
}

impl Choices {
    pub const BACKTRACKING: Self =
        Self { next_var: NextVar::Trivial, values: Values::Ascending, inference: Inference::None };
    pub const PRIORITY_QUEUE: Self = Self { next_var: NextVar::Static, ..Self::BACKTRACKING };
    pub const ORDERED_VALUES: Self = Self { values: Values::LeastPlaced, ..Self::PRIORITY_QUEUE };
    pub const AC3: Self =
        Self { next_var: NextVar::Mrv, values: Values::Ascending, inference: Inference::Ac3 };
    pub const NORVIG: Self = Self { inference: Inference::Norvig, ..Self::AC3 };

    /// Those of the method with this name, which is the same for a Sudoku as for any CSP.
    pub fn named(method: &str) -> Option<Self> {
        match method {
            "backtracking" => Some(Self::BACKTRACKING),
            "priority-queue" => Some(Self::PRIORITY_QUEUE),
            "ordered-values" => Some(Self::ORDERED_VALUES),
            "ac3" => Some(Self::AC3),
            "norvig" => Some(Self::NORVIG),
            _ => None,
        }
    }

    /// Whether the order of variables and of values is known before the search.
    pub fn is_fixed(self) -> bool {
        matches!(self.next_var, NextVar::Trivial | NextVar::Static)
            && self.values == Values::Ascending
    }
}
