//! Numbers.

use std::cmp::Ordering;

use crate::lang::builtin::{Builtin, builtin};
use crate::lang::error::Result;
use crate::lang::number::Number::{self, Decimal, Integer};
use crate::lang::value::Value;

#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    builtin(["+", "&rest numbers", "The sum", "(+ 1 2 3)"], |_, a| fold(Integer(0), &a, Number::plus))
        .on_two(|a, b| a.checked_add(b).map(Value::Integer)),
    builtin(["-", "number &rest numbers", "The difference, or the negation of one", "(- 10 4)"], |_, a| reduce(Integer(0), &a, Number::minus))
        .on_two(|a, b| a.checked_sub(b).map(Value::Integer)),
    builtin(["*", "&rest numbers", "The product", "(* 6 7)"], |_, a| fold(Integer(1), &a, Number::times))
        .on_two(|a, b| a.checked_mul(b).map(Value::Integer)),
    builtin(["/", "number &rest numbers", "The quotient, a decimal unless it is whole", "(/ 7 2)"], |_, a| reduce(Integer(1), &a, Number::over)),
    builtin(["1+", "number", "One more", "(1+ 7)"], |_, a| fold(Integer(1), &a, Number::plus))
        .on_one(|a| a.checked_add(1).map(Value::Integer)),
    builtin(["1-", "number", "One less", "(1- 7)"], |_, a| fold(Integer(-1), &a, Number::plus))
        .on_one(|a| a.checked_sub(1).map(Value::Integer)),
    builtin(["floor", "number &optional divisor", "The quotient, rounded down", "(floor 7 2)"], |_, a| floor(&a))
        .on_two(|a, b| (b > 0).then(|| Value::Integer(a.div_euclid(b)))),
    builtin(["round", "number", "The nearest integer, the even one at a half", "(round 2.5)"], |_, a| round(&a[0])),
    builtin(["mod", "number divisor", "What `floor` leaves over", "(mod -7 3)"], |_, a| reduce(Integer(0), &a, Number::modulo))
        .on_two(|a, b| (b > 0).then(|| Value::Integer(a.rem_euclid(b)))),
    builtin(["abs", "number", "The absolute value", "(abs -3)"], |_, a| abs(&a[0]))
        .on_one(|a| a.checked_abs().map(Value::Integer)),
    builtin(["min", "number &rest numbers", "The smallest", "(min 3 1 2)"], |_, a| extreme(&a, Ordering::Less)),
    builtin(["max", "number &rest numbers", "The largest", "(max 3 1 2)"], |_, a| extreme(&a, Ordering::Greater)),
    builtin(["sqrt", "number", "The square root", "(sqrt 2)"], |_, a| sqrt(&a[0])),
    builtin(["isqrt", "integer", "The square root, rounded down", "(isqrt 17)"], |_, a| Ok(a[0].index()?.isqrt().into())),
    builtin(["expt", "base power", "The base to that power", "(expt 2 10)"], |_, a| reduce(Integer(0), &a, Number::power)),
    builtin(["float", "number", "The number as a decimal", "(float 3)"], |_, a| Ok(Value::decimal(Number::of(&a[0])?.decimal()))),
    builtin(["=", "number &rest numbers", "Whether all are equal", "(= 1 1.0)"], |_, a| chain(&a, Ordering::is_eq))
        .on_two(|a, b| Some((a == b).into())),
    builtin(["/=", "number &rest numbers", "Whether all differ", "(/= 1 2 1)"], |_, a| all_differ(&a))
        .on_two(|a, b| Some((a != b).into())),
    builtin(["<", "number &rest numbers", "Whether they rise", "(< 1 2 3)"], |_, a| chain(&a, Ordering::is_lt))
        .on_two(|a, b| Some((a < b).into())),
    builtin([">", "number &rest numbers", "Whether they fall", "(> 3 2 2)"], |_, a| chain(&a, Ordering::is_gt))
        .on_two(|a, b| Some((a > b).into())),
    builtin(["<=", "number &rest numbers", "Whether they never fall", "(<= 1 1 2)"], |_, a| chain(&a, Ordering::is_le)),
    builtin([">=", "number &rest numbers", "Whether they never rise", "(>= 3 2 2)"], |_, a| chain(&a, Ordering::is_ge)),
    builtin(["zerop", "number", "Whether it is zero", "(zerop 0)"], |_, a| Ok((Number::of(&a[0])?.wide() == 0.0).into()))
        .on_one(|a| Some((a == 0).into())),
    builtin(["evenp", "integer", "Whether it is even", "(evenp 4)"], |_, a| Ok((a[0].integer()? % 2 == 0).into())),
    builtin(["oddp", "integer", "Whether it is odd", "(oddp 4)"], |_, a| Ok((a[0].integer()? % 2 != 0).into())),
    builtin(["numberp", "value", "Whether it is a number", "(numberp 'x)"], |_, a| Ok(matches!(a[0], Value::Integer(_) | Value::Decimal(_)).into())),
];

