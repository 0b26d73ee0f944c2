//! The native half of the Godot add-on: mods, edits and diffs as Godot's own values.
//!
//! The nodes that read a scene tree and draw the results are GDScript, in `addons/setdress`.

mod dresser;
mod ground;
mod library;
mod model;
mod plugin;
mod results;
mod values;

#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Setdress;

    // SAFETY: Godot calls the library only through the bindings, and no Godot value is handed to another thread.
    #[gdextension]
    unsafe impl ExtensionLibrary for Setdress {}
}
