extends "suite.gd"
## A designer's own buildings and ground. Copies in a MultiMesh can be read back only with a display.

const SLOPE := 0.1


func places(dresser: Setdress3D, containing: String) -> Array[Vector3]:
	var all: Array[Vector3] = []
	for node in drawn(dresser, "MultiMeshInstance3D").filter(func(node): return containing in node.name):
		for copy in node.multimesh.instance_count:
			all.append(node.global_transform * node.multimesh.get_instance_transform(copy).origin)
	return all


func ground(name: String, size: float, height: Callable) -> MeshInstance3D:
	var plane := configured(PlaneMesh.new(), {"size": Vector2.ONE * size, "subdivide_width": 29, "subdivide_depth": 29})
	var arrays: Array = plane.get_mesh_arrays()
	arrays[0] = PackedVector3Array(Array(arrays[0]).map(func(at): return at + Vector3.UP * height.call(at)))
	var node: MeshInstance3D = add(level, configured(MeshInstance3D.new(), {"mesh": ArrayMesh.new()}), name)
	node.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return node


func house() -> Node3D:
	var node: Node3D = add(level, Node3D.new(), "House")
	box(node, "Walls", Vector3(6, 5, 5), Vector3.DOWN)
	box(node, "Door", Vector3(1, 2.1, 0.1), Vector3(0, 0, 2.5))
	return node


func test_a_house_on_a_slope():
	ground("Ground", 30, func(at): return at.x * SLOPE)
	var own := house()
	tag(own, {"grammar": "overgrown"})
	var dresser := dress()
	equal(dresser.get_problems(), PackedStringArray(), "problems")
	var clutter := dresser.get_props(own).filter(func(prop): return prop.kind == "clutter")
	check(clutter.size() > 2, "there is clutter")
	for prop in clutter:
		check(not bounds(prop).intersects(AABB(Vector3(-0.5, 0, 2.5), Vector3(1, 2, 1.5))), prop.id + " is clear")
	var grass := places(dresser, "_grass_")
	check(grass.size() > 500, "there is grass")
	check(grass.all(func(at): return absf(at.y - at.x * SLOPE) < 0.03), "it is on the ground")
	check(not grass.any(func(at): return absf(at.x) < 3 and absf(at.z) < 2.5), "none is in the house")
	check(places(dresser, "Leaf").size() > 100, "there is ivy")
	check(drawn(dresser, "StaticBody3D").all(func(body): return body is SetdressProp), "no second ground or house")

	own.position.z = 6
	await frames()
	var fresh := dress()
	equal(shown(dresser), shown(fresh), "props after a move")
	equal(places(dresser, "_").size(), places(fresh, "_").size(), "plants after a move")


func test_grass_keeps_off_the_floor_of_a_room():
	ground("Ground", 20, func(_at): return 0.0)
	var room: Node3D = add(level, Node3D.new(), "Office", Vector3(2, 0, 0))
	box(room, "Floor", Vector3(8, 0.1, 8))
	var own := desk("Desk", Vector3(1, 0.1, 1), room)
	var dresser := dress()
	room.position.z = 1
	await frames()
	check_stands(dresser, own, own.global_transform * own.get_aabb())
	var grass := places(dresser, "_grass_")
	check(not grass.is_empty() and not grass.any(func(at): return absf(at.x - 2) < 4 and absf(at.z - 1) < 4), "grass")


func test_ponds_paths_and_markers():
	ground("Terrain", 30, func(at): return 2.0 + minf(0.0, at.length() * 0.2 - 1.0))
	ground("Pond", 16, func(_at): return 1.9)
	var lane: Path3D = add(level, configured(Path3D.new(), {"curve": Curve3D.new()}), "Lane")
	lane.curve.add_point(Vector3(-15, 2, 10))
	lane.curve.add_point(Vector3(15, 2, 10))
	var well: Node3D = add(level, Marker3D.new(), "Marker", Vector3(10, 0, -10))
	tag(well, {"piece": "Well/Roofed"})
	var dresser := dress()
	equal(dresser.get_problems(), PackedStringArray(), "problems")
	var lilies := places(dresser, "lilies")
	check(not lilies.is_empty() and lilies.all(func(at): return absf(at.y - 1.9) < 0.05), "lilies float")
	check(lilies.all(func(at): return Vector2(at.x, at.z).length() < 4.5), "they are where the ground is under water")
	check(not places(dresser, "_grass_").any(func(at): return absf(at.z - 10) < 0.5), "the lane is clear")
	check(not dresser.get_props(well).is_empty(), "the well has clutter")
	well.position.x = 8
	await frames()
	var fixed := drawn(dresser, "StaticBody3D").filter(func(body): return body is not SetdressProp)
	equal(fixed.map(func(body): return body.position), [Vector3(8, 2, -10)], "the kit's well stands on the ground")


func test_mirrored_plants_are_mirrored_by_their_node():
	write(
		"user://mirror/Sets/mirror.json", '{"pieces": [{"name": "Slab", "size": [0.1, 0.1, 0.1], "scale": [1, 1, -1]}]}'
	)
	var rule := '{ ID = "slabs", SITE = "ground", PROPS = { { LEAD = "Slab" } } }'
	write("user://mirror/Rooms/Dressing/mirror.uldressing", "return { RULES = { %s } }" % rule)
	ground("Ground", 8, func(_at): return 0.0).position.x = 5
	var dresser := dress({"mods": ["user://mirror"]})
	var node: Node3D = drawn(dresser, "MultiMeshInstance3D").filter(func(it): return "slabs" in it.name)[0]
	check(node.basis.determinant() < 0, "the node is mirrored")
	check(node.multimesh.get_instance_transform(0).basis.determinant() > 0, "its copies are not")
	check(places(dresser, "slabs").all(func(at): return at.x > 1 and at.x < 9), "they are on the ground")


func test_an_own_tree_is_not_drawn_twice_and_own_plants_are_copied():
	ground("Ground", 20, func(_at): return 0.0)
	box(level, "Tree", Vector3(1, 4, 1))
	var root := Node3D.new()
	box(root, "Blade", Vector3(0.05, 0.3, 0.05)).owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	var pieces: Array[SetdressPiece] = [
		configured(SetdressPiece.new(), {"scene": scene, "path": "Grass/Tuft/Tall/Own"})
	]
	var batches := drawn(dress({"pieces": pieces}), "MultiMeshInstance3D")
	check(not batches.any(func(node): return node.name.begins_with("Tree")), "the tree is the designer's alone")
	var own := batches.filter(func(node): return node.name.ends_with("Own"))
	check(not own.is_empty() and own[0].multimesh.mesh.get_aabb().size.is_equal_approx(Vector3(0.05, 0.3, 0.05)), "own")
