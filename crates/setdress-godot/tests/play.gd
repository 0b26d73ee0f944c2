extends "suite.gd"
## What a game's scripts do, rightly and wrongly.


func heard(dresser: Setdress3D, names: Array) -> Array:
	var all := []
	for name in names:
		dresser.connect(name, func(...values): all.append([name] + values))
	return all


func test_take_put_save_and_load():
	var own := desk()
	var table := desk("Table", Vector3(5, 0, 0))
	tag(table, {"bare": true})
	var dresser := dress()
	var first := shown(dresser)
	var events := heard(dresser, ["prop_removed", "taken", "prop_added", "put_down", "saved", "loaded"])
	var laptop: SetdressProp = dresser.get_props(own).filter(func(prop): return "Laptop" in prop.piece)[0]
	var id := laptop.id
	check(dresser.take(laptop), "take")
	equal(dresser.get_inventory().map(func(thing): return thing.id), [id], "the inventory")
	check(dresser.put(dresser.get_inventory()[0], table, Vector3(5.2, 0.75, 0), 0.0), "put")
	laptop = dresser.get_prop(id)
	check(laptop.global_position.distance_to(Vector3(5.2, 0.75, 0)) < 0.01, "it is where it was put")
	check(dresser.save_to("user://slot.save"), "save")
	var expected := [["prop_removed", id], ["taken", id], ["prop_added", laptop], ["put_down", laptop]]
	equal(events, expected + [["saved", "user://slot.save"]], "signals")

	var played := shown(dresser)
	check(dresser.load_from("user://no such.save"), "a missing save loads")
	equal(shown(dresser), first, "props with no save")
	equal(events.back(), ["loaded"], "the last signal")
	dresser.free()
	dresser = dress()
	check(dresser.load_from("user://slot.save"), "load")
	equal(shown(dresser), played, "props in another run")
	dresser.plants = 0.5
	equal(shown(dresser), played, "props after a change of settings")


func test_buy_restock_and_reroll():
	var shop: Node3D = add(level, Node3D.new(), "Shop")
	var shelf := shelves(shop, "Shelf")
	var dresser := dress()
	var events := heard(dresser, ["bought", "rerolled"])
	var goods: SetdressProp = dresser.get_props(shelf).filter(dresser.is_for_sale)[0]
	var count := dresser.get_props().size()
	check(dresser.buy(goods), "buy")
	equal(events, [["bought", goods.id, goods.item]], "signals")
	check(dresser.get_item(goods.item).price > 0, "it has a price")
	equal(dresser.get_props().size(), count - 1, "props after buying")
	check(dresser.restock(shop), "restock")
	equal(dresser.get_props().size(), count, "props after restocking")
	var before := shown(dresser)
	check(dresser.reroll(shelf.get_child(0)) and shown(dresser) != before, "a reroll changes it")
	equal(events.back(), ["rerolled", "indoors/Shop/Shelf"], "the last signal")
	before = shown(dresser)
	dresser.set_save(dresser.get_save())
	dresser.refresh()
	equal(shown(dresser), before, "a reroll outlasts a load and a refresh")


func test_a_ray_picks_a_prop():
	desk()
	var dresser := dress()
	var laptop: SetdressProp = dresser.get_props().filter(func(prop): return "Laptop" in prop.piece)[0]
	var camera: Camera3D = add(level, Camera3D.new(), "Camera", laptop.global_position + Vector3.UP)
	camera.rotation.x = -PI / 2
	await frames()
	equal(dresser.pick(camera, tree.root.get_visible_rect().get_center()), laptop, "what is picked")


func test_a_listener_may_edit():
	desk()
	var dresser := dress()
	dresser.prop_added.connect(dresser.take)
	dresser.seed = 5
	dresser.refresh()
	equal(dresser.get_props(), [], "props")


