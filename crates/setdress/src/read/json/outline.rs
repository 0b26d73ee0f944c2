//! Where values lie in a JSON text that has already been read.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use jsonc_parser::tokens::Token;
use setdress_core::{Name, Origin, Step};

use super::tokens::{Position, Tokens};

/// A field of an object or an element of a list. Offsets are bytes.
#[derive(Clone, Debug)]
pub struct Span {
    key: Option<Name>,
    /// Of its key, if it has one.
    pub start: usize,
    /// Of its value.
    position: Position,
    pub end: usize,
    /// The comma after it.
    pub comma: Option<usize>,
}

impl Span {
    /// The outermost value, and whatever follows it.
    pub fn root(text: &str) -> Self {
        let mut tokens = Tokens::new(text);
        let start = tokens.next().map_or(0, |_| tokens.start);
        Self { key: None, start, position: Position::START.moved_to(start, text), end: text.len(), comma: None }
    }

    pub fn value(&self) -> Range<usize> {
        self.position.offset..self.end
    }

    pub fn is_list(&self, text: &str) -> bool {
        text[self.value()].starts_with('[')
    }

    /// The field that the reader takes: in any letter case, and a `null` one only if there is no other.
    pub fn field<'a>(fields: &'a [Self], key: &str, text: &str) -> Option<&'a Self> {
        let named = fields.iter().filter(|field| field.key.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(key)));
        named.min_by_key(|field| &text[field.value()] == "null")
    }

    /// The fields or elements of its value.
    pub fn children(&self, text: &str) -> Vec<Self> {
        let (mut tokens, base) = (Tokens::new(&text[self.value()]), self.position.offset);
        let in_object = matches!(tokens.next(), Ok(Some(Token::OpenBrace)));
        let (mut found, mut key) = (Vec::<Self>::new(), None);
        while let Ok(Some(token)) = tokens.next() {
            let start = base + tokens.start;
            match (&token, found.last_mut()) {
                (Token::CloseBrace | Token::CloseBracket, _) => break,
                (Token::Comma, Some(last)) => last.comma = Some(start),
                (Token::Colon, _) => {}
                _ if in_object && key.is_none() => key = Some((Name::new(token.as_str()), start)),
                (_, last) => {
                    if matches!(token, Token::OpenBrace | Token::OpenBracket) && tokens.pass_contents().is_none() {
                        break;
                    }
                    let position = last.map_or(self.position, |last| last.position).moved_to(start, text);
                    let ((key, key_start), end) = (key.take().unzip(), base + tokens.end);
                    found.push(Self { key, start: key_start.unwrap_or(start), position, end, comma: None });
                }
            }
        }
        found
    }
}

/// Remembers the objects and lists that it has been through, so that many paths cost little more than one.
#[derive(Debug, Default)]
pub struct Outline {
    /// By the offset of their parent.
    children: BTreeMap<usize, Vec<Span>>,
}

impl Outline {
    /// The start of the last value on `path` that is written in `text`.
    pub fn find(&mut self, file: &Arc<str>, text: &str, path: &[Step]) -> Origin {
        let mut reached = Span::root(text);
        for step in path {
            let children = self.children.entry(reached.position.offset).or_insert_with(|| reached.children(text));
            let child = match step {
                Step::Field(name) => Span::field(children, name, text),
                Step::Index(index) if reached.is_list(text) => children.get(*index),
                // One value that stands for a list.
                Step::Index(_) => continue,
            };
            let Some(child) = child else { break };
            reached = child.clone();
        }
        reached.position.origin(file)
    }
}
