//! The tokens of a JSON text, without its comments, and their positions.

use std::sync::Arc;

use jsonc_parser::{Scanner, ScannerOptions, errors::ParseErrorKind, tokens::Token};
use setdress_core::{Origin, Problem};

use crate::read::{BACKSLASH_HINT, stray};

/// A byte offset, with its line and column.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub offset: usize,
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { offset: 0, line: 1, column: 1 };

    /// The position of another offset. Going forward costs only the text between the two.
    pub fn moved_to(self, offset: usize, text: &str) -> Self {
        let from = if offset < self.offset { Self::START } else { self };
        let passed = &text[from.offset..offset];
        let line = from.line + passed.bytes().filter(|byte| *byte == b'\n').count() as u32;
        let (column, tail) = passed.rsplit_once('\n').map_or((from.column, passed), |(_, tail)| (1, tail));
        Self { offset, line, column: column + tail.chars().count() as u32 }
    }

    pub fn origin(self, file: &Arc<str>) -> Origin {
        Origin { file: file.clone(), line: self.line, column: self.column }
    }
}

/// Odd numbers are let through, to be refused with the name of their field.
const OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: true,
    allow_extended_string_escapes: false,
};

/// The bytes that [`Tokens::pass_contents`] must look at: outside a string, and inside one.
const STOPS: [[bool; 256]; 2] = [among(b"{}[]/'"), among(b"\\")];

const fn among(bytes: &[u8]) -> [bool; 256] {
    let [first, rest @ ..] = bytes else { return [false; 256] };
    let mut table = among(rest);
    table[*first as usize] = true;
    table
}

pub struct Tokens<'a> {
    text: &'a str,
    /// The byte offset of the last token, or of what could not be read.
    pub start: usize,
    /// The byte offset after the last token.
    pub end: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, start: 0, end: 0 }
    }

    /// Punctuation, plain strings and plain numbers are most of a scene, and are much quicker to find without the scanner.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Token<'a>>, Box<Problem>> {
        let rest = self.text.as_bytes()[self.end..].trim_ascii_start();
        self.start = self.text.len() - rest.len();
        self.end = self.start + 1;
        Ok(Some(match rest {
            [b'{', ..] => Token::OpenBrace,
            [b'}', ..] => Token::CloseBrace,
            [b'[', ..] => Token::OpenBracket,
            [b']', ..] => Token::CloseBracket,
            [b',', ..] => Token::Comma,
            [b':', ..] => Token::Colon,
            [b'"', inside @ ..] => match inside.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
                Some(length) if inside[length] == b'"' => {
                    self.end += length + 1;
                    Token::String(self.text[self.start + 1..self.end - 1].into())
                }
                _ => return self.scan(),
            },
            _ => {
                let Some(length) = plain_number(rest) else { return self.scan() };
                self.end = self.start + length;
                Token::Number(&self.text[self.start..self.end])
            }
        }))
    }

    /// Goes to the end of the object or list that has just been opened, if it has one. What is in it is not checked.
    pub fn pass_contents(&mut self) -> Option<()> {
        let (mut depth, mut is_quoted) = (1, false);
        while depth > 0 {
            let stops = |&byte: &u8| {
                is_quoted ^= byte == b'"';
                STOPS[usize::from(is_quoted)][usize::from(byte)]
            };
            self.end += self.text.as_bytes().get(self.end..)?.iter().position(stops)?;
            if is_quoted {
                self.end += 2;
                continue;
            }
            match self.next().ok()?? {
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth -= 1,
                _ => {}
            }
        }
        Some(())
    }

    /// The first token from `start` that is not a comment.
    fn scan(&mut self) -> Result<Option<Token<'a>>, Box<Problem>> {
        let base = self.start;
        let mut scanner = Scanner::new(&self.text[base..], &OPTIONS);
        loop {
            match scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => {
                    (self.start, self.end) = (base + scanner.token_start(), base + scanner.token_end());
                    return Ok(token);
                }
                Err(error) => {
                    self.start = base + error.range().start;
                    return Err(Box::new(unreadable(error.kind(), &self.text[self.start..])));
                }
            }
        }
    }
}

/// The length of the number that `bytes` begin with, if it has only a sign, digits and a fraction.
#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<usize> {
    let after_digits = |start: usize| {
        let count = bytes[start..].iter().position(|byte| !byte.is_ascii_digit())?;
        (count > 0).then_some(start + count)
    };
    let start = usize::from(*bytes.first()? == b'-');
    let whole = after_digits(start).filter(|&end| end == start + 1 || bytes[start] != b'0')?;
    let end = if bytes[whole] == b'.' { after_digits(whole + 1)? } else { whole };
    (!bytes[end].is_ascii_alphabetic()).then_some(end)
}

/// `rest` is the text from the fault onwards.
fn unreadable(kind: &ParseErrorKind, rest: &str) -> Problem {
    let problem = Problem::error(kind.to_string().to_lowercase());
    match (kind, rest.chars().next()) {
        (ParseErrorKind::UnexpectedToken, Some(character)) => stray(character),
        (ParseErrorKind::String(_), Some('\\')) => problem.hint(BACKSLASH_HINT),
        _ => problem,
    }
}
