//! Searching, mapping and sorting lists, and calling functions.

use std::rc::Rc;

use crate::lang::builtin::{Arguments, Builtin, builtin};
use crate::lang::error::Result;
use crate::lang::heap::{CONS_BYTES, Cons};
use crate::lang::interpreter::Interpreter;
use crate::lang::value::Value;

#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin(["member", "item list &key key test", "The list from the first match on", "(member 2 '(1 2 3))"],
        |i, a| Ok(find(i, a)?.map_or(Value::Nil, |found| Value::Cons(found.cell)))),
    builtin(["position", "item list &key key test", "The index of the first match", "(position 0 '(1 2 0))"],
        |i, a| Ok(find(i, a)?.map_or(Value::Nil, |found| found.index.into()))),
    builtin(["count", "item list &key key test", "How many items match", "(count 0 '(0 1 0))"], count),
    builtin(["mapcar", "function list &rest lists", "The function's value for each item", "(mapcar #'+ '(1 2) '(10 20))"], mapcar),
    builtin(["remove-if", "test list &key key", "The items that fail the test", "(remove-if #'zerop '(1 0 2))"], |i, a| filter(i, a, false)),
    builtin(["remove-if-not", "test list &key key", "The items that pass the test", "(remove-if-not #'zerop '(1 0 2))"], |i, a| filter(i, a, true)),
    builtin(["reduce", "function list &key key initial-value", "The items combined from the left", "(reduce #'+ '(1 2 3) :initial-value 10)"], reduce),
    builtin(["sort", "list before &key key", "Sorts the list in place, and stably", "(sort (list 3 1 2) #'<)"], sort),
    builtin(["funcall", "function &rest arguments", "Calls a function", "(funcall #'+ 1 2)"], funcall),
    builtin(["apply", "function argument &rest arguments", "Calls a function on the items of a list", "(apply #'max 1 '(5 2))"], apply),
];

/// An item as the `:key` function sees it.
#[inline]
fn keyed(interpreter: &mut Interpreter, key: Option<&Value>, item: Value) -> Result<Value> {
    match key {
        Some(key) if key.is_true() => interpreter.call(key, &[item]),
        _ => Ok(item),
    }
}

/// Tells the items that match a call's first argument.
struct Matcher<'a> {
    wanted: &'a Value,
    key: Option<&'a Value>,
    test: Option<&'a Value>,
}

impl<'a> Matcher<'a> {
    fn new(arguments: &'a Arguments) -> Self {
        Self {
            wanted: &arguments[0],
            key: arguments.keyword("key"),
            test: arguments.keyword("test"),
        }
    }

    #[inline(always)]
    fn matches(&self, interpreter: &mut Interpreter, cell: &Cons) -> Result<bool> {
        if self.key.is_none() && self.test.is_none() {
            return Ok(self.wanted.is(&cell.car.borrow()));
        }
        let item = keyed(interpreter, self.key, cell.car())?;
        match self.test {
            Some(test) => Ok(interpreter.call(test, &[self.wanted.clone(), item])?.is_true()),
            None => Ok(self.wanted.is(&item)),
        }
    }
}

struct Found {
    index: usize,
    cell: Rc<Cons>,
}

fn find(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Option<Found>> {
    let matcher = Matcher::new(&arguments);
    for (index, cell) in arguments[1].cells().enumerate() {
        let cell = cell?;
        if matcher.matches(interpreter, &cell)? {
            return Ok(Some(Found { index, cell }));
        }
    }
    Ok(None)
}

fn count(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let matcher = Matcher::new(&arguments);
    let mut count = 0;
    for cell in arguments[1].cells() {
        count += usize::from(matcher.matches(interpreter, &*cell?)?);
    }
    Ok(count.into())
}

fn mapcar(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let mut lists: Vec<_> = arguments[1..].iter().map(Value::cells).collect();
    let (mut items, mut mapped) = (Vec::new(), Vec::new());
    loop {
        items.clear();
        for list in &mut lists {
            let Some(cell) = list.next() else { return Ok(Value::list(mapped)) };
            items.push(cell?.car());
        }
        interpreter.check_room(mapped.len() * CONS_BYTES)?;
        mapped.push(interpreter.call(&arguments[0], &items)?);
    }
}

fn filter(interpreter: &mut Interpreter, arguments: Arguments, keeps: bool) -> Result<Value> {
    let (key, mut kept) = (arguments.keyword("key"), Vec::new());
    for item in arguments[1].items()? {
        let tested = keyed(interpreter, key, item.clone())?;
        if interpreter.call(&arguments[0], &[tested])?.is_true() == keeps {
            kept.push(item);
        }
    }
    interpreter.check_room(kept.len() * CONS_BYTES)?;
    Ok(Value::list(kept))
}

fn reduce(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let (key, mut total) = (arguments.keyword("key"), arguments.keyword("initial-value").cloned());
    for cell in arguments[1].cells() {
        let item = keyed(interpreter, key, cell?.car())?;
        total = Some(match total {
            Some(total) => interpreter.call(&arguments[0], &[total, item])?,
            None => item,
        });
    }
    total.map_or_else(|| interpreter.call(&arguments[0], &[]), Ok)
}

fn sort(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let (items, key) = (arguments[0].items()?, arguments.keyword("key"));
    let keys = items.iter().map(|item| keyed(interpreter, key, item.clone()));
    let keys = keys.collect::<Result<Vec<_>>>()?;
    let mut is_before = |a: usize, b: usize| {
        interpreter.check_limits()?;
        Ok(interpreter.call(&arguments[1], &[keys[a].clone(), keys[b].clone()])?.is_true())
    };
    let order = merge_sort(0..items.len(), &mut is_before)?;
    for (cell, index) in arguments[0].cells().zip(order) {
        cell?.car.replace(items[index].clone());
    }
    Ok(arguments[0].clone())
}

/// The standard library's sort may panic on a test that is not a total order, as a user's can be.
fn merge_sort(
    range: std::ops::Range<usize>,
    is_before: &mut impl FnMut(usize, usize) -> Result<bool>,
) -> Result<Vec<usize>> {
    if range.len() < 2 {
        return Ok(range.collect());
    }
    let middle = range.start.midpoint(range.end);
    let left = merge_sort(range.start..middle, is_before)?;
    let mut right = merge_sort(middle..range.end, is_before)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(range.len());
    for index in left {
        while let Some(&next) = right.peek()
            && is_before(next, index)?
        {
            merged.extend(right.next());
        }
        merged.push(index);
    }
    merged.extend(right);
    Ok(merged)
}

fn funcall(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    interpreter.check_depth()?;
    interpreter.call(&arguments[0], &arguments[1..])
}

fn apply(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    interpreter.check_depth()?;
    let last = arguments.len() - 1;
    let spread = [&arguments[1..last], &arguments[last].items()?].concat();
    interpreter.call(&arguments[0], &spread)
}
