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

    /// Punctuation and plain strings are most of a scene, and are much quicker to find without the scanner.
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
            _ => return self.scan(),
        }))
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

/// `rest` is the text from the fault onwards.
fn unreadable(kind: &ParseErrorKind, rest: &str) -> Problem {
    let problem = Problem::error(kind.to_string().to_lowercase());
    match (kind, rest.chars().next()) {
        (ParseErrorKind::UnexpectedToken, Some(character)) => stray(character),
        (ParseErrorKind::String(_), Some('\\')) => problem.hint(BACKSLASH_HINT),
        _ => problem,
    }
}
