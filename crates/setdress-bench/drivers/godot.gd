extends SceneTree
## Times one job through the Godot add-on, and prints the least time in seconds. Its arguments are JOB FOLDER.

var _folder: String
var _mods := []
var _scene: String
var _library := SetdressLibrary.new()
var _dresser := SetdressDresser.new()
var _node: Setdress3D
var _error := ""


func _initialize() -> void:
	await process_frame
	var job := OS.get_cmdline_user_args()[0]
	_folder = OS.get_cmdline_user_args()[1]
	# Godot has changed to the project's folder.
	_folder = _folder if _folder.is_absolute_path() else OS.get_environment("PWD").path_join(_folder)
	var jobs := {
		"mods": _load,
		"dress": _dress.bind(""),
		"saves": _resume.bind(_read("save.json")),
		"edit": _edit.bind(_read("edit.json")),
		"check": _dresser.check,
		"explain": _dresser.explain.bind(_read("id.txt").strip_edges()),
		"json": _write_json,
		"nodes": _make_nodes,
	}
	if job not in jobs:
		print("-")
		quit()
		return
	_mods = [_folder.path_join("mod")].filter(DirAccess.dir_exists_absolute)
	_scene = _read("scene.json")
	_load()
	if job not in ["mods", "nodes"]:
		_dress("")
	var least := _least(jobs[job])
	_error += _library.get_error() + _dresser.get_error()
	if _error:
		printerr(_error)
	else:
		print("%.6f" % least)
	quit(1 if _error else 0)


func _least(job: Callable) -> float:
	job.call()
	var times: Array[int] = []
	var total := 0
	while times.size() < 3 or total < 300_000:
		if _node:
			_node.free()
		var start := Time.get_ticks_usec()
		job.call()
		times.append(Time.get_ticks_usec() - start)
		total += times.back()
	return times.min() / 1e6


func _read(name: String) -> String:
	return FileAccess.get_file_as_string(_folder.path_join(name))


func _require(is_done: bool) -> void:
	if not is_done and _error.is_empty():
		_error = _dresser.get_error()


func _load() -> void:
	_library.load_mods(true, _mods)


func _dress(save: String) -> void:
	_require(_dresser.open_text(_library, _scene, save) and _dresser.enter_all())
	_dresser.get_transforms()


func _resume(save: String) -> void:
	_dress(save)
	_dresser.get_save()


func _edit(edit: String) -> void:
	_require(not _dresser.apply(edit).is_empty())
	_dresser.apply('{"op": "undo"}')


func _write_json() -> void:
	FileAccess.open(_folder.path_join("out.json"), FileAccess.WRITE).store_string(_dresser.get_json())


## As a designer has it, so with the mods loaded afresh, and with meshes and collision shapes for all it draws.
func _make_nodes() -> void:
	_node = Setdress3D.new()
	_node.source = ^""
	_node.mods = _mods
	_node.scene_file = _folder.path_join("scene.json")
	root.add_child(_node)
	if _node.get_hash().is_empty():
		_error = _node.get_error()
