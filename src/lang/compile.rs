//! From data to [`Expr`]: scopes, calls and lambda lists. [`super::forms`] has the special forms.

use std::rc::Rc;

use super::error::{Error, Result, Site, Source};
use super::expr::{Call, Callee, Capture, Expr, Lambda, Optional, Parameters, Slot, Variable};
use super::forms::FORMS;
use super::interpreter::Interpreter;
use super::symbol::Symbol;
use super::value::Value;
use crate::syntax::{Datum, Shape};

/// What is known of the function being compiled.
#[derive(Default)]
struct Frame {
    /// The innermost comes last.
    locals: Vec<(Symbol, Slot)>,
    captured: Vec<(Symbol, Capture)>,
    slots: usize,
}

struct Block {
    name: String,
    id: usize,
    is_used: bool,
}

pub struct Compiler<'a> {
    pub interpreter: &'a mut Interpreter,
    source: &'a Rc<Source>,
    frames: Vec<Frame>,
    blocks: Vec<Block>,
}

/// A top-level form, as a function of no arguments.
pub fn compile(interpreter: &mut Interpreter, source: &Rc<Source>, form: &Datum) -> Result<Lambda> {
    let mut compiler = Compiler { interpreter, source, frames: Vec::new(), blocks: Vec::new() };
    let nothing = Datum { shape: Shape::List(Vec::new()), span: 0..0 };
    compiler.lambda("lambda", &nothing, std::slice::from_ref(form))
}

