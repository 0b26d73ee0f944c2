@tool
extends RefCounted
## Keeps a [SetdressDresser] in step with the designer's nodes, by edits.

## `diff` has all that is dressed if `is_whole`, and otherwise what an edit changed.
signal changed(diff: Dictionary, is_whole: bool)

const Fixtures := preload("fixtures.gd")
const Survey := preload("survey.gd")
const Thing := preload("thing.gd")
## How many things are checked for a move in one frame.
const _WATCHED := 400

var library := SetdressLibrary.new()
var dresser := SetdressDresser.new()
var fixtures := Fixtures.new(dresser)
## What the dresser has been told of, by id.
var things: Dictionary[String, Thing] = {}:
	set(value):
		things = value
		fixtures.things = value
## The ids of things, by the instance ids of their nodes.
var ids: Dictionary[int, String] = {}
## Why the last call failed.
var error := ""
## Problems that last as long as the session.
var notes := PackedStringArray()
## How near a room must be to be dressed. Zero is any distance.
var room_range := 0.0

## Why things were left out.
var _problems := PackedStringArray()
var _builtin: bool
var _mods: Array
var _is_entered := false
## The shapes that the library has, by name.
var _shapes: Dictionary[String, Dictionary] = {}
var _followed: Array[Thing] = []
var _next := 0
var _is_land_edited := false
## What has left the scene and may come back, as a hidden node does, by id.
var _shelf: Dictionary[String, Shelved] = {}
## Where the rooms in range were last looked for from.
var _eye := Vector3.ZERO
## Whether a room may have come or moved since then.
var _is_stale := true


## A thing with the game's edits to it.
class Shelved:
	var entity: String
	## It, and all that it holds.
	var things: Array[Thing] = []

	func has_node() -> bool:
		return things.any(func(thing: Thing) -> bool: return is_instance_valid(thing.node))


func _init(builtin: bool, mods: Array) -> void:
	_builtin = builtin
	_mods = mods


## `file` is on disk, or empty.
func open(survey: Survey, file: String, save: String) -> bool:
	fixtures.has_file = not file.is_empty()
	if not _load(survey.pieces):
		return false
	var is_open := dresser.open_file(library, file, save) if file else dresser.open_text(library, "{}", save)
	error = dresser.get_error()
	return is_open and follow(survey, true)


## Makes the edits that take the scene to what a survey found.
## Unless it `measures`, a thing keeps its shape while its parts move, as doors and drawers do.
func follow(survey: Survey, measures: bool) -> bool:
	_problems = survey.problems.duplicate()
	_unshelve(survey.things)
	if not measures:
		survey.keep_shapes(things)
	if not _shapes.has_all(survey.pieces.keys()) and not _learn(survey.pieces):
		return false
	var old := things
	things = survey.things
	for thing: Thing in old.values():
		if not _survives(thing, things) and (thing.parent == null or _survives(thing.parent, things)):
			_shelve(thing, old)
			_edit({"op": "remove", "id": thing.id}, thing)
	var all: Array = things.values()
	# Objects are placed from the ground, so it comes first.
	for thing: Thing in all.filter(_is_land) + all.filter(func(it: Thing) -> bool: return not it.is_land()):
		if _survives(thing, old):
			_update(thing, old[thing.id])
		elif thing.parent == null or _survives(thing.parent, old):
			_add(thing)
	_index()
	if not _is_entered:
		return _enter()
	fixtures.draw(_is_land_edited)
	_is_land_edited = false
	return true


## Dresses the rooms that are in range of a point, and no others.
## Returns false if they cannot be dressed.
func roam(eye: Vector3) -> bool:
	if room_range <= 0.0 or not _is_stale and eye.distance_to(_eye) < 0.05 * room_range:
		return true
	var diff := dresser.enter_near(eye, room_range)
	_eye = eye
	_is_stale = false
	if diff.is_empty():
		_note_error()
	elif diff.added or diff.removed:
		changed.emit(diff, false)
	return not diff.is_empty()


## Sets how near a room must be to be dressed, from the next time that the scene is entered. Zero is any distance.
func set_range(metres: float, eye: Vector3) -> void:
	room_range = metres
	_eye = eye


## Follows things that have moved. Returns false if one has changed in a way that needs a new survey.
func watch(to_dresser: Transform3D) -> bool:
	for count in mini(_WATCHED, _followed.size()):
		_next = (_next + 1) % _followed.size()
		var thing := _followed[_next]
		if not is_instance_valid(thing.node) or not thing.node.is_inside_tree():
			return false
		var frame := to_dresser * thing.node.global_transform
		if not frame.is_equal_approx(thing.seen) and not _move(thing, frame, to_dresser):
			return false
	return true


## Carries out any edit. The diff is empty if it is refused.
func apply(edit: Variant) -> Dictionary:
	var diff := dresser.apply(edit)
	error = dresser.get_error()
	_is_stale = true
	if _is_entered and not diff.is_empty():
		changed.emit(diff, false)
	return diff


func load_save(save: String) -> bool:
	if not dresser.reopen(library, save):
		error = dresser.get_error()
		return false
	return _enter()


func get_problems() -> PackedStringArray:
	for warning in library.get_warnings():
		if warning not in notes:
			notes.append(warning)
	return notes + _problems + dresser.get_warnings()


func _index() -> void:
	ids.clear()
	_followed.clear()
	for thing: Thing in things.values():
		if thing.node:
			ids.get_or_add(thing.node.get_instance_id(), thing.id)
			if thing.is_followed:
				_followed.append(thing)


