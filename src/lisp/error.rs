//! Everything that cuts an evaluation short.

use std::rc::Rc;

use strum::VariantArray;

use super::data::Value;
use super::source::Site;
use crate::engine::limits::Stop;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Boxed, so that a result stays as small as two words.
#[derive(Debug)]
pub struct Error(pub Box<Cause>);

#[derive(Debug)]
pub enum Cause {
    /// The only cause that a program can handle.
    Failure(Failure),
    /// A limit was reached, or the user interrupted, with the place where that was noticed.
    Stopped(Stop, Option<Site>),
    /// `(quit)`, with the status if one was given.
    Quit(Option<u8>),
    /// A `throw`, `return-from` or `go` on its way through a native, which must pass it on.
    Exit(Exit),
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// Which entry of the machine's dynamic state control is going to.
    pub(super) wind: usize,
    /// A list.
    pub(super) values: Value,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
    pub site: Option<Site>,
    /// The calls that led to it, innermost first.
    pub calls: Vec<Call>,
    /// The host's own error, if it began as one.
    pub origin: Option<Rc<dyn std::error::Error>>,
}

/// One link in the chain of calls.
#[derive(Clone, Debug)]
pub enum Call {
    /// A call such as `(f 1 (2 3))`, with the values of its arguments, and where it was made.
    Made { text: String, site: Option<Site> },
    /// So many calls that are left out.
    Omitted(usize),
}

/// The standard condition types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Kind {
    /// What `error` signals, and any failure with no better kind.
    Simple,
    Type,
    /// A malformed form, or the wrong arguments for a function.
    Program,
    Control,
    UnboundVariable,
    UndefinedFunction,
    Arithmetic,
    DivisionByZero,
    Overflow,
    Parse,
    Stream,
    /// It comes after the two kinds whose types it shares, so that their names mean them.
    Reader,
    EndOfFile,
    File,
    Warning,
}

impl Kind {
    /// The kind of the condition that `(error 'name)` signals.
    pub fn named(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|kind| kind.types().any(|own| own == name))
    }

    /// The names of the types that a condition of this kind has, the narrowest first.
    pub fn types(self) -> impl Iterator<Item = &'static str> {
        let own: &[&str] = match self {
            Self::Simple => &["SIMPLE-ERROR", "SIMPLE-CONDITION"],
            Self::Type => &["TYPE-ERROR"],
            Self::Program => &["PROGRAM-ERROR"],
            Self::Control => &["CONTROL-ERROR"],
            Self::UnboundVariable => &["UNBOUND-VARIABLE", "CELL-ERROR"],
            Self::UndefinedFunction => &["UNDEFINED-FUNCTION", "CELL-ERROR"],
            Self::Arithmetic => &["ARITHMETIC-ERROR"],
            Self::DivisionByZero => &["DIVISION-BY-ZERO", "ARITHMETIC-ERROR"],
            Self::Overflow => &["FLOATING-POINT-OVERFLOW", "ARITHMETIC-ERROR"],
            Self::Parse => &["PARSE-ERROR"],
            Self::Reader => &["READER-ERROR", "PARSE-ERROR", "STREAM-ERROR"],
            Self::Stream => &["STREAM-ERROR"],
            Self::EndOfFile => &["END-OF-FILE", "STREAM-ERROR"],
            Self::File => &["FILE-ERROR"],
            Self::Warning => &["SIMPLE-WARNING", "SIMPLE-CONDITION", "WARNING"],
        };
        let errors: &[&str] =
            if self == Self::Warning { &[] } else { &["ERROR", "SERIOUS-CONDITION"] };
        own.iter().chain(errors).chain(&["CONDITION", "T"]).copied()
    }
}

impl Error {
    #[cold]
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        let message = message.into();
        Cause::Failure(Failure { kind, message, site: None, calls: Vec::new(), origin: None })
            .into()
    }

    /// An error of the host's. It comes back as [`Failure::origin`] unless a program handles it.
    pub fn from_host(error: impl std::error::Error + 'static) -> Self {
        let mut wrapped = Self::new(Kind::Simple, error.to_string());
        if let Cause::Failure(failure) = &mut *wrapped.0 {
            failure.origin = Some(Rc::new(error));
        }
        wrapped
    }

    #[cold]
    pub fn circular() -> Self {
        Self::new(Kind::Type, "this list is circular")
    }

    /// Gives it a place, unless it has a closer one already.
    #[cold]
    pub fn at(mut self, place: Option<&Site>) -> Self {
        if let Cause::Failure(Failure { site: site @ None, .. }) | Cause::Stopped(_, site @ None) =
            &mut *self.0
        {
            *site = place.cloned();
        }
        self
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Cause::Stopped(stop, None).into()
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::new(Kind::Simple, message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::new(Kind::Simple, message)
    }
}
