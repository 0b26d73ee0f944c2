//! Starts the export plugin. A native plugin is always on, so a designer has nothing to enable.

use godot::{
    classes::{EditorExportPlugin, EditorPlugin, GDScript, IEditorPlugin},
    prelude::*,
};

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SetdressPlugin {
    export: Option<Gd<EditorExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SetdressPlugin {
    fn enter_tree(&mut self) {
        let script = try_load::<GDScript>("res://addons/setdress/export.gd").ok();
        self.export = script
            .filter(|script| script.can_instantiate())
            .and_then(|mut script| script.instantiate(&[]).try_to().ok());
        if let Some(export) = self.export.clone() {
            self.base_mut().add_export_plugin(&export);
        }
    }

    fn exit_tree(&mut self) {
        if let Some(export) = self.export.take() {
            self.base_mut().remove_export_plugin(&export);
        }
    }
}