func _load(shapes: Dictionary[String, Dictionary]) -> bool:
	var loaded := SetdressLibrary.new()
	loaded.cache = ProjectSettings.globalize_path("user://setdress_cache")
	# The first set is the last that a piece is looked for in.
	if not loaded.load_mods(_builtin, [{"set": Survey.SET, "pieces": shapes.values()}] + _mods):
		error = loaded.get_error()
		return false
	library = loaded
	_shapes = shapes
	return true


## A library cannot grow, so the scene moves to a new one. That keeps the shapes which are still standing.
func _learn(shapes: Dictionary[String, Dictionary]) -> bool:
	var all := shapes.duplicate()
	var known: Array = things.values()
	for shelved: Shelved in _shelf.values():
		known.append_array(shelved.things)
	for thing: Thing in known:
		if thing.piece() in _shapes:
			all[thing.piece()] = _shapes[thing.piece()]
	if not _load(all):
		return false
	_is_entered = false
	var is_open := dresser.reopen(library, dresser.get_save())
	error = dresser.get_error()
	return is_open


func _enter() -> bool:
	var is_entered := dresser.enter_outdoors() if room_range > 0.0 else dresser.enter_all()
	if is_entered and room_range > 0.0 and dresser.enter_near(_eye, room_range).is_empty():
		_note_error()
	var everything := dresser.get_everything() if is_entered else {}
	error = dresser.get_error()
	_is_entered = not everything.is_empty()
	if _is_entered:
		fixtures.draw(true)
		_is_land_edited = false
		changed.emit(everything, true)
	return _is_entered


func _is_land(thing: Thing) -> bool:
	return thing.is_land()


func _note_error() -> void:
	if dresser.get_error() not in notes:
		notes.append(dresser.get_error())


func _shelve(thing: Thing, among: Dictionary[String, Thing]) -> void:
	var shelved := Shelved.new()
	shelved.things = thing.with_contents(among)
	if not thing.is_land() and shelved.has_node():
		shelved.entity = dresser.get_entity(thing.id)
		_shelf[thing.id] = shelved


## Puts back what is `found` again, as it was when it left.
func _unshelve(found: Dictionary[String, Thing]) -> void:
	for id: String in _shelf.keys():
		if not _shelf[id].has_node():
			_shelf.erase(id)
	for thing: Thing in found.values():
		var shelved: Shelved = _shelf.get(thing.id)
		if shelved and _shelf.erase(thing.id) and shelved.things[0].noun == thing.noun:
			var to := JSON.stringify(thing.parent.id if thing.parent else null)
			if not apply('{"op": "add", "to": %s, "%s": %s}' % [to, thing.noun, shelved.entity]).is_empty():
				for old in shelved.things:
					things[old.id] = old


func _survives(thing: Thing, among: Dictionary[String, Thing]) -> bool:
	var is_there := thing.id in among and among[thing.id].noun == thing.noun
	return is_there and (thing.parent == null or _survives(thing.parent, among))


## A building or room is added whole. If that is refused it is added piece by piece, to leave out only what is wrong.
func _add(thing: Thing) -> void:
	_ground(thing, null)
	var edit := {"op": "add", "to": thing.parent.id if thing.parent else null, thing.noun: thing.described(things)}
	if not thing.children.is_empty() and not apply(edit).is_empty():
		return
	edit[thing.noun] = thing.described({})
	if not _edit(edit, thing):
		_drop(thing)
	for child in thing.children:
		if child in things:
			_add(things[child])


func _drop(thing: Thing) -> void:
	things.erase(thing.id)
	for child in thing.children:
		if child in things:
			_drop(things[child])


func _update(thing: Thing, old: Thing) -> void:
	_ground(thing, old)
	var fields := {}
	for key: String in thing.fields:
		if not _is_equal(thing.fields[key], old.fields.get(key)):
			fields[key] = thing.fields[key]
	if not fields.is_empty() and not _edit({"op": "set", "id": thing.id, "fields": fields}, thing):
		thing.fields = old.fields


func _is_equal(a: Variant, b: Variant) -> bool:
	return typeof(a) == typeof(b) and a == b


## Samples a terrain unless its meshes are as they were, and measures an object's height from the ground.
func _ground(thing: Thing, old: Thing) -> void:
	if thing.noun == "terrain":
		thing.digest = thing.shape.digest()
		var is_same := old != null and old.digest == thing.digest
		thing.fields = old.fields if is_same else library.sample_ground(thing.shape.surfaces())
	elif thing.noun == "object":
		var at: Array = thing.fields.at
		var height: float = at[1] - dresser.get_ground_height(Vector2(at[0], at[2]))
		at[1] = 0.0 if thing.is_marker() else snappedf(height, Thing.GRAIN)


func _move(thing: Thing, frame: Transform3D, to_dresser: Transform3D) -> bool:
	if thing.is_land() or not Thing.is_alike(Thing.rest_of(frame), Thing.rest_of(thing.seen)):
		return false
	var outer := thing.parent
	while outer and outer.node == null:
		outer = outer.parent
	if outer and not (is_instance_valid(outer.node) and outer.node.is_inside_tree()):
		return false
	var old := Thing.new()
	old.fields = thing.fields
	thing.seen = frame
	var pose := thing.pose(to_dresser * outer.node.global_transform if outer else Transform3D.IDENTITY)
	thing.fields = old.fields.merged(pose, true)
	_update(thing, old)
	fixtures.draw_owner(thing.owner())
	return true


func _edit(edit: Dictionary, thing: Thing) -> bool:
	_is_land_edited = _is_land_edited or thing.is_land()
	if apply(edit).is_empty():
		var problem := "%s: %s" % [thing.id, error]
		if problem not in _problems:
			_problems.append(problem)
		return false
	return true
