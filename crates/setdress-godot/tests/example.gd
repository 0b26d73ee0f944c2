extends "suite.gd"
## The example project's main scene, played by its own input handler.


func click(player: Node, button: MouseButton) -> void:
	player._unhandled_input(configured(InputEventMouseButton.new(), {"button_index": button, "pressed": true}))


func look(player: Node3D, at: Vector3, from: Vector3) -> void:
	player.global_position = from
	player.get_node("Camera").look_at(at)


func test_goods_are_bought_and_put_on_the_floor():
	var main := add(level, load("res://main.tscn").instantiate(), "Main")
	var dresser: Setdress3D = main.get_node("Setdress3D")
	var player: Node3D = main.get_node("Player")
	await frames()
	equal(dresser.get_problems(), PackedStringArray(), "problems")
	var goods := dresser.get_props(main.get_node("Shelter/Shop/ShopShelf2")).filter(dresser.is_for_sale)
	var middle := bounds(goods[0]).get_center()
	look(player, middle, middle + Vector3(0, -0.75, 1))
	click(player, MOUSE_BUTTON_LEFT)
	check("Bought" in player._message, player._message)
	look(player, Vector3(2, 0.03, 0), Vector3(1, 0.9, 1))
	click(player, MOUSE_BUTTON_RIGHT)
	equal(player._message, "Put down.", "the message")
