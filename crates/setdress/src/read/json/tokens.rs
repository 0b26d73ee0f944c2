//! The tokens of a JSON text, without its comments, and their positions.

use std::sync::Arc;

use jsonc_parser::{
    Scanner, ScannerOptions,
    errors::{ParseError, ParseErrorKind},
    tokens::Token,
};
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

pub struct Tokens<'a>(Scanner<'a>);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        // Odd numbers are let through, to be refused with the name of their field.
        let options = ScannerOptions {
            allow_single_quoted_strings: true,
            allow_hexadecimal_numbers: true,
            allow_unary_plus_numbers: true,
            allow_bare_decimal_point_numbers: true,
            allow_non_finite_numbers: true,
            allow_extended_string_escapes: false,
        };
        Self(Scanner::new(text, &options))
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Token<'a>>, ParseError> {
        loop {
            match self.0.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                token => return token,
            }
        }
    }

    /// The byte offset of the last token.
    pub fn start(&self) -> usize {
        self.0.token_start()
    }

    /// The byte offset after the last token.
    pub fn end(&self) -> usize {
        self.0.token_end()
    }
}

pub fn unreadable(error: &ParseError, text: &str) -> Problem {
    let problem = Problem::error(error.kind().to_string().to_lowercase());
    match (error.kind(), text.get(error.range().start..).and_then(|rest| rest.chars().next())) {
        (ParseErrorKind::UnexpectedToken, Some(character)) => stray(character),
        _ if problem.message.contains("escape") || problem.message.contains("hex") => problem.hint(BACKSLASH_HINT),
        _ => problem,
    }
}
