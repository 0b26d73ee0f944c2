@tool
extends RefCounted
## Reads a designer's nodes as the entities of a scene. It only looks: [code]session.gd[/code] makes the edits.

const Names := preload("names.gd")
const Shape := preload("shape.gd")
const Thing := preload("thing.gd")
const Role := SetdressTag.Role  # gdlint: ignore=constant-name
## The set of the designer's own shapes.
const SET := "scene"
## A mesh with no role is in the way of props if it is at most this long, and about this near to furniture.
const _NEAR := 2.5
## In metres, for a node with no tag: a `HousePlant` is no house, and a `WaterBottle` no pond.
const _LEAST_SIZES := {Role.BUILDING: 2.5, Role.GROUND: 2.5, Role.WATER: 2.0, Role.OBJECT: 0.8}
const _INDOOR_ROLES := [Role.FURNITURE, Role.ROOM, Role.DOOR, Role.WINDOW]

## By id. A parent comes before its children.
var things: Dictionary[String, Thing] = {}
## By name, as [SetdressLibrary] takes them.
var pieces: Dictionary[String, Dictionary] = {}
## Nodes that have a role, shown or not.
var cast: Array[Node3D] = []
var problems := PackedStringArray()
## Whether a CSG shape has yet to make its mesh.
var is_early := false

var _dresser: Node3D
var _source: Node
var _to_dresser: Transform3D
var _defaults: SetdressTag
var _sets: PackedStringArray
var _blank := SetdressTag.new()
## The building and the rooms that hold loose furniture, by the ids of their parents.
var _gatherers: Dictionary[String, Thing] = {}
var _strays: Array[Context] = []
var _ground: Thing


## Where the walk has got to.
class Context:
	var node: Node
	var building: Thing
	var room: Thing
	## What takes the meshes that are found, and the node's transform in its shape.
	var holder: Thing
	var frame := Transform3D.IDENTITY
	var is_in_opening := false

	func into(child: Node) -> Context:
		var inner := Context.new()
		inner.node = child
		inner.building = building
		inner.room = room
		inner.holder = holder
		inner.frame = frame * child.transform if child is Node3D else frame
		inner.is_in_opening = is_in_opening
		return inner


## `defaults` has the character of whatever states none.
func _init(dresser: Node3D, source: Node, defaults: SetdressTag, sets: PackedStringArray) -> void:
	_dresser = dresser
	_source = source
	_to_dresser = dresser.global_transform.affine_inverse()
	_defaults = defaults
	_sets = sets
	Shape.forget_freed()
	if source:
		_visit(Context.new().into(source))
		_add_strays()
	for thing: Thing in things.values():
		_finish(thing)
	_blank.free()


## Gives each thing the shape that it had among `earlier`, unless more has changed than where its meshes are.
func keep_shapes(earlier: Dictionary[String, Thing]) -> void:
	var used := {}
	for thing: Thing in things.values():
		if thing.id in earlier and not thing.is_marker() and thing.piece() and thing.is_like(earlier[thing.id]):
			var key := "model" if thing.noun == "building" else "piece"
			thing.fields[key] = earlier[thing.id].fields[key]
		used[thing.piece()] = true
	for name: String in pieces.keys():
		if name not in used:
			pieces.erase(name)


## Whether a node moves by itself, or has a dresser of its own, or is another dresser.
func _is_apart(node: Node) -> bool:
	if node == _source or node == _dresser:
		return false
	if node.is_in_group(Names.DRESSERS) or node.is_queued_for_deletion() or node is Viewport:
		return true
	if node is RigidBody3D or node is CharacterBody3D or node is Skeleton3D or node is Camera3D:
		return SetdressTag.of(node) == null
	return node.get_children().any(_dresses.bind(node))


func _dresses(child: Node, parent: Node) -> bool:
	return child != _dresser and child.is_in_group(Names.DRESSERS) and child.get_source() == parent


func _role_of(at: Context) -> Role:
	var tag := SetdressTag.of(at.node)
	if tag:
		return tag.get_role()
	var meaning := Names.of(at.node)
	var is_plausible := true
	if at.node == _source or at.node == _dresser:
		# A level may be called anything.
		is_plausible = at.node is MeshInstance3D
	elif at.holder and at.holder.noun == "furniture":
		# The shelves of a bookcase are a part of it, and the chair of a desk is not.
		is_plausible = meaning.piece.begins_with("Seat") and not at.holder.fields.piece.begins_with("Seat")
	elif at.holder and at.holder.noun in ["object", "water"] or at.is_in_opening:
		is_plausible = false
	elif at.building or at.room:
		is_plausible = meaning.role in _INDOOR_ROLES
	elif meaning.role == Role.PATH:
		is_plausible = at.node is Path3D
	return meaning.role if is_plausible and _is_large_enough(at.node, meaning.role) else Role.AUTO


