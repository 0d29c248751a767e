//! Whether a value is of a type: `typep`.

use strum::VariantArray;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use num_traits::Signed;

use super::specifier::{Specifier, is_character_type, is_star};
use crate::lisp::data::{Object, Tag};
use crate::lisp::error::Kind;
use crate::lisp::library::arrays::{dimensions, fill_pointer};
use crate::lisp::library::numbers::{Number, RandomState};
use crate::lisp::library::sequences::Shape;
use crate::lisp::library::streams::Stream;
use crate::lisp::{Heap, Machine, Result, Value};

/// Those of CLISP.
pub const FIXNUMS: RangeInclusive<i64> = -(1 << 48)..=(1 << 48) - 1;

pub fn is_fixnum(value: Value) -> bool {
    value.as_small().is_some_and(|integer| FIXNUMS.contains(&integer))
}

/// `None` unless this is the name of a standard type. It is inlined, so that a predicate such as
/// `integerp` keeps only its own arm.
#[inline(always)]
pub fn has_named_type(heap: &Heap, value: Value, name: &str) -> Option<bool> {
    let object = heap.as_object(value);
    let is_integer = value.has(Tag::Small) || matches!(object, Some(Object::Big(_)));
    let is_ratio = matches!(object, Some(Object::Ratio(_)));
    let is_string = matches!(object, Some(Object::String(_)));
    let is_array = is_string || matches!(object, Some(Object::Array(_)));
    let is_simple = || fill_pointer(heap, value).is_err();
    Some(match name {
        "T" => true,
        "NIL" | "COMPLEX" | "BIT-VECTOR" | "SIMPLE-BIT-VECTOR" | "PATHNAME" | "PACKAGE" => false,
        "NULL" => value.is_nil(),
        "BOOLEAN" => value.is_nil() || value == Value::T,
        "SYMBOL" => value.has(Tag::Symbol),
        "KEYWORD" => heap.as_keyword(value).is_some(),
        "ATOM" => !value.is_cons(),
        "CONS" => value.is_cons(),
        "LIST" => value.is_list(),
        "NUMBER" | "REAL" => is_integer || is_ratio || value.has(Tag::Decimal),
        "RATIONAL" => is_integer || is_ratio,
        "RATIO" => is_ratio,
        "INTEGER" | "SIGNED-BYTE" => is_integer,
        "UNSIGNED-BYTE" => is_integer && Number::read(heap, value)?.sign().is_ge(),
        "FIXNUM" => is_fixnum(value),
        "BIGNUM" => is_integer && !is_fixnum(value),
        "BIT" => matches!(value.as_small(), Some(0 | 1)),
        "FLOAT" | "SHORT-FLOAT" | "SINGLE-FLOAT" | "DOUBLE-FLOAT" | "LONG-FLOAT" => {
            value.has(Tag::Decimal)
        }
        "CHARACTER" | "BASE-CHAR" => value.has(Tag::Character),
        "STANDARD-CHAR" => matches!(value.as_character(), Some('\n' | ' '..='~')),
        "STRING" | "BASE-STRING" => is_string,
        "SIMPLE-STRING" | "SIMPLE-BASE-STRING" => is_string && is_simple(),
        "ARRAY" => is_array,
        "SIMPLE-ARRAY" => is_array && is_simple(),
        "VECTOR" => is_array && Shape::of(heap, value).is_some(),
        "SIMPLE-VECTOR" => Shape::of(heap, value) == Some(Shape::Vector) && is_simple(),
        "SEQUENCE" => Shape::of(heap, value).is_some(),
        "FUNCTION" => value.is_function(),
        "COMPILED-FUNCTION" => value.has(Tag::Native),
        "HASH-TABLE" => matches!(object, Some(Object::Table(_))),
        "STRUCTURE-OBJECT" => value.has(Tag::Structure),
        "STREAM" => heap.downcast::<Stream>(value).is_some(),
        "RANDOM-STATE" => heap.downcast::<RandomState>(value).is_some(),
        _ => return has_condition_type(object, name),
    })
}

fn has_condition_type(object: Option<&Object>, name: &str) -> Option<bool> {
    let has = |kind: &Kind| kind.types().any(|known| known == name);
    let is_one = matches!(object, Some(Object::Condition(failure)) if has(&failure.kind));
    Kind::VARIANTS.iter().any(has).then_some(is_one)
}

