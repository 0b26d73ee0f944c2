//! The values that a Lua file describes.

use std::{fmt, rc::Rc};

use setdress_core::{Name, Origin};

use super::literal::float_text;

/// A value, and where it is spelled out.
#[derive(Clone, Debug)]
pub struct Value {
    pub data: Data,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Data {
    Nil,
    Flag(bool),
    Integer(i64),
    Float(f64),
    Text(Name),
    Table(Rc<Table>),
}

#[derive(Debug, Default)]
pub struct Table {
    pub list: Vec<Value>,
    /// Sorted by key, and none is nil. A key that is not text is spelled like `[7]`.
    pub fields: Vec<Field>,
    /// How many values it holds, counting a shared table each time that it appears.
    pub size: usize,
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: Name,
    /// Of the key.
    pub origin: Origin,
    pub value: Value,
}

impl Value {
    pub fn as_table(&self) -> Option<&Table> {
        match &self.data {
            Data::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        match self.data {
            Data::Integer(number) => Some(number as f64),
            Data::Float(number) => Some(number),
            _ => None,
        }
    }

    /// How many values it is, itself included. A long text weighs as several.
    pub fn size(&self) -> usize {
        const BYTES_PER_VALUE: usize = 32;
        1 + match &self.data {
            Data::Table(table) => table.size,
            Data::Text(text) => text.len() / BYTES_PER_VALUE,
            _ => 0,
        }
    }
}

impl Table {
    /// `fields` must be sorted by key.
    pub fn new(mut list: Vec<Value>, mut fields: Vec<Field>) -> Self {
        fields.retain(|field| !matches!(field.value.data, Data::Nil));
        // `{ [1] = "a", [2] = "b" }` is a list too.
        if fields.iter().any(|field| field.key.starts_with('[')) {
            let mut listed = vec![false; fields.len()];
            while let Some(index) = position(&fields, &format!("[{}]", list.len() + 1)) {
                list.push(fields[index].value.clone());
                listed[index] = true;
            }
            fields = fields.into_iter().zip(listed).filter_map(|(field, listed)| (!listed).then_some(field)).collect();
        }
        let values = || list.iter().chain(fields.iter().map(|field| &field.value));
        let size = values().map(Value::size).fold(0, usize::saturating_add);
        let depth = 1 + values().filter_map(Value::as_table).map(|table| table.depth).max().unwrap_or(0);
        Self { list, fields, size, depth }
    }

    /// The value under exactly this key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let number = key.strip_prefix('[').and_then(|key| key.strip_suffix(']')?.parse::<usize>().ok());
        let listed = number.and_then(|number| self.list.get(number.checked_sub(1)?));
        listed.or_else(|| Some(&self.fields[position(&self.fields, key)?].value))
    }
}

fn position(fields: &[Field], key: &str) -> Option<usize> {
    fields.binary_search_by(|field| field.key.as_str().cmp(key)).ok()
}

/// As a message shows it.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => write!(f, "nil"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{}", float_text(*number)),
            Self::Text(text) => write!(f, "the text \"{text:.60}\""),
            Self::Table(_) => write!(f, "a table"),
        }
    }
}
