//! Making lists and taking them apart.

use crate::lang::builtin::{Arguments, Builtin, builtin};
use crate::lang::error::Result;
use crate::lang::heap::CONS_BYTES;
use crate::lang::interpreter::Interpreter;
use crate::lang::value::Value;

#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin(["list", "&rest items", "A list of the items", "(list 1 (+ 1 1))"], |_, a| Ok(Value::list(a.iter().cloned()))),
    builtin(["cons", "item list", "The list with the item in front", "(cons 1 '(2 3))"], |_, a| Ok(Value::cons(a[0].clone(), a[1].clone()))),
    builtin(["car", "list", "The first item", "(car '(1 2 3))"], |_, a| car(&a[0])),
    builtin(["cdr", "list", "All but the first item", "(cdr '(1 2 3))"], |_, a| nthcdr(1, &a[0])),
    builtin(["first", "list", "The first item", "(first '(1 2 3))"], |_, a| car(&a[0])),
    builtin(["second", "list", "The second item", "(second '(1 2 3))"], |_, a| car(&nthcdr(1, &a[0])?)),
    builtin(["third", "list", "The third item", "(third '(1 2 3))"], |_, a| car(&nthcdr(2, &a[0])?)),
    builtin(["rest", "list", "All but the first item", "(rest '(1 2 3))"], |_, a| nthcdr(1, &a[0])),
    builtin(["nth", "index list", "The item at an index, from 0", "(nth 2 '(a b c))"], |_, a| car(&nthcdr(a[0].index()?, &a[1])?)),
    builtin(["nthcdr", "count list", "The list without its first items", "(nthcdr 2 '(a b c))"], |_, a| nthcdr(a[0].index()?, &a[1])),
    builtin(["last", "list &optional count", "A list of the last item, or the last few", "(last '(1 2 3))"], last),
    builtin(["length", "sequence", "How many items or characters it has", "(length '(a b c))"], |_, a| length(&a[0]).map(Value::from)),
    builtin(["append", "&rest lists", "The lists joined", "(append '(1) '(2 3))"], append),
    builtin(["reverse", "sequence", "A list or string backwards", "(reverse '(1 2 3))"], reverse),
    builtin(["null", "value", "Whether it is the empty list", "(null '())"], |_, a| Ok((!a[0].is_true()).into())),
    builtin(["not", "value", "Whether it is false", "(not 3)"], |_, a| Ok((!a[0].is_true()).into())),
    builtin(["listp", "value", "Whether it is a list", "(listp 3)"], |_, a| Ok(a[0].is_list().into())),
    builtin(["eq", "one other", "Whether they are the same symbol, number or object", "(eq 'a 'a)"], |_, a| Ok(a[0].is(&a[1]).into())),
    builtin(["eql", "one other", "The same as `eq`", "(eql 1 1.0)"], |_, a| Ok(a[0].is(&a[1]).into())),
    builtin(["equal", "one other", "Whether they are alike, item by item", "(equal '(1 \"a\") (list 1 \"a\"))"], |_, a| a[0].equals(&a[1]).map(Value::from)),
];

#[inline]
fn car(list: &Value) -> Result<Value> {
    Ok(list.first_cell()?.map_or(Value::Nil, |cons| cons.car()))
}

#[inline]
fn nthcdr(count: usize, list: &Value) -> Result<Value> {
    let Some(skipped) = count.checked_sub(1) else { return Ok(list.clone()) };
    let mut cells = list.cells();
    for cell in cells.by_ref().take(skipped) {
        cell?;
    }
    cells.next().map_or(Ok(Value::Nil), |cell| Ok(cell?.cdr()))
}

fn length(sequence: &Value) -> Result<usize> {
    match sequence.as_str() {
        Some(text) => Ok(text.chars().count()),
        None => sequence.cells().try_fold(0, |count, cell| cell.map(|_| count + 1)),
    }
}

fn last(_: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    let kept = arguments.get(1).map_or(Ok(1), Value::index)?;
    arguments[0].first_cell()?;
    let cells = arguments[0].cells().take_while(Result::is_ok).count();
    nthcdr(cells.saturating_sub(kept), &arguments[0])
}

fn append(interpreter: &mut Interpreter, lists: Arguments) -> Result<Value> {
    let Some((last, others)) = lists.split_last() else { return Ok(Value::Nil) };
    others.iter().try_rfold(last.clone(), |tail, list| {
        let items = list.items()?;
        interpreter.check_room(items.len() * CONS_BYTES)?;
        Ok(tail.after(items))
    })
}

fn reverse(interpreter: &mut Interpreter, arguments: Arguments) -> Result<Value> {
    if let Some(text) = arguments[0].as_str() {
        return Ok(text.chars().rev().collect::<String>().into());
    }
    arguments[0].cells().try_fold(Value::Nil, |reversed, cell| {
        interpreter.check_limits()?;
        Ok(Value::cons(cell?.car(), reversed))
    })
}
