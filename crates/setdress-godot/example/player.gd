extends CharacterBody3D
## Walks about, and does to the dressing what the keys say.

const SAVE := "user://example.save"
const SPEED := 3.0
const REACH := 3.5
const HELP := "WASD walk · left click take or buy · right click put down · R reroll · F5 save · F9 load · Esc mouse"

@export var dresser: Setdress3D
@export var label: Label

var _message := ""

@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	dresser.bought.connect(_on_bought)
	dresser.taken.connect(func(_id: String) -> void: _message = "Taken.")
	dresser.put_down.connect(func(_prop: SetdressProp) -> void: _message = "Put down.")
	dresser.saved.connect(func(_path: String) -> void: _message = "Saved.")
	dresser.loaded.connect(func() -> void: _message = "Loaded.")
	dresser.refused.connect(func(reason: String) -> void: _message = reason)
	for mesh: MeshInstance3D in owner.find_children("", "MeshInstance3D"):
		mesh.create_trimesh_collision()


func _physics_process(delta: float) -> void:
	var walk := basis * Vector3(_axis(KEY_A, KEY_D), 0.0, _axis(KEY_W, KEY_S)).normalized() * SPEED
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	move_and_slide()
	var prop := SetdressProp.of(_aim().get("collider"))
	var bag := "%d in the bag. %s" % [dresser.get_inventory().size(), _message]
	label.text = "\n".join([HELP, bag, prop.piece if prop else ""])


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-event.relative.x * 0.003)
		_camera.rotation.x = clampf(_camera.rotation.x - event.relative.y * 0.003, -1.4, 1.4)
	elif event is InputEventMouseButton and event.pressed:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		_click(event.button_index)
	elif event is InputEventKey and event.pressed:
		match event.physical_keycode:
			KEY_R when not _aim().is_empty():
				var prop := SetdressProp.of(_aim().collider)
				dresser.reroll(prop.on if prop else _aim().collider)
			KEY_F5:
				dresser.save_to(SAVE)
			KEY_F9:
				dresser.load_from(SAVE)
			KEY_ESCAPE:
				Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _click(button: MouseButton) -> void:
	var hit := _aim()
	var prop := SetdressProp.of(hit.get("collider"))
	var bag := dresser.get_inventory()
	if button == MOUSE_BUTTON_LEFT and prop and dresser.is_for_sale(prop):
		dresser.buy(prop)
	elif button == MOUSE_BUTTON_LEFT and prop:
		dresser.take(prop)
	elif button == MOUSE_BUTTON_RIGHT and hit and bag:
		dresser.put(bag.back(), hit.collider, hit.position, rotation.y)


func _on_bought(_id: String, item: String) -> void:
	var goods := dresser.get_item(item)
	_message = "Bought %s for %.2f." % [goods.name, goods.get("price", 0.0)]


func _aim() -> Dictionary:
	var from := _camera.global_position
	var ray := PhysicsRayQueryParameters3D.create(from, from - _camera.global_basis.z * REACH)
	ray.exclude = [get_rid()]
	return get_world_3d().direct_space_state.intersect_ray(ray)


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
