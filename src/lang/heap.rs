//! The values that live on the heap. They are counted, so that a program can be held to a limit.

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::ops::Deref;
use std::rc::Rc;

use super::expr::Lambda;
use super::value::Value;

/// A reference count and the allocator's own header.
const OVERHEAD: usize = 32;
pub const CONS_BYTES: usize = size_of::<Cons>() + OVERHEAD;

thread_local! {
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub fn live_bytes() -> usize {
    LIVE_BYTES.get()
}

#[inline]
fn charge(bytes: usize) {
    LIVE_BYTES.set(LIVE_BYTES.get() + bytes);
}

#[inline]
fn refund(bytes: usize) {
    LIVE_BYTES.set(LIVE_BYTES.get() - bytes);
}

/// A string or an object, with the bytes that it was charged.
pub struct Counted<T> {
    contents: T,
    bytes: usize,
}

impl<T> Counted<T> {
    pub fn new(contents: T, bytes: usize) -> Rc<Self> {
        charge(bytes + 2 * OVERHEAD);
        Rc::new(Self { contents, bytes })
    }
}

impl<T> Deref for Counted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

impl<T> Drop for Counted<T> {
    fn drop(&mut self) {
        refund(self.bytes + 2 * OVERHEAD);
    }
}

pub struct Cons {
    pub car: RefCell<Value>,
    pub cdr: RefCell<Value>,
}

impl Cons {
    #[inline]
    pub fn new(car: Value, cdr: Value) -> Rc<Self> {
        charge(CONS_BYTES);
        Rc::new(Self { car: RefCell::new(car), cdr: RefCell::new(cdr) })
    }

    #[inline]
    pub fn car(&self) -> Value {
        self.car.borrow().copy()
    }

    #[inline(always)]
    pub fn cdr(&self) -> Value {
        self.cdr.borrow().copy()
    }
}

impl Drop for Cons {
    fn drop(&mut self) {
        refund(CONS_BYTES);
        release(take(self.car.get_mut()));
        release(take(self.cdr.get_mut()));
    }
}

pub struct Closure {
    pub lambda: Rc<Lambda>,
    /// One shared variable for each of the lambda's captures.
    pub captured: Vec<Value>,
}

impl Closure {
    pub fn new(lambda: Rc<Lambda>, captured: Vec<Value>) -> Rc<Self> {
        charge(CONS_BYTES * (1 + lambda.captures.len()));
        Rc::new(Self { lambda, captured })
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        refund(CONS_BYTES * (1 + self.lambda.captures.len()));
        self.captured.drain(..).for_each(release);
    }
}

/// Drops a value in a loop, since a long or deep list would overflow the stack.
fn release(mut value: Value) {
    let mut pending = Vec::new();
    loop {
        value = match &mut value {
            Value::Cons(cons) if Rc::strong_count(cons) == 1 => {
                let car = cons.car.take();
                if matches!(car, Value::Cons(_) | Value::Closure(_)) {
                    pending.push(car);
                }
                cons.cdr.take()
            }
            Value::Shared(cell) if Rc::strong_count(cell) == 1 => cell.take(),
            other => {
                if let Value::Closure(closure) = other
                    && let Some(closure) = Rc::get_mut(closure)
                {
                    pending.append(&mut closure.captured);
                }
                let Some(next) = pending.pop() else { return };
                next
            }
        };
    }
}
