@tool
extends EditorPlugin
## Does in the example what a designer would, and then closes the editor.

const Suite := preload("res://tests/suite.gd")


func _ready():
	var witness := Suite.Witness.new()
	await settle(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await settle()
	OS.add_logger(witness)
	EditorInterface.open_scene_from_path("res://main.tscn")
	await settle()
	await work(EditorInterface.get_edited_scene_root())
	print("ok     editor" if witness.errors == 0 else "FAILED editor")
	get_tree().quit(mini(witness.errors, 1))


func settle(frames := 3):
	for frame in frames:
		await get_tree().process_frame


func check(is_true: bool, what: String):
	if not is_true:
		push_error("failed: " + what)


func undo():
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.command_or_control_autoremap = true
	key.pressed = true
	get_viewport().push_input(key)
	await settle()


func saved_props() -> int:
	EditorInterface.save_scene_as("res://main.tscn", false)
	return FileAccess.get_file_as_string("res://main.tscn").count('type="StaticBody3D"')


func work(main: Node):
	var dresser: Setdress3D = main.get_node("Setdress3D")
	var desk: Node3D = main.get_node("Shelter/Study/Desk")
	var prop := dresser.get_props(desk)[0]
	var before := prop.global_position
	desk.position.y += 0.25
	await settle()
	check(prop.global_position.is_equal_approx(before + Vector3.UP * 0.25), "a prop follows its desk")

	var top: MeshInstance3D = desk.get_node("Top")
	get_undo_redo().create_action("Raise", UndoRedo.MERGE_DISABLE, main)
	get_undo_redo().add_do_property(top, "position", top.position + Vector3.UP * 0.05)
	get_undo_redo().commit_action()
	await settle()
	check(absf(dresser.get_props(desk)[0].global_position.y - before.y - 0.3) < 0.002, "a new shape is measured")

	check(saved_props() == 0, "no prop is saved")
	var count := dresser.get_props().size()
	dresser._on_bake_pressed()
	check(saved_props() >= count, "baked props are saved")
	dresser._on_bake_pressed()
	await undo()
	check(saved_props() >= count, "they come back when an unbake is undone")
	await undo()
	check(saved_props() == 0 and dresser.get_props().size() == count, "a bake is undone")

	dresser.scene_file = "res://late.json"
	await settle()
	check("late.json" in "".join(dresser._get_configuration_warnings()), "a mistake is a warning on the node")
	FileAccess.open("res://late.json", FileAccess.WRITE).store_string("{}")
	dresser.notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await settle()
	check(dresser._get_configuration_warnings().is_empty(), "a file is read again when it has changed")