func _is_large_enough(node: Node3D, role: Role) -> bool:
	if role not in _LEAST_SIZES:
		return true
	var shape := Shape.new()
	shape.add_tree(node, _frame_of(node))
	return shape.parts.is_empty() or shape.bounds().get_longest_axis_size() >= _LEAST_SIZES[role]


func _visit(at: Context) -> void:
	if _is_apart(at.node):
		return
	if at.node is Node3D:
		var role := _role_of(at)
		if role == Role.IGNORE:
			return
		if role != Role.AUTO:
			cast.append(at.node)
		if at.node.is_visible_in_tree():
			var frame := _frame_of(at.node)
			if not frame.is_finite() or absf(frame.basis.determinant()) < 1e-15:
				return
			_cast_as(role, at)
			_take_mesh(at)
	for child in at.node.get_children():
		_visit(at.into(child))


func _cast_as(role: Role, at: Context) -> void:
	match role:
		Role.FURNITURE:
			_hold(at, _furniture(at, _piece_of(at.node, "Furniture")))
		Role.OBJECT:
			var object := _place("object", null, at.node)
			object.fields.piece = _piece_of(at.node, "Object")
			_hold(at, object)
		Role.BUILDING:
			at.building = _place("building", null, at.node)
			at.building.fields.openings = []
			at.room = null
			_hold(at, at.building)
		Role.ROOM:
			at.room = _place("room", at.building if at.building else _gatherer(null), at.node)
			at.room.lay_floor()
			_stand(at.room)
		Role.GROUND:
			_ground = _ground if _ground else _add("terrain", null, at.node, "terrain")
			at.holder = _ground
			at.frame = _frame_of(at.node)
		Role.WATER:
			at.holder = _add("water", null, at.node)
			at.frame = _frame_of(at.node)
		Role.PATH when at.node is Path3D and at.node.curve and at.node.curve.point_count > 1:
			_add("path", null, at.node).lay_path(_tag_of(at.node).width)
		Role.DOOR, Role.WINDOW when at.building:
			at.building.add_opening(at.node, _frame_of(at.node), "door" if role == Role.DOOR else "window")
			at.is_in_opening = true


func _take_mesh(at: Context) -> void:
	if at.node is CSGShape3D and at.node.is_root_shape() and at.node.get_meshes().is_empty():
		is_early = true
	if at.holder:
		at.holder.shape.add(at.node, at.frame)
	if at.node is GeometryInstance3D and (at.holder == null or at.holder.noun in ["building", "terrain"]):
		_strays.append(at)


func _frame_of(node: Node3D) -> Transform3D:
	return _to_dresser * node.global_transform


func _tag_of(node: Node) -> SetdressTag:
	var tag := SetdressTag.of(node) if node else null
	return tag if tag else _blank


func _piece_of(node: Node, otherwise: String) -> String:
	return _first([_tag_of(node).piece.strip_edges(), Names.of(node).piece, otherwise])


## The first that is not empty, or null.
func _first(texts: Array[String]) -> Variant:
	for text in texts:
		if not text.is_empty():
			return text
	return null


## Its name is its node's path from its parent's, unless one is given.
func _add(noun: String, parent: Thing, node: Node3D, name := "") -> Thing:
	var thing := Thing.new()
	if name.is_empty():
		var from: Node = parent.node if parent and parent.node else _source
		name = String(node.name) if from == node else String(from.get_path_to(node)).replace("/", ".")
		name = name.replace_chars("@#", ord("_"))
	var prefix := parent.id + "/" if parent else ""
	while prefix + name in things or name == "terrain" and noun != "terrain":
		name += "_"
	thing.noun = noun
	thing.name = name
	thing.id = prefix + name
	thing.parent = parent
	thing.node = node
	thing.seen = _frame_of(node) if node else Transform3D.IDENTITY
	things[thing.id] = thing
	if parent:
		parent.children.append(thing.id)
	return thing


func _stand(thing: Thing) -> Thing:
	var own_seed := _tag_of(thing.node).seed
	thing.fields.merge(thing.pose(thing.parent.seen if thing.parent else Transform3D.IDENTITY), true)
	thing.fields.seed = own_seed if own_seed != 0 else null
	return thing


