@tool
class_name SetdressFiles
extends RefCounted
## Finds mods and scene files by Godot's paths, on disk or in a pack.

## The files that a mod can use. Godot itself exports none of them as they are.
const EXTENSIONS := [
	"json", "uldressing", "ulroom", "ulshop", "ulitem", "glb", "gltf", "bin", "obj", "mtl", "png", "jpg", "jpeg"
]

# Holds what has been copied out of a pack, until the game ends.
static var _unpacked: DirAccess


## The mod in a folder, as [method SetdressLibrary.load_mods] takes it.
static func mod(folder: String) -> Variant:
	if not _is_packed(folder) or not DirAccess.dir_exists_absolute(folder):
		return folder if _is_packed(folder) else ProjectSettings.globalize_path(folder)
	var files := {}
	for path in list(folder):
		files[path] = FileAccess.get_file_as_bytes(folder.path_join(path))
	return {"name": folder, "files": files}


## The folders in a folder, in the order of their names. It need not exist.
static func mods_in(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	if not folder.is_empty() and DirAccess.dir_exists_absolute(folder):
		for name in DirAccess.get_directories_at(folder):
			found.append(folder.path_join(name))
	return found


## Where a scene file is on disk. One in a pack is copied out, with its height map.
static func scene(path: String) -> String:
	path = ResourceUID.ensure_path(path)
	if not _is_packed(path):
		return ProjectSettings.globalize_path(path)
	if not FileAccess.file_exists(path):
		return path
	if _unpacked == null:
		_unpacked = DirAccess.create_temp("setdress")
	for file in height_maps(path) + PackedStringArray([path]):
		DirAccess.make_dir_recursive_absolute(_unpacked_path(file).get_base_dir())
		DirAccess.copy_absolute(file, _unpacked_path(file))
	return _unpacked_path(path)


## The height maps in or under its folder that a scene file names.
static func height_maps(path: String) -> PackedStringArray:
	var found := PackedStringArray()
	var field := RegEx.create_from_string('(?i)"heightmap"\\s*:\\s*("(?:[^"\\\\]|\\\\.)*")')
	for named in field.search_all(FileAccess.get_file_as_bytes(path).get_string_from_utf8()):
		var name := str(JSON.parse_string(named.get_string(1))).replace("\\", "/").simplify_path()
		if not name.begins_with("..") and FileAccess.file_exists(path.get_base_dir().path_join(name)):
			found.append(path.get_base_dir().path_join(name))
	return found


## The paths from a folder to all files under it that have one of [constant EXTENSIONS].
static func list(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in EXTENSIONS:
			found.append(file)
	for inner in DirAccess.get_directories_at(folder):
		for path in list(folder.path_join(inner)):
			found.append(inner.path_join(path))
	return found


static func _is_packed(path: String) -> bool:
	var on_disk := ProjectSettings.globalize_path(path)
	var is_there := DirAccess.dir_exists_absolute(on_disk) or FileAccess.file_exists(on_disk)
	return path.begins_with("res://") and not (is_there and FileAccess.file_exists("res://project.godot"))


static func _unpacked_path(path: String) -> String:
	return _unpacked.get_current_dir().path_join(path.trim_prefix("res://"))
