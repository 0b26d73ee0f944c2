@tool
extends EditorExportPlugin
## Puts the project's mods and height maps into an export, as they are on disk.

## By its path, since this may be loaded before the editor has found the global classes.
const Files := preload("files.gd")
## A file of a mod, after the mod's folder.
const _MOD_FILE := r"(?i)^(.*?/)??(sets/[^/]+\.json|(rooms|rooms/dressing|shops|items)/[^/]+\.ul[a-z]+)$"


func _get_name() -> String:
	return "Setdress"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var all := Files.list("res://")
	var mod_file := RegEx.create_from_string(_MOD_FILE)
	var mods := {}
	var wanted := {}
	for path in all:
		var found := mod_file.search(path)
		if found and _is_ours("res://" + path):
			mods["res://" + found.get_string(1)] = true
		if path.get_extension().to_lower() == "json":
			for map in Files.height_maps("res://" + path):
				wanted[map] = true
	for folder: String in mods:
		for path in Files.list(folder):
			wanted[folder.path_join(path)] = true
	for path: String in wanted:
		add_file(path, FileAccess.get_file_as_bytes(path), false)


## A game may have a folder of other sets.
func _is_ours(path: String) -> bool:
	return path.get_extension().to_lower() != "json" or FileAccess.get_file_as_string(path).containsn('"pieces"')
