//! The tokens of a Lua file, without its spaces and comments.

use std::{mem, sync::Arc};

use full_moon::{
    LuaVersion,
    tokenizer::{Lexer, LexerResult, Position, Symbol, Token, TokenType, TokenizerErrorType},
};
use setdress_core::{Name, Origin, Problem};

pub const DATA_HINT: &str = "the file is data: it may hold tables, `local` values, field access, arithmetic and `..`";

pub struct Tokens<'a> {
    lexer: Lexer,
    text: &'a str,
    /// How far the lexer has come.
    reached: Position,
    file: Arc<str>,
    current: Token,
    next: Token,
}

impl<'a> Tokens<'a> {
    pub fn new(file: &Arc<str>, text: &'a str) -> Result<Self, Problem> {
        let end = || Token::new(TokenType::Eof);
        let lexer = Lexer::new_lazy(text, LuaVersion::lua54());
        let mut tokens =
            Self { lexer, text, reached: Position::default(), file: file.clone(), current: end(), next: end() };
        tokens.advance()?;
        tokens.advance()?;
        Ok(tokens)
    }

    pub fn current(&self) -> &TokenType {
        self.current.token_type()
    }

    pub fn symbol(&self) -> Option<Symbol> {
        symbol(&self.current)
    }

    pub fn next_symbol(&self) -> Option<Symbol> {
        symbol(&self.next)
    }

    /// Of the current token.
    pub fn origin(&self) -> Origin {
        self.origin_of(self.current.start_position())
    }

    pub fn advance(&mut self) -> Result<(), Problem> {
        let token = loop {
            // The lexer panics on this one.
            if self.text.as_bytes().get(self.reached.bytes()) == Some(&b'`') {
                return Err(crate::read::stray('`').at(&self.origin_of(self.reached)));
            }
            match self.lexer.process_next() {
                None => break Token::new(TokenType::Eof),
                Some(LexerResult::Ok(token)) if token.token_type().is_trivia() => self.reached = token.end_position(),
                Some(LexerResult::Ok(token)) => break token,
                Some(LexerResult::Fatal(errors) | LexerResult::Recovered(_, errors)) => {
                    let error = &errors[0];
                    return Err(unreadable(error.error()).at(&self.origin_of(error.position())));
                }
            }
        };
        self.reached = token.end_position();
        self.current = mem::replace(&mut self.next, token);
        Ok(())
    }

    /// Passes `symbol` if it is the current token.
    pub fn take(&mut self, symbol: Symbol) -> Result<bool, Problem> {
        let found = self.symbol() == Some(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub fn expect(&mut self, symbol: Symbol) -> Result<(), Problem> {
        if self.take(symbol)? { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    pub fn name(&mut self) -> Result<Name, Problem> {
        let TokenType::Identifier { identifier } = self.current() else { return Err(self.unexpected("a name")) };
        let name = Name::new(identifier.as_str());
        self.advance()?;
        Ok(name)
    }

    /// Says why the current token cannot stand here.
    pub fn unexpected(&self, wanted: &str) -> Problem {
        use Symbol::*;
        let refused = |what: &str| Problem::error(format!("{what} is not allowed")).hint(DATA_HINT);
        let problem = match self.symbol() {
            Some(For | While | Repeat) => refused("a loop"),
            Some(Function) => refused("a function"),
            Some(
                symbol @ (If | Do | Goto | And | Or | Not | Hash | Ellipsis | TwoEqual | TildeEqual | LessThan
                | LessThanEqual | GreaterThan | GreaterThanEqual | Ampersand | Pipe | Tilde | DoubleLessThan
                | DoubleGreaterThan),
            ) => refused(&format!("`{symbol}`")),
            _ if *self.current() == TokenType::Eof => Problem::error(format!("expected {wanted}, but the file ends")),
            symbol => Problem {
                hint: match symbol {
                    Some(DoubleSlash | Slash) => Some("a comment begins with `--`".into()),
                    Some(LeftBracket) => Some("a list goes between `{` and `}`".into()),
                    Some(Colon) => Some("a field is written `NAME = value`".into()),
                    _ => None,
                },
                ..Problem::error(format!("expected {wanted}, but found `{:.40}`", self.current.to_string()))
            },
        };
        problem.at(&self.origin())
    }

    fn origin_of(&self, position: Position) -> Origin {
        Origin {
            file: self.file.clone(),
            line: position.line().max(1) as u32,
            column: position.character().max(1) as u32,
        }
    }
}

fn symbol(token: &Token) -> Option<Symbol> {
    match token.token_type() {
        TokenType::Symbol { symbol } => Some(*symbol),
        _ => None,
    }
}

fn unreadable(error: &TokenizerErrorType) -> Problem {
    match error {
        TokenizerErrorType::UnexpectedToken(character) => crate::read::stray(*character),
        other => Problem::error(other.to_string()),
    }
}
