@tool
extends Node3D
## The nodes that show a dresser's results. They have no owner, so they are not saved with the scene.

const Shape := preload("shape.gd")
## The key of a fixed piece's id among its node's metadata.
const FIXTURE_ID := &"setdress_id"
const _GENERATED := "generated"
## Small plants whose shadows would cost more than they show.
const _SHADOWLESS := ["moss", "lily"]

var collision_layer := 1
## How far away small plants are drawn, in metres. Zero is any distance.
var plant_range := 0.0:
	set(value):
		plant_range = value
		for node: Variant in _batches.values():
			if is_instance_valid(node) and node.has_meta(&"_is_small"):
				node.visibility_range_end = value
## The scenes of the designer's pieces, by name in lower case.
var scenes: Dictionary[String, PackedScene] = {}

## All are by id. The game may have freed any of their nodes.
var _props := {}
var _batches := {}
## By owner, and then by id.
var _fixtures: Dictionary[String, Dictionary] = {}
var _looks := SetdressLooks.new()
var _merged: Dictionary[PackedScene, Mesh] = {}


func get_prop(id: String) -> SetdressProp:
	var prop: Variant = _props.get(id)
	return prop if is_instance_valid(prop) and not prop.is_queued_for_deletion() else null


func get_ids() -> Array:
	return _props.keys()


## Takes everything away, and returns the diff for that.
func clear() -> Dictionary:
	var diff := catch_up({"added": [], "added_batches": []})
	draw(diff, Callable())
	for owner_id: String in _fixtures.keys():
		fix(owner_id, [])
	return diff


## Forgets its nodes, which another has taken.
func disown() -> void:
	_props.clear()
	_batches.clear()
	_fixtures.clear()


## The diff that takes what is shown to `everything`. Props that stay keep their nodes.
func catch_up(everything: Dictionary) -> Dictionary:
	var diff := everything.merged({"added": [], "moved": [], "removed_batches": _batches.keys()}, true)
	var gone := _props.duplicate()
	for entry: Dictionary in everything.added:
		var prop := get_prop(entry.id)
		if prop == null or prop.piece != entry.piece or entry.set == _GENERATED or prop.item != entry.item:
			diff.added.append(entry)
			continue
		gone.erase(entry.id)
		if prop.transform != entry.pose or prop.on != entry.on or prop.get_meta(&"_scale") != entry.scale:
			diff.moved.append(entry)
	diff.removed = PackedStringArray(gone.keys())
	return diff


## `is_drawn` says whether the designer's own nodes show what has an id.
func draw(diff: Dictionary, is_drawn: Callable) -> void:
	for id: String in diff.removed:
		_discard(_props, id)
	for id: String in diff.removed_batches:
		_discard(_batches, id)
	for entry: Dictionary in diff.moved:
		var prop := get_prop(entry.id)
		if prop and prop.get_meta(&"_scale") == entry.scale:
			prop.transform = entry.pose
			prop.on = entry.on
		elif prop:
			_discard(_props, entry.id)
			_add_prop(entry)
	for entry: Dictionary in diff.added:
		_add_prop(entry)
	for entry: Dictionary in diff.added_batches:
		if not (entry.kind == "tree" and is_drawn.call(entry.on)):
			_batches[entry.id] = _adopt(_plants(entry), entry)


## Replaces the fixed pieces of one owner.
func fix(owner_id: String, entries: Array[Dictionary]) -> void:
	var old: Dictionary = _fixtures.get(owner_id, {})
	var new := {}
	for entry in entries:
		var look := [entry.model.get_key(), entry.scale]
		var node: Variant = old.get(entry.id)
		if is_instance_valid(node) and node.get_meta(&"_look") == look:
			node.transform = entry.pose
			old.erase(entry.id)
		else:
			_discard(old, entry.id)
			node = _fill(StaticBody3D.new(), entry, entry.kind != "water")
			node.set_meta(FIXTURE_ID, entry.id.get_slice("/#", 0))
			node.set_meta(&"_look", look)
			_adopt(node, entry)
		new[entry.id] = node
	for id: String in old.keys():
		_discard(old, id)
	_fixtures[owner_id] = new


func _add_prop(entry: Dictionary) -> void:
	var prop := SetdressProp.new()
	prop.id = entry.id
	prop.kind = entry.kind
	prop.piece = entry.piece
	prop.on = entry.on
	prop.item = entry.item
	prop.set_meta(&"_scale", entry.scale)
	_props[entry.id] = _adopt(_fill(prop, entry, entry.set != _GENERATED), entry)


## Gives a body its looks, and a shape unless a scene brings its own.
func _fill(body: StaticBody3D, entry: Dictionary, is_solid: bool) -> StaticBody3D:
	var scene := _scene_of(entry)
	var looks: Node3D = scene.instantiate() if scene else MeshInstance3D.new()
	if scene:
		var bodies := looks.find_children("", "CollisionObject3D", true, false)
		is_solid = is_solid and looks is not CollisionObject3D and bodies.is_empty()
	else:
		looks.name = &"Mesh"
		looks.mesh = _looks.mesh(entry.model)
	looks.transform = looks.transform.scaled(entry.scale)
	body.add_child(looks)
	if is_solid and collision_layer != 0:
		var collision := CollisionShape3D.new()
		collision.name = &"Shape"
		collision.shape = _looks.shape(entry.model, entry.scale)
		body.add_child(collision)
	body.collision_layer = collision_layer
	body.collision_mask = 0
	body.transform = entry.pose
	return body


func _plants(entry: Dictionary) -> MultiMeshInstance3D:
	var copies := MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.use_colors = true
	var scene := _scene_of(entry)
	copies.mesh = _mesh_of(scene) if scene else _looks.mesh(entry.model)
	copies.instance_count = entry.buffer.size() / 16
	copies.buffer = entry.buffer
	var node := MultiMeshInstance3D.new()
	node.multimesh = copies
	node.transform = entry.pose.scaled_local(entry.scale)
	if entry.kind not in ["tree", "ivy"]:
		node.set_meta(&"_is_small", true)
		node.visibility_range_end = plant_range
	if entry.kind in _SHADOWLESS:
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return node


func _scene_of(entry: Dictionary) -> PackedScene:
	if scenes.is_empty() or entry.get("set", SetdressPiece.SET) != SetdressPiece.SET:
		return null
	return scenes.get(entry.piece.to_lower())


func _mesh_of(scene: PackedScene) -> Mesh:
	if scene not in _merged:
		var root: Node3D = scene.instantiate()
		var shape := Shape.new()
		shape.add_tree(root, root.transform)
		_merged[scene] = shape.merged()
		root.free()
	return _merged[scene]


func _adopt(node: Node3D, entry: Dictionary) -> Node3D:
	node.name = entry.id.validate_node_name()
	add_child(node)
	return node


## A body cannot leave the tree while physics is calling a script, so it lingers unseen until the frame ends.
func _discard(nodes: Dictionary, id: String) -> void:
	var node: Variant = nodes.get(id)
	nodes.erase(id)
	if is_instance_valid(node):
		node.name = str(node.get_instance_id())
		node.hide()
		if node is CollisionObject3D:
			node.collision_layer = 0
		node.queue_free()
