//! The engine, tested from outside: rules as Lua text, pieces as small meshes, results as world transforms.

mod absurd;
mod arrangements;
mod check;
mod clutter;
mod editing;
mod explain;
mod far;
mod formats;
mod forms;
mod gathering;
mod hosts;
mod invariants;
mod links;
mod pins;
mod plants;
mod play;
mod player;
mod refusals;
mod roofs;
mod rules;
mod saves;
mod shops;
mod soak;
mod support;
mod towns;
