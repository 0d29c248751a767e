//! Compiled forms.

use std::rc::Rc;

use super::error::Site;
use super::symbol::Symbol;
use super::value::Value;

/// A local variable's place in its function's frame.
pub type Slot = usize;

#[derive(Clone, Copy)]
pub enum Variable {
    Local(Slot),
    /// Global, or bound dynamically after `defvar` or `defparameter`.
    Global(Symbol),
}

pub enum Expr {
    Constant(Value),
    Local(Slot),
    Global(Symbol, Site),
    Function(Symbol, Site),
    Lambda(Rc<Lambda>),
    Call(Box<Call>),
    If(Box<[Expr; 3]>),
    Cond(Vec<Clause>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Sequence(Vec<Expr>),
    Let(Box<Let>),
    Assign(Box<Assignment>),
    Loop(Box<Loop>),
    Block(usize, Box<Expr>),
    Return(usize, Box<Expr>),
    DefineFunction(Symbol, Box<Expr>),
    DefineVariable {
        name: Symbol,
        value: Option<Box<Expr>>,
        overwrites: bool,
    },
    Time(Box<Expr>),
    /// A failed `assert`, with its message.
    Fail(Box<Expr>, Site),
}

pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Expr>,
    /// The whole form.
    pub site: Site,
}

pub enum Callee {
    Named(Symbol, Site),
    Computed(Expr),
}

/// With no body, the test's own value is the clause's.
pub struct Clause {
    pub test: Expr,
    pub body: Option<Expr>,
}

pub struct Binding {
    pub variable: Variable,
    pub value: Expr,
}

pub struct Let {
    pub bindings: Vec<Binding>,
    pub body: Expr,
}

pub enum Place {
    Variable(Variable),
    Car(Expr),
    Cdr(Expr),
}

pub struct Assignment {
    pub place: Place,
    pub value: Expr,
    pub site: Site,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Over {
    Items,
    Integers,
}

pub struct Loop {
    pub over: Over,
    pub variable: Variable,
    pub source: Expr,
    pub body: Expr,
    pub result: Expr,
    pub site: Site,
}

/// An `&optional` or `&key` parameter.
pub struct Optional {
    pub keyword: Symbol,
    pub variable: Variable,
    pub default: Expr,
    pub supplied: Option<Variable>,
}

#[derive(Default)]
pub struct Parameters {
    pub required: Vec<Variable>,
    pub optional: Vec<Optional>,
    pub rest: Option<Variable>,
    pub keys: Vec<Optional>,
}

#[derive(Clone, Copy)]
pub struct Capture {
    pub outer: Slot,
    pub inner: Slot,
}

pub struct Lambda {
    pub name: String,
    /// The parameter list as it was written, for messages and `help`.
    pub usage: String,
    pub documentation: Option<String>,
    pub parameters: Parameters,
    pub captures: Vec<Capture>,
    pub slots: usize,
    pub body: Expr,
}
