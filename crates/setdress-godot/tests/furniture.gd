extends "suite.gd"
## A designer's own nodes, indoors.

const Names := preload("res://addons/setdress/names.gd")


func top_of(node: MeshInstance3D) -> AABB:
	return node.global_transform * node.get_aabb()


func test_a_named_mesh_is_dressed_with_no_tag():
	var own := desk("SM_Desk_01", Vector3(3, 0, -2))
	var dresser := dress()
	check_stands(dresser, own, top_of(own))
	equal(dresser.get_problems(), PackedStringArray(), "problems")


func test_furniture_may_be_under_the_dresser():
	var dresser := dress()
	dresser.name = "Dresser"
	var own := desk("Desk", Vector3.ZERO, dresser)
	await frames()
	check_stands(dresser, own, top_of(own))


func test_names():
	var pieces := {
		"OakDesk2": "Desk",
		"Desk_Office": "Desk",
		"DeskChair": "Seat/Chair",
		"table-dining": "Table/Dining",
		"TableLamp": "",
		"lampSquareTable": "",
		"DeskArea": "",
		"Tables": "",
		"Stable": "",
		"StreetLamp": "Lamp",
		"BOOKCASE": "Storage/Bookcase"
	}
	for name in pieces:
		equal(Names.of(add(level, Node3D.new(), name)).piece, pieces[name], name)


func test_small_things_are_not_taken_for_the_outdoors():
	for name in ["HousePlant", "WaterBottle", "GroundCoffee", "InkWell"]:
		box(level, name, Vector3.ONE * 0.3)
	equal(drawn(dress(), "GeometryInstance3D"), [], "what is drawn")


func test_tags_name_ignore_and_bare():
	var own := desk("Blob")
	var bare := desk("Desk", Vector3(4, 0, 0))
	var ignored := desk("Table", Vector3(8, 0, 0))
	var dresser := dress()
	tag(own, {"piece": "Desk"})
	tag(bare, {"bare": true})
	tag(ignored, {"role": SetdressTag.Role.IGNORE})
	await frames()
	check_stands(dresser, own, top_of(own))
	equal(dresser.get_props().size(), dresser.get_props(own).size(), "props in all")
	check(dresser.explain(own).contains("desk"), "the rule is explained")


func test_a_move_is_a_diff_of_the_same_nodes():
	var own := desk()
	desk("Table", Vector3(9, 0, 0))
	var dresser := dress()
	var before := dresser.get_props(own)
	var diffs := []
	dresser.changed.connect(diffs.append)
	own.position += Vector3(1, 0, 2)
	own.rotate_y(PI / 2)
	await frames()
	equal(diffs.size(), 1, "diffs")
	equal([diffs[0].added.size(), diffs[0].removed.size(), diffs[0].moved.size()], [0, 0, before.size()], "the diff")
	equal(dresser.get_props(own), before, "the nodes")
	check_stands(dresser, own, top_of(own))


func test_any_changes_end_as_a_fresh_dressing_does():
	var room: Node3D = add(level, Node3D.new(), "Office", Vector3(5, 0, 5))
	var own := desk("Desk", Vector3.ZERO, room)
	var doomed := desk("Table", Vector3(0, 0, 9))
	var dresser := dress()
	var steps := [
		func(): room.rotate_y(0.5),
		func(): own.scale = Vector3(1.2, 1, -1),
		func(): shelves(room, "Bookcase", Vector3(3, 0, 0)),
		func(): own.name = "Counter",
		func(): doomed.free(),
		func(): own.hide(),
		func(): own.show(),
		func(): own.reparent(level),
		func(): dresser.clutter = 0.9,
	]
	for step in steps:
		var before := shown(dresser)
		step.call()
		await frames()
		var fresh := dress({"clutter": dresser.clutter})
		equal(dresser.get_hash(), fresh.get_hash(), "the hash after step %d" % steps.find(step))
		equal(shown(dresser), shown(fresh), "the props")
		check(shown(dresser) != before, "step %d changes something" % steps.find(step))
		fresh.free()


func test_mirrored_scaled_tilted_and_csg_hosts():
	var mirrored := desk("Desk1")
	mirrored.scale = Vector3(-1.2, 1, 1)
	var imported := box(level, "Desk2", Vector3(160, 80, 75), Vector3.ZERO)
	imported.transform = Transform3D(Basis(Vector3.RIGHT, -PI / 2).scaled(Vector3.ONE * 0.01), Vector3(4, 0.375, 0))
	var csg: CSGBox3D = add(level, CSGBox3D.new(), "Table", Vector3(8, 0.5, 0))
	var dresser := dress()
	await frames()
	check_stands(dresser, mirrored, top_of(mirrored))
	check_stands(dresser, imported, top_of(imported))
	check_stands(dresser, csg, AABB(Vector3(7.5, 0, -0.5), Vector3.ONE))


func test_props_keep_clear_of_the_designers_own_things():
	var own := desk()
	var dresser := dress()
	var lamp: SetdressProp = dresser.get_props().filter(func(prop): return "Lamp" in prop.piece)[0]
	var radio := box(level, "Radio", Vector3(0.2, 0.2, 0.2), lamp.global_position)
	dresser.refresh()
	check_stands(dresser, own, top_of(own))
	for prop in dresser.get_props():
		check(not bounds(prop).intersects(top_of(radio).grow(-0.002)), prop.id + " is clear")


func test_a_level_that_is_moved_takes_its_props_along():
	level.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(100, 5, 0))
	var own := desk()
	check_stands(dress(), own, top_of(own))


func test_own_scenes_keep_their_scripts_and_collision():
	var root := StaticBody3D.new()
	root.set_script(preload("mug.gd"))
	box(root, "Body", Vector3(0.08, 0.1, 0.08), Vector3(0.3, 0.2, 0)).owner = root
	add(root, configured(CollisionShape3D.new(), {"shape": BoxShape3D.new()}), "Shape").owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	var pieces: Array[SetdressPiece] = [configured(SetdressPiece.new(), {"scene": scene, "path": "Product/Laptop/Own"})]
	desk()
	var props := dress({"pieces": pieces, "sets": ["project"]}).get_props()
	var own := props.filter(func(prop): return prop.piece == "Product/Laptop/Own")
	equal(own.size(), 1, "own props")
	check(props.size() > 1, "the kit fills the gaps")
	equal(own[0].get_child_count(), 1, "it has no second shape")
	check(own[0].get_child(0).is_ready, "its script has run")
	equal(SetdressProp.of(own[0].get_child(0)), own[0], "its prop")
	check(absf(top_of(own[0].get_child(0).get_node("Body")).position.y - 0.75) < 0.002, "it stands on the desk")


func saved_scene() -> Node:
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://level.tscn")
	return ResourceLoader.load("user://level.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func test_only_baked_nodes_are_saved():
	desk().owner = level
	var dresser := dress()
	dresser.owner = level
	var count := dresser.get_props().size()
	var plain := saved_scene()
	equal(plain.find_children("*", "", true, false).size(), 2, "nodes in the file")
	plain.free()

	dresser.bake()
	var baked := add(level, saved_scene(), "Copy")
	await frames()
	var props := baked.find_children("", "SetdressProp", true, false)
	equal(props.size(), count, "baked props")
	check(props.all(func(prop): return prop.get_node("Mesh").mesh and prop.get_node("Shape").shape), "they are whole")
	check(not dresser.take(props[0]) and dresser.get_error().contains("baked"), "a baked prop is not taken")
	dresser.clear_bake()
	equal(dresser.get_props().size(), count, "props after the bake is cleared")