## A building, a room or an object, with what chooses its rules. A room leaves the defaults to its building.
func _place(noun: String, parent: Thing, node: Node3D, name := "") -> Thing:
	var thing := _stand(_add(noun, parent, node, name))
	var tag := _tag_of(node)
	var named := Names.of(node) if node and noun == "room" else Names.Meaning.new()
	var inherited := _blank if noun == "room" else _defaults
	var manner := tag if tag.own_personality else inherited
	thing.fields.venue = _first([tag.venue, named.venue, inherited.venue])
	thing.fields.grammar = _first([tag.grammar, named.grammar, inherited.grammar])
	thing.fields.personality = null
	if manner.own_personality:
		thing.fields.personality = {"clutter": manner.clutter, "cleanliness": manner.cleanliness}
	thing.fields.merge({"sets": _sets} if noun == "room" else {"links": tag.links})
	return thing


## The room for a building's loose furniture, or with no building the building for loose rooms.
func _gatherer(building: Thing) -> Thing:
	var key := building.id if building else ""
	if key not in _gatherers:
		var thing := _place("room", building, null, "main") if building else _place("building", null, null, "indoors")
		thing.seen = building.seen if building else thing.seen
		thing.fields.merge({"at": [0, 0, 0], "yaw": 0}, true)
		_gatherers[key] = thing
	return _gatherers[key]


func _furniture(at: Context, piece: String) -> Thing:
	var room := at.room if at.room else _gatherer(at.building if at.building else _gatherer(null))
	var thing := _stand(_add("furniture", room, at.node))
	var tag := _tag_of(at.node)
	thing.fields.piece = piece
	thing.fields.dressing = false if tag.bare else _first([tag.rule])
	return thing


## Gives a thing the meshes from here on.
func _hold(at: Context, thing: Thing) -> void:
	at.holder = thing
	at.frame = Transform3D(thing.take_scale())


## Small meshes near furniture become furniture that no rule dresses, so that props keep clear of them.
func _add_strays() -> void:
	var furnished := {}
	for thing: Thing in things.values():
		if thing.noun == "furniture":
			var reach := thing.shape.bounds().abs()
			var scale: Array = thing.fields.scale
			var frame := Thing.upright(thing.seen).scaled_local(Vector3(scale[0], scale[1], scale[2]))
			for cell in _cells((frame * reach).grow(_NEAR / 2.0)):
				furnished[cell] = true
	var is_furnished := func(cell: Vector2i) -> bool: return cell in furnished
	for at in _strays:
		var box: AABB = _frame_of(at.node) * at.node.get_aabb()
		if box.has_volume() and box.get_longest_axis_size() <= _NEAR and _cells(box).any(is_furnished):
			var stray := _furniture(at, "Decor/Other")
			stray.is_followed = Engine.is_editor_hint()
			_hold(at, stray)
			stray.shape.add(at.node, at.frame)


## The squares of the plan that a box meets, within a hundred metres of its corner.
func _cells(box: AABB) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var first := Vector3i((box.position / _NEAR).floor())
	var last := Vector3i(((box.position + box.size.minf(100.0)) / _NEAR).floor())
	for x in range(first.x, last.x + 1):
		for z in range(first.z, last.z + 1):
			cells.append(Vector2i(x, z))
	return cells


## Turns the meshes that a thing has gathered into its fields, and drops a thing that has none.
func _finish(thing: Thing) -> void:
	var fields := thing.fields
	if thing.noun == "building":
		fields.model = null
		if not thing.shape.parts.is_empty():
			fields.model = {"piece": _name(thing, "Building"), "scale": fields.scale, "openings": fields.openings}
		fields.erase("scale")
		fields.erase("openings")
	elif thing.noun in ["room", "path"] or thing.is_marker() and not _tag_of(thing.node).piece.is_empty():
		return
	elif thing.shape.parts.is_empty():
		things.erase(thing.id)
		if SetdressTag.of(thing.node):
			problems.append("%s is tagged, but has no visible mesh." % _source.get_path_to(thing.node))
	elif thing.noun == "water":
		thing.fill(_ground)
	elif thing.noun != "terrain":
		fields.piece = _name(thing, fields.piece)


func _name(thing: Thing, path: String) -> String:
	var front := _tag_of(thing.node).front
	var name := "%s/%s%d" % [path.trim_suffix("/"), thing.shape.digest(), front]
	if name not in pieces:
		pieces[name] = {"name": name, "surfaces": thing.shape.surfaces(), "front": front}
	return name
