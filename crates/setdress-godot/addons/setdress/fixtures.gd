@tool
extends RefCounted
## Says which fixed pieces to draw: those of a scene file, and the kit's pieces that markers stand for.

## The fixed pieces of a building, an object or, with no id, the land.
signal fixed(owner: String, entries: Array[Dictionary])

const Thing := preload("thing.gd")

## The designer's nodes, by id.
var things: Dictionary[String, Thing] = {}
var has_file := false

var _dresser: SetdressDresser
## The owners whose fixed pieces have been drawn.
var _staged: Dictionary[String, bool] = {}


func _init(dresser: SetdressDresser) -> void:
	_dresser = dresser


## Whether the designer's own nodes show what has this id.
func is_drawn(id: String) -> bool:
	id = id.get_slice("/#", 0)
	return id in things and not things[id].is_marker()


## Draws again those that markers stand for, or all.
func draw(is_all: bool) -> void:
	var wanted: Dictionary[String, bool] = {}
	for owner in _dresser.get_owners():
		if owner not in things:
			wanted[owner] = true
	for thing: Thing in things.values():
		if thing.is_marker():
			wanted[thing.owner()] = true
	for owner: String in _staged.merged(wanted):
		if is_all or owner in things or (owner in _staged) != (owner in wanted):
			_stage(owner)
	_staged = wanted
	_stage_land(is_all)


## Draws again those of a building or object that has changed.
func draw_owner(owner: String) -> void:
	if owner in _staged:
		_stage(owner)
	_stage_land(false)


## Draws again those that an edit of the game's may have changed.
func follow(edit: Dictionary) -> void:
	var top: String = edit.get("id", edit.get("to", "")).get_slice("/", 0)
	if edit.op == "copy" or top not in _staged and (top not in things or things[top].is_land()):
		draw(true)
	else:
		draw_owner(top)


func _stage_land(is_edited: bool) -> void:
	var has_land := has_file and "terrain" not in things
	if is_edited or has_land and _dresser.has_outgrown_ground():
		fixed.emit("", _undrawn(_dresser.get_fixtures("")) if has_land else _undrawn([]))


func _stage(owner: String) -> void:
	fixed.emit(owner, _undrawn(_dresser.get_fixtures(owner)))


func _undrawn(entries: Array[Dictionary]) -> Array[Dictionary]:
	return entries.filter(func(entry: Dictionary) -> bool: return not is_drawn(entry.id))
