//! The engine, tested from outside: rules as Lua text, pieces as small meshes, results as world transforms.

mod absurd;
mod arrangements;
mod check;
mod explain;
mod forms;
mod gathering;
mod hosts;
mod invariants;
mod play;
mod player;
mod rules;
mod saves;
mod shops;
mod support;
