//! Walks the objects and lists of a JSON text for serde. Only byte offsets are kept until a position is asked for.

use std::{borrow::Cow, collections::BTreeSet, fmt, sync::Arc};

use jsonc_parser::tokens::Token;
use serde::de::{self, Deserialize, DeserializeSeed, IgnoredAny, IntoDeserializer};
use setdress_core::Problem;

use super::{
    tokens::{Position, Tokens},
    typed::Typed,
    types::HINT_MARK,
};
use crate::read::{MAX_DEPTH, about, too_deep, unknown_field};

/// Unknown fields past this many different ones pass without a warning.
const MAX_WARNINGS: usize = 100;

pub fn read<'a, T: Deserialize<'a>>(file: &Arc<str>, text: &'a str) -> Result<(T, Vec<Problem>), Problem> {
    let (tokens, unknown, warnings) = (Tokens::new(text), BTreeSet::new(), Vec::new());
    let mut reader = Reader { file: file.clone(), text, tokens, known: Position::START, depth: 0, unknown, warnings };
    let whole = reader.next().and_then(|token| reader.value(token, std::marker::PhantomData)).and_then(|value| {
        match reader.scan()? {
            None => Ok(value),
            Some(token) => Err(reader.unexpected(&token, "the end of the file")),
        }
    });
    match whole {
        Ok(value) => Ok((value, reader.warnings)),
        Err(Error(fault)) => {
            let Fault { mut problem, offset, whole } = *fault;
            if !whole {
                problem.message.insert_str(0, "the file ");
            }
            Err(problem.at(&reader.position(offset.unwrap_or(0)).origin(file)))
        }
    }
}

pub struct Reader<'a> {
    file: Arc<str>,
    text: &'a str,
    pub tokens: Tokens<'a>,
    /// The last position worked out.
    known: Position,
    depth: usize,
    /// Each unknown field is reported once for each kind of object.
    unknown: BTreeSet<(&'static str, Cow<'a, str>)>,
    warnings: Vec<Problem>,
}

impl<'a> Reader<'a> {
    pub fn position(&mut self, offset: usize) -> Position {
        self.known = self.known.moved_to(offset, self.text);
        self.known
    }

    #[inline(always)]
    fn scan(&mut self) -> Result<Option<Token<'a>>, Error> {
        self.tokens.next().map_err(|problem| Error::whole(*problem).at(self.tokens.start))
    }

    #[inline(always)]
    fn next(&mut self) -> Result<Token<'a>, Error> {
        // With no offset of its own, this is placed at the innermost object or list.
        self.scan()?.ok_or_else(|| {
            Error::whole(Problem::error(if self.depth == 0 { "the file is empty" } else { "this is never closed" }))
        })
    }

    /// Reads the value that begins with `token`, the last one scanned.
    pub fn value<S: DeserializeSeed<'a>>(&mut self, token: Token<'a>, seed: S) -> Result<S::Value, Error> {
        let start = self.tokens.start;
        seed.deserialize(Typed { reader: self, token }).map_err(|error| error.at(start))
    }

    pub fn unexpected(&self, token: &Token, wanted: &str) -> Error {
        let problem = match token {
            Token::Word(word) => Problem::error(format!("expected {wanted}, but found `{word:.40}`"))
                .hint("text goes in straight double quotes; true, false and null are lower case"),
            _ => Problem::error(format!("expected {wanted}, but found `{:.40}`", token.as_str())),
        };
        Error::whole(problem).at(self.tokens.start)
    }

    /// Lets `visit` read the object or list that has just been opened.
    pub fn inside<T>(
        &mut self,
        close: Token<'static>,
        shape: Option<Shape>,
        visit: impl FnOnce(&mut Inside<'_, 'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::whole(too_deep()));
        }
        let mut inside = Inside { reader: self, close, shape, count: 0, closed: false, pending: None };
        let value = visit(&mut inside).map_err(|mut error| {
            // Serde refuses a repeated field after its key, and a missing one after the whole object.
            if let Some((.., start)) = inside.pending {
                error = error.at(start);
            }
            shape.iter().fold(error, |error, shape| {
                error.completed(|p| Problem {
                    message: format!("this {} {}", shape.name.to_lowercase(), p.message),
                    ..p
                })
            })
        })?;
        let count = inside.count;
        if inside.advance()?.is_some() {
            return Err(de::Error::custom(format_args!("should have {count} values, but has more")));
        }
        self.depth -= 1;
        Ok(value)
    }
}

/// A struct that is being read.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

/// The contents of an object or list.
pub struct Inside<'r, 'a> {
    reader: &'r mut Reader<'a>,
    close: Token<'static>,
    shape: Option<Shape>,
    count: usize,
    closed: bool,
    /// The key that has been handed over, the first token of its value, and the key's offset.
    pending: Option<(Cow<'a, str>, Token<'a>, usize)>,
}