pub fn has_type(machine: &mut Machine, value: Value, given: Value) -> Result<bool> {
    machine.check_stack()?;
    let heap = &machine.heap;
    if let Some(name) = given.as_symbol()
        && heap.find_layout(name).is_some()
    {
        return Ok(heap.is_structure_of(value, name));
    }
    let specifier = Specifier::new(heap, given)?;
    match (specifier.name, specifier.parameters.as_slice()) {
        ("AND", _) if given.is_cons() => {
            any(machine, value, specifier.parameters, false).map(|has| !has)
        }
        ("OR", _) if given.is_cons() => any(machine, value, specifier.parameters, true),
        ("NOT", [_]) => any(machine, value, specifier.parameters, false),
        ("MEMBER" | "EQL", choices) if given.is_cons() => {
            Ok(choices.iter().any(|&choice| heap.eql(value, choice)))
        }
        ("SATISFIES", &[predicate]) => Ok(machine.call(predicate, &[value])?.is_true()),
        ("MOD", &[modulus]) => Ok(has_named_type(heap, value, "UNSIGNED-BYTE") == Some(true)
            && heap.compare_numbers(value, modulus)?.is_lt()),
        ("CONS", [_, ..]) if let Some((car, cdr)) = heap.as_cons(value) => {
            let [of_car, of_cdr] =
                [0, 1].map(|index| specifier.parameter(heap, index).unwrap_or(Value::T));
            Ok(has_type(machine, car, of_car)? && has_type(machine, cdr, of_cdr)?)
        }
        (name, parameters) if let Some(has_name) = has_named_type(heap, value, name) => {
            Ok(has_name && (parameters.is_empty() || fits_parameters(heap, value, &specifier)?))
        }
        _ => {
            let expand = machine.builtin("%expanded-type")?;
            let expansion = machine.call(expand, &[given])?;
            if expansion.is_nil() {
                return Err(machine.heap.is_not(given, "a type"));
            }
            machine.keep(expansion);
            has_type(machine, value, expansion)
        }
    }
}

/// Whether the value has any of the types, or with `wanted` false lacks any.
fn any(machine: &mut Machine, value: Value, types: Vec<Value>, wanted: bool) -> Result<bool> {
    for given in types {
        machine.check_limits()?;
        if has_type(machine, value, given)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The value is known to have the type that the specifier names.
fn fits_parameters(heap: &Heap, value: Value, specifier: &Specifier) -> Result<bool> {
    let first = specifier.parameter(heap, 0);
    let second = specifier.parameter(heap, 1);
    let has_elements = || {
        first.is_none_or(|elements| {
            is_character_type(heap, elements) == heap.as_text(value).is_some()
        })
    };
    Ok(match specifier.name {
        "SIGNED-BYTE" | "UNSIGNED-BYTE" => {
            let integer = Number::integer_of(heap, value)?;
            let sign_bit = u64::from(specifier.name == "SIGNED-BYTE");
            let bits = if integer.is_negative() { !integer } else { integer }.bits() + sign_bit;
            bits <= first.map_or(Ok(usize::MAX), |size| heap.index(size))? as u64
        }
        "VECTOR" => has_elements() && has_sizes(heap, value, second.as_slice())?,
        "ARRAY" | "SIMPLE-ARRAY" => {
            let rank = dimensions(heap, value)?.len();
            has_elements()
                && match second {
                    None => true,
                    Some(sizes) if sizes.is_list() => {
                        let sizes = heap.items(sizes)?;
                        sizes.len() == rank && has_sizes(heap, value, &sizes)?
                    }
                    Some(wanted) => heap.index(wanted)? == rank,
                }
        }
        _ if Number::read(heap, value).is_some() => {
            is_within(heap, value, first, Ordering::Greater)?
                && is_within(heap, value, second, Ordering::Less)?
        }
        _ => has_sizes(heap, value, first.as_slice())?,
    })
}

fn has_sizes(heap: &Heap, array: Value, sizes: &[Value]) -> Result<bool> {
    let dimensions = dimensions(heap, array)?;
    Ok(dimensions
        .iter()
        .zip(sizes)
        .all(|(&size, &wanted)| wanted == size.into() || is_star(heap, wanted)))
}

/// A bound in a list is exclusive.
fn is_within(heap: &Heap, number: Value, bound: Option<Value>, side: Ordering) -> Result<bool> {
    Ok(match bound {
        None => true,
        Some(bound) if bound.is_cons() => heap.compare_numbers(number, heap.car(bound)?)? == side,
        Some(bound) => heap.compare_numbers(number, bound)? != side.reverse(),
    })
}
