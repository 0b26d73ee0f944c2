@tool
@icon("icons/dresser.svg")
@abstract class_name SetdressBase3D
extends Node3D
## The settings of a [Setdress3D], and the work of keeping it dressed.

## The scene has been dressed from the start: when it is ready, and after a change of settings.
signal dressed
## Something has changed. [method SetdressDresser.apply] describes the diff.
signal changed(diff: Dictionary)
## A prop has come into the scene.
signal prop_added(prop: SetdressProp)
## A prop has left the scene, and its node is about to be freed.
signal prop_removed(id: String)

const Names := preload("names.gd")
const Session := preload("session.gd")
const Shape := preload("shape.gd")
const Survey := preload("survey.gd")
const View := preload("view.gd")
const _BAKED := ^"Baked"

## The node whose furniture, buildings and ground are dressed. Clear it to show only [member scene_file].
@export var source := ^"..":
	set(value):
		source = value
		queue_refresh()
## A scene made in the setdress editor. Its floors, walls, buildings, ground and water are drawn too.
@export_file_path("*.json") var scene_file := "":
	set(value):
		scene_file = value
		queue_rebuild()
## Each gives another arrangement of everything.
@export_range(0, 9999, 1, "or_greater") var seed := 0:
	set(value):
		seed = value
		queue_rebuild()

@export_group("Character")
## Chooses rules and shops, where no room or building does.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, Names.VENUES) var venue := "":
	set(value):
		venue = value
		queue_refresh()
## The name of a [code].ulroom[/code] file. It chooses rules too.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, Names.GRAMMARS) var grammar := "":
	set(value):
		grammar = value
		queue_refresh()
## More puts more things out. While this and [member cleanliness] are 0.5, each room's grammar decides.
@export_range(0.0, 1.0, 0.01) var clutter := 0.5:
	set(value):
		clutter = value
		queue_refresh()
## More puts fewer things out, and squares them up.
@export_range(0.0, 1.0, 0.01) var cleanliness := 0.5:
	set(value):
		cleanliness = value
		queue_refresh()

@export_group("Content")
## Your own scenes, for rules to place. They are the set [code]project[/code].
@export var pieces: Array[SetdressPiece] = []:
	set(value):
		pieces = value
		queue_rebuild()
## Where props indoors come from. If empty, every set. With [code]project[/code] alone, the kit only fills its gaps.
@export var sets := PackedStringArray():
	set(value):
		sets = value
		queue_refresh()
## Whether the built-in pieces and rules are loaded.
@export var builtin := true:
	set(value):
		builtin = value
		queue_rebuild()
## The folders of mods, in load order. Those of the project are exported with it.
@export_dir var mods: PackedStringArray = []:
	set(value):
		mods = value
		queue_rebuild()
## Each folder in this one, such as [code]user://mods[/code], is loaded after [member mods], in the order of names.
@export var player_mods := "":
	set(value):
		player_mods = value
		queue_rebuild()

@export_group("Drawing")
## The share of plants that is grown.
@export_range(0.0, 1.0, 0.01) var plants := 1.0:
	set(value):
		plants = value
		_needs_redraw = true
## How far away grass and flowers are drawn. Zero is any distance.
@export_range(0.0, 500.0, 1.0, "or_greater", "suffix:m") var plant_range := 120.0:
	set(value):
		plant_range = value
		if _view:
			_view.plant_range = value
## In the game, only rooms this near to the camera have props. Zero is any distance.
@export_range(0.0, 500.0, 1.0, "or_greater", "suffix:m") var room_range := 0.0:
	set(value):
		room_range = value
		_needs_redraw = true
## That of props and of what a scene file draws. With none they get no collision shapes, and cannot be picked.
@export_flags_3d_physics var collision_layer := 1:
	set(value):
		collision_layer = value
		_needs_redraw = true

# Null while nothing is dressed.
var _session: Session
var _view: View
# The player's changes, kept while there is no session.
var _save := ""
var _problems := PackedStringArray()
var _needs_rebuild := true
var _needs_refresh := false
# Whether that refresh measures every shape again.
var _needs_measuring := false
var _needs_redraw := false
# When each file in use had last been changed, as it was read.
var _read_at := []
var _was_baked := false
var _has_waited := false
# Diffs whose signals wait until the work in hand is done, since a listener may make an edit.
var _news: Array[Dictionary] = []


## The node that [member source] names.
func get_source() -> Node:
	return null if source.is_empty() else get_node_or_null(source)


## Measures the nodes again in the next frame. Moves, and named or tagged nodes that come and go, need no call.
func queue_refresh() -> void:
	_needs_refresh = true
	_needs_measuring = true


