//! The built-in furniture, props, rules and demo scenes.