impl Compiler<'_> {
    pub fn site(&self, datum: &Datum) -> Site {
        Site { source: self.source.clone(), span: datum.span.clone() }
    }

    pub fn text(&self, datum: &Datum) -> &str {
        &self.source.text[datum.span.clone()]
    }

    pub fn wrong(&self, datum: &Datum, message: impl Into<Error>) -> Error {
        message.into().at(&self.site(datum))
    }

    pub fn expr(&mut self, datum: &Datum) -> Result<Expr> {
        match &datum.shape {
            Shape::List(items) if !items.is_empty() => self.form(datum, &items[0], &items[1..]),
            Shape::Dotted(..) => Err(self.wrong(datum, "a dotted list is not a form")),
            Shape::Symbol(name) if !is_constant(name) => Ok(match self.variable(datum)? {
                Variable::Local(slot) => Expr::Local(slot),
                Variable::Global(symbol) => Expr::Global(symbol, self.site(datum)),
            }),
            _ => Ok(Expr::Constant(datum.into())),
        }
    }

    pub fn exprs(&mut self, data: &[Datum]) -> Result<Vec<Expr>> {
        data.iter().map(|datum| self.expr(datum)).collect()
    }

    pub fn optional(&mut self, datum: Option<&Datum>) -> Result<Expr> {
        datum.map_or(Ok(Expr::Constant(Value::Nil)), |datum| self.expr(datum))
    }

    pub fn body(&mut self, forms: &[Datum]) -> Result<Expr> {
        let is_declaration = |form: &Datum| head(form) == Some("DECLARE");
        match &forms[forms.iter().take_while(|form| is_declaration(form)).count()..] {
            forms @ ([] | [_]) => self.optional(forms.first()),
            forms => Ok(Expr::Sequence(self.exprs(forms)?)),
        }
    }

    fn form(&mut self, whole: &Datum, first: &Datum, rest: &[Datum]) -> Result<Expr> {
        let callee = match first.symbol() {
            Some(name) => match FORMS.iter().find(|form| form.name.eq_ignore_ascii_case(name)) {
                Some(form) => return form.compile(self, whole, rest),
                None => Callee::Named(Symbol::new(name), self.site(first)),
            },
            None if head(first) == Some("LAMBDA") => Callee::Computed(self.expr(first)?),
            None => {
                let advice =
                    "a form starts with a function's name; to give a list, quote it: '(...)";
                return Err(self.wrong(whole, advice));
            }
        };
        let arguments = self.exprs(rest)?;
        Ok(Expr::Call(Box::new(Call { callee, arguments, site: self.site(whole) })))
    }

    /// A call of a built-in, which no definition of the user's can hide.
    pub fn native_call(&self, name: &str, arguments: Vec<Expr>, whole: &Datum) -> Expr {
        let native = self.interpreter.native(name).expect("the core built-ins are always there");
        let callee = Callee::Computed(Expr::Constant(Value::Native(native.clone())));
        Expr::Call(Box::new(Call { callee, arguments, site: self.site(whole) }))
    }

    pub fn name(&self, datum: &Datum) -> Result<Symbol> {
        match datum.symbol() {
            Some(name) if !is_constant(name) => Ok(Symbol::new(name)),
            _ => Err(self.wrong(datum, Value::from(datum).is_not("a name that can be defined"))),
        }
    }

    pub fn variable(&mut self, datum: &Datum) -> Result<Variable> {
        let name = self.name(datum)?;
        Ok(find(&mut self.frames, name).map_or(Variable::Global(name), Variable::Local))
    }

    pub fn temporary(&mut self) -> Slot {
        self.frame().reserve()
    }

    /// Brings a new variable into scope, until the enclosing [`Self::scoped`] ends.
    pub fn declare(&mut self, datum: &Datum) -> Result<Variable> {
        let name = self.name(datum)?;
        if self.interpreter.global(name).is_dynamic {
            return Ok(Variable::Global(name));
        }
        let slot = self.temporary();
        self.frame().locals.push((name, slot));
        Ok(Variable::Local(slot))
    }

    pub fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let visible = self.frame().locals.len();
        let compiled = compile(self);
        self.frame().locals.truncate(visible);
        compiled
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("every form is compiled inside a function")
    }

    /// Code that `return-from` can leave.
    pub fn block(
        &mut self,
        name: &str,
        compile: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let id = self.interpreter.next_block();
        self.blocks.push(Block { name: name.to_uppercase(), id, is_used: false });
        let body = compile(self)?;
        let is_used = self.blocks.pop().is_some_and(|block| block.is_used);
        Ok(if is_used { Expr::Block(id, Box::new(body)) } else { body })
    }

    pub fn find_block(&mut self, name: &str) -> Option<usize> {
        let block = self.blocks.iter_mut().rfind(|block| block.name == name)?;
        block.is_used = true;
        Some(block.id)
    }

    pub fn lambda(&mut self, name: &str, list: &Datum, body: &[Datum]) -> Result<Lambda> {
        self.frames.push(Frame::default());
        let parameters = self.parameters(list)?;
        let (documentation, body) = match body {
            [Datum { shape: Shape::String(text), .. }, _, ..] => (Some(text.clone()), &body[1..]),
            _ => (None, body),
        };
        let body = self.block(name, |compiler| compiler.body(body))?;
        let Frame { captured, slots, .. } = self.frames.pop().unwrap_or_default();
        let written: Vec<_> =
            list.list().unwrap_or_default().iter().map(|p| self.text(p)).collect();
        let captures = captured.into_iter().map(|(_, capture)| capture).collect();
        let (name, usage) = (name.to_owned(), written.join(" "));
        Ok(Lambda { name, usage, documentation, parameters, captures, slots, body })
    }

    fn parameters(&mut self, list: &Datum) -> Result<Parameters> {
        const MARKERS: [&str; 3] = ["&OPTIONAL", "&REST", "&KEY"];
        let items =
            list.list().ok_or_else(|| self.wrong(list, "parameters go in a list: (x y)"))?;
        let mut parameters = Parameters::default();
        let mut section = None;
        for item in items {
            if let Some(marker) = item.symbol().filter(|name| name.starts_with('&')) {
                let next = MARKERS.iter().position(|&known| known == marker);
                if next <= section {
                    let advice = "the markers are &optional, &rest and &key, in that order";
                    return Err(self.wrong(item, advice));
                }
                section = next;
                continue;
            }
            match section.map(|index| MARKERS[index]) {
                None => parameters.required.push(self.declare(item)?),
                Some("&OPTIONAL") => parameters.optional.push(self.optional_parameter(item)?),
                Some("&KEY") => parameters.keys.push(self.optional_parameter(item)?),
                _ if parameters.rest.is_none() => parameters.rest = Some(self.declare(item)?),
                _ => return Err(self.wrong(item, "&rest takes one name")),
            }
        }
        Ok(parameters)
    }

    fn optional_parameter(&mut self, item: &Datum) -> Result<Optional> {
        let parts = item.list().unwrap_or(std::slice::from_ref(item));
        if !(1..=3).contains(&parts.len()) {
            return Err(self.wrong(item, "write NAME, (NAME DEFAULT) or (NAME DEFAULT SUPPLIED)"));
        }
        let keyword = Symbol::new(&format!(":{}", self.name(&parts[0])?.name()));
        let default = self.optional(parts.get(1))?;
        let variable = self.declare(&parts[0])?;
        let supplied = parts.get(2).map(|name| self.declare(name)).transpose()?;
        Ok(Optional { keyword, variable, default, supplied })
    }
}

impl Frame {
    fn reserve(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }
}

/// A name's slot in the last frame. One from an outer function is captured on the way in.
fn find(frames: &mut [Frame], name: Symbol) -> Option<Slot> {
    let (frame, outer_frames) = frames.split_last_mut()?;
    let captured = frame.captured.iter().map(|&(name, capture)| (name, capture.inner));
    let mut visible = frame.locals.iter().rev().copied().chain(captured);
    if let Some((_, slot)) = visible.find(|&(known, _)| known == name) {
        return Some(slot);
    }
    let capture = Capture { outer: find(outer_frames, name)?, inner: frame.reserve() };
    frame.captured.push((name, capture));
    Some(capture.inner)
}

fn is_constant(name: &str) -> bool {
    name == "T" || name == "NIL" || name.starts_with(':')
}

/// The name that a form starts with.
pub fn head(form: &Datum) -> Option<&str> {
    form.list()?.first()?.symbol()
}
