//! Hands one JSON value to serde as the type that it asks for.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};
use setdress_core::Problem;

use super::{
    reader::{Error, Reader, Shape},
    types::LOCATED,
};
use crate::read::names;

/// The value that begins with `token`, the last one scanned.
pub struct Typed<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub token: Token<'a>,
}

impl Typed<'_, '_> {
    fn should_be(&self, wanted: &str) -> Error {
        let found = match &self.token {
            Token::OpenBrace => "an object".into(),
            Token::OpenBracket => "a list".into(),
            Token::String(text) => format!("the text \"{text:.60}\""),
            Token::Number(_) | Token::Boolean(_) | Token::Null => format!("{:.60}", self.token.as_str()),
            token => return self.reader.unexpected(token, wanted),
        };
        Error::new(Problem::error(format!("should be {wanted}, but is {found}")))
    }

    #[inline]
    fn float(&self) -> Result<f64, Error> {
        let Token::Number(text) = self.token else { return Err(self.should_be("a number")) };
        text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| self.should_be("a finite number"))
    }

    fn integer(&self) -> Result<i128, Error> {
        /// Floats count whole numbers exactly up to here.
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let whole = || self.float().ok().filter(|number| number.fract() == 0.0 && number.abs() <= EXACT);
        let typed = if let Token::Number(text) = self.token { text.parse().ok() } else { None };
        typed.or_else(|| Some(whole()? as i128)).ok_or_else(|| self.should_be("a whole number"))
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            let beyond = |_| self.should_be(&format!("from {} to {}", <$type>::MIN, <$type>::MAX));
            visitor.$visit(self.integer()?.try_into().map_err(beyond)?)
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Typed<'_, 'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.token {
            Token::OpenBrace => self.reader.inside(Token::CloseBrace, None, |inside| visitor.visit_map(inside)),
            Token::OpenBracket => self.reader.inside(Token::CloseBracket, None, |inside| visitor.visit_seq(inside)),
            Token::String(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
            Token::String(Cow::Owned(text)) => visitor.visit_string(text),
            Token::Boolean(flag) => visitor.visit_bool(flag),
            Token::Null => visitor.visit_unit(),
            Token::Number(text) => match (text.parse(), text.parse()) {
                (Ok(number), _) => visitor.visit_u64(number),
                (_, Ok(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(self.float()?),
            },
            _ => Err(self.should_be("a value")),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Token::Boolean(flag) = self.token else { return Err(self.should_be("true or false")) };
        visitor.visit_bool(flag)
    }

    integers! {
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
    }

    fn deserialize_i128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_i128(self.integer()?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.float()? as f32;
        if number.is_finite() { visitor.visit_f32(number) } else { Err(self.should_be("a smaller number")) }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.float()?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Token::String(_) = self.token else { return Err(self.should_be("text in quotes")) };
        self.deserialize_any(visitor)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if matches!(self.token, Token::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.token {
            Token::OpenBracket => self.deserialize_any(visitor),
            _ => visitor.visit_seq(Alone { before: None, value: Some(self) }),
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let Token::OpenBracket = self.token else { return Err(self.should_be(&format!("a list of {length}"))) };
        self.deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let Token::OpenBrace = self.token else { return Err(self.should_be("an object")) };
        self.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Token::OpenBrace = self.token else { return Err(self.should_be("an object")) };
        self.reader.inside(Token::CloseBrace, Some(Shape { name, fields }), |inside| visitor.visit_map(inside))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        if name != LOCATED {
            return visitor.visit_newtype_struct(self);
        }
        let position = self.reader.position(self.reader.tokens.start);
        let before = Some(u64::from(position.line) << 32 | u64::from(position.column));
        visitor.visit_seq(Alone { before, value: Some(self) })
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Token::String(text) = &self.token else { return Err(self.should_be("text in quotes")) };
        let known: Vec<_> = variants.iter().map(|variant| (*variant, *variant)).collect();
        visitor.visit_enum(names::keyword(text, &known).map_err(Error::new)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 u128 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

/// One value as a list, after its position if that is wanted.
struct Alone<'r, 'a> {
    before: Option<u64>,
    value: Option<Typed<'r, 'a>>,
}

impl<'a> de::SeqAccess<'a> for Alone<'_, 'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match self.before.take() {
            Some(position) => seed.deserialize(position.into_deserializer()).map(Some),
            None => self.value.take().map(|value| seed.deserialize(value)).transpose(),
        }
    }
}