#[inline]
fn fold(
    first: Number,
    rest: &[Value],
    step: impl Fn(Number, Number) -> Result<Number>,
) -> Result<Value> {
    rest.iter().try_fold(first, |total, value| step(total, Number::of(value)?)).map(Value::from)
}

/// A lone argument is combined with `unit`, as in `(- 5)` and `(/ 2)`.
#[inline]
fn reduce(
    unit: Number,
    all: &[Value],
    step: impl Fn(Number, Number) -> Result<Number>,
) -> Result<Value> {
    match all {
        [first, rest @ ..] if !rest.is_empty() => fold(Number::of(first)?, rest, step),
        _ => fold(unit, all, step),
    }
}

fn floor(arguments: &[Value]) -> Result<Value> {
    let divisor = arguments.get(1).map_or(Ok(Integer(1)), Number::of)?;
    Number::of(&arguments[0])?.floor(divisor).map(Value::from)
}

fn round(value: &Value) -> Result<Value> {
    match Number::of(value)? {
        Decimal(decimal) => Number::whole(f64::from(decimal).round_ties_even()).map(Value::from),
        Integer(_) => Ok(value.clone()),
    }
}

fn abs(value: &Value) -> Result<Value> {
    let number = Number::of(value)?;
    if number.wide() < 0.0 { Integer(0).minus(number).map(Value::from) } else { Ok(number.into()) }
}

fn extreme(values: &[Value], better: Ordering) -> Result<Value> {
    let keep =
        |best: Number, next: Number| Ok(if next.compare(best) == better { next } else { best });
    fold(Number::of(&values[0])?, &values[1..], keep)
}

fn sqrt(value: &Value) -> Result<Value> {
    match Number::of(value)? {
        number if number.wide() < 0.0 => Err(value.is_not("a number with a real square root")),
        Integer(square) if square.isqrt().pow(2) == square => Ok(Value::Integer(square.isqrt())),
        number => Ok(Value::decimal(number.decimal().sqrt())),
    }
}

#[inline]
fn chain(values: &[Value], holds: impl Fn(Ordering) -> bool) -> Result<Value> {
    let (mut previous, mut all_hold) = (Number::of(&values[0])?, true);
    for value in &values[1..] {
        let next = Number::of(value)?;
        all_hold &= holds(previous.compare(next));
        previous = next;
    }
    Ok(all_hold.into())
}

fn all_differ(values: &[Value]) -> Result<Value> {
    if values.len() == 2 {
        return chain(values, Ordering::is_ne);
    }
    let mut numbers =
        values.iter().map(|v| Ok(Number::of(v)?.wide())).collect::<Result<Vec<_>>>()?;
    numbers.sort_by(f64::total_cmp);
    Ok(numbers.windows(2).all(|pair| pair[0] != pair[1]).into())
}