## Loads the mods again in the next frame, and dresses from the start. The player's changes stay.
func queue_rebuild() -> void:
	_needs_rebuild = true


## Catches up with every change to the nodes now.
func refresh() -> void:
	queue_refresh()
	_settle()


## What went wrong in the mods, the scene file and the nodes. The editor shows these as warnings on this node.
func get_problems() -> PackedStringArray:
	return _problems


## Turns the dressing into ordinary nodes under a child called [code]Baked[/code], which are saved with the scene.
## Nothing is dressed again until that child is deleted.
func bake() -> void:
	var own_range := room_range
	if own_range > 0.0:
		room_range = 0.0
	_settle()
	if own_range > 0.0:
		room_range = own_range
	if _session == null:
		return
	var baked := Node3D.new()
	baked.name = String(_BAKED)
	add_child(baked)
	for node in _view.get_children():
		if not node.is_queued_for_deletion():
			node.reparent(baked, false)
	_own(baked)
	_view.disown()
	_settle()


## Deletes what [method bake] made, and dresses again.
func clear_bake() -> void:
	if is_baked():
		var baked := get_node(_BAKED)
		remove_child(baked)
		baked.queue_free()
		_settle()


## Whether [method bake] has been used.
func is_baked() -> bool:
	return has_node(_BAKED)


func _init() -> void:
	add_to_group(Names.DRESSERS)
	child_order_changed.connect(_on_children_changed)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			get_tree().node_added.connect(_on_node_added)
			_queue_survey()
			_check_files()
		NOTIFICATION_APPLICATION_FOCUS_IN:
			_check_files()
		NOTIFICATION_EXIT_TREE:
			get_tree().node_added.disconnect(_on_node_added)
		NOTIFICATION_READY:
			if Engine.is_editor_hint():
				var history: Object = Engine.get_singleton(&"EditorInterface").get_editor_undo_redo()
				history.history_changed.connect(queue_refresh)
				history.version_changed.connect(queue_refresh)
			set_process(true)
			_settle()
		NOTIFICATION_PROCESS:
			if _session and not _needs_refresh and not _session.watch(global_transform.affine_inverse()):
				_queue_survey()
			_settle()


func _get_configuration_warnings() -> PackedStringArray:
	return _problems


# Has a node saved with the scene. The inside of an instanced scene stays that scene's.
func _own(node: Node) -> void:
	node.owner = owner if owner else self
	if node.scene_file_path.is_empty():
		node.get_children().map(_own)


# In the editor, takes in what has been saved from another program or another tab.
func _check_files() -> void:
	if Engine.is_editor_hint() and _file_times() != _read_at:
		queue_rebuild()


func _file_times() -> Array:
	var paths := [scene_file] + pieces.map(func(it: SetdressPiece) -> String: return it.get_scene_path() if it else "")
	for folder: String in _mod_folders().filter(DirAccess.dir_exists_absolute):
		for path in SetdressFiles.list(folder):
			paths.append(folder.path_join(path))
	return paths.filter(FileAccess.file_exists).map(FileAccess.get_modified_time)


func _mod_folders() -> Array:
	return Array(mods + SetdressFiles.mods_in(player_mods)).filter(func(it: String) -> bool: return it != "")


func _on_children_changed() -> void:
	if is_baked() != _was_baked:
		queue_rebuild()


func _on_node_added(node: Node) -> void:
	if node is Node3D and not _needs_refresh and not (_view and _view.is_ancestor_of(node)):
		var root := get_source()
		_needs_refresh = root and root.is_ancestor_of(node) and Names.of(node).role != SetdressTag.Role.AUTO


func _queue_survey() -> void:
	_needs_refresh = true


# Does the work that has been queued.
func _settle() -> void:
	if is_inside_tree() and (_needs_rebuild or _needs_refresh or _needs_redraw):
		var is_fresh := _needs_rebuild or _session == null
		var redraws := _needs_redraw
		var measures := _needs_measuring or Engine.is_editor_hint()
		_needs_rebuild = false
		_needs_refresh = false
		_needs_measuring = false
		_needs_redraw = false
		_report(
			_rebuild() if is_fresh else _outcome((not redraws or _redraw()) and _session.follow(_survey(), measures))
		)
		if (is_fresh or redraws) and _session:
			_news.append({})
	if _session and is_inside_tree() and not _session.roam(_eye()):
		_report(_session.get_problems())
	_tell()


