//! Reads a table's fields by name and kind. A bad field is noted and left out, so that the rest are still checked.

use std::{cell::RefCell, ops::RangeInclusive};

use setdress_core::{Name, Origin, Problem};

use super::{Data, Field, Table, Value};
use crate::read::{Problems, about, names, unknown_field};

/// A table whose keys match in any letter case.
pub struct Fields<'a> {
    /// The table, and then those that it takes missing fields from.
    layers: Vec<&'a Table>,
    asked: RefCell<Vec<&'static str>>,
    pub origin: &'a Origin,
    pub problems: &'a Problems,
}

impl<'a> Fields<'a> {
    /// `what` is for example "a rule".
    pub fn of(value: &'a Value, what: &str, problems: &'a Problems) -> Option<Self> {
        let table = value.as_table().ok_or_else(|| {
            Problem::error(format!("{what} should be a table, but is {}", value.data)).at(&value.origin)
        });
        let table = problems.note(table)?;
        Some(Self { layers: vec![table], asked: Vec::with_capacity(24).into(), origin: &value.origin, problems })
    }

    /// Takes missing fields from `table`.
    pub fn inherit(&mut self, table: &'a Table) {
        self.layers.push(table);
    }

    /// The field, and how many inheritances away it is.
    pub fn find(&self, key: &'static str) -> Option<(&'a Field, usize)> {
        self.asked.borrow_mut().push(key);
        self.layers.iter().zip(0..).find_map(|(table, layer)| Some((table.field(key, self.problems)?, layer)))
    }

    /// The field as `read` understands it. Its message is the end of a sentence that begins with the key.
    pub fn get<T>(&self, key: &'static str, read: impl FnOnce(&'a Value) -> Result<T, Problem>) -> Option<T> {
        self.keyed(key, read(&self.find(key)?.0.value))
    }

    /// The elements that `read` understands, of a list or of one value that stands for a list.
    pub fn list<T>(&self, key: &'static str, read: impl Fn(&'a Value) -> Result<T, Problem>) -> Option<Vec<T>> {
        Some(self.each(key, self.get(key, Value::elements)?, read))
    }

    /// As [`Fields::list`], for a list of names or keywords, whose length has a limit.
    pub fn names<T>(&self, key: &'static str, read: impl Fn(&'a Value) -> Result<T, Problem>) -> Option<Vec<T>> {
        let few = |value: &'a Value| {
            let elements = value.elements()?;
            names::few(elements.len()).map(|()| elements).map_err(|problem| problem.at(&value.origin))
        };
        Some(self.each(key, self.get(key, few)?, read))
    }

    fn each<T>(&self, key: &str, elements: &'a [Value], read: impl Fn(&'a Value) -> Result<T, Problem>) -> Vec<T> {
        elements.iter().filter_map(|value| self.keyed(key, read(value))).collect()
    }

    /// Notes an error unless the field is there, and gives the place of its value or else of the table.
    pub fn require(&self, key: &'static str, what: &str) -> &'a Origin {
        let Some((Field { value, .. }, _)) = self.find(key) else {
            self.problems.add(Problem::error(format!("{what} needs `{key}`")).at(self.origin));
            return self.origin;
        };
        if value.as_table().is_some_and(|table| table.size == 0) {
            self.problems.add(Problem::error(format!("`{key}` is empty")).at(&value.origin));
        }
        &value.origin
    }

    /// Warns of whatever nothing has asked for. `what` is for example "a rule".
    pub fn warn_of_the_rest(&self, what: &str) {
        let asked = self.asked.borrow();
        for field in &self.layers[0].fields {
            if !asked.iter().any(|key| key.eq_ignore_ascii_case(&field.key)) && !self.problems.is_flooded() {
                self.problems.add(unknown_field(&field.key, what, &asked).at(&field.origin));
            }
        }
        self.warn_of_unnamed(what);
    }

    pub fn warn_of_unnamed(&self, what: &str) {
        if let Some(value) = self.layers[0].list.first() {
            let problem = Problem::warning(format!("this value has no field name, so {what} ignores it"));
            self.problems.add(problem.at(&value.origin).hint("several values for one field go in `{ }`"));
        }
    }

    /// Notes the problem, if there is one, as that of the field `key`.
    pub fn keyed<T>(&self, key: &str, result: Result<T, Problem>) -> Option<T> {
        self.problems.note(result.map_err(|problem| about(key, problem)))
    }
}

