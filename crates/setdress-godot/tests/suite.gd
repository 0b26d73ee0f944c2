extends RefCounted
## What every test shares. A test is a method whose name begins with `test_`.

var tree: SceneTree
var level: Node3D


## Fails the run on any error that Godot reports, such as one in a script.
class Witness:
	extends Logger
	var errors := 0

	func _log_error(_function, _file, _line, _code, _rationale, _notify, type, _traces):
		errors += int(type != ERROR_TYPE_WARNING)


func check(is_true: bool, what: String) -> void:
	if not is_true:
		push_error("failed: " + what)


func equal(found, expected, what: String) -> void:
	check(found == expected, "%s: %s is not %s" % [what, found, expected])


func frames(count := 2) -> void:
	for frame in count:
		await tree.physics_frame
		await tree.process_frame


func add(parent: Node, node: Node, name: String, at := Vector3.ZERO) -> Node:
	node.name = name
	if node is Node3D:
		node.position = at
	parent.add_child(node)
	return node


## `at` is the middle of its bottom.
func box(parent: Node, name: String, size: Vector3, at := Vector3.ZERO) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = BoxMesh.new()
	node.mesh.size = size
	return add(parent, node, name, at + Vector3.UP * size.y / 2)


func desk(name := "Desk", at := Vector3.ZERO, parent: Node = level) -> MeshInstance3D:
	return box(parent, name, Vector3(1.6, 0.75, 0.8), at)


func shelves(parent: Node, name: String, at := Vector3.ZERO) -> Node3D:
	var node: Node3D = add(parent, Node3D.new(), name, at)
	for board in 4:
		box(node, "Shelf%d" % board, Vector3(1.2, 0.03, 0.4), Vector3.UP * (0.2 + 0.45 * board))
	return node


func tag(node: Node, settings: Dictionary) -> SetdressTag:
	return add(node, configured(SetdressTag.new(), settings), "Tag")


func dress(settings := {}) -> Setdress3D:
	return add(level, configured(Setdress3D.new(), settings), "Setdress3D")


func configured(object: Object, settings: Dictionary) -> Object:
	for key in settings:
		object.set(key, settings[key])
	return object


func drawn(dresser: Setdress3D, type: String) -> Array:
	return dresser.find_children("", type, true, false).filter(func(node): return not node.is_queued_for_deletion())


## The ids, pieces and places of the props, as their nodes have them.
func shown(dresser: Setdress3D) -> Array:
	var all := dresser.get_props().map(func(prop): return "%s %s %s" % [prop.id, prop.piece, prop.transform])
	all.sort()
	return all


## The box round a prop's mesh, in the world.
func bounds(prop: SetdressProp) -> AABB:
	var mesh: MeshInstance3D = prop.get_node("Mesh")
	var corners := mesh.global_transform * mesh.mesh.get_faces()
	var all := AABB(corners[0], Vector3.ZERO)
	for corner in corners:
		all = all.expand(corner)
	return all


## Checks that a host has props, and that they stand on a top of the world's box `host`.
func check_stands(dresser: Setdress3D, node: Node3D, host: AABB) -> void:
	var props := dresser.get_props(node).filter(func(prop): return prop.on == dresser.id_of(node))
	check(not props.is_empty(), "%s has props" % node.name)
	for prop in props:
		var own := bounds(prop)
		check(absf(own.position.y - host.end.y) < 0.003, "%s is at %s, on a top at %s" % [prop.id, own, host.end.y])
		check(host.grow(0.003).encloses(AABB(own.position, own.size * Vector3(1, 0, 1))), prop.id + " is over the top")


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
