//! Why a Sudoku could not be generated, thinned or given a canonical form.

use std::fmt;

use crate::engine::sudoku::canonical::NoForm;
use crate::engine::sudoku::generate::{Refusal, Symmetry};
use crate::engine::sudoku::minimize::NotMinimized;

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TechniqueNotRated(technique) => {
                write!(
                    f,
                    "`{}` serves hints alone, so it is never a hardest step",
                    technique.name()
                )
            }
            Self::NoSuchRating { difficulty, technique, rating } => {
                let mut wishes = Vec::new();
                if let Some(difficulty) = difficulty {
                    let [lowest, highest] = difficulty.bounds().map(|rating| rating.number());
                    wishes.push(format!("is {} ({lowest:.1} to {highest:.1})", difficulty.name()));
                }
                if let Some(rating) = rating {
                    let [lowest, highest] = [rating.start(), rating.end()].map(|it| it.number());
                    wishes.push(if lowest == highest {
                        format!("is rated {lowest:.1}")
                    } else {
                        format!("is rated from {lowest:.1} to {highest:.1}")
                    });
                }
                if let Some(technique) = technique {
                    let rating = technique.rating().number();
                    wishes.push(format!(
                        "has {} ({rating:.1}) as its hardest step",
                        technique.name()
                    ));
                }
                write!(f, "no Sudoku {}", wishes.join(" and "))
            }
            Self::TechniqueNeedsRules(technique) => {
                write!(f, "`{}` needs cages; give `:variant 'killer`", technique.name())
            }
            Self::NoSuchVariant => {
                write!(f, "this variant has no grid of that size; try a side of 9")
            }
            Self::TooHardFor4x4 => write!(f, "every 4x4 Sudoku is easy; try `:size 6` or more"),
            Self::TooFewClues { least } => {
                write!(f, "no Sudoku of this size has one solution with fewer than {least} clues")
            }
            Self::TooManyClues { most } => {
                write!(f, "a Sudoku of this size has {most} clues at most")
            }
            Self::CluesBreakSymmetry(symmetry) => {
                write!(f, "the symmetry {symmetry} allows no such number of clues; widen the range")
            }
            Self::PatternOutsideClues { clues } => {
                write!(f, "the pattern has {clues} clues, which is outside the range")
            }
            Self::PatternLacksSymmetry(symmetry) => {
                write!(f, "the pattern lacks the symmetry {symmetry}")
            }
            Self::PatternLeavesEmpty(first, second) => {
                write!(f, "the pattern leaves {first} and {second} empty, so they could be swapped")
            }
        }
    }
}

impl fmt::Display for NotMinimized {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSolution => write!(f, "it has no solution; `diagnose` shows why"),
            Self::SeveralSolutions => {
                write!(f, "it has several solutions; `diagnose` shows which clues to add")
            }
            Self::Asymmetric => write!(f, "its clues lack that symmetry"),
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}

impl fmt::Display for NoForm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "only a Sudoku of 9x9 or smaller has a canonical form",
            Self::NotPlain => "a Sudoku with pencil marks or further rules has no canonical form",
        })
    }
}
