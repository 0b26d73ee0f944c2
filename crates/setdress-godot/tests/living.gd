extends "suite.gd"
## What happens to a level while the game runs: doors swing, rooms are hidden, options change and the camera moves.


func test_a_swinging_door_leaves_the_dressing_alone():
	var house: Node3D = add(level, Node3D.new(), "House")
	box(house, "Walls", Vector3(6, 4, 5))
	var door := box(house, "Door", Vector3(1, 2.1, 0.1), Vector3(0, 0, 2.5))
	var dresser := dress()
	var before := shown(dresser)
	door.rotation.y = 1.4
	door.position += Vector3(0.5, 0, 0.5)
	desk("Desk", Vector3(40, 0, 0))
	await frames()
	check(not before.is_empty() and not dresser.get_props(level.get_node("Desk")).is_empty(), "both are dressed")
	equal(shown(dresser).filter(func(it): return it.begins_with("House/")), before, "the house's props")
	house.hide()
	await frames()
	house.show()
	await frames()
	equal(shown(dresser).filter(func(it): return it.begins_with("House/")), before, "its props once it is shown again")


func test_an_edit_cannot_part_the_dressing_from_the_nodes():
	var own := desk()
	var dresser := dress()
	var before := shown(dresser)
	for edit in [
		{"op": "undo"},
		{"OP": "Move", "ID": dresser.id_of(own), "at": [5, 0, 0]},
		{"op": "group", "ids": [dresser.id_of(own)], "name": "g"}
	]:
		check(not dresser.apply(edit) and "your" in dresser.get_error(), "%s is refused" % edit)
	equal(shown(dresser), before, "props")


func test_edits_outlast_hiding_and_drawing_settings():
	var own := desk()
	var dresser := dress()
	var first := shown(dresser)
	check(dresser.reroll(own) and dresser.apply({"op": "remove", "id": dresser.get_props()[0].id}), "edits")
	var shelf := {"id": "case", "piece": "Storage/Bookcase/Oak", "at": [3, 0, 0]}
	check(dresser.apply({"op": "add", "to": "indoors/main", "furniture": shelf}), dresser.get_error())
	var edited := shown(dresser)
	check(edited != first, "they change something")
	own.hide()
	await frames()
	equal(shown(dresser), [], "props of a hidden desk")
	own.show()
	await frames()
	equal(shown(dresser), edited, "props once it is shown")
	var prop := dresser.get_props()[0]
	configured(dresser, {"plant_range": 30.0, "plants": 0.5})
	equal([shown(dresser), dresser.get_props().has(prop)], [edited, true], "props with fewer plants")
	dresser.collision_layer = 4
	equal([shown(dresser), dresser.get_props()[0].collision_layer], [edited, 4], "props on another layer")


func test_only_rooms_in_range_have_props():
	var desks := [0, 50].map(
		func(x): return desk("Desk", Vector3.ZERO, add(level, Node3D.new(), "Office%d" % x, Vector3(x, 0, 0)))
	)
	var camera: Camera3D = add(level, Camera3D.new(), "Camera")
	var dresser := dress({"room_range": 10.0})
	var has_props := func(): return desks.map(func(it): return not dresser.get_props(it).is_empty())
	equal(has_props.call(), [true, false], "at first")
	check(dresser.take(dresser.get_props()[0]), "one is taken")
	var near := shown(dresser)
	camera.position.x = 45
	await frames()
	equal(has_props.call(), [false, true], "after a walk")
	camera.position.x = 0
	await frames()
	equal(shown(dresser), near, "back again")
	dresser.room_range = 0.0
	equal(has_props.call(), [true, true], "with no range")
	var prop := dresser.get_props(desks[0])[0]
	dresser.room_range = 10.0
	equal([has_props.call(), dresser.get_props().has(prop)], [[true, false], true], "with the range again")


func test_a_room_in_range_that_cannot_be_dressed_is_reported():
	write("user://lost/Sets/own.json", '{"pieces": [{"name": "Desk/Lost", "mesh": "lost.obj"}]}')
	var room := {"id": "r", "furniture": [{"id": "desk", "piece": "Desk/Lost"}]}
	write("user://lost.json", JSON.stringify({"buildings": [{"id": "a", "rooms": [room]}]}))
	var dresser := dress({"scene_file": "user://lost.json", "mods": ["user://lost"], "room_range": 10.0})
	check("lost.obj" in "".join(dresser.get_problems()), "the model is named")


func test_fixed_pieces_stay_and_flat_ground_follows():
	var shell := {"outline": [[0, 0], [6, 0], [6, 4], [0, 4]], "height": 3}
	write("user://cottage.json", JSON.stringify({"buildings": [{"id": "a", "shell": shell}]}))
	var dresser := dress({"scene_file": "user://cottage.json"})
	var fixed := func(): return drawn(dresser, "StaticBody3D").filter(func(body): return body is not SetdressProp)
	var before: Array = fixed.call()
	dresser.refresh()
	equal(fixed.call(), before, "bodies after a refresh")
	check(dresser.apply({"op": "move", "id": "a", "at": [100, 0, 0]}), "move")
	check(fixed.call().size() > 1 and fixed.call().all(func(body): return body.position.x > 80), "the ground follows")