impl Table {
    /// The field with this key in any letter case.
    pub fn field(&self, key: &str, problems: &Problems) -> Option<&Field> {
        let found = self.fields.iter().filter(|field| field.key.eq_ignore_ascii_case(key));
        found.reduce(|a, b| {
            let (earlier, later) = if a.origin < b.origin { (a, b) } else { (b, a) };
            problems.add(crate::read::repeated(&later.key, earlier.origin.line).at(&later.origin));
            later
        })
    }
}

/// Readers for [`Fields::get`] and [`Fields::list`].
impl Value {
    pub fn should_be(&self, wanted: &str) -> Problem {
        Problem::error(format!("should be {wanted}, but is {}", self.data)).at(&self.origin)
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        match self.data {
            Data::Flag(flag) => Ok(flag),
            _ => Err(self.should_be("true or false")),
        }
    }

    pub fn name(&self) -> Result<Name, Problem> {
        match &self.data {
            Data::Text(text) => names::name(text.clone()).map_err(|problem| problem.at(&self.origin)),
            _ => Err(self.should_be("text in quotes")),
        }
    }

    pub fn path(&self) -> Result<Name, Problem> {
        names::piece_path(self.name()?).map_err(|problem| problem.at(&self.origin))
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f32, Problem> {
        let number = self.as_float().filter(|number| range.contains(number)).map(|number| number as f32);
        number.ok_or_else(|| self.should_be(&format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn fraction(&self) -> Result<f32, Problem> {
        self.number(0.0..=1.0)
    }

    pub fn whole(&self, least: u32, most: u32) -> Result<u32, Problem> {
        let fits = |number: &f64| number.fract() == 0.0 && (least.into()..=most.into()).contains(number);
        let number = self.as_float().filter(fits).map(|number| number as u32);
        number.ok_or_else(|| self.should_be(&format!("a whole number from {least} to {most}")))
    }

    pub fn keyword<T: Copy>(&self, known: &[(&str, T)]) -> Result<T, Problem> {
        names::keyword(&self.name()?, known).map_err(|problem| problem.at(&self.origin))
    }

    /// One number for both, or two.
    pub fn pair<T>(&self, read: impl Fn(&Self) -> Result<T, Problem>) -> Result<[T; 2], Problem> {
        match self.elements()? {
            [both] => Ok([read(both)?, read(both)?]),
            [first, second] => Ok([read(first)?, read(second)?]),
            all => Err(Problem::error(format!("should be one number or two, but has {}", all.len())).at(&self.origin)),
        }
    }

    pub fn range<T>(&self, read: impl Fn(&Self) -> Result<T, Problem>) -> Result<[T; 2], Problem>
    where
        T: PartialOrd + std::fmt::Display,
    {
        match self.pair(read)? {
            [least, most] if least > most => Err(Problem::error("is a reversed range")
                .at(&self.origin)
                .hint(format!("write the least first: {{ {most}, {least} }}"))),
            range => Ok(range),
        }
    }

    fn elements(&self) -> Result<&[Self], Problem> {
        match self.as_table() {
            Some(table) if table.fields.is_empty() => Ok(&table.list),
            Some(table) if !table.list.is_empty() => {
                let Field { key, origin, .. } = &table.fields[0];
                let problem = Problem::error(format!("is a list, but has the field `{key}` among its elements"));
                Err(problem.at(origin).hint("a `{` or `}` may be out of place"))
            }
            _ => Ok(std::slice::from_ref(self)),
        }
    }
}
