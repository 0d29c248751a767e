//! The language: values, evaluation and the table of built-ins. It knows no puzzle.
//!
//! A form is compiled to an [`expr::Expr`], in which every local variable is a slot of a stack,
//! and that tree is then walked.

pub mod builtin;
pub mod builtins;
mod call;
mod compile;
pub mod console;
pub mod error;
mod eval;
mod expr;
mod format;
pub mod forms;
mod heap;
pub mod interpreter;
mod keywords;
mod number;
mod printer;
pub mod symbol;
pub mod toplevel;
pub mod value;
