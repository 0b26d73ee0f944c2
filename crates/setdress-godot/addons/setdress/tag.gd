@tool
@icon("icons/tag.svg")
class_name SetdressTag
extends Node
## Tells a [Setdress3D] what this node's parent is, where the parent's name does not.
##
## Furniture or an object that has no meshes of its own is drawn as the [member piece] that it names.

enum Role {
	AUTO,  ## Go by [member piece], or else by the parent's name.
	FURNITURE,  ## Its tops and shelves are measured and dressed.
	ROOM,  ## It holds furniture that is dressed alike. A child called Floor gives its extent.
	BUILDING,  ## Its walls and roof are measured, and get clutter, chimneys and ivy.
	OBJECT,  ## It stands outdoors: a well, a tree or a lamp.
	GROUND,  ## Plants grow on it, and clutter is bedded into it.
	WATER,  ## The surface of a pond.
	PATH,  ## A [Path3D] that is kept clear.
	DOOR,  ## Part of a building. The way to it is kept clear.
	WINDOW,  ## Part of a building. It is kept clear, and can hold a washing line.
	IGNORE,  ## It and its children are passed over.
}

const Names := preload("names.gd")
const _PLACES := [Role.ROOM, Role.BUILDING, Role.OBJECT]
# The roles that each property applies to.
const _USES := {
	"piece": [Role.AUTO, Role.FURNITURE, Role.OBJECT],
	"front": [Role.FURNITURE, Role.OBJECT],
	"seed": [Role.FURNITURE, Role.ROOM, Role.BUILDING, Role.OBJECT],
	"bare": [Role.FURNITURE],
	"rule": [Role.FURNITURE],
	"width": [Role.PATH],
	"links": [Role.BUILDING, Role.OBJECT],
	"venue": _PLACES,
	"grammar": _PLACES,
	"own_personality": _PLACES,
	"clutter": _PLACES,
	"cleanliness": _PLACES,
}

## What the parent is.
@export var role := Role.AUTO:
	set(value):
		role = value
		notify_property_list_changed()
		_touch()
## The path that rules know it by, such as [code]Desk[/code] or [code]Storage/Bookcase[/code].
@export var piece := "":
	set(value):
		piece = value
		_touch()
## The side that people use it from.
@export var front := SetdressPiece.Front.PLUS_Z:
	set(value):
		front = value
		_touch()
## Each gives another arrangement. With 0 it comes from the parent's name.
@export_range(0, 9999, 1, "or_greater") var seed := 0:
	set(value):
		seed = value
		_touch()
## Puts nothing on it.
@export var bare := false:
	set(value):
		bare = value
		_touch()
## The [code]ID[/code] of a rule to use, whatever the rule's [code]ON[/code].
@export var rule := "":
	set(value):
		rule = value
		_touch()
## Of a path.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:m") var width := 1.5:
	set(value):
		width = value
		_touch()
## Whether washing, lights and bunting may be strung to it.
@export var links := true:
	set(value):
		links = value
		_touch()
## Chooses rules and shops. If empty, it comes from the parent's name or from what the parent is in.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, Names.VENUES) var venue := "":
	set(value):
		venue = value
		_touch()
## The name of a [code].ulroom[/code] file. It chooses rules too.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, Names.GRAMMARS) var grammar := "":
	set(value):
		grammar = value
		_touch()
## Whether [member clutter] and [member cleanliness] are used, in place of those that it inherits.
@export var own_personality := false:
	set(value):
		own_personality = value
		_touch()
## More puts more things out.
@export_range(0.0, 1.0, 0.01) var clutter := 0.5:
	set(value):
		clutter = value
		_touch()
## More puts fewer things out, and squares them up.
@export_range(0.0, 1.0, 0.01) var cleanliness := 0.5:
	set(value):
		cleanliness = value
		_touch()


## The tag among a node's children, or [code]null[/code].
static func of(node: Node) -> SetdressTag:
	for child in node.get_children():
		if child is SetdressTag:
			return child
	return null


## [member role], with [constant AUTO] worked out if it can be.
func get_role() -> Role:
	if role != Role.AUTO or get_parent() == null:
		return role
	if piece.is_empty():
		return Names.of(get_parent()).role
	return Role.OBJECT if Names.is_outdoors(piece) else Role.FURNITURE


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE or what == NOTIFICATION_EXIT_TREE:
		_touch()


func _validate_property(property: Dictionary) -> void:
	if property.name == "piece":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(Names.pieces())
	if get_role() not in _USES.get(property.name, Role.values()):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node3D:
		return ["A tag describes its parent, which must be a Node3D."]
	match get_role():
		Role.AUTO:
			return ["The parent's name does not say what it is. Choose a Role or a Piece."]
		Role.FURNITURE when piece.is_empty() and rule.is_empty() and Names.of(get_parent()).piece == "":
			return ["Rules choose furniture by its Piece. Give one, such as Desk or Storage/Shelf."]
		Role.PATH when get_parent() is not Path3D:
			return ["The parent of a path's tag must be a Path3D."]
	return []


func _touch() -> void:
	if is_inside_tree():
		update_configuration_warnings()
		get_tree().call_group(Names.DRESSERS, "queue_refresh")
