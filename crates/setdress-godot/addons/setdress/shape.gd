@tool
extends RefCounted
## The meshes that make up one thing, each with its place in the thing's frame.

## The triangles of each mesh, kept until it changes, by its instance id.
static var _triangles: Dictionary[int, Triangles] = {}

var parts: Array[Part] = []


class Part:
	var node: GeometryInstance3D
	var mesh: Mesh
	var frame: Transform3D

	func material(surface: int) -> Material:
		if node is MeshInstance3D:
			return node.get_active_material(surface)
		return node.material_override if node.material_override else mesh.surface_get_material(surface)

	func is_glass(surface: int) -> bool:
		var plain := material(surface) as BaseMaterial3D
		var blends := [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]
		return plain != null and plain.transparency in blends


class Triangles:
	## By surface: its positions and indices. Lines and points are left out.
	var surfaces: Dictionary[int, Dictionary] = {}
	var digest: int
	var is_stale := false

	func _init(mesh: Mesh) -> void:
		for surface in mesh.get_surface_count():
			if mesh is ArrayMesh and mesh.surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
				continue
			var arrays := mesh.surface_get_arrays(surface)
			if mesh is not ImmediateMesh and mesh is not PointMesh and arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
				surfaces[surface] = {"positions": arrays[Mesh.ARRAY_VERTEX]}
				if arrays[Mesh.ARRAY_INDEX] != null:
					surfaces[surface].indices = arrays[Mesh.ARRAY_INDEX]
		digest = hash(surfaces)
		mesh.changed.connect(spoil)

	func spoil() -> void:
		is_stale = true


## Drops the triangles of meshes that have been freed.
static func forget_freed() -> void:
	for id: int in _triangles.keys():
		if not is_instance_id_valid(id):
			_triangles.erase(id)


## Adds a node's own mesh, if it has one.
func add(node: Node, frame: Transform3D) -> void:
	var part := Part.new()
	if node is MeshInstance3D:
		part.mesh = node.mesh
		part.frame = frame
	elif node is CSGShape3D and node.is_root_shape() and not node.get_meshes().is_empty():
		part.mesh = node.get_meshes()[1]
		part.frame = frame * node.get_meshes()[0]
	if part.mesh and part.mesh.get_surface_count() > 0:
		part.node = node
		parts.append(part)


## Adds the meshes of a node and of all that is visible under it.
func add_tree(node: Node, frame: Transform3D) -> void:
	if node is Node3D and not node.visible:
		return
	add(node, frame)
	for child in node.get_children():
		add_tree(child, frame * child.transform if child is Node3D else frame)


func bounds() -> AABB:
	var all := AABB()
	for part in parts:
		var own := part.frame * part.mesh.get_aabb()
		all = own if part == parts[0] else all.merge(own)
	return all


## As [SetdressLibrary] takes them.
func surfaces() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for part in parts:
		var triangles := _triangles_of(part.mesh)
		for surface in triangles.surfaces:
			all.append(triangles.surfaces[surface].merged({"transform": part.frame, "glass": part.is_glass(surface)}))
	return all


## The convex outline in plan of its corners that are in a box.
func outline(within: AABB) -> PackedVector2Array:
	var points := PackedVector2Array()
	for surface in surfaces():
		for point: Vector3 in surface.transform * surface.positions:
			if within.has_point(point):
				points.append(Vector2(point.x, point.z).snappedf(0.01))
	return Geometry2D.convex_hull(points).slice(1)


## Digits that are the same for equal shapes. They spell no word that a rule could match.
func digest() -> String:
	var facts := []
	for part in parts:
		var triangles := _triangles_of(part.mesh)
		facts.append_array([triangles.digest, part.frame, triangles.surfaces.keys().map(part.is_glass)])
	return str(var_to_bytes(facts).hex_encode().md5_text().left(14).hex_to_int())


## All of it as one mesh, with its materials.
func merged() -> ArrayMesh:
	var whole := ArrayMesh.new()
	for part in parts:
		for surface in _triangles_of(part.mesh).surfaces:
			var tool := SurfaceTool.new()
			tool.append_from(part.mesh, surface, part.frame)
			tool.set_material(part.material(surface))
			tool.commit(whole)
	return whole


static func _triangles_of(mesh: Mesh) -> Triangles:
	var id := mesh.get_instance_id()
	if id not in _triangles or _triangles[id].is_stale:
		_triangles[id] = Triangles.new(mesh)
	return _triangles[id]
