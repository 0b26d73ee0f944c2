//! Arithmetic and `..`, as in Lua 5.4.

use full_moon::tokenizer::Symbol;
use setdress_core::Problem;

use super::{Data, Value};

/// How tightly a leading `-` binds.
pub const NEGATION: u8 = 12;

/// How tightly an operator binds to its left and to its right.
pub fn binding(symbol: Symbol) -> Option<(u8, u8)> {
    match symbol {
        Symbol::TwoDots => Some((9, 8)),
        Symbol::Plus | Symbol::Minus => Some((10, 10)),
        Symbol::Star | Symbol::Slash | Symbol::DoubleSlash | Symbol::Percent => Some((11, 11)),
        Symbol::Caret => Some((14, 13)),
        _ => None,
    }
}

pub fn negate(value: &Value) -> Result<Data, Problem> {
    match value.data {
        Data::Integer(number) => Ok(Data::Integer(number.wrapping_neg())),
        _ => Ok(Data::Float(-operand(Symbol::Minus, value)?)),
    }
}

pub fn apply(symbol: Symbol, left: &Value, right: &Value) -> Result<Data, Problem> {
    match (symbol, &left.data, &right.data) {
        (Symbol::TwoDots, left, right) => Ok(Data::Text((spelled(left)? + &spelled(right)?).into())),
        (Symbol::DoubleSlash | Symbol::Percent, Data::Integer(_), Data::Integer(0)) => {
            Err(Problem::error("this divides by zero"))
        }
        (_, &Data::Integer(a), &Data::Integer(b)) if !matches!(symbol, Symbol::Slash | Symbol::Caret) => {
            Ok(Data::Integer(on_integers(symbol, a, b)))
        }
        _ => Ok(Data::Float(on_floats(symbol, operand(symbol, left)?, operand(symbol, right)?))),
    }
}

fn on_integers(symbol: Symbol, a: i64, b: i64) -> i64 {
    // Lua's division rounds down, and Rust's towards zero.
    let quotient = || a.wrapping_div(b) - i64::from(a.wrapping_rem(b) != 0 && (a ^ b) < 0);
    match symbol {
        Symbol::Plus => a.wrapping_add(b),
        Symbol::Minus => a.wrapping_sub(b),
        Symbol::Star => a.wrapping_mul(b),
        Symbol::DoubleSlash => quotient(),
        _ => a.wrapping_sub(quotient().wrapping_mul(b)),
    }
}

fn on_floats(symbol: Symbol, a: f64, b: f64) -> f64 {
    match symbol {
        Symbol::Plus => a + b,
        Symbol::Minus => a - b,
        Symbol::Star => a * b,
        Symbol::Slash => a / b,
        Symbol::DoubleSlash => (a / b).floor(),
        Symbol::Caret => libm::pow(a, b),
        _ => match a % b {
            rest if rest != 0.0 && (rest < 0.0) != (b < 0.0) => rest + b,
            rest => rest,
        },
    }
}

fn operand(symbol: Symbol, value: &Value) -> Result<f64, Problem> {
    value.as_float().ok_or_else(|| Problem::error(format!("`{symbol}` needs numbers, but got {}", value.data)))
}

fn spelled(data: &Data) -> Result<String, Problem> {
    match data {
        Data::Text(text) => Ok(text.to_string()),
        Data::Integer(_) | Data::Float(_) => Ok(data.to_string()),
        _ => Err(Problem::error(format!("`..` joins text and numbers, but got {data}"))),
    }
}
