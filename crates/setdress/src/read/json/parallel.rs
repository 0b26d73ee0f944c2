//! Reads the elements of one long list on all cores.

use std::sync::Arc;

use jsonc_parser::tokens::Token;
use rayon::prelude::*;
use serde::Deserialize;

use super::{reader, tokens::Tokens};

/// The objects in the list that is the field `key` of the outermost object, and the text with that list emptied.
///
/// `None` if there is anything to say about them, a warning included. Reading the text as a whole then says it.
pub fn take_list<'a, T: Deserialize<'a> + Send>(text: &'a str, key: &str) -> Option<(Vec<T>, String)> {
    let (mut tokens, file) = (Tokens::new(text), Arc::from(""));
    open_list(&mut tokens, key)?;
    let (start, mut end, mut is_first) = (tokens.end, None, true);
    let objects = std::iter::from_fn(|| {
        let mut token = tokens.next().ok()??;
        if !std::mem::take(&mut is_first) && token != Token::CloseBracket {
            token = (token == Token::Comma).then(|| tokens.next().ok()?)??;
        }
        let start = tokens.start;
        end = (token == Token::CloseBracket).then_some(start);
        (token == Token::OpenBrace).then(|| tokens.pass_contents())??;
        Some(&text[start..tokens.end])
    });
    let read = |(index, object)| {
        let (value, warnings) = reader::read::<T>(&file, object).ok()?;
        warnings.is_empty().then_some((index, value))
    };
    let mut values: Vec<(usize, T)> = objects.fuse().enumerate().par_bridge().map(read).collect::<Option<_>>()?;
    values.sort_by_cached_key(|(index, _)| *index);
    Some((values.into_iter().map(|(_, value)| value).collect(), [&text[..start], &text[end?..]].concat()))
}

/// Goes to just inside the list.
fn open_list(tokens: &mut Tokens, key: &str) -> Option<()> {
    (tokens.next().ok()?? == Token::OpenBrace).then_some(())?;
    let mut is_wanted = false;
    loop {
        match tokens.next().ok()?? {
            Token::OpenBracket if is_wanted => return Some(()),
            Token::OpenBrace | Token::OpenBracket => tokens.pass_contents()?,
            Token::Colon => {}
            token => is_wanted = token.as_str().eq_ignore_ascii_case(key),
        }
    }
}
