//! Numbers and strings, as Lua 5.4 reads and prints them.

use setdress_core::{Name, Problem};

use super::Data;
use crate::read::BACKSLASH_HINT;

pub fn number(text: &str) -> Option<Data> {
    let Some(hex) = text.strip_prefix("0x").or(text.strip_prefix("0X")) else {
        return text.parse().map(Data::Integer).or_else(|_| text.parse().map(Data::Float)).ok();
    };
    let (mantissa, exponent) = hex.split_once(['p', 'P']).unwrap_or((hex, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: Vec<u32> = whole.chars().chain(fraction.chars()).map(|c| c.to_digit(16)).collect::<Option<_>>()?;
    if digits.is_empty() {
        None
    } else if whole == hex {
        Some(Data::Integer(digits.iter().fold(0, |sum: i64, &digit| sum.wrapping_mul(16).wrapping_add(digit.into()))))
    } else {
        let mantissa = digits.iter().fold(0.0, |sum, &digit| sum * 16.0 + f64::from(digit));
        let exponent = exponent.parse::<i32>().ok()?.saturating_sub(4 * fraction.len() as i32);
        Some(Data::Float(libm::ldexp(mantissa, exponent)))
    }
}

/// C's `%.14g`, with `.0` after a whole number.
pub fn float_text(number: f64) -> String {
    let scientific = format!("{number:.13e}");
    let Some((mantissa, Ok(exponent))) = scientific.split_once('e').map(|(a, b)| (a, b.parse::<i32>())) else {
        return scientific.to_lowercase();
    };
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    if !(-4..14).contains(&exponent) {
        return format!("{}e{exponent:+03}", trimmed(mantissa));
    }
    let text = trimmed(&format!("{number:.*}", (13 - exponent) as usize));
    if text.contains('.') { text } else { text + ".0" }
}

/// The text that stands between quotes.
pub fn unescape(literal: &str) -> Result<Name, Problem> {
    if !literal.contains('\\') {
        return Ok(literal.into());
    }
    let mut bytes = Vec::new();
    let mut rest = literal;
    loop {
        let (plain, escaped) = rest.split_once('\\').unwrap_or((rest, ""));
        if plain.contains('\n') {
            return Err(Problem::error("this string is not closed on its line"));
        }
        bytes.extend(plain.bytes());
        if escaped.is_empty() {
            let text = String::from_utf8(bytes).map_err(|_| Problem::error("this string's escapes are not UTF-8"))?;
            return Ok(text.into());
        }
        rest = escape(escaped, &mut bytes)
            .ok_or_else(|| Problem::error(format!("`\\{escaped:.1}` begins no valid escape")).hint(BACKSLASH_HINT))?;
    }
}

/// Decodes the escape that `text` begins with, and returns what follows it.
fn escape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let hex = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let (letter, rest) = text.split_at_checked(1)?;
    let (byte, rest) = match letter {
        "z" => return Some(rest.trim_start_matches([' ', '\t', '\n', '\x0b', '\x0c'])),
        "u" => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            bytes.extend(char::from_u32(hex(digits)?)?.to_string().bytes());
            return Some(rest);
        }
        "x" => (hex(rest.get(..2)?)? as u8, &rest[2..]),
        _ => match text.bytes().take(3).take_while(u8::is_ascii_digit).count() {
            0 => (b"\x07\x08\x0c\n\r\t\x0b\\\"'\n"["abfnrtv\\\"'\n".find(letter)?], rest),
            digits => (text[..digits].parse().ok()?, &text[digits..]),
        },
    };
    bytes.push(byte);
    Some(rest)
}
