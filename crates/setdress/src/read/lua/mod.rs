//! Lua as data. Values are worked out straight from the tokens, so nothing runs and no syntax tree is built.

mod evaluate;
mod fields;
mod literal;
mod operator;
mod tokens;
mod value;

pub use evaluate::evaluate;
pub use fields::Fields;
pub use value::{Data, Field, Table, Value};
