//! JSON that keeps the order of its fields, and knows how it is laid out.

use std::fmt::Display;

/// A JSON value.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Text that is only ever replaced whole.
    Value(String),
    List(Layout, Vec<Form>),
    Object(Vec<(&'static str, Form)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// On one line.
    Row,
    /// An element to a line.
    Column,
    /// As `Column`, but the elements are known by their `id` and their order does not count.
    Named,
    /// As `Named`, but they are read into a map, which forgets the order that they were written in.
    Keyed,
}

impl Form {
    /// A number or a flag.
    pub fn plain(value: impl Display) -> Self {
        let text = value.to_string();
        Self::Value(if text == "-0" { "0".into() } else { text })
    }

    pub fn text(text: &str) -> Self {
        Self::Value(serde_json::Value::from(text).to_string())
    }

    pub fn numbers(numbers: impl IntoIterator<Item: Display>) -> Self {
        Self::List(Layout::Row, numbers.into_iter().map(Self::plain).collect())
    }

    /// The same text, as one value.
    pub fn whole(self) -> Self {
        Self::Value(self.written("\n"))
    }

    pub fn field(&self, key: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|field| field.0 == key).map(|field| &field.1)
    }

    /// `newline` ends a line, and indents the next as far as the one that this begins on.
    pub fn written(&self, newline: &str) -> String {
        match self {
            Self::Value(text) => text.clone(),
            Self::List(layout, items) if *layout == Layout::Row || items.is_empty() => {
                format!("[{}]", items.iter().map(|item| item.written(newline)).collect::<Vec<_>>().join(", "))
            }
            Self::List(_, items) => {
                let inner = format!("{newline}  ");
                let lines: Vec<_> = items.iter().map(|item| inner.clone() + &item.written(&inner)).collect();
                format!("[{}{newline}]", lines.join(","))
            }
            Self::Object(fields) => {
                let fields = fields.iter().map(|(key, value)| format!("\"{key}\": {}", value.written(newline)));
                format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// An object in the making. What is at its default is left out.
#[derive(Default)]
pub struct Fields(Vec<(&'static str, Form)>);

impl Fields {
    pub fn with(self, key: &'static str, value: Form) -> Self {
        self.maybe(key, Some(value))
    }

    pub fn maybe(mut self, key: &'static str, value: Option<Form>) -> Self {
        self.0.extend(value.map(|value| (key, value)));
        self
    }

    pub fn text(self, key: &'static str, text: Option<&str>) -> Self {
        self.maybe(key, text.map(Form::text))
    }

    pub fn plain<T: Display + PartialEq>(self, key: &'static str, value: T, default: T) -> Self {
        self.maybe(key, (value != default).then(|| Form::plain(value)))
    }

    pub fn list<T>(self, key: &'static str, layout: Layout, items: &[T], form: impl Fn(&T) -> Form) -> Self {
        self.maybe(key, (!items.is_empty()).then(|| Form::List(layout, items.iter().map(form).collect())))
    }

    pub fn done(self) -> Form {
        Form::Object(self.0)
    }
}