func _eye() -> Vector3:
	var camera := get_viewport().get_camera_3d()
	return to_local(camera.global_position) if camera else Vector3.ZERO


func _rebuild() -> PackedStringArray:
	_close()
	_was_baked = is_baked()
	if _was_baked:
		return []
	var problems := PackedStringArray()
	var view := View.new()
	view.plant_range = plant_range
	add_child(view, false, INTERNAL_MODE_BACK)
	_view = view
	_read_at = _file_times() if Engine.is_editor_hint() else []
	_session = Session.new(builtin, [_measure_pieces(problems)] + _mod_folders().map(SetdressFiles.mod))
	_session.dresser.seed = seed
	_take_drawing_settings()
	_session.changed.connect(_draw)
	_session.fixtures.fixed.connect(view.fix)
	_session.notes = problems
	return _outcome(_session.open(_survey(), SetdressFiles.scene(scene_file) if scene_file else "", _save))


# The scene stays as it is, with the game's edits.
func _redraw() -> bool:
	if _view.collision_layer != collision_layer:
		_news.append(_view.clear())
	_take_drawing_settings()
	return _session.load_save(_session.dresser.get_save())


func _take_drawing_settings() -> void:
	_view.collision_layer = collision_layer
	_session.dresser.plants = plants
	_session.set_range(0.0 if Engine.is_editor_hint() else room_range, _eye())


func _outcome(is_dressed: bool) -> PackedStringArray:
	var problems := _session.get_problems()
	if not is_dressed:
		problems = [_session.error]
		_close()
	elif not source.is_empty() and get_source() == null:
		problems.append("Source names no node.")
	elif _session.things.is_empty() and scene_file.is_empty() and Engine.is_editor_hint():
		problems.append("Nothing to dress. Call a node Desk, Table, Shelf or House, or give it a SetdressTag.")
	return problems


func _close() -> void:
	if _session:
		var save := _session.dresser.get_save()
		_save = save if save else _save
		_news.append(_view.clear())
		_view.queue_free()
	_session = null
	_view = null


func _survey() -> Survey:
	var defaults := SetdressTag.new()
	defaults.venue = venue
	defaults.grammar = grammar
	defaults.own_personality = clutter != 0.5 or cleanliness != 0.5
	defaults.clutter = clutter
	defaults.cleanliness = cleanliness
	var survey := Survey.new(self, get_source(), defaults, sets.duplicate())
	defaults.free()
	for node in survey.cast:
		for event: Signal in [node.tree_exiting, node.renamed, node.visibility_changed]:
			if not event.is_connected(_queue_survey):
				event.connect(_queue_survey)
	if survey.is_early and not _has_waited:
		queue_refresh.call_deferred()
	_has_waited = survey.is_early
	return survey


# The set of [member pieces].
func _measure_pieces(problems: PackedStringArray) -> Dictionary:
	var measured := []
	for piece in pieces:
		if piece and not piece.changed.is_connected(queue_rebuild):
			piece.changed.connect(queue_rebuild)
		var root := piece.scene.instantiate() if piece and piece.scene and piece.scene.can_instantiate() else null
		var shape := Shape.new()
		if root is Node3D:
			shape.add_tree(root, root.transform)
		if shape.parts.is_empty():
			problems.append("Piece %d needs a 3D scene with a visible mesh." % pieces.find(piece))
		else:
			var fields := {"front": piece.front, "tags": piece.tags, "handheld": piece.handheld}
			measured.append(fields.merged({"name": piece.get_piece_name(), "surfaces": shape.surfaces()}))
			_view.scenes[piece.get_piece_name().to_lower()] = piece.scene
		if root:
			root.free()
	return {"set": SetdressPiece.SET, "pieces": measured}


func _draw(diff: Dictionary, is_whole: bool) -> void:
	diff = _view.catch_up(diff) if is_whole else diff
	_view.draw(diff, _session.fixtures.is_drawn)
	_news.append(diff)


# An empty diff stands for the end of a fresh dressing.
func _tell() -> void:
	while not _news.is_empty():
		var diff: Dictionary = _news.pop_front()
		if diff.is_empty():
			dressed.emit()
			continue
		for id: String in diff.removed:
			prop_removed.emit(id)
		for entry: Dictionary in diff.added:
			var prop := _view.get_prop(entry.id) if _view else null
			if prop:
				prop_added.emit(prop)
		changed.emit(diff)


func _report(problems: PackedStringArray) -> void:
	if not Engine.is_editor_hint():
		for problem in problems:
			if problem not in _problems:
				push_warning("%s: %s" % [name, problem])
	_problems = problems
	update_configuration_warnings()
