//! Works out the value that a Lua file returns.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use full_moon::tokenizer::{StringLiteralQuoteType, Symbol, TokenType};
use setdress_core::{Name, Origin, Problem};

use super::{
    Data, Field, Table, Value, literal, operator,
    tokens::{DATA_HINT, Tokens},
};
use crate::read::{Amount, MAX_DEPTH, Problems, names::MAX_LENGTH, too_deep};

/// Lines of `text` end in `\n` alone.
pub fn evaluate(file: &Arc<str>, text: &str, problems: &Problems) -> Result<Value, Problem> {
    Evaluator { tokens: Tokens::new(file, text)?, locals: BTreeMap::new(), depth: 0, problems }.file()
}

struct Evaluator<'a> {
    tokens: Tokens<'a>,
    locals: BTreeMap<Name, Value>,
    depth: usize,
    problems: &'a Problems,
}

impl Evaluator<'_> {
    fn file(mut self) -> Result<Value, Problem> {
        while !self.tokens.take(Symbol::Return)? {
            if self.tokens.take(Symbol::Local)? {
                self.local()?;
            } else if !self.tokens.take(Symbol::Semicolon)? {
                return Err(self.refused_statement());
            }
        }
        let value = self.expression(0)?;
        self.tokens.take(Symbol::Semicolon)?;
        match self.tokens.current() {
            TokenType::Eof => Ok(value),
            _ => Err(self.tokens.unexpected("the end of the file")),
        }
    }

    fn refused_statement(&self) -> Problem {
        if let TokenType::Identifier { identifier } = self.tokens.current() {
            let problem = Problem::error(format!(
                "`{:.60}` begins a call or an assignment, which is not allowed",
                identifier.as_str()
            ));
            return problem.at(&self.tokens.origin()).hint("the file is `local` values, and then `return { ... }`");
        }
        self.tokens.unexpected("`local` or `return`")
    }

    fn local(&mut self) -> Result<(), Problem> {
        let origin = self.tokens.origin();
        let names = self.separated(|this| {
            this.problems.spend(Amount::LuaValues, 1, &origin)?;
            let name = this.tokens.name()?;
            // An attribute, such as `<const>`.
            if this.tokens.take(Symbol::LessThan)? {
                this.tokens.name()?;
                this.tokens.expect(Symbol::GreaterThan)?;
            }
            Ok(name)
        })?;
        let values = if self.tokens.take(Symbol::Equal)? { self.separated(|this| this.expression(0))? } else { vec![] };
        let nil = Value { data: Data::Nil, origin };
        self.locals.extend(names.into_iter().zip(values.into_iter().chain(std::iter::repeat(nil))));
        Ok(())
    }

    fn separated<T>(&mut self, one: impl Fn(&mut Self) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
        let mut all = vec![one(self)?];
        while self.tokens.take(Symbol::Comma)? {
            all.push(one(self)?);
        }
        Ok(all)
    }

    /// Reads up to the first operator that binds no tighter than `floor`. All recursion passes through here.
    fn expression(&mut self, floor: u8) -> Result<Value, Problem> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep().at(&self.tokens.origin()));
        }
        let mut left = self.operand()?;
        while let Some(symbol) = self.tokens.symbol()
            && let Some((_, tightness)) = operator::binding(symbol).filter(|binding| binding.0 > floor)
        {
            let origin = self.tokens.origin();
            self.tokens.advance()?;
            let right = self.expression(tightness)?;
            left.data = operator::apply(symbol, &left, &right).map_err(|problem| problem.at(&origin))?;
            if let Data::Text(_) = left.data {
                self.problems.spend(Amount::LuaValues, left.size(), &origin)?;
            }
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Value, Problem> {
        let origin = self.tokens.origin();
        let data = match self.tokens.current() {
            TokenType::Identifier { .. } | TokenType::Symbol { symbol: Symbol::LeftParen } => {
                let value = self.access()?;
                return self.problems.spend(Amount::LuaValues, value.size(), &origin).map(|()| value);
            }
            TokenType::Symbol { symbol: Symbol::LeftBrace } => return self.table(origin),
            TokenType::Symbol { symbol: Symbol::Minus } => {
                self.tokens.advance()?;
                let data = operator::negate(&self.expression(operator::NEGATION)?);
                return Ok(Value { data: data.map_err(|problem| problem.at(&origin))?, origin });
            }
            TokenType::Symbol { symbol: Symbol::Nil } => Data::Nil,
            TokenType::Symbol { symbol: Symbol::True } => Data::Flag(true),
            TokenType::Symbol { symbol: Symbol::False } => Data::Flag(false),
            TokenType::Number { text } => {
                literal::number(text).ok_or_else(|| Problem::error("invalid number").at(&origin))?
            }
            TokenType::StringLiteral { literal, quote_type: StringLiteralQuoteType::Brackets, .. } => {
                Data::Text(literal.strip_prefix('\n').unwrap_or(literal).into())
            }
            TokenType::StringLiteral { literal, .. } => {
                Data::Text(literal::unescape(literal).map_err(|problem| problem.at(&origin))?)
            }
            _ => return Err(self.tokens.unexpected("a value")),
        };
        self.tokens.advance()?;
        let value = Value { data, origin };
        self.problems.spend(Amount::LuaValues, value.size(), &value.origin).map(|()| value)
    }

    /// A name or a bracketed expression, and the fields taken from it.
    fn access(&mut self) -> Result<Value, Problem> {
        let origin = self.tokens.origin();
        // An unknown name is held back, so that `math.max(1, 2)` is refused as the call that it is.
        let mut value = if self.tokens.take(Symbol::LeftParen)? {
            let value = self.expression(0)?;
            self.tokens.expect(Symbol::RightParen)?;
            Ok(value)
        } else {
            let name = self.tokens.name()?;
            self.locals.get(&name).cloned().ok_or_else(|| {
                let known = self.locals.keys().map(Name::as_str).chain(["true", "false"]);
                let problem = Problem::error(format!("`{name:.60}` is not defined")).at(&origin);
                problem.hint("text goes in quotes, and a name needs a `local` above it").suggest(&name, known)
            })
        };
        loop {
            let key = if self.tokens.take(Symbol::Dot)? {
                self.tokens.name()?
            } else if self.tokens.symbol() == Some(Symbol::LeftBracket) {
                self.bracketed_key()?
            } else if matches!(self.tokens.current(), TokenType::StringLiteral { .. })
                || matches!(self.tokens.symbol(), Some(Symbol::LeftParen | Symbol::LeftBrace | Symbol::Colon))
            {
                let hint = if self.depth > 1 { "if none is meant, `=` or `,` is missing" } else { DATA_HINT };
                return Err(Problem::error("a call is not allowed").at(&origin).hint(hint));
            } else {
                return value;
            };
            value = value.and_then(|value| field_of(&value, &key).map_err(|problem| problem.at(&origin)));
        }
    }

    fn bracketed_key(&mut self) -> Result<Name, Problem> {
        self.tokens.advance()?;
        let key = self.expression(0)?;
        self.tokens.expect(Symbol::RightBracket)?;
        match key.data {
            Data::Text(text) if text.len() > MAX_LENGTH => {
                Err(Problem::error(format!("this key is over {MAX_LENGTH} bytes long")).at(&key.origin))
            }
            Data::Text(text) => Ok(text),
            Data::Float(number) if number.is_nan() => Err(Problem::error("a key cannot be nan").at(&key.origin)),
            Data::Float(number) if number.fract() == 0.0 => Ok(format!("[{}]", number as i64).into()),
            Data::Nil | Data::Table(_) => Err(Problem::error(format!("a key cannot be {}", key.data)).at(&key.origin)),
            data => Ok(format!("[{data}]").into()),
        }
    }

    fn table(&mut self, origin: Origin) -> Result<Value, Problem> {
        self.problems.spend(Amount::LuaValues, 1, &origin)?;
        self.tokens.advance()?;
        let (mut list, mut fields) = (Vec::new(), Vec::new());
        while !self.tokens.take(Symbol::RightBrace)? {
            if *self.tokens.current() == TokenType::Eof {
                return Err(Problem::error("this `{` is never closed").at(&origin));
            }
            let bracketed = self.tokens.symbol() == Some(Symbol::LeftBracket);
            if bracketed || self.tokens.next_symbol() == Some(Symbol::Equal) {
                let origin = self.tokens.origin();
                let key = if bracketed { self.bracketed_key()? } else { self.tokens.name()? };
                self.tokens.expect(Symbol::Equal)?;
                fields.push(Field { key, origin, value: self.expression(0)? });
            } else {
                list.push(self.expression(0)?);
            }
            let ends = self.tokens.symbol() == Some(Symbol::RightBrace) || *self.tokens.current() == TokenType::Eof;
            if !(ends || self.tokens.take(Symbol::Comma)? || self.tokens.take(Symbol::Semicolon)?) {
                return Err(self.tokens.unexpected("`,` or `}`"));
            }
        }
        // Of equal keys the last written stays, as in Lua.
        fields.reverse();
        fields.sort_by(|a, b| a.key.cmp(&b.key));
        fields.dedup_by(|earlier, later| {
            let repeated = earlier.key == later.key;
            if repeated {
                self.problems.add(crate::read::repeated(&later.key, earlier.origin.line).at(&later.origin));
            }
            repeated
        });
        let table = Table::new(list, fields);
        if table.depth > MAX_DEPTH {
            Err(too_deep().at(&origin))
        } else {
            Ok(Value { data: Data::Table(Rc::new(table)), origin })
        }
    }
}

fn field_of(value: &Value, key: &str) -> Result<Value, Problem> {
    let table = value.as_table();
    table.and_then(|table| table.get(key)).cloned().ok_or_else(|| {
        let known = table.iter().flat_map(|table| &table.fields).map(|field| field.key.as_str());
        Problem::error(format!("`{key:.60}` is not a field of {}", value.data)).suggest(key, known)
    })
}
