//! The reader of the language: text to data with spans.

mod reader;

use std::ops::Range;

pub use reader::read;

/// The deepest that lists may nest.
pub const MAX_NESTING: usize = 200;

/// Bytes of the source text.
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Datum {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Integer(i64),
    Decimal(f32),
    String(String),
    /// In upper case. A keyword keeps its colon.
    Symbol(String),
    List(Vec<Datum>),
    /// `(a b . c)`.
    Dotted(Vec<Datum>, Box<Datum>),
}

impl Datum {
    pub fn symbol(&self) -> Option<&str> {
        match &self.shape {
            Shape::Symbol(name) => Some(name),
            _ => None,
        }
    }

    /// The items of a list. `nil` is the empty one.
    pub fn list(&self) -> Option<&[Self]> {
        match &self.shape {
            Shape::List(items) => Some(items),
            _ => (self.symbol() == Some("NIL")).then_some(&[]),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub message: String,
    pub span: Span,
    /// Whether more text could still complete the form.
    pub unfinished: bool,
}

/// Whether the text ends inside a form, a string or a comment.
pub fn is_unfinished(text: &str) -> bool {
    let mut offset = 0;
    loop {
        match read(text, offset) {
            Ok(Some(form)) => offset = form.span.end,
            ending => return ending.is_err_and(|error| error.unfinished),
        }
    }
}