func test_bad_arguments_are_refused():
	var own := desk()
	var dresser := dress()
	var freed := Node3D.new()
	freed.free()
	var prop := dresser.get_props()[0]
	var cycle := {"op": "take"}
	cycle.id = cycle
	write("user://cut.save", '{"format": 1, "setdr')
	write("user://empty.save", "")
	var before := dresser.get_hash()
	var events := heard(dresser, ["refused"])
	var reasons := {
		"freed": dresser.take.bind(freed),
		"Nil": dresser.take.bind(null),
		"int": dresser.buy.bind(7),
		"not a prop": dresser.reroll.bind(level),
		"nonsense": dresser.take.bind("nonsense"),
		"has been freed": dresser.put.bind(prop, freed),
		"Vector3": dresser.put.bind(prop, own, Vector2.ONE),
		"NaN": dresser.put.bind(prop, own, Vector3.ONE * NAN),
		"Dictionary": dresser.apply.bind([1]),
		"explode": dresser.apply.bind({"op": "explode"}),
		"a freed object": dresser.apply.bind({"op": "take", "id": freed}),
		"hold itself": dresser.apply.bind(cycle),
		"save cannot be used": dresser.load_from.bind("user://cut.save"),
		"empty": dresser.load_from.bind("user://empty.save"),
		"nowhere": dresser.save_to.bind("user://nowhere/slot.save"),
	}
	for reason in reasons:
		check(not reasons[reason].call() and reason in dresser.get_error(), "%s in %s" % [reason, dresser.get_error()])
	cycle.clear()
	equal(events.size(), reasons.size(), "refusals")
	equal(dresser.get_hash(), before, "the hash")


func test_the_native_classes_refuse_bad_values():
	var library := SetdressLibrary.new()
	var dresser := SetdressDresser.new()
	check(not dresser.open_text(null, "{}", "") and not dresser.open_text(library, "{}", ""), "no library")
	check(dresser.apply({"op": "undo"}).is_empty() and "no scene" in dresser.get_error(), "no scene")
	var surfaces := [{"positions": PackedVector3Array([Vector3.ONE]), "indices": PackedInt32Array([0, 1, -2])}]
	var mods := {
		"a mod should be": 5,
		"PackedByteArray": {"files": {"Sets/a.json": Vector2.ONE}},
		"whole triangles": {"set": "a", "pieces": [{"name": "Desk", "surfaces": surfaces}]},
	}
	for reason in mods:
		check(not library.load_mods(true, [mods[reason]]) and reason in library.get_error(), library.get_error())


func test_freed_and_broken_nodes_leave_the_rest_dressed():
	var own := desk()
	var typo: Node3D = add(level, Marker3D.new(), "Marker", Vector3(5, 0, 0))
	tag(typo, {"piece": "Desk/Ofice"})
	add(level, MeshInstance3D.new(), "Table")
	var pieces: Array[SetdressPiece] = [null, SetdressPiece.new()]
	var dresser := dress({"pieces": pieces})
	check("Desk/Office" in "".join(dresser.get_problems()), "the right name is suggested")
	equal(dresser.get_problems().size(), 3, "problems")
	var id := dresser.get_props()[0].id
	dresser.get_prop(id).free()
	own.position.x = -1
	await frames()
	check(dresser.take(id), "a prop whose node was freed is taken")
	own.free()
	await frames()
	equal(dresser.get_props(), [], "props of a freed desk")


func test_mods_of_the_player_and_broken_mods():
	var rule := 'return { RULES = { { ID = "desk", ON = "Desk", COUNT = 2, PROPS = { { LEAD = "Product/Teddy" } } } } }'
	write("user://mods/toys/Rooms/Dressing/toys.uldressing", rule)
	write("user://broken/Rooms/Dressing/bad.uldressing", "return { RULES = oops }")
	desk()
	var dresser := dress({"player_mods": "user://mods", "mods": ["user://broken"]})
	check("bad.uldressing:1" in "".join(dresser.get_problems()), "the file and line are named")
	check(not dresser.take("anything") and "oops" in dresser.get_error(), "calls say why")
	dresser.mods = []
	equal(dresser.get_props().map(func(prop): return prop.piece), ["Product/Teddy", "Product/Teddy"], "props")


func test_the_example_in_the_docs():
	var page := FileAccess.get_file_as_string(OS.get_environment("SETDRESS_ROOT") + "/docs/godot.md")
	var script := GDScript.new()
	script.source_code = page.get_slice("```gdscript\n", 1).get_slice("```", 0)
	equal(script.reload(), OK, "it compiles")
	var root: Node3D = script.new()
	desk("Desk", Vector3.ZERO, root)
	var table := desk("Table", Vector3(3, 0, 0), root)
	var dresser: Setdress3D = add(root, Setdress3D.new(), "Setdress3D")
	DirAccess.remove_absolute("user://slot_1.save")
	level.add_child(root)
	check(dresser.get_props(table).any(func(prop): return "/Desk/" in prop.id), "a prop has gone to the table")
	equal(FileAccess.get_file_as_string("user://slot_1.save").strip_edges(), dresser.get_save(), "the save")
