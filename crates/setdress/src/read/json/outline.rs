//! Finds where a path leads in a JSON text that has already been read.

use std::{collections::BTreeMap, sync::Arc};

use jsonc_parser::tokens::Token;
use setdress_core::{Name, Origin, Step};

use super::tokens::{Position, Tokens};

/// Remembers the objects and lists that it has been through, so that many paths cost little more than one.
#[derive(Debug, Default)]
pub struct Outline {
    /// By the offset of the object or list: each value in it, with its key if it has one.
    children: BTreeMap<usize, Vec<(Option<Name>, Position)>>,
}

impl Outline {
    /// The start of the last value on `path` that is written in `text`.
    pub fn find(&mut self, file: &Arc<str>, text: &str, path: &[Step]) -> Origin {
        let mut tokens = Tokens::new(text);
        let mut reached = Position::START.moved_to(tokens.next().map_or(0, |_| tokens.start()), text);
        for step in path {
            let children = self.children.entry(reached.offset).or_insert_with(|| children(text, reached));
            let child = match step {
                // One value that stands for a list.
                Step::Index(_) if !text[reached.offset..].starts_with('[') => continue,
                Step::Index(index) => children.get(*index),
                Step::Field(name) => {
                    children.iter().find(|(key, _)| key.as_ref().is_some_and(|key| key.eq_ignore_ascii_case(name)))
                }
            };
            let Some((_, position)) = child else { break };
            reached = *position;
        }
        reached.origin(file)
    }
}

fn children(text: &str, parent: Position) -> Vec<(Option<Name>, Position)> {
    let mut tokens = Tokens::new(&text[parent.offset..]);
    let in_object = match tokens.next() {
        Ok(Some(Token::OpenBrace)) => true,
        Ok(Some(Token::OpenBracket)) => false,
        _ => return Vec::new(),
    };
    let (mut found, mut position, mut key, mut depth) = (Vec::new(), parent, None, 0);
    while let Ok(Some(token)) = tokens.next() {
        match token {
            Token::CloseBrace | Token::CloseBracket if depth == 0 => break,
            Token::CloseBrace | Token::CloseBracket => depth -= 1,
            Token::Comma | Token::Colon => {}
            _ if depth == 0 && in_object && key.is_none() => key = Some(token.as_str().into()),
            _ => {
                if depth == 0 {
                    position = position.moved_to(parent.offset + tokens.start(), text);
                    found.push((key.take(), position));
                }
                depth += usize::from(matches!(token, Token::OpenBrace | Token::OpenBracket));
            }
        }
    }
    found
}
