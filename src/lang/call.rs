//! Calling functions, and matching arguments to parameters.

use super::builtin::{Shortcut, Signature};
use super::error::Result;
use super::expr::{Call, Callee, Expr, Lambda, Optional};
use super::heap::Closure;
use super::interpreter::Interpreter;
use super::keywords::{check_keywords, find_keyword};
use super::value::Value;

/// The deepest that functions may call one another.
const MAX_CALLS: usize = 100_000;
/// The stack that the interpreter's thread must have.
pub const STACK_BYTES: usize = 512 << 20;
/// Left for the deepest single form, and for the built-in that it calls.
const STACK_RESERVE: usize = 64 << 20;

impl Interpreter {
    /// Arithmetic on integers is most of what a heuristic does, so it has a way round the rest.
    pub(super) fn eval_call(&mut self, call: &Call, base: usize) -> Result<Value> {
        match (self.shortcut(&call.callee)?, call.arguments.as_slice()) {
            (Shortcut::One(quick), [only]) => match self.eval(only, base)? {
                Value::Integer(only) => quick(only)
                    .map_or_else(|| self.finish_call(call, &[Value::Integer(only)], base), Ok),
                only => self.finish_call(call, &[only], base),
            },
            (Shortcut::Two(quick), [first, second]) => {
                match (self.eval(first, base)?, self.eval(second, base)?) {
                    (Value::Integer(first), Value::Integer(second)) => quick(first, second)
                        .map_or_else(
                            || self.finish_call(call, &[first, second].map(Value::Integer), base),
                            Ok,
                        ),
                    (first, second) => self.finish_call(call, &[first, second], base),
                }
            }
            _ => self.eval_general_call(call, base),
        }
    }

    #[inline(never)]
    fn eval_general_call(&mut self, call: &Call, base: usize) -> Result<Value> {
        const FEW: usize = 4;
        if call.arguments.len() > FEW {
            let arguments = call
                .arguments
                .iter()
                .map(|expr| self.eval(expr, base))
                .collect::<Result<Vec<_>>>()?;
            return self.finish_call(call, &arguments, base);
        }
        let mut arguments = [const { Value::Nil }; FEW];
        for (argument, expr) in arguments.iter_mut().zip(&call.arguments) {
            argument.set(self.eval(expr, base)?);
        }
        let result = self.finish_call(call, &arguments[..call.arguments.len()], base);
        arguments.into_iter().for_each(Value::discard);
        result
    }

    #[inline(never)]
    fn finish_call(&mut self, call: &Call, arguments: &[Value], base: usize) -> Result<Value> {
        let function = match &call.callee {
            Callee::Named(name, site) => self.function(*name).map_err(|error| error.at(site))?,
            Callee::Computed(expr) => self.eval(expr, base)?,
        };
        self.call(&function, arguments).map_err(|error| error.at(&call.site))
    }

    /// An unknown function is reported before its arguments run.
    #[inline(always)]
    fn shortcut(&self, callee: &Callee) -> Result<Shortcut> {
        let function = match callee {
            Callee::Named(name, site) => self.defined(*name).map_err(|error| error.at(site))?,
            Callee::Computed(Expr::Constant(function)) => function,
            Callee::Computed(_) => return Ok(Shortcut::None),
        };
        Ok(if let Value::Native(native) = function {
            native.builtin.shortcut
        } else {
            Shortcut::None
        })
    }

    /// Calls a function, or the one that a symbol names.
    #[inline]
    pub fn call(&mut self, function: &Value, arguments: &[Value]) -> Result<Value> {
        match function {
            Value::Native(native) => native.call(self, arguments),
            Value::Closure(closure) => self.call_closure(closure, arguments),
            _ => self.call_by_name(function, arguments),
        }
    }

    fn call_by_name(&mut self, name: &Value, arguments: &[Value]) -> Result<Value> {
        let Value::Symbol(name) = name else { return Err(name.is_not("a function")) };
        let function = self.function(*name)?;
        self.call(&function, arguments)
    }

    pub(super) fn call_closure(&mut self, closure: &Closure, arguments: &[Value]) -> Result<Value> {
        self.check_limits()?;
        self.check_depth()?;
        let (lambda, base) = (&*closure.lambda, self.stack.len());
        self.stack.resize(base + lambda.slots, Value::Nil);
        for (capture, cell) in lambda.captures.iter().zip(&closure.captured) {
            self.stack[base + capture.inner] = cell.clone();
        }
        self.calls += 1;
        let result = self.unbinding(|this| {
            this.bind_parameters(lambda, arguments, base)?;
            this.eval(&lambda.body, base)
        });
        self.calls -= 1;
        self.stack.truncate(base);
        result
    }

    #[inline]
    pub(super) fn check_depth(&self) -> Result<()> {
        let used = self.stack_top.abs_diff(stack_address());
        if self.calls < MAX_CALLS && used < STACK_BYTES - STACK_RESERVE {
            return Ok(());
        }
        Err("calls are nested too deep; does this recursion ever reach its base case?".into())
    }

    #[inline]
    fn bind_parameters(&mut self, lambda: &Lambda, arguments: &[Value], base: usize) -> Result<()> {
        let parameters = &lambda.parameters;
        let signature = Signature {
            required: parameters.required.len(),
            optional: parameters.optional.len(),
            is_open: parameters.rest.is_some() || !parameters.keys.is_empty(),
        };
        signature.check(&lambda.name, &lambda.usage, arguments.len())?;
        let mut arguments = arguments.iter();
        for (&variable, value) in parameters.required.iter().zip(&mut arguments) {
            self.bind(variable, value.clone(), base);
        }
        for parameter in &parameters.optional {
            self.bind_optional(parameter, arguments.next(), base)?;
        }
        let rest = arguments.as_slice();
        if let Some(variable) = parameters.rest {
            self.bind(variable, Value::list(rest.iter().cloned()), base);
        }
        if !parameters.keys.is_empty() {
            let known: Vec<_> =
                parameters.keys.iter().map(|key| &key.keyword.name()[1..]).collect();
            check_keywords(&lambda.name, rest, &known)?;
            for (parameter, name) in parameters.keys.iter().zip(known) {
                self.bind_optional(parameter, find_keyword(rest, name), base)?;
            }
        }
        Ok(())
    }

    fn bind_optional(&mut self, to: &Optional, given: Option<&Value>, base: usize) -> Result<()> {
        let value = given.cloned().map_or_else(|| self.eval(&to.default, base), Ok)?;
        self.bind(to.variable, value, base);
        if let Some(supplied) = to.supplied {
            self.bind(supplied, given.is_some().into(), base);
        }
        Ok(())
    }
}

#[inline(always)]
pub fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}