impl<'a> Inside<'_, 'a> {
    /// The first token of the next element or field.
    #[inline(always)]
    fn advance(&mut self) -> Result<Option<Token<'a>>, Error> {
        if self.closed {
            return Ok(None);
        }
        let closes = |token: &Token| std::mem::discriminant(token) == std::mem::discriminant(&self.close);
        let mut token = self.reader.next()?;
        if self.count > 0 && !closes(&token) {
            if !matches!(token, Token::Comma) {
                return Err(self.reader.unexpected(&token, &format!("`,` or `{}`", self.close.as_str())));
            }
            token = self.reader.next()?;
        }
        self.count += 1;
        self.closed = closes(&token);
        Ok((!self.closed).then_some(token))
    }

    #[inline(always)]
    fn after_colon(&mut self) -> Result<Token<'a>, Error> {
        match self.reader.next()? {
            Token::Colon => self.reader.next(),
            token => Err(self.reader.unexpected(&token, "`:`")),
        }
    }

    fn skip_unknown(&mut self, shape: Shape, key: Cow<'a, str>, start: usize, token: Token<'a>) -> Result<(), Error> {
        let reader = &mut *self.reader;
        if reader.unknown.len() < MAX_WARNINGS && reader.unknown.insert((shape.name, key.clone())) {
            let problem = unknown_field(&key, &format!("this {}", shape.name.to_lowercase()), shape.fields);
            let origin = reader.position(start).origin(&reader.file);
            reader.warnings.push(problem.at(&origin));
        }
        reader.value(token, std::marker::PhantomData::<IgnoredAny>).map(drop)
    }
}

impl<'a> de::SeqAccess<'a> for Inside<'_, 'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.advance()?.map(|token| self.reader.value(token, seed)).transpose()
    }
}

impl<'a> de::MapAccess<'a> for Inside<'_, 'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        while let Some(token) = self.advance()? {
            let start = self.reader.tokens.start;
            let key = match token {
                Token::String(key) => key,
                Token::Word(key) => key.into(),
                token => return Err(self.reader.unexpected(&token, "a field's name in quotes")),
            };
            let Some(shape) = self.shape else {
                let read = self.reader.value(Token::String(key.clone()), seed);
                let read = read.map_err(|error| error.completed(|problem| about(&key, problem)))?;
                self.pending = Some((key, self.after_colon()?, start));
                return Ok(Some(read));
            };
            let token = self.after_colon()?;
            match shape.fields.iter().find(|field| field.eq_ignore_ascii_case(&key)) {
                None => self.skip_unknown(shape, key, start, token)?,
                Some(_) if matches!(token, Token::Null) => {}
                Some(field) => {
                    self.pending = Some((key, token, start));
                    return seed.deserialize(field.into_deserializer()).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, token, _) = self.pending.take().ok_or_else(|| de::Error::custom("has a value with no key"))?;
        self.reader.value(token, seed).map_err(|error| error.completed(|problem| about(&key, problem)))
    }
}

/// A problem on its way out, which gains its place and subject from what encloses it.
#[derive(Debug)]
pub struct Error(Box<Fault>);

#[derive(Debug)]
struct Fault {
    problem: Problem,
    offset: Option<usize>,
    /// Whether the message is a whole sentence, and not the end of one.
    whole: bool,
}

impl Error {
    /// `problem` ends a sentence that begins with the field.
    pub fn new(problem: Problem) -> Self {
        Self(Box::new(Fault { problem, offset: None, whole: false }))
    }

    fn whole(problem: Problem) -> Self {
        Self::new(problem).completed(|problem| problem)
    }

    fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    fn completed(mut self, complete: impl FnOnce(Problem) -> Problem) -> Self {
        if !self.0.whole {
            (self.0.problem, self.0.whole) = (complete(self.0.problem), true);
        }
        self
    }
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        let message = message.to_string();
        Self::new(match message.rsplit_once(HINT_MARK) {
            Some((message, hint)) => {
                Problem { hint: (!hint.is_empty()).then(|| hint.into()), ..Problem::error(message) }
            }
            None => Problem::error(message),
        })
    }

    fn invalid_type(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        Self::custom(format_args!("should be {wanted}, but is {:.80}", found.to_string()))
    }

    fn invalid_value(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn invalid_length(length: usize, wanted: &dyn de::Expected) -> Self {
        Self::custom(format_args!("should be {wanted}, but has {length}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("needs `{field}`"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom(format_args!("gives `{field}` twice"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.problem.fmt(f)
    }
}

impl std::error::Error for Error {}
