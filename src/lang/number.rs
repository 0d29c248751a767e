//! Arithmetic on integers and decimals. Nothing wraps round or becomes infinite.

use std::cmp::Ordering;

use super::error::Result;
use super::value::Value;

const OVERFLOW: &str = "integer overflow: integers have 64 bits";
const DIVISION_BY_ZERO: &str = "division by zero";

#[derive(Clone, Copy)]
pub enum Number {
    Integer(i64),
    Decimal(f32),
}

use Number::{Decimal, Integer};

impl Number {
    #[inline]
    pub fn of(value: &Value) -> Result<Self> {
        match *value {
            Value::Integer(integer) => Ok(Integer(integer)),
            Value::Decimal(decimal) => Ok(Decimal(decimal.get())),
            _ => Err(value.is_not("a number")),
        }
    }

    pub fn finite(decimal: f32) -> Result<Self> {
        if decimal.is_finite() { Ok(Decimal(decimal)) } else { Err("decimal overflow".into()) }
    }

    /// A decimal that is already whole.
    pub fn whole(decimal: f64) -> Result<Self> {
        if decimal.abs() < 2_f64.powi(63) {
            Ok(Integer(decimal as i64))
        } else {
            Err(OVERFLOW.into())
        }
    }

    pub fn decimal(self) -> f32 {
        self.wide() as f32
    }

    pub fn wide(self) -> f64 {
        match self {
            Integer(integer) => integer as f64,
            Decimal(decimal) => decimal.into(),
        }
    }

    #[inline]
    fn combine(
        self,
        other: Self,
        integers: impl Fn(i64, i64) -> Option<i64>,
        decimals: impl Fn(f32, f32) -> f32,
    ) -> Result<Self> {
        match (self, other) {
            (Integer(a), Integer(b)) => integers(a, b).map(Integer).ok_or_else(|| OVERFLOW.into()),
            _ => Self::finite(decimals(self.decimal(), other.decimal())),
        }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Result<Self> {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Result<Self> {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }

    #[inline]
    pub fn times(self, other: Self) -> Result<Self> {
        match (self, other) {
            // In CLISP an exact zero stays exact.
            (Integer(0), _) | (_, Integer(0)) => Ok(Integer(0)),
            _ => self.combine(other, i64::checked_mul, |a, b| a * b),
        }
    }

    #[inline]
    fn as_divisor(self) -> Result<Self> {
        if self.wide() == 0.0 { Err(DIVISION_BY_ZERO.into()) } else { Ok(self) }
    }

    /// Integers that do not divide give a decimal, where Common Lisp has a ratio.
    pub fn over(self, other: Self) -> Result<Self> {
        match (self, other.as_divisor()?) {
            (Integer(0), _) => Ok(self),
            (Integer(a), Integer(b)) if a.wrapping_rem(b) != 0 => {
                Self::finite((self.wide() / other.wide()) as f32)
            }
            _ => self.combine(other, i64::checked_div, |a, b| a / b),
        }
    }

    #[inline]
    pub fn floor(self, divisor: Self) -> Result<Self> {
        match (self, divisor.as_divisor()?) {
            (Integer(a), Integer(b)) => {
                let rounded_up = a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
                Ok(Integer(a.checked_div(b).ok_or(OVERFLOW)? - i64::from(rounded_up)))
            }
            _ => Self::whole(self.over(divisor)?.wide().floor()),
        }
    }

    #[inline]
    pub fn modulo(self, divisor: Self) -> Result<Self> {
        match (self, divisor.as_divisor()?) {
            (Integer(a), Integer(b)) => {
                let rest = a.wrapping_rem(b);
                Ok(Integer(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }))
            }
            _ => self.minus(self.floor(divisor)?.times(divisor)?),
        }
    }

    pub fn power(self, exponent: Self) -> Result<Self> {
        match (self, exponent) {
            (Integer(base), Integer(exponent @ 0..)) => {
                let power = u32::try_from(exponent).ok().and_then(|power| base.checked_pow(power));
                power.map(Integer).ok_or_else(|| OVERFLOW.into())
            }
            _ => match self.wide().powf(exponent.wide()) {
                power if power.is_nan() => Err("this power is not a real number".into()),
                power => Self::finite(power as f32),
            },
        }
    }

    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Integer(a), Integer(b)) => a.cmp(&b),
            _ => self.wide().partial_cmp(&other.wide()).unwrap_or(Ordering::Equal),
        }
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Integer(integer) => Self::Integer(integer),
            Decimal(decimal) => Self::decimal(decimal),
        }
    }
}
